package std

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/yaogate/yaogate/process"
)

const maxPrint = 16 << 10

type pingOutput struct {
	Engine  string `json:"engine"`
	Version string `json:"version"`
	Root    string `json:"root" jsonschema:"the app's folder, for its own code and for admin; / for anyone else"`
}

func (l *Library) ping(ctx context.Context, _ struct{}) (pingOutput, error) {
	out := pingOutput{"yaogate", l.cfg.Version, "/"}
	if c := process.CallerFrom(ctx); c.App || c.Scopes.Admin() {
		out.Root = l.cfg.Dir
	}
	return out, nil
}

type printInput struct {
	Values []json.RawMessage `json:"values,omitzero" rest:""`
}

func (l *Library) print(ctx context.Context, in printInput) (none process.Nothing, _ error) {
	words := make([]string, len(in.Values))
	for i, v := range in.Values {
		if words[i] = textOf(v); v[0] == 'n' {
			words[i] = "null"
		}
	}
	line := strings.Join(words, " ")
	if len(line) > maxPrint {
		line = strings.ToValidUTF8(line[:maxPrint], "") + " … (cut)"
	}
	// As a value it is quoted, and so cannot pass for a line of the gateway's own.
	l.cfg.Log.InfoContext(ctx, "utils.fmt.Print", "text", line)
	return none, nil
}

type messageInput struct {
	Message string `json:"message,omitzero"`
}

type exceptionInput struct {
	Message string `json:"message"`
	Code    int    `json:"code,omitzero" jsonschema:"an HTTP status from 400 to 599; 500 by default"`
}

func throw(_ context.Context, in exceptionInput) (none process.Nothing, _ error) {
	e := process.StatusError(in.Code, in.Message)
	e.Message = cmp.Or(e.Message, http.StatusText(e.Status))
	return none, e.For(process.ForAnyone)
}

func registerThrows(r *process.Registry) error {
	err := pure(r, "utils.throw.Exception", "Fail with an HTTP status.", throw)
	for name, status := range map[string]int{"BadRequest": 400, "Unauthorized": 401, "Forbidden": 403, "NotFound": 404, "InternalError": 500} {
		err = errors.Join(err, pure(r, "utils.throw."+name, fmt.Sprintf("Fail with the status %d.", status),
			func(ctx context.Context, in messageInput) (process.Nothing, error) {
				return throw(ctx, exceptionInput{in.Message, status})
			}))
	}
	return err
}
