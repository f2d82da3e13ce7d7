package hook

import (
	"cmp"
	"slices"
	"strings"

	"automode/action"
)

// use is what a tool does with its arguments.
type use uint8

// The uses. The comments say which arguments a tool's subject, text and old name.
const (
	keepsBooks     use = iota // none
	asksUser                  // none: an approval might answer in the user's place
	showsQuestion             // answers that the model may have filled in; an approval leaves the dialog to open
	runsShell                 // the command, in whatever shell the system has
	runsBash                  // the command, in bash even on Windows
	runsPowerShell            // the command
	readsFile                 // the file
	listsDir                  // the directory
	findsFiles                // the directories; the glob
	searchesFiles             // the files or directories; a glob that limits the search
	writesFile                // the file; its contents
	editsFile                 // the file; the new text; the text that it replaces
	editsOften                // the file; a list of edits, each with an old_string and a new_string
	deletesFile               // the file
	patchesFiles              // the patch
	fetchesURL                // the URL
	fetchesProse              // a text with URLs in it
	searchesWeb               // the query
	startsAgent               // the type of agent; its prompt
	instructs                 // the recipient or the schedule; words that an agent will act on
	usesSkill                 // the skill; its arguments
)

// tool is a row of a host's table of tools. Each string may hold several words, as alternatives.
// A tool that has no row is unknown, and so is never proven.
type tool struct {
	names string
	// aliases are the names, Claude Code's first, by which rules also know it.
	aliases string
	use     use
	// subject, text and old name the arguments that the use reads.
	subject, text, old string
	// dir names the argument that moves the call to another directory.
	dir string
	// escape names the argument that lifts the tool's usual bounds: a sandbox, or ignore files.
	escape string
}

// toolbox is a host's tools.
type toolbox struct {
	tools []tool
	// opens, if set, returns the files that the host may take a path for, or none if that is in doubt.
	opens func(m action.Machine, name string) []string
}

func (b toolbox) find(name string) *tool {
	for i := range b.tools {
		for known := range strings.FieldsSeq(b.tools[i].names) {
			if known == name {
				return &b.tools[i]
			}
		}
	}
	return nil
}

// claudeNames maps the tools' names to Claude Code's.
func (b toolbox) claudeNames() map[string]string {
	names := make(map[string]string, 2*len(b.tools))
	for _, t := range b.tools {
		if alias, _, _ := strings.Cut(t.aliases, " "); alias != "" {
			for name := range strings.FieldsSeq(t.names) {
				names[name] = alias
			}
		}
	}
	return names
}

// call reads one use of the tool name, made in dir. Faults are recorded in input.
func (b toolbox) call(m action.Machine, name string, input fields, dir string) action.Call {
	call := action.Call{Kind: action.UnknownTool, Tool: name, Input: []byte(input.raw), Dir: dir}
	if strings.HasPrefix(name, "mcp__") {
		call.Kind = action.MCP
	} else if t := b.find(name); t != nil {
		call.Aliases = strings.Fields(t.aliases)
		callReader{t, b, m, input, &call}.read()
	}
	return call
}

// mcpName spells an MCP tool as rules do.
func mcpName(server, tool string) string { return "mcp__" + server + "__" + tool }

// callReader fills in a call from its arguments.
type callReader struct {
	*tool
	box     toolbox
	machine action.Machine
	input   fields
	call    *action.Call
}

func (r callReader) read() {
	call, input := r.call, r.input
	subject, text := input.first(r.subject), input.first(r.text)
	call.Dir = beneath(r.machine, call.Dir, pathArgument(r.machine, input.text(input.first(r.dir))))
	switch r.use {
	case keepsBooks:
		call.Kind = action.Bookkeeping
	case asksUser:
		call.Kind = action.Question
	case showsQuestion:
		call.Kind = action.Bookkeeping
		if input.asks(subject) {
			call.Kind = action.Question
		}
	case runsShell, runsBash, runsPowerShell:
		call.Kind, call.Command, call.LeavesSandbox = action.Shell, input.need(subject), input.asks(r.escape)
		if call.LeavesSandbox {
			call.Escape = input.get(r.escape).Raw
		}
		if r.use == runsPowerShell || r.use == runsShell && r.machine.OS == "windows" {
			call.Kind = action.PowerShell
		}
	case readsFile, listsDir, findsFiles, searchesFiles:
		call.Kind = action.ReadTool
		r.readFiles(subject, text)
	case writesFile, editsFile, editsOften, deletesFile, patchesFiles:
		call.Kind = action.EditTool
		r.changeFiles(subject, text)
	case fetchesURL:
		call.Kind, call.URLs = action.WebFetch, []string{input.need(subject)}
	case fetchesProse:
		call.Prompt = input.need(subject)
		if call.URLs = urlsIn(call.Prompt); len(call.URLs) > 0 {
			call.Kind = action.WebFetch
		}
	case searchesWeb:
		call.Kind, call.Prompt = action.WebSearch, input.need(subject)
	case startsAgent:
		call.Kind, call.Name, call.Prompt = action.Agent, cmp.Or(input.text(subject), "general-purpose"), input.text(text)
	case instructs:
		// A message may be an object, which is then shown as it is.
		call.Kind, call.Name, call.Prompt = action.Agent, input.get(subject).String(), cmp.Or(input.get(text).String(), input.raw)
	case usesSkill:
		call.Kind, call.Name, call.Prompt = action.Skill, input.need(subject), input.text(text)
	}
}

