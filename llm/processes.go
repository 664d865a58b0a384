package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

var apis = []struct {
	api           dialect.API
	doc, required string
	openaiOnly    bool
}{
	{dialect.Chat, "Ask the model, with an OpenAI chat completion request. A stream's chunks are OpenAI's, and its result the whole completion.", "messages", false},
	{dialect.Messages, "Ask the model, with an Anthropic messages request. A stream's chunks are Anthropic's events.", "messages", false},
	{dialect.CountTokens, "Count the input tokens of an Anthropic messages request. An openai connector gives an estimate.", "messages", false},
	{dialect.Embeddings, "Turn text into vectors, with an OpenAI embeddings request.", "input", true},
	{dialect.Responses, "Pass an OpenAI responses request on. A stream's chunks are its events.", "", true},
}

// Processes implements app.Connector.
func (c *connector) Processes(prefix string) (processes []*process.Process, err error) {
	c.id = strings.TrimPrefix(prefix, "llm.")
	for _, row := range apis {
		// A request is checked by hand: a schema would decode every message to no purpose.
		p, err := process.New(process.Spec{
			Name: prefix + "." + string(row.api), Doc: row.doc, Positional: true, Streams: row.api.Streams(),
			Timeout: time.Duration(c.Timeouts.Total), Secrets: c.secrets(),
			Input: json.RawMessage(`{"type":"array","minItems":1,"prefixItems":[{"title":"request","type":"object"},` +
				`{"title":"headers","type":"object","description":"anthropic-beta or openai-beta, to send along"}]}`),
		}, func(ctx context.Context, call *process.Call) (process.Result, error) {
			if row.openaiOnly && c.native != dialect.Chat {
				return process.Result{}, process.Errorf(process.Unimplemented, "%s needs a connector of type openai, and %s is not one", row.api, c.id)
			}
			r, err := readRequest(row.api, row.required, call)
			if err != nil {
				return process.Result{}, err
			}
			result, err := c.serve(ctx, r)
			return process.Result{JSON: result}, err
		})
		if err != nil {
			return nil, err
		}
		processes = append(processes, p)
	}
	return processes, nil
}

// A request is a call to one of a connector's processes.
type request struct {
	call    *process.Call
	api     dialect.API
	body    dialect.Object
	headers dialect.Object
	// sent says that a chunk has reached the caller, so that nothing can be tried again.
	sent bool
}

func readRequest(api dialect.API, required string, call *process.Call) (r *request, err error) {
	r = &request{call: call, api: api}
	args := process.FirstArgs(call.Args, 2)
	if len(args) == 0 {
		args = append(args, nil)
	}
	if r.body, err = dialect.ParseObject(args[0]); err != nil {
		return nil, process.Errorf(process.InvalidArgument, "the request cannot be read: %v", err)
	}
	if len(args) > 1 {
		r.headers, _ = dialect.ParseObject(args[1]) // Yao passes other things there
	}
	switch value := r.body.Get(required); {
	case required == "messages" && !isMessageList(value):
		return nil, process.Errorf(process.InvalidArgument, "messages must be a list of at least one message")
	case required != "" && value == nil:
		return nil, process.Errorf(process.InvalidArgument, "the request has no %s", required)
	case api == dialect.Responses && r.body.Get("background") != nil && string(r.body.Get("background")) != "false":
		return nil, process.Errorf(process.InvalidArgument, "a background response could neither be fetched nor counted: leave background out")
	}
	return r, nil
}

// isMessageList reports whether a JSON value is a list that starts with an object.
func isMessageList(value []byte) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(value), []byte("["))
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte("{"))
}

func (r *request) emit(ctx context.Context, chunk json.RawMessage) error {
	r.sent = true
	return r.call.Emit(ctx, chunk)
}

// fallingBackKey holds the exchange that failed, in the call to a fallback.
type fallingBackKey struct{}

// serve asks the provider, and then the fallbacks while the fault is the provider's.
func (c *connector) serve(ctx context.Context, r *request) (json.RawMessage, error) {
	first, _ := ctx.Value(fallingBackKey{}).(*exchange)
	fallbacks := c.Fallback
	if first != nil && first.call == r.call.Parent {
		fallbacks = nil // its own are not tried
	} else {
		first = nil
	}
	x, err := c.prepare(r, first)
	if err != nil {
		return nil, err
	}
	if r.api == dialect.CountTokens && c.native == dialect.Chat {
		return fmt.Appendf(nil, `{"input_tokens":%d}`, estimate(len(x.body))), nil
	}
	result, err := x.sendWithRetries(ctx, len(fallbacks) > 0)
	var others []string
	for _, id := range fallbacks {
		if err == nil || r.sent || !isProviderFault(err) || ctx.Err() != nil {
			break
		}
		r.call.Note("fallback", id+", after "+err.Error())
		// The operator chose the fallback, so the caller needs no right to it.
		req := process.Request{Caller: r.call.Caller.AsApp("fallback"), Name: ProcessName(id, r.api), Args: r.call.Args}
		if r.call.Streaming() {
			req.Sink = r.emit
		}
		res, nextErr := r.call.Pipeline().Call(context.WithValue(ctx, fallingBackKey{}, x), req)
		if nextErr == nil || r.sent {
			return res.JSON, nextErr
		}
		others = append(others, nextErr.Error())
	}
	if len(others) > 0 {
		e := *process.AsError(err)
		e.Message = process.Errorf(e.Code, "%s; and of its fallbacks, %s", e.Message, strings.Join(others, "; ")).Message
		return nil, &e
	}
	return result, err
}
