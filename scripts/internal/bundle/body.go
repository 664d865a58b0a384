package bundle

import (
	"fmt"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// BodyFile is the file name of Body's source in a stack trace.
const BodyFile = "code.ts"

// Body compiles the body of an async function to a program that calls it. It
// reads no file, and resolves no import.
func Body(source string) (string, error) {
	// The source starts on the first line, so that its lines keep their numbers.
	out := api.Transform("(async () => {"+source+"\n})()", api.TransformOptions{
		Sourcefile: BodyFile, Loader: api.LoaderTS, Target: api.ES2022, Supported: lowered, Charset: api.CharsetUTF8,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude, LegalComments: api.LegalCommentsNone,
	})
	if len(out.Errors) == 0 {
		return string(out.Code) + mapComment(out.Map), nil
	}
	p, last := problem(BodyFile, out.Errors), strings.Count(source, "\n")+1
	if p.Line > last {
		p.Line, p.Message = last, "the source ends too soon, or its brackets do not match"
	} else if l := out.Errors[0].Location; l != nil && esModule.MatchString(strings.TrimPrefix(l.LineText, "(async () => {")) {
		p.Message += ": there is no import or export here; use Process and return"
	}
	return "", fmt.Errorf("%s (%s:%d:1)", p.Message, BodyFile, p.Line)
}
