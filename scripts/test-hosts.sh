#!/bin/sh
# Runs the real agents under automode, with only loopback reachable. Arguments go to the test, as
# in: scripts/test-hosts.sh -test.run 'TestScenarios/codex'
#
# It needs Linux, with unshare, ip and tmux; as root it gets them from apt. The agents also get an
# /etc of their own, so that they neither read this machine's managed settings nor change them.
set -eu
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin:/sbin

if ! command -v unshare >/dev/null || ! command -v ip >/dev/null || ! command -v tmux >/dev/null; then
	if [ "$(id -u)" != 0 ]; then
		echo "Install util-linux, iproute2 and tmux, and run this again." >&2
		exit 1
	fi
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq util-linux iproute2 tmux
fi
agents=$(scripts/install-hosts.sh)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

CGO_ENABLED=0 go build -tags urfave_cli_no_docs -o "$work/automode" .
CGO_ENABLED=0 go test -c -tags realhosts -o "$work/test" ./scripts/realhosts

# Copilot CLI does not start without root certificates.
mkdir -p "$work/etc/ssl/certs"
for name in alternatives group hosts ld.so.cache nsswitch.conf os-release passwd ssl/certs/ca-certificates.crt; do
	if [ -e "/etc/$name" ]; then cp -RH "/etc/$name" "$work/etc/$name"; fi
done

# Whatever an agent leaves running ends with the process namespace.
# shellcheck disable=SC2016 # for the inner shell
unshare --map-root-user --net --mount --pid --fork --kill-child --mount-proc sh -euc '
	work=$1 agents=$2
	shift 2
	ip link set lo up
	mount --bind "$work/etc" /etc
	"$work/test" -test.v -test.timeout 40m -work "$work" -agents "$agents" "$@"
' sh "$work" "$agents" "$@"
