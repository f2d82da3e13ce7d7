#!/bin/sh
# An onDenied command. After an outage of the classifier it waits a moment, then lets the agent try
# again. automode passes that on at most twice for one call.
#
#   "onDenied": ["sh", "/path/to/retry-after-outage.sh", "2"]
set -eu

if grep -q '"reason": *"Auto mode classifier unavailable'; then
	sleep "${1:-2}"
	echo '{"retry": true}'
fi
