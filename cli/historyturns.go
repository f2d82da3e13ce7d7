package cli

import (
	"slices"
	"strings"

	"automode/action"
	"automode/pipeline"
	"automode/pipeline/mask"
	"automode/pipeline/state"
)

// maxUnmasked is more of a call's text than pipeline.Stored looks at.
const maxUnmasked = 16 << 10

// newTurns gathers a transcript's entries in bounded memory. It masks only those that are kept.
type newTurns struct {
	turns []action.Turn
	calls int
	// human says that the user has spoken in them.
	human bool
}

// add copies what it keeps, since each string of an entry holds on to its whole row.
func (n *newTurns) add(entry action.Entry) {
	if entry.Role != action.AgentCalled {
		n.human = true
		n.turns = append(n.turns, action.Turn{Role: entry.Role, Text: strings.Clone(entry.Text), Question: strings.Clone(entry.Question)})
		return
	}
	keep := func(text string) string { return strings.Clone(text[:min(len(text), maxUnmasked)]) }
	n.turns = append(n.turns, action.Turn{Role: entry.Role, Text: keep(entry.Call.Subject()), Tool: keep(entry.Call.Tool), CallID: keep(entry.Call.ID)})
	if n.calls++; n.calls%(8*state.KeptCalls) == 0 {
		n.turns = state.DropOldCalls(n.turns)
	}
}

// moveOnto returns earlier followed by the turns gathered so far, masked and without old calls.
func (n *newTurns) moveOnto(earlier []action.Turn) []action.Turn {
	for _, turn := range state.DropOldCalls(n.turns) {
		if turn.Role == action.AgentCalled {
			turn.Text, turn.Tool = pipeline.Stored(turn.Text), pipeline.Stored(turn.Tool)
		} else {
			turn.Text, turn.Question = mask.Answer(turn.Question, turn.Text), pipeline.Stored(turn.Question)
		}
		earlier = append(earlier, turn)
	}
	*n = newTurns{}
	return state.DropOldCalls(earlier)
}

func hasHumanTurn(turns []action.Turn) bool {
	return slices.ContainsFunc(turns, func(turn action.Turn) bool { return turn.Role != action.AgentCalled })
}
