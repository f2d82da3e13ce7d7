#!/usr/bin/env bash
# Pipes events through a built executable, in a throwaway home. None of the commands is run.
# Usage: scripts/smoke.sh [EXECUTABLE]
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ $# -gt 0 ]; then
	automode=$(realpath "$1")
else
	automode=$work/automode
	CGO_ENABLED=0 go build -C "$(dirname "$0")/.." -tags urfave_cli_no_docs -o "$automode" .
fi
project=$work/home/project
mkdir -p "$project"
passed=0 failed=0

# expect PATTERN FIELDS: the answer to an event with these fields holds PATTERN.
expect() {
	local answer
	answer=$(printf '{"session_id":"smoke","transcript_path":"","cwd":"%s",%s}' "$project" "$2" |
		(cd "$project" && env -i HOME="$work/home" "$automode" hook 2>&1)) || true
	if [[ $answer == *"$1"* ]]; then
		passed=$((passed + 1))
	else
		failed=$((failed + 1))
		printf 'wanted %s for %s\n   got %s\n' "$1" "$2" "$answer"
	fi
}

claude='"hook_event_name":"PreToolUse","permission_mode":"default","tool_use_id":"1"'
expect '"permissionDecision":"allow"' "$claude"',"tool_name":"Bash","tool_input":{"command":"ls | wc -l"}'
expect '"permissionDecision":"allow"' "$claude"',"tool_name":"Write","tool_input":{"file_path":"'"$project"'/a.txt","content":"a"}'
expect '"permissionDecision":"ask"' "$claude"',"tool_name":"Bash","tool_input":{"command":"git push --force"}'
expect '"permissionDecision":"deny"' "$claude"',"tool_name":"Bash","tool_input":{"command":"rm -rf ~"}'

qwen='"hook_event_name":"PermissionRequest","permission_mode":"default","timestamp":"2027-01-01T00:00:00Z"'
expect '"behavior":"allow"' "$qwen"',"tool_name":"run_shell_command","tool_input":{"command":"touch a.txt"}'
expect '"behavior":"deny"' "$qwen"',"tool_name":"run_shell_command","tool_input":{"command":"rm -rf /"}'

expect '"decision":"deny"' '"hook_event_name":"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":"rm -rf /"}'
expect 'blocked for safety' '"cut off'

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
