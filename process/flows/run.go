package flows

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/template"
	"github.com/yaogate/yaogate/process"
)

func (f *flow) run(ctx context.Context, call *process.Call) (process.Result, error) {
	data, caller := inputs(call), call.Caller.AsApp("flow")
	var results rawjson.Object // of the named nodes, in the order in which they ran
	isBytes := map[string]bool{}
	for i, n := range f.Nodes {
		if ctx.Err() != nil {
			return process.Result{}, ctx.Err()
		}
		res := process.Result{JSON: json.RawMessage("null")}
		if n.Process != "" {
			var err error
			args := template.Bind(process.JoinArgs(n.Args...), data)
			if res, err = call.Pipeline().Call(ctx, process.Request{Caller: caller, Name: n.Process, Args: args}); err != nil {
				cause := process.AsError(err)
				e := process.Errorf(cause.Code, "%s, %s: %v", call.Process.Name, n.label(i), cause)
				e.Status, e.Audience = cause.Status, cause.Audience
				return process.Result{}, e
			}
		}
		if len(n.Outs) > 0 {
			data["$out"] = res.JSON
			res = process.Result{JSON: template.Bind(process.JoinArgs(n.Outs...), data)}
			data["$out"] = nil
		}
		if n.Name != "" {
			results, isBytes[n.Name] = results.Without(n.Name).With(n.Name, res.JSON), res.Bytes
			data["$res"] = results.Encode()
		}
	}
	if !isSet(f.Output) {
		return process.Result{JSON: data["$res"]}, nil
	}
	out := template.Bind(f.Output, data)
	// A node's bytes that are the whole output stay bytes, as a download needs.
	whole := slices.ContainsFunc(results, func(m rawjson.Member) bool { return isBytes[m.Name] && bytes.Equal(m.Value, out) })
	return process.Result{JSON: out, Bytes: whole}, nil
}

// inputs returns what templates can read before any node has run.
func inputs(call *process.Call) map[string]json.RawMessage {
	data := map[string]json.RawMessage{}
	if args := process.SplitArgs(call.Args); len(args) > 0 && args[0][0] == '{' {
		for key, value := range template.Members(args[0]) {
			data["$"+key] = value
		}
	}
	// These come last, so that a caller's keys cannot stand in for them.
	data["$in"], data["$res"], data["$global"], data["$out"] = call.Args, []byte("{}"), call.Caller.Global, nil
	if call.Caller.Global == nil {
		data["$global"] = []byte("{}")
	}
	return data
}
