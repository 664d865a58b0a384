package bundle

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// yaoImport matches the imports that stand for globals, which Yao deletes.
	yaoImport  = regexp.MustCompile(`(?m)^[ \t]*import\b[^;'"()]*["'](?:@(?:yao|gou)[^"'\n]*|[^"'\n]*/(?:yao|gou)(?:\.ts)?)["']`)
	typeImport = regexp.MustCompile(`^\s*import\s+type\b`)
	comment    = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	renaming   = regexp.MustCompile(`(\btype\s+)?(\*|[\w$]+\s)\s*as\s+([\pL\pN_$]+)`)
	notEnd     = regexp.MustCompile(`[^\n]`)
)

// dropYaoImports blanks each such import, so that its names reach the globals, and
// declares in its place those that it renames. Every line keeps its number.
func dropYaoImports(source string) string {
	return yaoImport.ReplaceAllStringFunc(source, func(statement string) string {
		blank := notEnd.ReplaceAllString(statement, " ")
		if typeImport.MatchString(statement) {
			return blank
		}
		var declared strings.Builder
		for _, m := range renaming.FindAllStringSubmatch(comment.ReplaceAllString(statement, " "), -1) {
			switch global, local := strings.TrimSpace(m[2]), m[3]; {
			case m[1] != "" || global == local:
			case global == "*": // import * as http means the global of that name
				fmt.Fprintf(&declared, "const %s=globalThis.%[1]s??globalThis;", local)
			default:
				fmt.Fprintf(&declared, "const %s=globalThis.%s;", local, global)
			}
		}
		spaces := len(blank) - len(strings.TrimLeft(blank, " "))
		return declared.String() + blank[min(spaces, declared.Len()):]
	})
}
