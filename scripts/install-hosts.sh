#!/bin/sh
# Installs the pinned releases of the real agents into a cache, unless they are there already,
# and prints the folders to put on PATH. It needs npm with Node 22 or later, or else micromamba.
#
#   AUTOMODE_HOSTS   the cache (default: ~/.cache/automode-hosts); about 1.5 GB
set -eu

pins='@anthropic-ai/claude-code@2.1.358 @qwen-code/qwen-code@0.24.4 @openai/codex@0.177.4 @google/gemini-cli@0.72.0 @github/copilot@1.0.102'
cache=${AUTOMODE_HOSTS:-${XDG_CACHE_HOME:-$HOME/.cache}/automode-hosts}
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
PATH=$cache/node/bin:$PATH

if ! node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; then
	if ! command -v micromamba >/dev/null; then
		echo "The agents need Node 22 or later. Put it on PATH, or install micromamba so that it can be fetched." >&2
		exit 1
	fi
	micromamba create --yes --quiet --prefix "$cache/node" --override-channels --channel conda-forge 'nodejs=22' >&2
	hash -r # or the shell would go on using the older node
fi

if [ "$(cat "$cache/pins" 2>/dev/null)" != "$pins" ]; then
	echo '{"private": true}' >"$cache/package.json"
	# shellcheck disable=SC2086 # one word for each package
	npm install --prefix "$cache" --no-audit --no-fund --save-exact $pins >&2
	echo "$pins" >"$cache/pins"
fi

echo "$cache/node_modules/.bin:$(dirname "$(node -p process.execPath)")"
