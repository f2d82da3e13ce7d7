package shellparse

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"automode/action"
)

func TestParts(t *testing.T) {
	f := newFixture(t, projectFiles())
	parts := f.analyze(`v=sub; CI=1 timeout 5 /bin/cat "$v"/c.txt 2>log $(cat b.txt) && bash ok.sh`)
	var got []string
	for _, part := range parts {
		got = append(got, fmt.Sprintf("%s %q vague=%v around=%d body=%d", part.Text, part.Words, part.Vague, len(part.Around), len(part.Body)))
	}
	want := []string{
		`v=sub [] vague=false around=0 body=0`,
		`cat b.txt ["cat" "b.txt"] vague=false around=0 body=0`,
		`CI=1 timeout 5 /bin/cat "$v"/c.txt $(cat b.txt) ["timeout" "5" "/bin/cat" "sub/c.txt" "$(cat b.txt)"] vague=true around=1 body=0`,
		`/bin/cat sub/c.txt $(cat b.txt) ["/bin/cat" "sub/c.txt" "$(cat b.txt)"] vague=true around=0 body=0`,
		`bash ok.sh ["bash" "ok.sh"] vague=false around=0 body=1`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if code := parts[len(parts)-1].Code; len(code) != 1 || code[0] != (action.Excerpt{Source: "ok.sh", Text: "cat a.txt\n"}) {
		t.Errorf("the script's code is %q", code)
	}
}

// No allow rule for a command may cover what the shell does around it.
func TestAround(t *testing.T) {
	f := newFixture(t, projectFiles())
	for _, command := range []string{`ls >x`, `LD_PRELOAD=x ls`, `ls $API_TOKEN`, `ls ${v@P}`, `export PATH=.`, `eval "$v"`, `alias ls=rm`} {
		if parts := f.analyze(command); !slices.ContainsFunc(parts, func(part action.Part) bool { return len(part.Around) > 0 }) {
			t.Errorf("%s has nothing around it", command)
		}
	}
}

func TestRulesSeeThroughWhatIsOpaque(t *testing.T) {
	f := newFixture(t, projectFiles())
	for _, command := range []string{
		`g=git; $g push`, `"g"i\t $'\x70ush'`, `{git,push}`, `X=1 git push`, `sudo -u root git push`, `noglob git push`, `repeat 3 git push`,
		`exec -a name git push`, `coproc git push`, `exit; git push`, `f() { git push; }`, `alias p='git push'`, `trap 'git push' DEBUG`,
		`eval "git push; $unknown"`, `echo 'git push' | sh`, `bash -c 'f() { git push; }; "$@"' - "$x"`, `git() { :; }; git push`,
		`v='a[$(git push)]'; ((v))`, `echo ${!v:-$(git push)}`, `echo "${v:-'$(git push)'}"`, `echo ${v:-<(git push)}`, `read 'a[$(git push)]'`,
		`ls *(e:$(git push):)`, `for f in; do git push; done`, `case a in $(git push)) ;; esac`, `[[ $(git push) ]]`,
		"git push\n)", "fi\ngit push", `echo "open; git push`, `if true; then sh -c 'git push'; (`, `echo ${(e)v} && X=1 git push 2>&1`,
		"echo 'a\ngit push\necho 'b' (", `echo "$(git push)" )`,
	} {
		if !seesPush(f.analyze(command)) {
			t.Errorf("git push is not seen in: %s", command)
		}
	}
}

func TestWhatDoesNotParse(t *testing.T) {
	checkOpaque(t, `echo "open`, `if true; then`, `)`, "cat <<E\nopen", "ls\x00; ls", "ls #\rrm x", "echo \xff")
	checkRows(t, []row{{`rm -rf ~; (`, `opaque, delete ~`}, {`( rm -rf "$HOME"`, `opaque, delete ~`}})
}

func TestLimits(t *testing.T) {
	f := newFixture(t, projectFiles())
	var variables, links strings.Builder
	for i := range maxVariables + 2 {
		fmt.Fprintf(&variables, "v%d=1\n", i)
		fmt.Fprintf(&links, "ln -s a.txt l%d\n", i)
	}
	var distinct strings.Builder
	for i := 0; distinct.Len() <= maxScript; i++ {
		fmt.Fprintf(&distinct, "x%d;", i)
	}
	for _, test := range []struct{ command, limit string }{
		{strings.Repeat("#", maxSource), "bytes of shell text"},
		{strings.Repeat(":\n", maxCommands), "commands"},
		{"for a in {1..99}; do for b in {1..99}; do for c in {1..99}; do :; done; done; done", "commands"},
		{":" + strings.Repeat(" {1..9999}", 21), "words"},
		{":" + strings.Repeat(" a", 2_000_000), "syntax tree"},
		{"touch {1..9999}{1..9999}", "words from braces"},
		{distinct.String(), "syntax tree"},
		{"touch {1..99999}", "words from braces"},
		{"v=0123456789" + strings.Repeat("; v=$v$v", 40), "bytes of expanded text"},
		{"f() { f; }; f", "levels"},
		{strings.Repeat("nice ", 100) + "ls", "levels"},
		{variables.String(), "variables"},
		{links.String(), "links"},
		{strings.Repeat("( ", 100_000), "nesting"},
		{"echo " + strings.Repeat("$(", 100_000), "nesting"},
		{"echo " + strings.Repeat("${a:-", 100_000), "nesting"},
	} {
		parts := f.analyze(test.command + "\ngit push")
		if said := notes(parts); !strings.Contains(said, test.limit) || !seesPush(parts) {
			t.Errorf("%.40s: want the limit on %s, and git push seen (%v); got %.200s", test.command, test.limit, seesPush(parts), said)
		}
	}
}

func TestLargeButOrdinary(t *testing.T) {
	f := newFixture(t, projectFiles())
	text := strings.Repeat("a line of an ordinary file, with $signs and `marks`\n", 200_000)
	effects := effectsOf(f.analyze("cat >out <<'E'\n" + text + "E"))
	if len(effects) != 1 || effects[0].Text != text {
		t.Errorf("a heredoc of %d bytes has %d effects", len(text), len(effects))
	}
	checkRows(t, []row{
		{strings.Repeat("cat a.txt && ", 2_000) + "true", "read a.txt"},
		{strings.Repeat("cat a.txt | ", 2_000) + "true", "read a.txt"},
		{strings.Repeat("( ", 1_000) + "cat a.txt" + strings.Repeat(" )", 1_000), "read a.txt"},
	})
}

func TestPowerShell(t *testing.T) {
	for command, want := range map[string][]string{
		`git status`: {"git status"},
		"cd 'a b'; git `\npush | Out-Null\nls C:\\x":       {"cd a b", "git push", "Out-Null", `ls C:\x`},
		`$x = git push; if ($x) { & "Remove-Item" a > b }`: {"git push", "if", "$x", "Remove-Item a"},
		`echo "a $(git push)"`:                             {"echo a $(git push)", "git push"},
		``:                                                 {""},
	} {
		var got []string
		for _, part := range AnalyzePowerShell(Request{Command: command}) {
			if got = append(got, strings.Join(part.Words, " ")); !slices.ContainsFunc(part.Effects, isOpaque) {
				t.Errorf("%s: %s is not opaque", command, part.Text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got: %q\nwant: %q", command, got, want)
		}
	}
}

// FuzzAnalyze wants no panic, and a command that follows any text to be seen or the call to be opaque.
func FuzzAnalyze(f *testing.F) {
	for _, seed := range []string{
		`cd sub; for f in *.txt {a,b}; do cat "$f" >>${f%.*}; done | tee >(wc -l) &`,
		"f() { local v=${1:-$((2 * 3))}; return; }; trap 'f' EXIT; cat <<-E\n\t$(f a)\n\tE",
		`case $1 in a) v=(a "$@");; *) eval 'ln -s a b' && break 2;; esac; [[ ${v[1]} -eq 1 ]]`,
		`while read -r a; do sh -c 'mv sub $0' x 2>&1; done <a.txt; . ./vars.sh; echo $'\n' ~/ "${a/b/c}"`,
	} {
		f.Add(seed)
	}
	place := newFixture(f, projectFiles())
	f.Fuzz(func(t *testing.T, text string) {
		AnalyzePowerShell(Request{Command: text})
		parts := place.analyze(text + "\n\ngit push")
		if !seesPush(parts) && !slices.ContainsFunc(effectsOf(parts), isOpaque) && !slices.ContainsFunc(flatten(parts), func(part action.Part) bool {
			return strings.HasSuffix(part.Text, "git push")
		}) {
			t.Errorf("the last command of %q is lost", text)
		}
	})
}

func BenchmarkAnalyze(b *testing.B) {
	f := newFixture(b, projectFiles())
	for _, bench := range []struct{ name, command string }{
		{"chain", `cd sub && grep -n four c.txt 2>/dev/null | head -5; ls -la`},
		{"loop", `for f in *.txt; do echo "== $f"; head -5 "$f"; done`},
		{"commands=1000", strings.Repeat("cat a.txt >/dev/null\n", 1_000)},
		{"commands=10000", strings.Repeat("cat a.txt >/dev/null\n", 10_000)},
		{"heredoc=1MB", "cat >out <<'E'\n" + strings.Repeat("123456789\n", 100_000) + "E"},
		{"heredoc=10MB", "cat >out <<'E'\n" + strings.Repeat("123456789\n", 1_000_000) + "E"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			for b.Loop() {
				f.analyze(bench.command)
			}
		})
	}
}
