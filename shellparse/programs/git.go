package programs

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"automode/action"
	"automode/pathguard"
	"automode/project"
)

// gitGlobalValues are the options before the subcommand that take the next word.
const gitGlobalValues = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source"

// gitPrograms are git and the clients of its forges.
var gitPrograms = []Program{
	{
		Name: "git", Chdir: "-C", Values: "-c", Style: Bare | SubHelp, Sub: gitSubcommands, Setup: gitSetup,
		Switches: `-P --no-pager --no-optional-locks --literal-pathspecs --glob-pathspecs --noglob-pathspecs
			--no-replace-objects --no-lazy-fetch --no-advice -v --version --html-path --man-path --info-path`,
		Flags: []Flag{{
			Switches: "--bare", Optional: "--exec-path", Op: action.Opaque, Note: "changes the repository or the programs that git uses",
			Values: "--git-dir --work-tree --namespace --config-env --super-prefix --attr-source",
		}},
	},
	{Name: "gh", Style: Bare | SubHelp | Shared, Values: "-R --repo", Sub: ghSubcommands},
	{Name: "glab", Style: Bare | SubHelp | Shared, Values: "-R --repo", Sub: glabSubcommands},
}

// gitSetup sees to what holds for every subcommand: the global options, and the repository's config.
func gitSetup(c *Call) {
	rest := c.Words[1:]
	for len(rest) > 0 && strings.HasPrefix(rest[0].start(), "-") {
		if rest[0].Is(gitGlobalValues) && len(rest) > 1 {
			rest = rest[1:]
		}
		rest = rest[1:]
	}
	if len(rest) > 0 && len(rest) < len(c.Words)-1 {
		c.Spellings = append(c.Spellings, append([]string{"git"}, Texts(rest)...))
	}
	for _, setting := range c.Values("-c") {
		gitOverride(c, setting)
	}
	if len(rest) > 0 && len(c.rows) == 1 {
		gitAlias(c, rest)
	}
	gitCheckRepository(c)
}

// gitOverride judges one -c KEY=VALUE.
func gitOverride(c *Call, setting Word) {
	key, value, _ := strings.Cut(setting.Text, "=")
	key = strings.ToLower(key)
	section, _, _ := strings.Cut(key, ".")
	switch {
	case setting.Unknown:
		c.Opaque("the setting " + setting.Text + " is known only at run time")
	case listed("color advice column i18n", section) && strings.Count(key, ".") < 3, listed(gitInertSettings, key):
	case (key == "core.pager" || section == "pager") && (value == "" || listed("cat false", value)):
	case key == "core.editor" && listed("true :", value), key == "core.fsmonitor" && (value == "" || value == "false"):
	case key == "core.hookspath":
		c.Note(action.Change, "", "replaces or skips the repository's hooks")
	case project.GitSettingIsCommand(key, value):
		c.Inline = append(c.Inline, Script{Source: "git -c " + key, Text: strings.TrimPrefix(value, "!")})
		c.Opaque("the setting " + key + " makes it run a program")
	default:
		c.Opaque("the setting " + key + " is not known to be harmless")
	}
}

// maxGitAliases bounds a chain of aliases.
const maxGitAliases = 8

// gitAlias shows rules what an alias stands for. The command stays opaque, since a subcommand or a
// program of the same name would run in the alias's place.
func gitAlias(c *Call, words []Word) {
	texts := Texts(words)
	for range maxGitAliases {
		value := c.Project.GitAlias(gitDir(c), texts[0])
		for _, setting := range c.Values("-c") {
			if key, given, _ := strings.Cut(setting.Text, "="); strings.EqualFold(key, "alias."+texts[0]) {
				value = given
			}
		}
		if script, ok := strings.CutPrefix(value, "!"); ok {
			args := Literal(texts...)
			c.Inline = append(c.Inline, Script{Source: "the git alias " + texts[0], Text: script + ` "$@"`, Args: args})
			return
		}
		expansion := strings.Fields(value)
		if len(expansion) == 0 {
			return
		}
		texts = append(expansion, texts[1:]...)
		c.Spellings = append(c.Spellings, append([]string{"git"}, texts...))
	}
}

