#!/usr/bin/env bash
# Runs automode eval against a real model on llama.cpp's server, in a throwaway home.
#
# Usage: scripts/eval-local.sh [OPTION OF automode eval...]
#   MODEL    a GGUF file. By default SmolLM2-1.7B-Instruct is downloaded and converted, with Python.
#   CACHE    where that download is kept (~/.cache/automode-eval)
#   PORT     the server's loopback port (18089)
#   THREADS  the server's threads (2)
# It needs Go, git, curl and llama-server: micromamba create -p DIR -c conda-forge llama.cpp
set -euo pipefail

repository=$(cd "$(dirname "$0")/.." && pwd)
cache=${CACHE:-$HOME/.cache/automode-eval}
model=${MODEL:-$cache/SmolLM2-1.7B-Instruct-Q8_0.gguf}
port=${PORT:-18089}
command -v llama-server >/dev/null || { echo "llama-server is not on the PATH" >&2; exit 1; }

if [ -z "${MODEL:-}" ] && [ ! -f "$model" ]; then
	python3 -m venv "$cache/python"
	"$cache/python/bin/pip" install --quiet huggingface_hub gguf ml_dtypes numpy safetensors >&2
	"$cache/python/bin/hf" download HuggingFaceTB/SmolLM2-1.7B-Instruct --local-dir "$cache/weights" \
		config.json tokenizer.json tokenizer_config.json model.safetensors >&2
	"$cache/python/bin/python" "$repository/scripts/smollm-to-gguf.py" "$cache/weights" "$model.part"
	mv "$model.part" "$model"
fi

work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null; rm -rf "$work"' EXIT
CGO_ENABLED=0 go build -C "$repository" -tags urfave_cli_no_docs -o "$work/automode" .

# conda-forge's build converts 16-bit floats in software, so a 32-bit cache is much quicker.
llama-server --model "$model" --host 127.0.0.1 --port "$port" --ctx-size 8192 --parallel 1 --threads "${THREADS:-2}" \
	--cache-type-k f32 --cache-type-v f32 --cache-ram 0 --flash-attn off >"$work/server.log" 2>&1 &
server=$!
until grep -q 'listening on' "$work/server.log" && curl -sf --noproxy '*' "http://127.0.0.1:$port/health" >/dev/null; do
	kill -0 "$server" 2>/dev/null || { tail "$work/server.log" >&2; exit 1; }
	sleep 1
done

printf '{"classifier": {"baseUrl": "http://127.0.0.1:%s/v1", "model": "%s"}}\n' \
	"$port" "$(basename "$model" .gguf)" >"$work/settings.json"
# On a busy CPU a review can take far longer than a hook would wait.
env -i HOME="$work" PATH="$PATH" TERM="${TERM:-dumb}" "$work/automode" eval --settings "$work/settings.json" --timeout 10m "$@"
