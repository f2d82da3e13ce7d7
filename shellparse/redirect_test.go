package shellparse

import (
	"slices"
	"testing"

	"automode/action"
)

// In each of these, bash or zsh runs frob where the parser sees only text.
func TestWhereTheParserAndShellsDiffer(t *testing.T) {
	checkOpaque(t,
		"echo \"$(cat <<'E'\na\nE)\"; frob; echo \"\nE\n)\"", "echo \"$(cat <<-'E'\n\tE x)\"; frob; echo \"\nE\n)\"",
		"cat <<EF\nE\\\nF\nfrob\nEF", "cat <<E\nE\\\n\nfrob\nE", "cat <<E\n$(echo '\nE\nfrob\n')\nE", "cat <<E\n${a:-\nE\nfrob\n}\nE",
		"cat <<E\n${a}E\necho '$(frob)'", "echo $(cat <<'E')\nfrob\nE", "cat <<\\\n-E\n\tE\nfrob\n-E", "cat <<EF\na\\\\\nE\\\nF\nfrob\nEF",
		"echo \"$\\\n(frob)\"", "echo `echo '`; frob; echo `'`", `echo {a['$(frob)']}>/dev/null`, `echo >&'$(frob)'`,
		`echo ${PWD#${PWD#$'$(frob)'}}`,
	)
}

func TestRedirections(t *testing.T) {
	checkRows(t, []row{
		{`echo >a 2>b &>c >|d >&e 3>f`, `replace a, replace b, replace c, replace d, replace e, replace f`},
		{`echo >>a 2>>b &>>c`, `append a, append b, append c`},
		{`cat <a.txt 3<.env`, `read a.txt, read .env`},
		{`cat <>a.txt`, `replace a.txt, read a.txt`},
		{`ls 2>&1 >/dev/null 1>&2 2>&- <&-`, ``},
		{`>a`, `replace a`},
		{`exec >a 2>&1`, `replace a`},
		{`{ cd sub; } >a`, `replace a`},
		{`for f in a; do :; done >b <a.txt`, `replace b, read a.txt`},
		{`f() { :; } >a; cd sub && f`, `replace sub/a`},
		{`echo >"./$(cat a.txt)"`, `read a.txt, replace ?`},
		{`echo >links/key`, `replace ~/.ssh/id_rsa`},
		{`echo >/dev/tcp/example.com/80`, `send`},
		{`v=/dev/udp; cat <$v/example.com/$RANDOM`, `send`},
		{"cat <<E\n$(rm a) `rm b` \\$(rm c)\nE", `delete a, delete b`},
		{"cat <<'E'\n$(rm a)\nE\nrm b", `delete b`},
		{`cat <<<$(rm a)`, `delete a`},
		{`echo a >/dev/stderr`, ``},
	})
	checkOpaque(t,
		`echo >>a.txt >/dev/stdout`, `{ echo >/dev/stderr; } 2>>a.txt`, `tee /dev/stdout >>a.txt`, `echo 1<a.txt >/dev/stdout`,
		`exec >>a.txt; echo >/dev/fd/1`, `exec 3<a.txt; echo >&3 >/dev/stdout`, `echo 12>a`, `v=a >$v`,
	)
}

