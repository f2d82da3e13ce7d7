package shellparse

import "testing"

func TestChains(t *testing.T) {
	checkRows(t, []row{
		{``, ``},
		{"# rm a.txt\ncat a.txt # ; rm b.txt", `read a.txt`},
		{`cat a.txt && cat b.txt || rm a.txt; rm b.txt &`, `read a.txt, read b.txt, delete a.txt, delete b.txt`},
		{`cat a.txt | sort |& tee out`, `read a.txt, replace out`},
		{`! { cat a.txt; (rm b.txt); }`, `read a.txt, delete b.txt`},
		{`time cat a.txt`, `read a.txt`},
		{`exit 0; rm a.txt`, `delete a.txt`},
		{"ca\\\nt a.txt", `read a.txt`},
		{`if cat a.txt; then rm b.txt; elif rm x; then rm y; else rm z; fi`, `read a.txt, delete b.txt, delete x, delete y, delete z`},
		{`case $(cat a.txt) in a) f=x;; b|c) f=y;; *) f=z;; esac; rm $f`, `read a.txt, delete x, delete y, delete z`},
		{`f=w; case a in a) f=x;& b) rm $f;; esac`, `delete w, delete x`},
		{`[[ -f a.txt && $HOME == /* ]] && cat a.txt`, `read a.txt`},
		{`command cat a.txt; builtin cd sub && exec rm c.txt`, `read a.txt, delete sub/c.txt`},
		{`command -v rm`, ``},
	})
}

func TestWorkingDirectory(t *testing.T) {
	checkRows(t, []row{
		{`cd sub && rm x`, `delete sub/x`},
		{`cd sub; rm x`, `delete sub/x, delete x`},
		{`cd sub || exit 1; rm x`, `delete sub/x`},
		{`cd sub || rm x`, `delete x`},
		{`cd sub || exit 1 2; rm x`, `delete sub/x, delete x`},
		{`cd sub || return; rm x`, `delete sub/x, delete x`},
		{`cd sub || exit >nowhere/log; rm x`, `replace nowhere/log, delete sub/x, delete x`},
		{`! cd sub && rm x`, `delete x`},
		{`if cd sub; then rm x; else rm y; fi`, `delete sub/x, delete y`},
		{`set -e; cd sub; rm x`, `delete sub/x`},
		{`set -e; cd sub && true; rm x`, `delete sub/x, delete x`},
		{`set -e; set +e; cd sub; rm x`, `delete sub/x, delete x`},
		{`set -e; f() { cd sub; rm x; }; f || true`, `delete sub/x, delete x`},
		{`(cd sub && rm x); rm y`, `delete sub/x, delete y`},
		{`cd sub & rm x`, `delete x`},
		{`cd sub | true; rm x`, `delete x`},
		{`true | cd sub; rm x`, `delete x, delete sub/x`},
		{`command cd sub && rm x`, `delete sub/x, delete x`},
		{`cd && rm x`, `delete ~/x`},
		{`cd sub && cd - && rm x`, `delete x`},
		{`cd - && rm x`, `delete ?`},
		{`cd "$(cat a.txt)" && rm x`, `read a.txt, delete ?`},
		{`cd sub deep && rm x`, `delete ?`},
		{`cd jump && cd .. && rm x`, `delete x, delete sub/x`},
		{`cd -P jump && cd .. && rm x`, `delete sub/x`},
		{`cd jump && rm ../x`, `delete sub/x`},
		{`pushd sub && rm x && popd && rm y`, `delete sub/x, delete y`},
		{`popd && rm x`, `delete ?`},
		{`cd sub && rm "$PWD/x" "$OLDPWD/y" "$(pwd)/z"`, `delete sub/x, delete y, delete sub/z`},
		{`rm "$(cd sub && pwd)/x"`, `delete sub/x`},
		{`rm -- "$(cd missing && pwd)/x"`, `delete ?`},
		{`while cd sub; do :; done; rm x`, `delete x, delete sub/x, delete sub/sub/x, delete ?`},
	})
}

