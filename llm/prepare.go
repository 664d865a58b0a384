package llm

import (
	"cmp"
	"slices"

	"github.com/yaogate/yaogate/llm/dialect"
)

// defaultLimit is the max_tokens that Anthropic insists on, when nobody gave one.
const defaultLimit = 4096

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
