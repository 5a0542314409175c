#!/usr/bin/env bash
# Builds an archive for each platform, and SHA256SUMS, in a folder.
#
# usage: scripts/release.sh [FOLDER [OS/ARCH...]]    FOLDER is dist by default
set -euo pipefail

mkdir -p "${1:-dist}"
out=$(cd "${1:-dist}" && pwd)
platforms=("${@:2}")
((${#platforms[@]})) || platforms=({linux,darwin,windows}/{amd64,arm64})

cd "$(dirname "$0")/.."
version=$(git describe --tags --always --dirty 2>/dev/null || echo devel)
ldflags="-s -w -X $(go list -m)/internal/app/cli.releaseVersion=$version"
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

archives=()
for platform in "${platforms[@]}"; do
	os=${platform%/*} arch=${platform#*/}
	name=ratecheck-$version-${os/darwin/macos}-$arch
	mkdir "$stage/$name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags="$ldflags" -o "$stage/$name/" ./cmd/ratecheck
	cp -R README.md docs "$stage/$name"
	if [[ $os == windows ]]; then
		archive=$name.zip
		(cd "$stage" && zip -qr "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -czf "$stage/$archive" -C "$stage" "$name"
	fi
	mv "$stage/$archive" "$out"
	archives+=("$archive")
	echo "$out/$archive"
done

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256) # macOS
(cd "$out" && "${checksum[@]}" "${archives[@]}" >SHA256SUMS)
