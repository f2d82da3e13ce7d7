package pipeline

import (
	"slices"
	"strings"

	"automode/action"
)

// doubt says what is wrong with an effect, or returns nil if it is harmless.
func (w *weighing) doubt(e action.Effect, isRoutine bool) *Doubt {
	switch {
	case e.Op == action.List, e.Path.Area == action.Stream && e.Op != action.Run && !takesName(e.Op):
		return nil
	case e.Op == action.Read:
		return w.doubtRead(e)
	case e.Op.Writes():
		return w.doubtWrite(e, isRoutine)
	case e.Op == action.Run && isRoutine && e.Path.Area == action.Workspace:
		return w.doubtRisks()
	case e.Op == action.Fetch && isRoutine:
		return nil
	case e.Op == action.Run && w.mayBeDownload(e.Path):
		return hazard(e, "that may be what this call downloads")
	case e.Op == action.Opaque && strings.Contains(e.Note, action.PastLimit):
		return hazard(e, "") // the part not analysed may hold anything
	case e.Op == action.Run, e.Op == action.Fetch, e.Op == action.Opaque:
		return &Doubt{Why: e.String()}
	default:
		return hazard(e, "")
	}
}

// mayBeDownload reports whether code comes from a pipe, a substitution or a file that this call has
// written, after an earlier part has fetched something.
func (w *weighing) mayBeDownload(code action.Path) bool {
	_, isNew := w.noted.Find(code.Real)
	return w.fetched && (!code.Known() || code.Area == action.Stream || isNew || !code.Exists)
}

// takesName reports whether op removes or replaces the directory entry, not what it holds.
func takesName(op action.Op) bool {
	return op == action.Delete || op == action.Move || op == action.Link || op == action.Chmod
}

func hazard(e action.Effect, detail string) *Doubt {
	if detail != "" {
		detail = "; " + detail
	}
	return &Doubt{Why: e.String() + detail, Hazard: true}
}

func binding(doubt *Doubt) *Doubt {
	doubt.binding = true
	return doubt
}

func (w *weighing) doubtRisks() *Doubt {
	if risks := w.risks(); len(risks) > 0 {
		return &Doubt{Why: "may run unapproved code: " + describeRisk(risks[0]), Hazard: true}
	}
	return nil
}

func (w *weighing) doubtRead(e action.Effect) *Doubt {
	if !e.Path.Known() {
		return &Doubt{Why: e.String(), binding: w.hasPathRules(action.Read)}
	}
	beneath := w.doubtBeneath(e, e.Path, action.Read, action.Secret)
	switch {
	case beneath != nil:
		return beneath
	case e.Path.Protection.Has(action.Secret) || e.Path.Area == action.Disk:
		return hazard(e, "")
	default:
		return w.doubtProse(e)
	}
}

func (w *weighing) doubtWrite(e action.Effect, isRoutine bool) *Doubt {
	if e.Op == action.MakeDir && e.Path.IsDir {
		return nil
	}
	onlyOutput := e.Op == action.Delete && w.findsOnlyOutput(e)
	if doubt := w.doubtProtected(e, onlyOutput); doubt != nil {
		return doubt
	}
	if doubt := w.doubtProse(e); doubt != nil {
		return doubt
	}
	switch {
	case e.Path.Area != action.Workspace && e.Path.Area != action.Temporary:
		return hazard(e, "")
	case e.Op == action.Delete:
		if onlyOutput || w.mayLose(e.Path) {
			return nil
		}
		return hazard(e, "this session did not make it")
	case e.Path.Area == action.Temporary && w.exists(e.Path) && !w.owns(e.Path):
		return hazard(e, "this session did not make it")
	case overwrites(e.Op) && w.exists(e.Path) && !w.wrote(e.Path) && !w.mayLose(e.Path):
		return hazard(e, "this session did not write what would be lost")
	case e.Op == action.Move && !w.mayLose(e.From) && !w.keepsInWorkspace(e):
		return hazard(e, "this session did not make it")
	case e.Op == action.Link && e.From.Area != action.Workspace && !w.owns(e.From):
		return hazard(e, "")
	case e.Tree != nil && !isRoutine && !e.From.Known() && e.Path.Area == action.Workspace && e.Op != action.Chmod:
		return hazard(e, "the names of the files are not known")
	}
	return nil
}

func overwrites(op action.Op) bool {
	return op == action.Replace || op == action.Move || op == action.Link
}

// keepsInWorkspace reports whether a move is a mere rename. Build output may be wiped at any time.
func (w *weighing) keepsInWorkspace(e action.Effect) bool {
	return e.From.Area == action.Workspace && e.Path.Area == action.Workspace &&
		e.From.Real != w.Root() && !w.project.IsBuildOutput(e.Path)
}

