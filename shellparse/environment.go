package shellparse

import (
	"maps"
	"os"
	"slices"
	"strings"

	"automode/action"
	"automode/shellparse/programs"
)

// shellOwnVariables are set by the shell as it goes, so an assignment says nothing of their value.
const shellOwnVariables = `_ REPLY OPTARG BASH_REMATCH MATCH MBEGIN MEND match mbegin mend reply status PIPESTATUS pipestatus
FUNCNAME MAPFILE EPOCHREALTIME GROUPS`

// steeringVariables change what the shell or a program does, and are special or often exported
// already. Assigning to one matters even without export.
const steeringVariables = `HOME PWD OLDPWD SHELL ENV IFS TERM TMP TEMP TMPDIR TMPPREFIX USER USERNAME LOGNAME UID EUID GID EGID PPID
RANDOM SRANDOM SECONDS LINENO OPTIND SHLVL COLUMNS LINES FUNCNEST ERRNO KEYTIMEOUT LISTMAX MAIL MAILCHECK SAVEHIST TMOUT
TRY_BLOCK_ERROR TRY_BLOCK_INTERRUPT EPOCHSECONDS GLOBIGNORE GLOBSORT EXECIGNORE POSIXLY_CORRECT SHELLOPTS DIRSTACK NULLCMD
READNULLCMD ARGV0 ARGC STTY ZDOTDIR PS0 PS1 PS2 PS3 PS4 VISUAL BROWSER MANPAGER CC CXX CPP LD AR AS MAKE MAKEFILES KUBECONFIG
VIRTUAL_ENV GOENV GOROOT GOBIN GOPROXY GOCACHE GOMODCACHE GOWORK GOTOOLCHAIN GOPRIVATE GOSUMDB GOAUTH GOCACHEPROG
argv path cdpath fpath manpath mailpath module_path fignore psvar watch prompt histchars signals dirstack options commands
functions aliases galiases saliases builtins reswords nameddirs userdirs parameters modules mapfile history jobdirs`

// So do those whose names start or end in one of these ways.
const (
	steeringStarts = `BASH ZSH_ ZLE_ HIST PROMPT LD_ DYLD_ GIT_ SSH_ GH_ XDG_ NODE_ NPM_CONFIG_ YARN_ PNPM_ BUN_ PYTHON PIP_ UV_ PERL RUBY GEM_
BUNDLE_ CARGO_ RUSTC RUSTUP_ RUSTDOC CGO_ JAVA_ DOTNET_ DOCKER_ AWS_ LESS AUTOMODE_ CLAUDE_ QWEN_`
	steeringEnds = "_HOME _PROXY _OPTS _OPTIONS PAGER EDITOR ASKPASS"
)

// steers reports whether a variable may change what programs do even though the command never exports it.
func steers(name string) bool {
	upper := strings.ToUpper(name)
	_, exported := os.LookupEnv(name)
	switch {
	case exported || listed(steeringVariables, name):
		return true
	case name != upper:
		return strings.HasSuffix(name, "_proxy") || strings.HasSuffix(name, "_functions") ||
			anyListed("npm_config_ dis_ zsh_", func(start string) bool { return strings.HasPrefix(name, start) })
	}
	// PATH and CFLAGS, but not LOG_PATH or FLAGS.
	return strings.HasSuffix(name, "PATH") && (!strings.Contains(name, "_") || strings.Contains(name, "LIBRARY") || strings.Contains(name, "CONFIG_PATH")) ||
		strings.HasSuffix(name, "FLAGS") && name != "FLAGS" && !strings.Contains(name, "_") ||
		anyListed(steeringStarts, func(start string) bool { return strings.HasPrefix(name, start) }) ||
		anyListed(steeringEnds, func(end string) bool { return strings.HasSuffix(name, end) })
}

// shellFacts are set by the shell, and may be shown to anyone.
const shellFacts = "BASH BASH_SOURCE BASH_VERSINFO BASH_VERSION HOST HOSTTYPE IFS MACHTYPE TEMP TMP USERNAME ZSH_VERSION"

// isPublic reports whether an inherited variable is known to hold no secret. By custom, a name in
// lower case is a script's own.
func isPublic(name string) bool {
	if programs.PublicVariable(name) || listed(shellFacts, name) {
		return true
	}
	_, exported := os.LookupEnv(name)
	return name == strings.ToLower(name) && !exported && !isSecretName(name)
}

func isSecretName(name string) bool {
	upper := "_" + strings.ToUpper(name) + "_"
	return anyListed("TOKEN SECRET PASSWORD PASSWD PASSPHRASE CREDENTIAL APIKEY _KEY_ _PASS_ _PAT_ _AUTH_ _DSN_ _PROXY_ DATABASE_URL",
		func(mark string) bool { return strings.Contains(upper, mark) })
}

// showsEnvironment is a read of the file that holds the environment's variables.
func (e *expander) showsEnvironment(note string) {
	effect := action.Effect{Op: action.Read, Path: e.disk.guard.Resolve("", "/proc/self/environ"), Note: note}
	if !slices.Contains(e.effects, effect) && len(e.effects) < maxNotes {
		e.effects = append(e.effects, effect)
	}
}

// revealed is the doubt about using inherited variables that are not known to be harmless.
func revealed(names []string) []action.Effect {
	if len(names) == 0 {
		return nil
	}
	return []action.Effect{opaque("what $" + strings.Join(names, ", $") + " holds is not known, and may be secret")}
}

func steeringDoubt(name string) string {
	return "the variable " + name + " may change what programs do"
}

// judgeEnvironment returns the doubts about variables that are set for a program.
func judgeEnvironment(variables map[string]programs.Word) []action.Effect {
	var doubts []action.Effect
	if len(variables) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if !programs.InertVariable(name, variables[name]) {
			doubts = append(doubts, opaque(steeringDoubt(name)))
		}
	}
	return doubts
}

// environment returns the variables that the command has set for a program.
func (s state) environment(prefixes map[string]programs.Word) map[string]programs.Word {
	var variables map[string]programs.Word
	for _, v := range s.variables {
		if v.exported {
			if variables == nil {
				variables = map[string]programs.Word{}
			}
			variables[v.name] = v.value.Word
		}
	}
	if variables == nil {
		return prefixes
	}
	maps.Copy(variables, prefixes)
	return variables
}