func TestWrittenText(t *testing.T) {
	f := newFixture(t, projectFiles())
	for _, test := range []struct {
		command, text string
		unseen        bool
	}{
		{`echo a  "b c" >out`, "a b c\n", false},
		{`printf '%s-%s\n' a b >>out`, "a-b\n", false},
		{"cat >out <<'E'\n$a \\$b \\\nc\nE", "$a \\$b \\\nc\n", false},
		{"v=1; cat <<E >out\n$v \\$v \"q\" \\\" \\\\ a\\\nb\nE", "1 $v \"q\" \\\" \\ ab\n", false},
		{"cat >out <<-E\n\t\ta\tb\n\tE", "a\tb\n", false},
		{"cat >out <<E\nE", "", false},
		{`cat <<<a >out`, "a\n", false},
		{`echo a | cat >out`, "a\n", false},
		{`echo a | tee out`, "a\n", false},
		{`{ echo a; echo b; } >out`, "a\nb\n", false},
		{`for v in a b; do echo $v; done >out`, "a\nb\n", false},
		{`: >out`, "", false},
		{`>out`, "", false},
		{`echo a | >out`, "", true},
		{"cat >out <<E\na $(cat a.txt)\nE", "a $(cat a.txt)\n", true},
		{`echo 'a\nb' >out`, "a\nb\n", true},
		{`{ echo a; ls && echo b; } >out`, "a\nb\n", true},
		{`{ echo a; true && exit; echo b; } >out`, "a\nb\n", true},
		{`echo a >out 2>&1`, "a\n", true},
		{`echo a 2>out`, "", true},
		{`echo a >out >other`, "a\n", true},
		{`echo a | cat <<<b >out`, "b\n", true},
		{`cat a.txt >out`, "", true},
		{`exec >out; echo a`, "", true},
	} {
		effects := effectsOf(f.analyze(test.command))
		at := slices.IndexFunc(effects, func(e action.Effect) bool { return e.Op.Writes() && e.Path.Name == "out" })
		if at < 0 {
			t.Errorf("%s\ndoes not write out", test.command)
		} else if got := effects[at]; got.Text != test.text || got.Unseen != test.unseen {
			t.Errorf("%s\nwrites %q, unseen %v; want %q, %v", test.command, got.Text, got.Unseen, test.text, test.unseen)
		}
	}
}

func TestEarlierPartsChangeTheDisk(t *testing.T) {
	checkRows(t, []row{
		{`ln -s ~/.ssh l; cat l/id_rsa`, `link l, read ~/.ssh/id_rsa`},
		{`ln -s ~/.ssh l; cat l*/id*`, `link l, read ~/.ssh/id_rsa`},
		{`ln -sf a.txt links/key; cat links/key`, `link links/key, read ?`},
		{`rm jump; mkdir jump; echo >jump/x`, `delete jump, mkdir ?, replace ?`},
		{`mv links/key k; cat k`, `move k, read ?`},
		{`mv sub new; cat new/c.txt new/*/*`, `move new, read new/c.txt, read new/deep/d.txt`},
		{`mkdir d && cp a.txt d`, `mkdir d, read a.txt, replace d/a.txt`},
		{`echo 'rm x' >new.sh; bash new.sh`, `replace new.sh, read new.sh, delete x`},
		{`bash ok.sh; echo 'rm x' >>ok.sh`, `read ok.sh, read a.txt, append ok.sh`},
	})
	checkOpaque(t,
		`echo ls >ok.sh; bash ok.sh`, `echo 'rm x' >>ok.sh; bash ok.sh`, `sed -i.bak s/a/b/ ok.sh; bash ok.sh`, `cp b.txt ok.sh; bash ok.sh`,
		`echo ls >n.sh; echo pwd >>n.sh; bash n.sh`, `echo 'rm x' >OK.sh; bash ok.sh`, `bash ok.sh >ok.sh`, `cp -r sub/. .; bash ok.sh`,
		`mv links new; cat new/key`, `cp -R links new; cat new/key`, `cp -R links n; mv n m; cat m/key`, `mv links new; grep -R x new`,
		`false && mkdir d; cp -R links d; cat d/key`,
		`bash ok.sh & echo 'rm x' >>ok.sh`, `bash ok.sh | echo 'rm x' >>ok.sh`, `(sleep 1; cat l) & ln -s .env l`,
		`while true; do bash ok.sh; echo 'rm x' >>ok.sh; done`, `for i in 1 2; do bash ok.sh; echo 'rm x' >>ok.sh; done`,
	)
}
