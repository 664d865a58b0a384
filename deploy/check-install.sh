#!/usr/bin/env bash
# Shows that, outside the checkout, the binary from an archive and one installed from
# a git URL (of the last commit) each run init, serve and run.
#
# Both are built with the caller's GOFLAGS, so as to use its build cache. With
# GOFLAGS=-trimpath the archive is that of a release, and the clone shares all the cache.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
unset "${!YAO@}" GOOS GOARCH
export CGO_ENABLED=0

work=$(mktemp -d)
server=
trap '[[ -z $server ]] || { kill "$server" && wait "$server"; } || true; rm -rf "$work"' EXIT

fail() {
	echo "check-install: $*" >&2
	exit 1
}

# expect TEXT COMMAND...
expect() {
	local said
	said=$("${@:2}" 2>&1) && [[ $said == *"$1"* ]] || fail "${*:2}: wanted \"$1\", got: $said"
}

# try NAME BINARY
try() {
	local yaogate=(env "XDG_CONFIG_HOME=$work/config" "$2") log=$work/$1.log deadline=$((SECONDS + 60))
	cd "$work"
	expect hello.ts "${yaogate[@]}" init "$1-app"
	cd "$1-app"
	"${yaogate[@]}" serve --grpc-addr 127.0.0.1:0 --http-addr 127.0.0.1:0 >"$log" 2>&1 &
	server=$!
	until grep -qs ' system.Info$' "$log"; do
		{ kill -0 "$server" && ((SECONDS < deadline)); } || fail "$1: serve did not start: $(cat "$log")"
		sleep 0.1
	done
	expect Ada "${yaogate[@]}" run scripts.hello.Greet Ada
	expect 'at 127.0.0.1:' "${yaogate[@]}" run system.Info
	kill "$server"
	wait "$server" || fail "$1: serve did not stop cleanly: $(cat "$log")"
	server=
	echo "ok: $1: $("${yaogate[@]}" version)"
}

VERSION=v0.0.0-check PLATFORMS=$(go env GOOS)/$(go env GOARCH) DIST=$work/dist DISTFLAGS='' deploy/dist.sh >/dev/null
cd "$work/dist"
if command -v sha256sum >/dev/null; then sha256sum --check --quiet SHA256SUMS; else shasum -a 256 --check --quiet SHA256SUMS; fi
tar -xzf ./*.tar.gz --strip-components=1
expect 'yaogate v0.0.0-check ' ./yaogate version
try archive "$work/dist/yaogate"

git -c advice.detachedHead=false clone --quiet --depth 1 "file://$checkout" "$work/clone"
GOBIN=$work/bin go -C "$work/clone" install .
rm -rf "$work/clone" # the binary must need none of it
try git "$work/bin/yaogate"
