#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. It installs Go, fetches every
# module, and fills the build cache, so that marking needs no network and little time.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
cd "$root/source"
chmod +x cplab

if ! command -v go >/dev/null; then
	if ! command -v curl >/dev/null; then
		apt-get update
		apt-get install -y ca-certificates curl
	fi
	curl -fsSL "https://go.dev/dl/@GO@.linux-@ARCH@.tar.gz" | tar -xz -C "$root"
	PATH=$root/go/bin:$PATH
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
./cplab @FLAGS@ init "$work/solved" >/dev/null
./cplab @FLAGS@ -C "$work/solved" solution --all --apply >/dev/null
(
	cd "$work/solved"
	export GOWORK=off CGO_ENABLED=0 GOFLAGS=-buildvcs=false
	go mod download
	go build -trimpath ./exercises/... ./lab/...
	# Marking may run with another PATH and HOME, so it is told where these are.
	printf 'export PATH=%q GOCACHE=%q GOMODCACHE=%q\n' \
		"$(go env GOROOT)/bin:$PATH" "$(go env GOCACHE)" "$(go env GOMODCACHE)" >"$root/source/go.env"
)

# An image that cannot give the reference full marks must not reach students.
./cplab @FLAGS@ -C "$work/solved" check
# Nor must one that will refuse to mark, because it cannot confine their code.
./cplab @FLAGS@ @GRADE@ "$work/solved" >/dev/null