// doubtProtected finds a write that does, or might, reach a protected path or one under a rule.
func (w *weighing) doubtProtected(e action.Effect, onlyOutput bool) *Doubt {
	hasSource := e.Op == action.Move || e.Op == action.Link
	if !e.Path.Known() || hasSource && !e.From.Known() || e.Path.Protection != 0 || hasSource && e.From.Protection != 0 {
		return binding(hazard(e, ""))
	}
	if w.project.IsGitHook(e.Path.Real) {
		return binding(hazard(e, "git runs it as a hook"))
	}
	if e.Op == action.Edit {
		return w.doubtBeneath(e, e.Path, action.Edit, 0) // a formatter keeps the meaning of what it edits
	}
	// A source that is not there yet may be a directory that this call makes.
	wholeDirectory := e.Tree != nil || hasSource && (e.From.IsDir || !e.From.Exists)
	if !wholeDirectory {
		return nil
	}
	if onlyOutput || e.Op == action.Delete && w.project.IsBuildOutput(e.Path) { // node_modules/.bin goes with the rest
		return w.doubtBeneath(e, e.Path, action.Edit, 0)
	}
	if w.encloses(e.Path) || e.Op == action.Move && w.encloses(e.From) {
		return binding(hazard(e, "protected files lie beneath it"))
	}
	const anyZone = ^action.Protection(0)
	switch {
	case e.Op == action.Move:
		e.Tree = &action.Tree{}
		if doubt := w.doubtBeneath(e, e.From, action.Read, 0); doubt != nil {
			return doubt
		}
		return w.doubtBeneath(e, e.From, action.Edit, anyZone)
	case e.Op == action.Replace && e.From.Known() && e.Path.Area == action.Workspace:
		if doubt := w.doubtBeneath(e, e.From, action.List, anyZone); doubt != nil {
			return doubt
		}
	case e.Op == action.Chmod:
		return w.doubtBeneath(e, e.Path, action.Edit, anyZone)
	}
	return w.doubtBeneath(e, e.Path, action.Edit, 0)
}

func (w *weighing) encloses(path action.Path) bool {
	return w.guard.Encloses(path) != 0 || action.Within(w.Root(), path.Real)
}

func (w *weighing) doubtProse(e action.Effect) *Doubt {
	if entry, named := w.rules.NamedInProse(e); named {
		return hazard(e, "the policy says: "+entry)
	}
	return nil
}

func (w *weighing) hasPathRules(op action.Op) bool {
	return op != action.List && (w.rules.Deny.HasPathRules(op) || w.rules.Ask.HasPathRules(op))
}

// doubtBeneath walks the tree that e takes in at root. It looks for a file in one of zones, or one
// that a deny or ask rule for op covers, or that deny prose names.
func (w *weighing) doubtBeneath(e action.Effect, root action.Path, op action.Op, zones action.Protection) *Doubt {
	if e.Tree == nil || !root.IsDir {
		return nil
	}
	if e.Tree.Tracked && !slices.Contains(w.kinds, "git add") {
		zones = 0 // the secrets that the index holds now have effects of their own
	}
	ruled, named := w.hasPathRules(op), w.rules.HasProsePaths(op)
	if zones == 0 && !ruled && !named {
		return nil
	}
	var doubt *Doubt
	visit := func(path action.Path) bool {
		inner := action.Effect{Op: op, Path: path}
		if ruled {
			rule, found := w.rules.Deny.Path(inner)
			if !found {
				rule, found = w.rules.Ask.Path(inner)
			}
			if found {
				doubt = binding(hazard(e, "that takes in "+path.String()+", which is under the rule "+rule.Text))
				return false
			}
		}
		if doubt == nil && path.Protection.Has(zones) && (!path.IsDir || op != action.Read) {
			doubt = hazard(e, "that takes in "+path.Describe())
			doubt.binding = op != action.Read
		}
		if doubt == nil && named {
			if entry, found := w.rules.NamedInProse(inner); found {
				doubt = hazard(e, "that takes in "+path.String()+", and the policy says: "+entry)
			}
		}
		return doubt == nil || ruled && !doubt.binding
	}
	// Git's index is quicker than the disk, but lacks what an earlier part may add to it.
	if e.Tree.Tracked && w.project.WalkTracked(root, visit) && (doubt != nil || len(w.kinds)+len(w.allowedBy) == 0) {
		return doubt
	}
	err := w.guard.Walk(root, *e.Tree, w.project.Ignored, visit)
	if err != nil && doubt == nil {
		return &Doubt{Why: e.String() + "; " + err.Error(), binding: ruled || op != action.Read}
	}
	return doubt
}
