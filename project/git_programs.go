package project

import (
	"fmt"
	"strings"

	"automode/pathguard"
)

// maxSubmodules bounds the repositories, nested ones included, whose config is checked.
const maxSubmodules = 256

// occasion is when git runs the program that a setting names.
type occasion int

const (
	never occasion = iota
	whenEditing
	whenConnecting
	anyTime
)

// runs tells whether the setting makes git run a program, and when.
func (s gitSetting) runs() occasion {
	variable := s.section + "." + s.name
	switch {
	case s.value == "":
		return never
	case variable == "core.pager" || s.section == "pager":
		return when(anyTime, !s.isBoolean() && !isOneOf(s.value, "cat less more"))
	case s.section == "filter" && s.name != "required":
		return when(anyTime, !isStandardLFS(s.value))
	case s.section == "lfs":
		return when(anyTime, isOneOf(s.name, "path clean smudge standalonetransferagent"))
	case s.section == "man" || s.section == "browser":
		return anyTime
	}
	switch variable {
	case "core.fsmonitor":
		return when(anyTime, !s.isBoolean())
	case "submodule.update":
		return when(anyTime, s.value[0] == '!')
	case "diff.external", "diff.command", "diff.textconv", "merge.driver", "gpg.program", "gpg.defaultkeycommand",
		"core.alternaterefscommand", "hook.command", "trailer.cmd", "trailer.command", "tar.command",
		"gc.recentobjectshook", "interactive.difffilter", "help.browser", "web.browser":
		return anyTime
	case "core.editor", "sequence.editor", "difftool.cmd", "mergetool.cmd":
		return whenEditing
	case "core.sshcommand", "core.gitproxy", "core.askpass", "remote.uploadpack", "remote.receivepack", "remote.vcs":
		return whenConnecting
	case "credential.helper":
		return when(whenConnecting, !isOneOf(s.value, "cache store osxkeychain manager manager-core wincred libsecret"))
	case "remote.url", "remote.pushurl", "submodule.url", "branch.remote":
		return when(whenConnecting, usesRemoteHelper(s.value))
	case "url.insteadof", "url.pushinsteadof":
		return when(whenConnecting, usesRemoteHelper(s.subsection))
	case "protocol.allow":
		return when(whenConnecting, s.value != "never" && (s.subsection == "" || s.subsection == "ext"))
	default:
		return never
	}
}

func when(o occasion, applies bool) occasion {
	if applies {
		return o
	}
	return never
}

func isStandardLFS(command string) bool {
	switch command {
	case "git-lfs clean -- %f", "git-lfs smudge -- %f", "git-lfs smudge --skip -- %f", "git-lfs filter-process", "git-lfs filter-process --skip":
		return true
	default:
		return false
	}
}

// usesRemoteHelper reports whether git reaches url through a program that the URL names.
func usesRemoteHelper(url string) bool {
	scheme, rest := cutName(url, "+.")
	return strings.HasPrefix(rest, "::") || strings.HasPrefix(rest, "://") && !isOneOf(scheme, "https http ssh git file git+ssh ssh+git")
}

// GitSettingIsCommand reports whether git takes value, given to key with -c, for a command to run.
func GitSettingIsCommand(key, value string) bool {
	section, _, _ := strings.Cut(key, ".")
	name := key[strings.LastIndexByte(key, '.')+1:]
	return gitSetting{section: strings.ToLower(section), name: strings.ToLower(name), value: value}.runs() != never
}

// CheckConfig fails if the config of the repository, or of one of its submodules, could make git run
// a program or work on other files. connects says that the command reaches a remote.
func (r *Repository) CheckConfig(connects bool) error {
	seen := map[string]bool{r.GitDir: true}
	for queue := []*Repository{r}; len(queue) > 0; queue = queue[1:] {
		repo := queue[0]
		if err := repo.checkOwnConfig(connects); err != nil {
			return fmt.Errorf("the config of %s %w", repo.Dir(), err)
		}
		if repo != r && repo.hasIndexHook() {
			return fmt.Errorf("the submodule %s has a hook that runs whenever git looks at it", repo.Dir())
		}
		for _, name := range repo.submodulePaths() {
			if sub := r.project.workTreeAt(r.project.guard.Real(repo.WorkTree, name)); sub != nil && !seen[sub.GitDir] {
				seen[sub.GitDir], queue = true, append(queue, sub)
			}
		}
		if len(seen) > maxSubmodules {
			return fmt.Errorf("%s has more than %d submodules, too many to check", r.Dir(), maxSubmodules)
		}
	}
	return nil
}

func (r *Repository) checkOwnConfig(connects bool) error {
	config := r.config()
	if config.err != nil {
		return fmt.Errorf("cannot be read: %w", config.err)
	}
	for _, setting := range config.settings {
		// A partial clone connects whenever it misses an object.
		connects = connects || setting.name == "promisor" || setting.name == "partialclone"
	}
	for _, setting := range config.settings {
		switch occasion := setting.runs(); {
		case occasion == anyTime, occasion == whenConnecting && connects:
			return fmt.Errorf("makes git run a program (%s)", setting.section+"."+setting.name)
		case setting.is("core", "hookspath") && r.project.configPath(r.Dir(), setting.value) == "":
			return fmt.Errorf("names hooks that cannot be found (%s)", setting.key())
		case setting.is("core", "worktree") && (r.WorkTree == "" || r.project.guard.Real(r.GitDir, setting.value) != r.WorkTree):
			return fmt.Errorf("moves the work tree (%s)", setting.key())
		}
	}
	return nil
}

// IndexHook is the hook that even git status may run.
const IndexHook = "post-index-change"

func (r *Repository) hasIndexHook() bool {
	for _, dir := range r.HookDirs() {
		if r.project.guard.Resolve(dir, IndexHook).Exists {
			return true
		}
	}
	return false
}

// submodulePaths lists the repositories that git status would look into. Those that .gitmodules
// leaves out are found in the index, while that is small enough to read on every call.
func (r *Repository) submodulePaths() []string {
	if r.WorkTree == "" || r.submodules != nil {
		return r.submodules
	}
	r.submodules = append([]string{}, r.gitlinks()...)
	text, _ := pathguard.ReadFile(inDir(r.WorkTree, ".gitmodules"), maxGitFile)
	settings, _ := parseGitConfig(string(text))
	for _, setting := range settings {
		if setting.section == "submodule" && setting.name == "path" {
			r.submodules = append(r.submodules, setting.value)
		}
	}
	return r.submodules
}

// GitCredential finds a setting in force in dir that holds a credential, among those whose key, in
// lower case, shown accepts. It returns its name and file, which are empty if there is none.
func (p *Project) GitCredential(dir string, shown func(key string) bool) (name, file string) {
	for _, setting := range p.settingsIn(dir) {
		if key := strings.ToLower(setting.key()); shown(key) && setting.holdsCredential() {
			return setting.section + "." + setting.name, setting.file
		}
	}
	return "", ""
}

func (s gitSetting) holdsCredential() bool {
	if pathguard.HasURLCredential(s.value) || pathguard.HasURLCredential(s.subsection) {
		return true
	}
	for word := range strings.FieldsSeq("token pass secret apikey api-key extraheader") {
		if strings.Contains(s.name, word) && s.name != "askpass" && !s.isBoolean() {
			return true
		}
	}
	return strings.Contains(s.value, "password=") || s.name == "proxy" && strings.Contains(s.value, "@")
}
