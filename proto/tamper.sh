#!/usr/bin/env bash
# Shows that make check-proto can fail, by spoiling a copy of the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z --cached --others --exclude-standard | tar --null -T - -cf - | tar -xf - -C "$copy"
rm -r "$copy"/proto/clients/{kotlin,python,swift,typescript} # one client shows it, and Rust's is the quickest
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
# The typings are left as they are, since making them would compile the copy.
for edit in grpc/pb/yao.pb.go:GetTimeout proto/clients/rust/src/types.rs:SystemInfoOutput; do
	must_fail "${edit%:*}" "s/${edit#*:}/Edited/" 'was stale' check-generated GENERATE='-o generate-typings generate-grpc generate-clients'
done
