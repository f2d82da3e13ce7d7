// Package pipeline decides. The order of the decision is in decide.go.
//
// Deciding writes nothing: it returns a verdict and the changes to the conversation's state. Only
// the hook commits those, so check, replay and eval run the same code.
package pipeline

import (
	"slices"

	"automode/action"
	"automode/pathguard"
	"automode/pipeline/rules"
	"automode/pipeline/state"
	"automode/project"
	"automode/settingsload"
)

// Options say where a Gate stands.
type Options struct {
	Machine action.Machine
	// All are the hosts whose files are protected, and Hosts those whose settings count.
	All, Hosts []action.Host
	LaunchDir  string
	// SettingsFile is the value of --settings.
	SettingsFile string
	// SessionModel is the model that the agent is using, if known.
	SessionModel string
	// Getenv supplies the model's key, and nothing else.
	Getenv func(string) string
	// Adjust, if set, changes the settings once they are loaded.
	Adjust func(*settingsload.Settings)
	// IgnoreOff decides as if automode were on.
	IgnoreOff bool
}

// Gate decides the calls made in one workspace.
type Gate struct {
	// Settings are all that could be read, and Broken says what could not.
	Settings *settingsload.Settings
	Broken   error
	// Off says that the user has run automode off for every one of Hosts, and may.
	Off bool

	options Options
	guard   *pathguard.Guard
	project *project.Project
	rules   *rules.Set
}

// Open loads the settings for a workspace.
func Open(o Options) *Gate {
	guard := pathguard.New(pathguard.Config{Machine: o.Machine, Hosts: o.All, LaunchDir: o.LaunchDir})
	root := guard.Root()
	settings, broken := settingsload.Load(settingsload.Request{
		Machine: o.Machine, Hosts: o.Hosts, LaunchDir: o.LaunchDir, ProjectRoot: root, File: o.SettingsFile, SessionModel: o.SessionModel,
	})
	if o.Adjust != nil {
		o.Adjust(settings)
	}
	ownFiles := slices.DeleteFunc([]string{settings.Log.Path, o.SettingsFile}, func(path string) bool {
		return path == "" || action.Within(path, o.Machine.StateDir)
	})
	guard.Extend(pathguard.Extras{Additional: settings.AdditionalDirs, ContextFiles: settings.ContextFiles, OwnFiles: ownFiles})
	place := rules.Place{Home: o.Machine.Home, ProjectRoot: root, LaunchDir: o.LaunchDir, OS: o.Machine.OS}
	return &Gate{
		Settings: settings,
		Broken:   broken,
		Off:      !o.IgnoreOff && !settings.Forbid.Off && isOff(o),
		options:  o,
		guard:    guard,
		project:  project.Open(guard),
		rules:    rules.Compile(settings.Rules, settings.Policy, place),
	}
}

func isOff(o Options) bool {
	store := state.Store{Dir: o.Machine.StateDir}
	return len(o.Hosts) > 0 && !slices.ContainsFunc(o.Hosts, func(host action.Host) bool { return !store.IsOff(host.Name) })
}

// Root is the workspace's project, or empty if there is none.
func (g *Gate) Root() string { return g.guard.Root() }

// Notices say where the settings do not have the effect that their author may expect.
func (g *Gate) Notices() []string { return slices.Concat(g.Settings.Notices, g.rules.Notices()) }