func TestLoops(t *testing.T) {
	checkRows(t, []row{
		{`for f in a b; do rm $f; done`, `delete a, delete b`},
		{`for f in *.txt; do cat "$f"; done`, `read a.txt, read b.txt`},
		{`for f in; do rm "./$f"; done`, `delete ?`},
		{`for f in $(cat a.txt); do rm "./$f"; done`, `read a.txt, delete ?`},
		{`for f; do cat "./$f"; done`, `read ?`},
		{`for i in $(seq 100); do sed -n "${i}p" a.txt; done`, `read a.txt`},
		{`for i in {1..5000}; do sed -n "${i}p" a.txt; done`, `read a.txt`},
		{`for ((i = 0; i < 3; i++)); do head -n $i a.txt; done`, `read a.txt`},
		{`g=x; for f in a b; do rm $g; g=$f; done`, `delete x, delete a`},
		{`for f in a b; do break; done; rm $f`, `delete a`},
		{`for f in a b; do true && continue; f=c; done; rm $f`, `delete c, delete b`},
		{`for f in a b; do for g in c d; do break 2; done; done; rm $f$g`, `delete ac`},
		{`f=a; while true; do rm ./$f; f=b; done`, `delete a, opaque, delete ?`},
		{`f=a; g=a; h=a; while true; do rm "./$f"; f=$g; g=$h; h=b; done`, `delete a, delete ?`},
		{`n=0; until [ $n -ge 3 ]; do n=$((n + 1)); sleep $n; done`, ``},
		{`while IFS= read -r line; do echo "$line"; done <a.txt`, `read a.txt`},
		{`cat a.txt | while read f; do cat "./$f"; done`, `read a.txt, read ?`},
		{`select f in a b; do rm "./$f"; done`, `delete ?`},
		{`while true; do cat l; ln -s .env l; done`, `read l, link l, read .env`},
	})
}

func TestFunctionsAndTraps(t *testing.T) {
	checkRows(t, []row{
		{`f() { rm "$1" "$2"; }; f a b`, `delete a, delete b`},
		{`f() { shift; rm "$@"; }; f a b c`, `delete b, delete c`},
		{`f() { cd sub || return; }; f && rm x`, `delete sub/x, delete x`},
		{`v=a; f() { local v=b; rm $v; }; f; rm $v`, `delete b, delete a`},
		{`v=a; f() { v=b; }; f; rm $v`, `delete b`},
		{`v=a; g() { v=c; }; f() { local v=b; g; }; f; rm $v`, `delete a`},
		{`f() { rm a.txt; }`, `delete a.txt`},
		{`true && f() { true; }; f`, `opaque`},
		{`f() { rm a; }; f() { rm b; }; f`, `delete b, delete a`},
		{`trap 'rm "$v"' EXIT; v=a; v=b`, `opaque, delete ?, delete a, delete b`},
		{`v=a; trap 'rm $v' EXIT INT; cd sub`, `delete a, delete sub/a`},
		{`trap - EXIT; trap '' INT`, ``},
		{`(trap 'rm a' EXIT)`, `delete a`},
	})
	checkOpaque(t,
		`ls() { echo; }`, `cd() { :; }`, `command_not_found_handle() { :; }`, `chpwd() { :; }`, `TRAPEXIT() { :; }`,
		`f() { f; f; }; f`, `f() { :; }; export -f f`, `f() { :; }; unset -f f; f`,
		`trap "$(cat a.txt)" EXIT`, `trap 'cd /' INT; rm x`, `trap : DEBUG`,
	)
}

func TestNestedShells(t *testing.T) {
	checkRows(t, []row{
		{`sh -c 'cd sub && rm x'; rm y`, `delete sub/x, delete y`},
		{`bash -c 'rm "$1" "$0"' a b`, `delete b, delete a`},
		{`timeout 5 nice env CI=1 bash -lc "sh -c 'rm ~/x'"`, `delete ~/x`},
		{`v=a; sh -c 'rm "./$v"'`, `delete ?`},
		{`CI=a sh -c 'rm $CI'`, `delete a`},
		{`env -C sub sh -c 'rm x'`, `delete sub/x`},
		{`bash ok.sh`, `read ok.sh, read a.txt`},
		{`./args.sh c.txt`, `read args.sh, read sub/c.txt`},
		{`bash spare.sh`, `read spare.sh, read a.txt, read b.txt`},
		{`. ./vars.sh && cat $TARGET`, `read vars.sh, read sub/b.txt, read b.txt`},
		{`source .env`, `read .env, opaque, run .env`},
		{`source ~/.bashrc; rm x`, `read ~/.bashrc, opaque, run ~/.bashrc, delete x, delete ?`},
		{`v=a; eval 'rm $v;' v=b; rm $v`, `delete a, delete b`},
		{`eval "$(cat a.txt)"; rm x`, `read a.txt, opaque, run ?, delete x, delete ?`},
	})
	checkOpaque(t,
		`bash self.sh`, `source vars.sh`, `cat a.txt | sh`, `bash <(cat ok.sh)`, `. <(cat ok.sh)`,
		`sh -c 'echo &>/dev/null rm a.txt'`, `sh -c 'rm=1 a=1; ((rm -a))'`, `sh -c '[[ a > b.txt ]]'`,
	)
}
