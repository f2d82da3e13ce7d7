# Bash completion for automode, which lists its own commands and options.
_automode() {
	local word=${COMP_WORDS[COMP_CWORD]} before=("${COMP_WORDS[@]:1:1}") candidate
	[ "$COMP_CWORD" -eq 1 ] && before=()
	[[ $word == -* ]] && before+=(-)
	COMPREPLY=()
	while IFS= read -r candidate; do
		[[ $candidate == "$word"* ]] && COMPREPLY+=("$candidate")
	done < <(SHELL=bash automode "${before[@]}" --generate-bash-completion 2>/dev/null)
	return 0
}
complete -o default -F _automode automode