// gitDir is the real directory that git starts in, or empty if that is not known.
func gitDir(c *Call) string { return c.Resolve(here()).Real }

// gitRepository is the repository that git will find, or nil.
func gitRepository(c *Call) *project.Repository { return c.Project.Repository(gitDir(c)) }

// gitTop is the top of the work tree, or the working directory if there is no repository.
func gitTop(c *Call) Word {
	if repo := gitRepository(c); repo != nil {
		return Word{Text: repo.Dir()}
	}
	return here()
}

// gitCheckRepository makes the command opaque unless the repository lets git do only its usual work.
func gitCheckRepository(c *Call) {
	dir, repo := gitDir(c), gitRepository(c)
	if dir == "" {
		c.Opaque("its directory, and so its config, is known only at run time")
		return
	}
	// Any directory with HEAD, objects and refs is a repository, and an earlier part may make one.
	for ; dir != pathguard.Parent(dir) && (repo == nil || len(dir) > len(repo.Dir())); dir = pathguard.Parent(dir) {
		if gitMayFind(c, dir+"/HEAD") {
			c.Opaque(dir + " may be a repository with a config of its own")
			return
		}
	}
	if repo == nil {
		return
	}
	if err := repo.CheckConfig(false); err != nil {
		c.Opaque(err.Error())
	}
	for file, text := range repo.IncludedConfig() {
		if now, _ := c.Disk.ReadFile(file); string(now) != text || text == "" && gitMayFind(c, file) {
			c.Opaque("its config includes " + file + ", which this call changes")
		}
	}
	for _, hooks := range repo.HookDirs() {
		if gitMayFind(c, hooks+"/"+project.IndexHook) {
			c.Opaque("it may run the hook " + hooks + "/" + project.IndexHook)
		}
	}
}

func gitMayFind(c *Call, file string) bool {
	_, err := c.Disk.ReadFile(file)
	return !errors.Is(err, fs.ErrNotExist)
}

// gitRoutine marks a command that can lose nothing as routine, unless it has another effect or works
// on another repository. hooks are those that it triggers.
func gitRoutine(c *Call, hooks string) {
	repo := gitRepository(c)
	switch {
	case slices.ContainsFunc(c.Effects, func(e action.Effect) bool { return e.Op == action.Change || e.Op == action.Discard }):
	case c.Project.Owns(repo):
		c.Routine = c.Kind()
		gitHooks(c, repo, hooks)
	case repo == nil && c.Resolve(here()).Area == action.Workspace:
		c.Routine = c.Kind()
	default:
		gitEffect(c, action.Change, "", "works on "+c.Resolve(gitTop(c)).String()+", which is not the project's repository")
	}
}

// gitEffect records an effect on the repository as a whole.
func gitEffect(c *Call, op action.Op, target, note string) {
	c.Add(action.Effect{Op: op, Path: c.Path(gitTop(c)), Target: target, Note: note})
}

func gitChange(c *Call, note string) { gitEffect(c, action.Change, "", note) }

// gitChecksOut records that any file of the work tree may become another commit's.
func gitChecksOut(c *Call) { c.Refills = c.Resolve(gitTop(c)).Real }

// gitShell records that git hands the values of flags to a shell.
func gitShell(c *Call, flags string) {
	for _, command := range c.Values(flags) {
		c.Opaque("it runs " + command.Text)
		if !command.Unknown {
			c.Inline = append(c.Inline, Script{Source: c.Kind(), Text: command.Text})
		}
	}
}

// gitShowsConfig records that the settings whose keys shown accepts are printed.
func gitShowsConfig(c *Call, shown func(key string) bool) {
	if key, file := c.Project.GitCredential(gitDir(c), shown); key != "" {
		c.Add(action.Effect{Op: action.Read, Path: action.Path{Name: file}, Note: key + " holds a credential"})
		c.Opaque("it prints " + key + ", which holds a credential")
	}
}

// gitShowsURLs records that the addresses of remotes are printed.
func gitShowsURLs(c *Call) {
	gitShowsConfig(c, func(key string) bool {
		return strings.HasSuffix(key, "url") || strings.HasSuffix(key, "insteadof")
	})
}
