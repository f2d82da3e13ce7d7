package project

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"automode/pathguard"
)

// maxConfigFiles bounds the files that one config may include, directly or not.
const maxConfigFiles = 32

// gitSetting is one variable of git's config. The section and name are in lower case.
type gitSetting struct {
	section, subsection, name, value string
	file                             string
	// conditional says that an includeIf leads to it, so that it may not apply.
	conditional bool
}

func (s gitSetting) is(section, name string) bool {
	return s.section == section && s.name == name && s.subsection == ""
}

func (s gitSetting) key() string {
	if s.subsection == "" {
		return s.section + "." + s.name
	}
	return s.section + "." + s.subsection + "." + s.name
}

func (s gitSetting) isTrue() bool { return isOneOf(strings.ToLower(s.value), "true yes on 1") }

func (s gitSetting) isBoolean() bool {
	return s.value == "" || s.isTrue() || isOneOf(strings.ToLower(s.value), "false no off 0")
}

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// gitConfig is some config files, and those that they include.
type gitConfig struct {
	settings []gitSetting
	// included holds the text of each included file, which is empty for one that is missing.
	included map[string]string
	// err is set if the settings are incomplete.
	err   error
	files int
}

// config returns the repository's own settings.
func (r *Repository) config() *gitConfig {
	if r.own == nil {
		r.own = &gitConfig{}
		r.project.readConfig(r.own, inDir(r.CommonDir, "config"), false)
		if r.setting("extensions", "worktreeconfig").isTrue() {
			r.project.readConfig(r.own, inDir(r.GitDir, "config.worktree"), false)
		}
	}
	return r.own
}

// setting returns the last of the repository's own values for a variable.
func (r *Repository) setting(section, name string) gitSetting {
	for _, setting := range slices.Backward(r.config().settings) {
		if setting.is(section, name) && !setting.conditional {
			return setting
		}
	}
	return gitSetting{}
}

// userSettings returns the settings of the system and the user.
func (p *Project) userSettings() []gitSetting {
	if p.git.userConfig == nil {
		p.git.userConfig = &gitConfig{}
		m := p.guard.Machine()
		for _, file := range [...]string{m.Root + "/etc/gitconfig", m.Home + "/.config/git/config", m.Home + "/.gitconfig"} {
			p.readConfig(p.git.userConfig, file, false)
		}
	}
	return p.git.userConfig.settings
}

// allSettings returns all the settings that apply in the repository, the weakest first.
func (r *Repository) allSettings() []gitSetting {
	return slices.Concat(r.project.userSettings(), r.config().settings)
}

// settingsIn returns the settings that apply in a real directory, the weakest first.
func (p *Project) settingsIn(dir string) []gitSetting {
	if repo := p.Repository(dir); repo != nil {
		return repo.allSettings()
	}
	return p.userSettings()
}

// IncludedConfig returns the text of each file that the repository's config includes, by path.
func (r *Repository) IncludedConfig() map[string]string { return r.config().included }

func (p *Project) readConfig(config *gitConfig, file string, conditional bool) string {
	if config.files++; config.files > maxConfigFiles {
		config.err = fmt.Errorf("it includes more than %d files", maxConfigFiles)
		return ""
	}
	text, err := pathguard.ReadFile(file, maxGitFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		config.err = err
	}
	settings, err := parseGitConfig(string(text))
	if err != nil {
		config.err = fmt.Errorf("%s: %w", file, err)
	}
	for _, setting := range settings {
		setting.file, setting.conditional = file, conditional
		config.settings = append(config.settings, setting)
		if setting.name != "path" || setting.section != "include" && setting.section != "includeif" {
			continue
		}
		included := p.configPath(pathguard.Parent(file), setting.value)
		if included == "" {
			config.err = fmt.Errorf("%s: cannot find the included file %q", file, setting.value)
			continue
		}
		if config.included == nil {
			config.included = map[string]string{}
		}
		config.included[included] = p.readConfig(config, included, conditional || setting.section == "includeif")
	}
	return string(text)
}