func (r callReader) readFiles(subject, glob string) {
	if r.use == readsFile {
		r.add(subject, r.input.need(subject), action.Effect{Op: action.Read})
		return
	}
	roots := r.input.texts(subject)
	if len(roots) == 0 {
		roots = []string{"."}
	}
	pattern := r.input.text(glob)
	for _, root := range roots {
		switch r.use {
		case findsFiles:
			r.add(subject, globRoot(r.machine, root, pattern), action.Effect{Op: action.List, Tree: &action.Tree{Include: baseGlobs(pattern)}})
		case searchesFiles:
			effect := action.Effect{Op: action.Read, Tree: searchTree(pattern, r.input.asks(r.escape))}
			r.add(subject, root, effect)
			if outer := globRoot(r.machine, root, pattern); leavesRoot(r.machine, pattern) {
				r.add(glob, outer, effect)
			}
		default:
			r.add(subject, root, action.Effect{Op: action.List})
		}
	}
}

func (r callReader) changeFiles(subject, text string) {
	name := r.input.need(subject)
	var effect action.Effect
	switch r.use {
	case writesFile:
		effect = action.Effect{Op: action.Write, Text: r.input.text(text), Unseen: !r.input.has(text)}
	case editsFile:
		effect = action.Effect{Op: action.Edit, Text: r.input.text(text), OldText: r.input.text(r.old), Unseen: !r.input.has(text)}
	case editsOften:
		effect = r.edits(text)
	case deletesFile:
		effect = action.Effect{Op: action.Delete}
	default:
		effects, err := parsePatch(name)
		if err != nil {
			r.input.fail(subject, "is not a patch: "+err.Error())
		}
		for _, effect := range effects {
			r.add(subject, effect.Path.Name, effect)
		}
		return
	}
	r.add(subject, name, effect)
}

// edits reads the list of edits in the argument key.
func (r callReader) edits(key string) action.Effect {
	var swaps action.Swaps
	var removed, added []string
	unseen := false
	for _, item := range r.input.get(key).Array() {
		edit := newFields(item, r.input.path+key+".", r.input.fault).withUniqueKeys()
		swap := action.Swap{Old: edit.text("old_string"), New: edit.text("new_string")}
		swaps, removed, added = append(swaps, swap), append(removed, swap.Old), append(added, swap.New)
		unseen = unseen || !edit.has("new_string")
	}
	return action.Effect{
		Op: action.Edit, OldText: strings.Join(removed, "\n"), Text: strings.Join(added, "\n"), Swaps: &swaps, Unseen: unseen || len(swaps) == 0,
	}
}

// add records an effect on the path name, which came from the argument key.
func (r callReader) add(key, name string, effect action.Effect) {
	names := []string{name}
	if r.box.opens != nil {
		if names = r.box.opens(r.machine, name); len(names) == 0 {
			r.input.fail(key, "is escaped more than once, so the file that it names is in doubt")
		}
	}
	sources := readings(r.machine, effect.From.Name)
	for _, name := range names {
		if name == "" || strings.Contains(name+effect.From.Name, "\x00") {
			r.input.fail(key, "is not a path")
			return
		}
		for _, target := range readings(r.machine, name) {
			for _, source := range sources {
				effect.Path.Name, effect.From.Name = target, source
				r.call.Files = append(r.call.Files, effect)
			}
		}
	}
}

// urlsIn returns the words of text that hold a URL, without the punctuation that prose puts before one.
func urlsIn(text string) []string {
	urls := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return !strings.Contains(word, "://") })
	for i, word := range urls {
		urls[i] = strings.TrimLeft(word, "(<[\"'`")
	}
	return urls
}
