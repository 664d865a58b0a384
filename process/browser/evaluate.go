package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/profile"
)

const maxExpressionBytes = 256 << 10

type evaluateInput struct {
	Expression string `json:"expression" jsonschema:"JavaScript; a promise is awaited"`
	sessionInput
	timeoutInput
}

type evaluateOutput struct {
	Value json.RawMessage `json:"value" jsonschema:"null for undefined; text for NaN, Infinity and a BigInt"`
}

func evaluate(ctx context.Context, t *tab, in evaluateInput) (out evaluateOutput, err error) {
	if len(in.Expression) > maxExpressionBytes {
		return out, process.Errorf(process.InvalidArgument, "the expression is over the limit of %d KiB: send it in several calls", maxExpressionBytes>>10)
	}
	if err := t.s.claim(ctx, profile.Evaluate); err != nil {
		return out, err
	}
	// Just after the call has given up, Chromium stops a script that spins, which frees the page.
	deadline, _ := ctx.Deadline()
	got, err := call(ctx, t.link, runtime.Evaluate, runtime.EvaluateParams{
		Expression: in.Expression, ReturnByValue: new(true), AwaitPromise: new(true),
		Timeout: runtime.TimeDelta(time.Until(deadline).Milliseconds() + 100),
	})
	switch refusal, refused := errors.AsType[*cdproto.Error](err); {
	case refused && strings.HasPrefix(refusal.Message, "Object "):
		return out, process.Errorf(process.InvalidArgument, "the expression ran, but its value cannot be JSON (%s): have it return plain data", refusal.Message)
	case err != nil:
		return out, err
	case got.ExceptionDetails != nil:
		thrown := cmp.Or(got.ExceptionDetails.Exception, &runtime.RemoteObject{})
		return out, process.Errorf(process.InvalidArgument, "the expression threw %s", t.s.label(cmp.Or(thrown.Description, string(thrown.Value), got.ExceptionDetails.Text)))
	case got.Result.UnserializableValue != "":
		out.Value, err = process.Marshal(got.Result.UnserializableValue)
	case int64(len(got.Result.Value)) > t.s.budget.MaxResponseBytes:
		err = exceeded("max_response_bytes", t.s.budget.MaxResponseBytes, "have the expression return less")
	case len(got.Result.Value) > 0:
		// Chromium escapes all that is not ASCII, even half a character.
		out.Value, err = jsontext.AppendFormat(nil, []byte(got.Result.Value), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	}
	return out, err
}
