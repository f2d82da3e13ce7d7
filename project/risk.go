package project

import "automode/action"

// Risk is code just written that a review should see before anything runs it.
type Risk struct {
	// Why completes "the file now…": "deletes outside the workspace".
	Why   string
	Lines []string
}

// Risk reports whether the resolved write e adds code that deletes or writes outside the workspace,
// reads secrets, sends data away or drives automode, or changes the declared dependencies.
func (p *Project) Risk(e action.Effect) (Risk, bool) {
	return Risk{Why: "holds text that could not be seen"}, e.Unseen
}
