#!/bin/sh
# An onDenied command that shows each denial as a desktop notification. It needs jq.
#
#   "onDenied": ["sh", "/path/to/notify.sh"]
set -eu

text=$(jq -r '"\(.tool_name): \(.tool_input.command // .tool_input.file_path // "" | .[:200])\n\(.reason)"')

# The text comes from the agent, so it is only ever passed as an argument.
if command -v notify-send >/dev/null; then
	notify-send -- 'automode blocked a call' "$text"
else
	osascript -e 'on run argv' -e 'display notification (item 1 of argv) with title "automode blocked a call"' -e 'end run' -- "$text"
fi
