#!/usr/bin/env bash
# Builds a release in dist/: an archive for each platform, .deb packages, completions and checksums.
# Usage: scripts/release.sh VERSION [OS/ARCH...]      It needs tar, zip and dpkg-deb.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

version=${1:?usage: scripts/release.sh VERSION [OS/ARCH...]}
version=${version#v}
shift
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+([-+~.][0-9A-Za-z.]+)?$ ]] || { echo "$version is not a version such as 1.2.3" >&2; exit 1; }
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}

dist=$PWD/dist/$version
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf "$dist"
mkdir -p "$dist"

make_deb() {
	local executable=$1 arch=$2 root=$stage/deb-$2
	install -D "$executable" "$root/usr/bin/automode"
	install -Dm644 scripts/completions/automode.bash "$root/usr/share/bash-completion/completions/automode"
	install -Dm644 scripts/completions/_automode "$root/usr/share/zsh/vendor-completions/_automode"
	install -Dm644 scripts/completions/automode.fish "$root/usr/share/fish/vendor_completions.d/automode.fish"
	mkdir -p "$root/DEBIAN" "$root/usr/share/doc/automode"
	cp -R README.md CHANGELOG.md docs examples "$root/usr/share/doc/automode"
	cat >"$root/DEBIAN/control" <<-END
		Package: automode
		Version: $version
		Architecture: $arch
		Maintainer: ${DEB_MAINTAINER:-The automode maintainers}
		Section: devel
		Priority: optional
		Recommends: git
		Description: allow, deny or ask before each tool call of a coding agent
		 Run "automode install" to register it with the agents on this machine.
	END
	dpkg-deb --root-owner-group -Zgzip --build "$root" "$dist/automode_${version}_$arch.deb" >/dev/null
}

for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=automode_${version}_${os}_$arch
	mkdir "$stage/$name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -tags urfave_cli_no_docs \
		-ldflags "-s -w -X automode/cli.version=$version" -o "$stage/$name/" .
	cp -R README.md CHANGELOG.md docs examples scripts/completions "$stage/$name"
	if [ "$os" = windows ]; then
		(cd "$stage" && zip -qr "$dist/$name.zip" "$name")
	else
		tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
	fi
	if [ "$os" = linux ]; then
		make_deb "$stage/$name/automode" "$arch"
	fi
done

(cd "$dist" && sha256sum -- automode_* >SHA256SUMS)
ls "$dist"
