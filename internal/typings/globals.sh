#!/bin/sh
# Prints the declarations of the script globals, given the path of tsc.
set -eu
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
"$1" --project scripts/globals --noEmit false --declaration --emitDeclarationOnly --outDir "$out"
# Exports become globals. Our own __names, each on one line, and the files'
# references to one another are left out, with the comments above them.
for file in "$out"/*.d.ts; do
	sed -e 's/^export \(declare \|interface \|type \)/\1/' -e '/^export {}/d' -e '/^ *#private;/d' "$file"
done | awk '
	/^\/\*\*.*\*\/$/ { held = held $0 "\n"; next }
	/^declare (const|function|class) __|typeof import\("\.\// { held = ""; next }
	{ printf "%s", held; held = ""; print }'
