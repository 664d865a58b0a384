#!/usr/bin/env bash
# Shows that make check-proto can fail, by spoiling a copy of the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R Makefile go.mod go.sum grpc "$copy"
mkdir "$copy/proto" "$copy/.ci"
cp -R proto/*.yaml proto/yao.proto proto/baseline "$copy/proto"
ln -s "$PWD/.ci/node_modules" "$copy/.ci/node_modules"
cd "$copy"
git init --quiet

# must_fail FILE EDIT MESSAGE MAKE_ARGUMENTS...
must_fail() {
	sed -i.kept "$2" "$1"
	if output=$(make "${@:4}" 2>&1) || [[ $output != *"$3"* ]]; then
		printf 'After %s in %s, make %s did not fail with "%s":\n%s\n' "$2" "$1" "$4" "$3" "$output"
		exit 1
	fi
	mv "$1.kept" "$1"
	echo "caught: $2 in $1"
}

must_fail proto/yao.proto 's/timeout = 3/timeout = 9/' 'was deleted' check-schema
must_fail grpc/pb/yao.pb.go 's/GetTimeout/GetDeadline/' 'was stale' check-generated GENERATORS=generate-grpc GENERATED=grpc/pb
