#!/usr/bin/env bash
# Builds the release archives and their checksums. The same commit, VERSION, Go, tar
# and gzip give the same bytes. It needs GNU tar: on macOS, set TAR=gtar.
set -euo pipefail
cd "$(dirname "$0")/.."

version=${VERSION:-$(git describe --tags --match 'v*' --always --dirty)}
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64}
epoch=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
out=${DIST:-dist}
[[ $version =~ ^[A-Za-z0-9._+-]+$ ]] || { echo "VERSION must be like v1.2.3" >&2; exit 2; }
for platform in $platforms; do
	[[ $platform =~ ^(linux|darwin)/(amd64|arm64)$ ]] || { echo "$platform is not linux or darwin with amd64 or arm64, as in PLATFORMS=linux/amd64" >&2; exit 2; }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGO_ENABLED=0 GOAMD64=v1 GOARM64=v8.0 LC_ALL=C

# licenses prints those of Go and of every module in the binary.
licenses() {
	local module dir file
	{
		echo "go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' .
	} | sort -u | while read -r module dir; do
		for file in "$dir"/{LICEN[CS]E,COPYING,NOTICE}*; do
			[[ ! -f $file ]] || { printf '\n==== %s: %s\n\n' "$module" "${file##*/}" && cat "$file"; }
		done
	done
}

for platform in $platforms; do
	export GOOS=${platform%/*} GOARCH=${platform#*/}
	name=yaogate_${version}_${GOOS}_$GOARCH
	mkdir "$work/$name"
	# DISTFLAGS= gives up reproducibility for the build cache of an ordinary go build.
	# shellcheck disable=SC2086
	go build ${DISTFLAGS--trimpath} -buildvcs=false -o "$work/$name/yaogate" \
		-ldflags "-s -w -X $(go list -m)/internal/server.release=$version" .
	git ls-files -z LICENSE README.md docs deploy/yaogate.service deploy/kubernetes.yaml |
		"${TAR:-tar}" --create --null --files-from=- --file=- | "${TAR:-tar}" --extract --file=- --directory="$work/$name"
	licenses >"$work/$name/THIRD_PARTY_LICENSES"
	"${TAR:-tar}" --create --file=- --directory="$work" --format=ustar --sort=name --mtime="@$epoch" \
		--owner=0 --group=0 --numeric-owner --mode='a-s,u=rwX,go=rX' "$name" | gzip --no-name >"$work/$name.tar.gz"
done

sum=(sha256sum)
command -v sha256sum >/dev/null || sum=(shasum -a 256)
(cd "$work" && "${sum[@]}" yaogate_*.tar.gz >SHA256SUMS)
mkdir -p "$out"
[[ $out != dist ]] || echo '*' >dist/.gitignore
mv "$work"/*.tar.gz "$work/SHA256SUMS" "$out"
cat "$out/SHA256SUMS"
