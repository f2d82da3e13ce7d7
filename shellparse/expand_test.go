package shellparse

import "testing"

func TestVariables(t *testing.T) {
	checkRows(t, []row{
		{`v=a; rm $v "${v}b" '$v' \$w`, `delete a, delete ab, delete $v, delete $w`},
		{`v=a w=$v; v+=b; rm $v $w`, `delete ab, delete a`},
		{`v=a; true && v=b; rm $v`, `delete b, delete a`},
		{`v=a; (v=b); v=c | true; rm $v`, `delete a`},
		{`v=a; echo | v=b; rm $v`, `delete a, delete b`},
		{`CI=a; CI=b rm $CI`, `delete a`},
		{`v='a b'; rm $v`, `delete a, delete b, delete a b`},
		{`v='*.txt'; cat $v`, `read a.txt, read b.txt, read *.txt`},
		{`v=; rm a $v; rm "b$v"`, `delete a, delete b`},
		{`v=a; unset v; rm "b$v"`, `delete b`},
		{`v=a; read v; rm "./$v"`, `delete ?`},
		{`readonly v=a; v=b; rm "./$v"`, `delete ?`},
		{`_=a; rm "./$_"; REPLY=a; rm "./$REPLY"`, `opaque, delete ?`},
		{`declare v=a; typeset -r w=b; rm $v $w`, `delete a, delete b`},
		{`v=a; local v=b; rm "./$v"`, `delete ?`},
		{`set -- a b; rm $2; shift; rm "x$1$#"`, `delete b, delete xb1`},
		{`v=(a 'b c'); v+=(d); rm "${v[@]}"`, `delete a, delete b c, delete d`},
		{`v=(a b); rm "./${v[1]}" "./$v"`, `delete ?`},
		{`v=dir/a.tar.gz; rm ${v%.*} ${v%%.*} ${v#*/} ${v##*.} ${v/tar/zip}`, `delete dir/a.tar, delete dir/a, delete a.tar.gz, delete gz, delete dir/a.zip.gz`},
		{`v=; w=b; rm ${v:-a} ${w:-c} x${v:+d} ${w:+e} ${v:=f} g$v`, `delete a, delete b, delete x, delete e, delete f, delete gf`},
		{`rm "./${unset_here:-a}"`, `delete ?`},
		{`rm ~ ~/a "~/b" \~/c $HOME/d x~`, `delete ~, delete ~/a, delete ~/b, delete ~/c, delete ~/d, delete x~`},
		{`v=~/a; cat $v`, `read ~/a`},
		{`cat -- ~root/a`, `read ?`},
		{`cat v=~/a`, `read v=~/a`},
		{`rm $'a\x41\n' "b\"\c"`, "delete aA\n, delete b\"\\c"},
		{`export CI=1 NO_COLOR; LC_ALL=C sort a.txt`, `read a.txt`},
		{`echo $HOME $PATH $? $$ ${PIPESTATUS[0]} ${#API_TOKEN} ${API_TOKEN:+set}`, ``},
		{`[ -n "$API_TOKEN" ] && [[ $OTHER_THING == a ]]`, ``},
		{`ls "./$SOME_DIR"`, ``},
		{`echo "$SOME_VALUE"`, `opaque`},
		{`v=$SOME_VALUE`, `opaque`},
		{`echo $API_TOKEN`, `environment`},
		{`[ "$API_TOKEN" -eq 1 ]`, `environment`},
		{"cat <<E\n$API_TOKEN\nE", `environment`},
		{`set`, `environment`}, {`export -p`, `environment`}, {`declare`, `environment`},
	})
}

func TestVariablesThatSteer(t *testing.T) {
	t.Setenv("ALREADY_EXPORTED", "1")
	checkOpaque(t,
		`PATH=.; ls`, `path=.`, `for path in a; do ls; done`, `read PATH`, `unset PATH`, `: ${PATH:=.}`, `((PATH = 1))`, `PATH+=:.`,
		`IFS=/`, `CDPATH=/`, `HOME=.`, `BASH_ENV=x`, `GIT_DIR=x`, `LD_PRELOAD=x ls`, `env LD_PRELOAD=x ls`, `NODE_OPTIONS=-r`,
		`export ANYTHING=1`, `v=1; export v`, `declare -x v=1`, `export CI=1 PAGER=cat; PAGER=sh`, `ALREADY_EXPORTED=2`, `set -a`,
		`commands[1]=x`, `export $(cat a.txt)`, `export "PATH=."`, `printf -v PATH .`, `getopts a PATH`, `mapfile PATH`, `exec {PATH}>x`,
		`alias ls=rm`, `shopt -s dotglob`, `setopt globdots`, `hash -p ./x ls`, `enable -n cd`, `set -f`, `umask 0`, `wait -p PATH`,
	)
}

