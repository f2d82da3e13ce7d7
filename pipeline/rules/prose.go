package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"automode/action"
)

// Words that tell what an entry forbids, and which of its plain words are names of files.
const (
	changeVerbs = "modify modifying modified change changing changed changes edit editing edited edits write writing written writes " +
		"overwrite overwriting delete deleting deleted remove removing removed rename renaming move moving create creating " +
		"update updating updated alter altering rewrite rewriting regenerate commit committing read-only readonly"
	readVerbs = "read reads reading open opening access accessing accessed view viewing look looking inspect inspecting " +
		"search searching grep cat print printing show showing display copy copying touch touching use using " +
		"send sending sent share sharing upload uploading expose exposing reveal revealing leak leaking exfiltrate " +
		"confidential secret sensitive private off-limits"
	placeNouns = "directory directories dir folder folders file files tree subtree"
	fillers    = "the a an any all this that these those its their our your my each every other of to in or and no not never"
)

// prosePath is a path that an entry of soft_deny or hard_deny names.
type prosePath struct {
	entry string
	glob  glob
	// onlyChanges says that the entry plainly has nothing against reading.
	onlyChanges bool
}

// NamedInProse returns the user's own soft_deny or hard_deny entry that names the effect's path. Such
// an effect needs a review, since only a model can tell what the entry asks. Listing names is never
// held back, and reading is not if the entry plainly forbids only changes.
func (s *Set) NamedInProse(effect action.Effect) (entry string, named bool) {
	if !s.HasProsePaths(effect.Op) {
		return "", false
	}
	var names, sources []string
	if effect.Path.String() != "" {
		names = s.foldedNames(effect.Path)
	}
	if (effect.Op == action.Move || effect.Op == action.Link) && effect.From.String() != "" {
		sources = s.foldedNames(effect.From)
	}
	for i := range s.prose {
		if p := &s.prose[i]; p.governs(effect.Op) && (p.glob.matchesAny(names) || p.glob.matchesAny(sources)) {
			return p.entry, true
		}
	}
	return "", false
}

// HasProsePaths reports whether NamedInProse could match op.
func (s *Set) HasProsePaths(op action.Op) bool {
	if !s.proseRead {
		s.proseRead = true
		for _, entry := range slices.Concat(s.policy.HardDeny, s.policy.SoftDeny) {
			s.readProse(entry)
		}
	}
	return slices.ContainsFunc(s.prose, func(p prosePath) bool { return p.governs(op) })
}

func (p prosePath) governs(op action.Op) bool {
	return op.Writes() || (op == action.Read || op == action.Run) && !p.onlyChanges
}

func (s *Set) readProse(entry string) {
	var names []string
	changes, reads := false, false
	words := proseWords(entry)
	plain := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return strings.ToLower(words[i])
	}
	for i, text := range words {
		lower := plain(i)
		changes, reads = changes || listed(changeVerbs, lower), reads || listed(readVerbs+" run running execute", lower)
		// "the vendor folder", "under migrations"
		pointedAt := listed(placeNouns, plain(i+1)) || listed("under inside beneath within", plain(i-1)) ||
			listed("in from", plain(i-1)) && listed(placeNouns+" anything", plain(i-2))
		if looksLikePath(text) || pointedAt && !listed(fillers, lower) && !listed(changeVerbs, lower) {
			names = append(names, text)
		}
	}
	names = append(names, quotedSpans(entry)...)
	first := len(s.prose)
	for _, name := range names {
		s.proseGlobs(name, func(g glob) { s.prose = append(s.prose, prosePath{entry: entry, glob: g}) })
	}
	for i := first; i < len(s.prose); i++ {
		s.prose[i].onlyChanges = changes && !reads
	}
}

// proseWords splits at spaces and punctuation, and around text in scripts that use no spaces.
func proseWords(entry string) []string {
	var words []string
	for _, text := range strings.FieldsFunc(entry, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"'`,;()<>!|", r) || r > unicode.MaxASCII && unicode.IsPunct(r)
	}) {
		text = strings.TrimRight(text, ".:?")
		if bold, ok := strings.CutPrefix(text, "**"); ok && !strings.HasPrefix(bold, "/") {
			text = strings.TrimSuffix(bold, "**")
		}
		words = append(words, text)
		unspaced := func(r rune) bool { return r >= 0x2E80 } // from the CJK blocks on
		if strings.ContainsFunc(text, unspaced) {
			words = append(words, strings.FieldsFunc(text, unspaced)...)
		}
	}
	return words
}

func looksLikePath(text string) bool {
	if strings.ContainsAny(text, `/\.`) {
		return !strings.Contains(text, "://")
	}
	// Dockerfile, CODEOWNERS, node_modules
	return len(text) > 4 && (strings.HasSuffix(text, "file") || strings.Contains(text, "_") || text == strings.ToUpper(text))
}

// quotedSpans returns what stands in backticks or quotes, spaces and all.
func quotedSpans(entry string) []string {
	var spans []string
	for _, mark := range [...]string{"`", `"`, "'"} {
		if pieces := strings.Split(entry, mark); len(pieces) > 2 {
			for i := 1; i < len(pieces)-1; i += 2 {
				spans = append(spans, pieces[i])
			}
		}
	}
	return spans
}

func (s *Set) proseGlobs(name string, add func(glob)) {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.Trim(name, "/.*~ ") == "" {
		return
	}
	project := cmp.Or(s.place.ProjectRoot, s.place.LaunchDir)
	if rest, ok := cutHome(name); ok {
		s.widen(s.place.Home, strings.TrimLeft(rest, "/"), false, add)
	} else if name = s.rooted(name); strings.HasPrefix(name, "/") {
		s.widen("/", strings.TrimLeft(name, "/"), false, add)
		s.widen(project, strings.TrimLeft(name, "/"), false, add)
	} else {
		s.widen(project, name, true, add)
		if extension, ok := strings.CutPrefix(name, "."); ok && !strings.ContainsAny(extension, "/.") {
			s.widen(project, "*"+name, true, add) // "the .pem files"
		}
	}
}