// configPath returns the real path that a config value names, or "" if that cannot be told.
func (p *Project) configPath(dir, value string) string {
	if rest, ok := strings.CutPrefix(value, "~/"); ok {
		value = inDir(p.guard.Machine().Home, rest)
	} else if strings.HasPrefix(value, "~") || strings.HasPrefix(value, "%(") || strings.HasPrefix(value, ":(") {
		return ""
	}
	return p.guard.Real(dir, value)
}

// parseGitConfig reads git's config syntax. On an error it returns the settings that came before.
func parseGitConfig(text string) ([]gitSetting, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	var settings []gitSetting
	var current gitSetting
	for rest := text; ; {
		if rest = strings.TrimLeft(rest, " \t\r\n"); rest == "" {
			return settings, nil
		}
		at, ok := len(text)-len(rest), true
		switch rest[0] {
		case '#', ';':
			_, rest, _ = strings.Cut(rest, "\n")
		case '[':
			current.section, current.subsection, rest, ok = parseSection(rest[1:])
		default:
			if current.name, current.value, rest, ok = parseVariable(rest); ok {
				settings = append(settings, current)
			}
		}
		if !ok {
			return settings, fmt.Errorf("line %d is not valid", 1+strings.Count(text[:at], "\n"))
		}
	}
}

// cutName splits text after its leading letters, digits, dashes and any of extra.
func cutName(text, extra string) (name, rest string) {
	rest = strings.TrimLeftFunc(text, func(r rune) bool {
		return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' || strings.ContainsRune(extra, r)
	})
	return strings.ToLower(text[:len(text)-len(rest)]), rest
}

func parseSection(text string) (section, subsection, rest string, ok bool) {
	name, rest := cutName(text, ".")
	section, subsection, dotted := strings.Cut(name, ".")
	if rest, ok = strings.CutPrefix(rest, "]"); ok {
		return section, subsection, rest, name != ""
	}
	if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t\r"), `"`); !ok {
		return "", "", "", false
	}
	quoted := []byte(subsection)
	if dotted {
		quoted = append(quoted, '.')
	}
	for i := 0; i < len(rest) && rest[i] != '\n' && rest[i] != 0; i++ {
		if rest[i] == '"' {
			rest, ok = strings.CutPrefix(rest[i+1:], "]")
			return section, string(quoted), rest, ok
		}
		if rest[i] == '\\' && i+1 < len(rest) {
			i++
		}
		quoted = append(quoted, rest[i])
	}
	return "", "", "", false
}

func parseVariable(text string) (name, value, rest string, ok bool) {
	name, rest = cutName(text, "")
	if rest = strings.TrimLeft(rest, " \t"); rest == "" || rest[0] == '\n' {
		return name, "true", rest, name != ""
	}
	if name == "" || rest[0] != '=' {
		return "", "", "", false
	}
	var out []byte
	kept, quoted := 0, false // kept is the length of out without its trailing blanks
	for rest = rest[1:]; rest != "" && rest[0] != '\n'; rest = rest[1:] {
		switch c := rest[0]; {
		case c == 0:
			return "", "", "", false
		case !quoted && (c == '#' || c == ';'):
			_, rest, _ = strings.Cut(rest, "\n")
			return name, string(out[:kept]), rest, true
		case !quoted && (c == ' ' || c == '\t' || c == '\r'):
			if len(out) > 0 {
				out = append(out, c)
			}
			continue
		case c == '"':
			quoted = !quoted
		case c != '\\':
			out = append(out, c)
		case len(rest) > 1:
			if rest = rest[1:]; rest[0] != '\n' {
				at := strings.IndexByte(`ntb"\`, rest[0])
				if at < 0 {
					return "", "", "", false
				}
				out = append(out, "\n\t\b\"\\"[at])
			}
		}
		kept = len(out)
	}
	return name, string(out[:kept]), rest, !quoted
}
