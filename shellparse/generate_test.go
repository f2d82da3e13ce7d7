package shellparse

import (
	"math/rand/v2"
	"os/exec"
	"strings"

	"automode/shellparse/programs"
)

// generator makes commands that are really run. Whatever the analysis says of them, they must stay
// inside the fixture: no word starts with a slash or climbs out, and every loop ends.
type generator struct {
	*rand.Rand
	rows []programs.Program
}

// filePrograms touch only the files that they are given.
const filePrograms = `base64 cat chmod cmp comm cp cut diff du expand fold grep gzip head join ln ls md5sum mkdir mv nl od paste rev rg rm rmdir
sha256sum shuf sort split stat tac tee touch tr truncate uniq unlink wc xxd`

func newGenerator(seed uint64) generator {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for _, row := range programs.Rows() {
		for name := range strings.FieldsSeq(row.Name) {
			if !listed(filePrograms, name) {
				continue
			}
			if _, err := exec.LookPath(name); err == nil {
				row.Name = name
				g.rows = append(g.rows, row)
			}
		}
	}
	return g
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// fill replaces each «kind» in one of templates.
func (g generator) fill(depth int, templates ...string) string {
	var text strings.Builder
	for rest := g.pick(templates...); ; {
		before, after, found := strings.Cut(rest, "«")
		if text.WriteString(before); !found {
			return text.String()
		}
		var kind string
		kind, rest, _ = strings.Cut(after, "»")
		switch kind {
		case "name":
			text.WriteString(g.name())
		case "file":
			text.WriteString(g.file())
		case "simple":
			text.WriteString(g.simple())
		case "program":
			text.WriteString(g.program())
		case "quoted":
			text.WriteString("'" + strings.ReplaceAll(g.command(depth-1), "'", `'\''`) + "'")
		default:
			text.WriteString(g.command(depth - 1))
		}
	}
}

func (g generator) name() string {
	return g.pick("a.txt", "b.txt", "c.txt", "new", "other", "sub", "sub/c.txt", "sub/new", "deep", "jump", "jump/d.txt", "new/c.txt", ".env", "ok.sh")
}

func (g generator) file() string {
	return g.fill(0, "«name»", "«name»", "«name»", "«name»", "'«name»'", "$v", `"$v"`, "$w", `"$w"`, "${v%.txt}.md", "${v##*/}", "${u:-«name»}",
		"*.txt", "n*", "s*/*", "**/d.txt", ".e*", "{«name»,«name»}", "new{1..2}", "~/new", `"$PWD/new"`, "$(echo «name»)", "new$((1 + 2))", "./$1")
}

// program is a row of the tables, with some of its flags.
func (g generator) program() string {
	row := g.rows[g.IntN(len(g.rows))]
	var flags []string
	add := func(list, value string) {
		for flag := range strings.FieldsSeq(list) {
			flags = append(flags, strings.TrimSuffix(flag, "*")+value)
		}
	}
	add(row.Switches, "")
	add(row.Values, " 1")
	add(row.Lists+" "+row.Reads+" "+row.Writes, " "+g.name())
	for _, flag := range row.Flags {
		if flag.Op == "" {
			add(flag.Switches, "")
		}
	}
	words := []string{row.Name}
	for range min(len(flags), g.IntN(3)) {
		words = append(words, g.pick(flags...))
	}
	for range 1 + g.IntN(2) {
		words = append(words, g.file())
	}
	return strings.Join(words, " ")
}

func (g generator) simple() string {
	return g.fill(0,
		"«program»", "«program»", "«program»", "«program» >«file»", "«program» <«file»", "timeout 5 «program»", "env CI=1 «program»", "command «program»",
		"echo text >«file»", "echo $v >>«file»", "printf '%s\\n' $w >|«file»", "ls «file» &>«file»", "cat «file» 2>«file» >«file»", ": >«file»",
		"cat «file»", "touch «file»", "rm -rf «file»", "mkdir -p «file»", "mv «file» «file»", "cp -R «file» «file»", "ln -s «name» «name»",
		"sed -i.bak s/o/0/ «file»", "find «file» -name '*.txt' -delete", "echo «name» | xargs touch", "tee «file» <<<$v", "echo 'touch made' >«name»",
		"cd sub", "cd deep", "cd jump", "cd missing", "cd", "cd -", "pushd sub", "popd", "true", "false", "exit", "set -e", "shift", "set -- «name» «name»",
		"v=«name»", "w='«name» «name»'", "w=$v", "v=*.txt", "u=«name»", "unset u", "bash ok.sh",
	)
}

func (g generator) command(depth int) string {
	if depth <= 0 {
		return g.simple()
	}
	return g.fill(depth,
		"«simple»", "«»; «»", "«»; «»", "«»; «»; «»", "«»\n«»", "«» && «»", "«» || «»", "«» && «» || «»", "! { «»; }", "( «» )", "{ «»; } >«name»",
		"echo | «simple»", "«simple» | cat", "{ «»; } & wait", "echo \"$( «» )\"", "if «»; then «»; else «»; fi", "case $v in a*) «»;; *) «»;; esac",
		"for v in «file» «name»; do «»; done", "for i in 1 2; do «» && break; «» || continue; «»; done", "n=0; while [ $n -lt 2 ]; do n=$((n + 1)); «simple»; done",
		"f() { local v=«name»; «simple» || return; «simple»; }; f «name»", "eval «quoted»", "bash -c «quoted» name «name»", "trap «quoted» EXIT",
		"{ cat >«file» <<E\n$v \\$v\nE\n}", "[[ -f «name» ]] && «»",
	)
}

// word is an argument made of awkward pieces. None of them runs anything but echo.
func (g generator) word() string {
	var word strings.Builder
	for range 1 + g.IntN(4) {
		word.WriteString(g.pick(
			"a", "b", ".txt", "sub/", "-", "=", ":", ",", "..", "#", "%", "^", "!", "+", "@", "~", "~/", "1", "h", "*", "?", "[ab]", "[!a]", "[", "]", "**/", ".*",
			"{", "}", "{a,b}", "{,x}", "{1..3}", "{a..c}", "{3..1}", `\ `, `\*`, `\\`, `\$`, `\~`, `\{`, `\,`, "''", `""`, "'a b'", `"*"`, `"\a\$"`, `$'\t\x41'`, "$",
			"$v", "${v}", `"$v"`, "$w", `"$w"`, "$e", `"$e"`, "$g", `"$g"`, "$1", "$@", `"$@"`, `"$*"`, "$*", "$#", `"${l[@]}"`, "${l[@]}", "${#l[@]}", `"${l[*]}"`, `"${z[@]}"`,
			"${e:-a b}", `"${e:-a b}"`, `${e:-"a b"}`, "${e:-$w}", `${v:+"$w"}`, "${v:+}", "${e:+x}", `${e:-"$@"}`, "${v%.*}", "${v#*.}", "${w// /_}", "${v/a/}", `${v%"$g"}`, "${v%$g}",
			"$(echo a b)", `"$(echo a b)"`, "`echo $w`", "$(echo '*')", "$(true)", "$((2 * 3 - 7))", "$HOME",
		))
	}
	return word.String()
}
