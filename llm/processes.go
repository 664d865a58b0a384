package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// defaultLimit is the max_tokens that Anthropic insists on, when nobody gave one.
const defaultLimit = 4096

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
	case required == "messages" && !IsMessageList(value):
		return nil, process.Errorf(process.InvalidArgument, "messages must be a list of at least one message")
	case required != "" && value == nil:
		return nil, process.Errorf(process.InvalidArgument, "the request has no %s", required)
	case api == dialect.Responses && r.body.Get("background") != nil && string(r.body.Get("background")) != "false":
		return nil, process.Errorf(process.InvalidArgument, "a background response could neither be fetched nor counted: leave background out")
	}
	return r, nil
}

// IsMessageList reports whether a JSON value is a list that starts with an object.
func IsMessageList(value []byte) bool {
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
		req := process.Request{Caller: r.call.Caller.AsApp("fallback"), Name: "llm." + process.Segment(id) + "." + string(r.api), Args: r.call.Args}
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

// prepare builds what goes to the provider. first is what has failed, if c is a fallback.
func (c *connector) prepare(r *request, first *exchange) (x *exchange, err error) {
	x = &exchange{connector: c, request: r, from: r.api, stream: r.call.Streaming() && r.api.Streams()}
	if first == nil {
		x.model, err = c.choose(r.body.Text("model"))
	} else {
		x.model, err = c.standIn(first)
	}
	if err = cmp.Or(err, c.checkOneModel(r.body)); err != nil {
		return nil, err
	}
	body := slices.Clone(r.body)
	switch {
	case r.api == dialect.Chat && c.native == dialect.Messages:
		body, err = dialect.ChatAsMessages(body, dialect.Field[dialect.Object](c.defaults, "thinking").Text("type"))
		x.from = c.native
	case r.api == dialect.Messages && c.native == dialect.Chat:
		body, err = dialect.MessagesAsChat(body, c.reasons)
		x.from = c.native
	case r.api == dialect.Messages && (first != nil || len(c.Fallback) > 0):
		dialect.DropUnsigned(&body)
	}
	if err != nil {
		return nil, err
	}
	body.Set("model", x.model)
	if x.from == c.native {
		body.Fill(c.defaults)
	}
	if x.from.Streams() {
		x.limit = c.limitOutput(&body, x.from)
		x.setStreaming(&body)
	}
	if x.from == dialect.Messages && (r.api == dialect.Chat || len(c.defaults) > 0 || c.maxOutput > 0) {
		body = dialect.Reconcile(body)
	}
	x.body = body.JSON()
	return x, nil
}

// limitOutput applies the connector's default and its cap, and returns the most
// output tokens that the request allows, or 0 if it names no limit.
func (c *connector) limitOutput(body *dialect.Object, api dialect.API) (limit int64) {
	fields := map[dialect.API][]string{
		dialect.Chat: {"max_completion_tokens", "max_tokens"}, dialect.Messages: {"max_tokens"}, dialect.Responses: {"max_output_tokens"},
	}[api]
	if api == dialect.Messages && string(body.Get("max_tokens")) == "0" {
		body.Set("max_tokens", 0) // which only fills the cache
		return 1
	}
	var given []string
	for _, name := range fields {
		if body.Get(name) != nil {
			given, limit = append(given, name), max(limit, int64(min(max(0, dialect.Field[float64](*body, name)), 1<<40)))
		}
	}
	if limit = cmp.Or(limit, int64(c.Options.MaxTokens)); limit == 0 && api == dialect.Messages {
		limit = defaultLimit + dialect.Field[int64](dialect.Field[dialect.Object](*body, "thinking"), "budget_tokens")
	}
	if c.maxOutput > 0 {
		limit = min(cmp.Or(limit, c.maxOutput), c.maxOutput)
	}
	if limit == 0 {
		return 0
	}
	if api == dialect.Chat && c.Options.LimitField != "" {
		*body, given = body.Without(fields...), []string{c.Options.LimitField}
	} else if given == nil {
		given = fields[:1]
	}
	for _, name := range given { // each anew, so that the provider cannot read it otherwise
		body.Set(name, limit)
	}
	return limit
}

// setStreaming makes the provider stream if and only if the caller does, and report usage.
func (x *exchange) setStreaming(body *dialect.Object) {
	if !x.stream {
		if stream := body.Get("stream"); stream != nil && string(stream) != "false" {
			*body = body.Without("stream", "stream_options")
		}
		return
	}
	if body.Set("stream", true); x.from == dialect.Chat {
		options := dialect.Field[dialect.Object](*body, "stream_options")
		options.Set("include_usage", true)
		body.Set("stream_options", options)
	}
}
