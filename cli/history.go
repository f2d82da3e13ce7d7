package cli

import (
	"automode/action"
	"automode/hook"
)

func readHistory(hook.Host, action.Machine, action.Event) (h action.History, save func() error) {
	return action.History{Missing: true}, func() error { return nil }
}