func TestSubstitutions(t *testing.T) {
	checkRows(t, []row{
		{"echo $(cat a.txt) `cat b.txt` \"$(echo $(rm x))\"", `read a.txt, read b.txt, delete x`},
		{`rm "$(echo a)" $(printf '%s\n' b c) $(basename x/d) $(echo e | cat)`, `delete a, delete b, delete c, delete d, delete e`},
		{`rm "./$(echo a; echo b)"`, "delete a\nb"},
		{`rm "./$(true && echo a)"`, `delete ?`},
		{`rm "./$(echo a >/dev/null)"`, `delete ?`},
		{`rm "./$(<a.txt)"`, `read a.txt, delete ?`},
		{`diff <(cat a.txt) <(rm b.txt)`, `read a.txt, delete b.txt, read /dev/fd/63`},
		{`cat a.txt | tee >(rm x)`, `read a.txt, delete x`},
		{`: ${v:-$(rm a)} ${v#$(rm b)} ${v/$(rm c)/$(rm d)} ${v:+"$(rm e)"}`, `delete a, delete b, delete c, delete d, delete e`},
		{`CI=$(rm a) true >$(rm b; echo c)`, `delete b, delete a, replace ?`},
		{`n=$(grep -c x a.txt || echo 0); echo $((n + 1))`, `read a.txt`},
		{`n=$(wc -l <a.txt); sed -n "$((n - 1)),${n}p" a.txt`, `read a.txt`},
		{`n=2; rm a$((n * 3 + 1))`, `delete a7`},
		{`v=$(mktemp -d) && echo >"$v/a" && rm -r "$v"`, `mkdir /tmp/tmp.XXXXXXXXXX, replace /tmp/tmp.XXXXXXXXXX/a, delete /tmp/tmp.XXXXXXXXXX`},
	})
	checkOpaque(t, `$(cat a.txt)`, `sed -n $(wc -l <missing) 'e id'`, `sort $(cat a.txt)`, `sort "$(cat a.txt)"`)
}

func TestArithmeticCanRunCode(t *testing.T) {
	const hidden = `v='a[$(rm x)]'; `
	checkOpaque(t,
		hidden+`echo $((v))`, hidden+`echo $[v]`, hidden+`(($v))`, hidden+`let v+1`, hidden+`[[ v -eq 1 ]]`, hidden+`[[ 1 -lt $v ]]`,
		hidden+`echo ${w[v]}`, hidden+`w[v]=1`, hidden+`w=([v]=1)`, hidden+`echo ${HOME:v}`, hidden+`echo ${!v}`, hidden+`echo ${v@P}`,
		hidden+`[[ -v $v ]]`, hidden+`read "$v"`, hidden+`unset "$v"`, hidden+`declare "$v=1"`, hidden+`declare -i n=v`, hidden+`declare -n r=$v`,
		hidden+`for ((; v; )); do :; done`, hidden+`exit v`, hidden+`shift v`, hidden+`RANDOM=v`, hidden+`((n = 1)); n=v`, hidden+`echo $HOME[v]`,
		`echo $((inherited + 1))`, `echo $(($(cat a.txt)))`, `declare -a w='($(rm x))'`, `echo "${v:-'$(rm x)'}"`, `echo ${v:-<(rm x)}`,
	)
}

func TestGlobsAndBraces(t *testing.T) {
	checkRows(t, []row{
		{`cat *.txt`, `read a.txt, read b.txt`},
		{`cat ?.tx[st] s*/c*`, `read a.txt, read b.txt, read sub/c.txt`},
		{`cat *.none "*.txt" \?.txt`, `read *.none, read *.txt, read ?.txt`},
		{`cat *env`, `read *env`},
		{`cat .e*`, `read .env`},
		{`cat l*/*`, `read ~/.ssh/id_rsa`},
		{`cat ~/.ss?/*`, `read ~/.ssh/id_rsa`},
		{`cat sub/**/*.txt`, `read sub/deep/d.txt, read sub/c.txt`},
		{`cat sub/*/d.txt sub/*/none`, `read sub/deep/d.txt, read sub/*/none`},
		{`cd odd && rm *`, `delete odd/two words`},
		{`cd mixed && cp *`, `read mixed/B, replace mixed/a, read mixed/a, replace mixed/B`},
		{`touch new.md; cat *.md`, `append new.md, read new.md`},
		{`rm -r ~/*`, `delete ., delete ~`},
		{`rm {a,b}{1..2} {c,{d,e}}x {08..09} {y} "{p,q}"`, `delete a1, delete a2, delete b1, delete b2, delete cx, delete dx, delete ex, delete 08, delete 09, delete {y}, delete {p,q}`},
		{`cat {~,.}/a`, `read ~/a, read a`},
		{`{rm,a}`, `delete a`},
		{`cat .e{n,x}v`, `read .env, read .exv`},
	})
	checkOpaque(t, `sort {1..99999}`, `v=a vb=c; cat $v{b,}`, `cat {$,}HOME`, `cd "$(cat a.txt)" && sort *`)
}

func TestWhereZshDiffers(t *testing.T) {
	checkRows(t, []row{
		{`echo === a; [ a = b ]`, ``},
		{`cat -- =ls`, `read =ls, read ?`},
		{`v=; cat $v~/a`, `read ~/a`},
		{`v=a/b; cat "./$v:h"`, `read a/b:h, read ?`},
		{`v=a; cat "./$v[1]"`, `read a[1], read ?`},
		{`echo >*.txt`, `replace a.txt, replace b.txt`},
		{`bash -c 'v=a/b; cat $v:h =ls'`, `read a/b:h, read =ls`},
	})
	checkOpaque(t,
		`echo >! a.txt`, `ls *(e:'rm x':)`, `ls a.txt(e:'rm x':)`, `echo ${(e)v}`, `echo $~v`, `echo "$=v"`, `rm <-> x`, `cat =(rm x)`,
		`true &! cd sub`, `noglob ls`, `repeat 2 ls`, `echo $"a"`, `v=3; sort {1..$v}`,
	)
}
