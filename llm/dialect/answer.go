package dialect

import (
	"cmp"
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
)

// An API is one of a provider's endpoints. Its value is its process's last segment.
type API string

// The first three are OpenAI's, the others Anthropic's.
const (
	Chat        API = "Chat"
	Responses   API = "Responses"
	Embeddings  API = "Embeddings"
	Messages    API = "Messages"
	CountTokens API = "CountTokens"
)

// Path is where an API is, under /v1.
func (api API) Path() string {
	return map[API]string{
		Chat: "/chat/completions", Responses: "/responses", Embeddings: "/embeddings",
		Messages: "/messages", CountTokens: "/messages/count_tokens",
	}[api]
}

// Streams reports whether api can answer with events.
func (api API) Streams() bool { return api != Embeddings && api != CountTokens }

// An Answer reads a provider's response, whole or as events, and gives it out in
// the caller's API. Between equal APIs it changes nothing that is well-formed.
type Answer struct {
	Meter
	// Bytes counts the output so far, for when the provider never reports usage.
	Bytes int

	from, to API
	// wantUsage says that a Chat caller asked for the last chunk, which we always ask for.
	wantUsage bool
	out       []json.RawMessage
	done      bool

	chat     completion
	asChunks chunkWriter
	asEvents eventWriter
	last     json.RawMessage // a Responses stream's response
}

// NewAnswer returns a reader of the answer to request, which is in the API to.
func NewAnswer(from, to API, request Object) *Answer {
	return &Answer{from: from, to: to, wantUsage: Field[bool](Field[Object](request, "stream_options"), "include_usage")}
}

// Whole reads a response that was not streamed.
func (a *Answer) Whole(body []byte) (json.RawMessage, error) {
	o, err := ParseObject(body)
	switch {
	case err != nil || !isJSON(body):
		return nil, brokenAnswer("the answer is not a JSON object: check the connector's host")
	case o.Get("error") != nil && a.from != Responses:
		return nil, ProviderError(0, body)
	}
	a.Bytes = len(body)
	a.Read(a.from, o.Get("usage"))
	switch a.from {
	case a.to:
		return body, nil
	case Chat:
		return completionAsMessage(o, a.Usage)
	}
	return messageAsCompletion(o, a.Usage), nil
}

// Event reads one event, and returns those to send on. done says that the answer is complete.
func (a *Answer) Event(e Event) (out []json.RawMessage, done bool, err error) {
	a.out = a.out[:0]
	switch {
	case string(e.Data) == "[DONE]":
		return nil, true, nil
	case len(e.Data) == 0:
	case e.Name == "error":
		err = ProviderError(0, e.Data)
	case a.from == Chat:
		err = a.chunk(e.Data)
	default:
		err = a.typedEvent(e)
	}
	return a.out, a.done, err
}

// End is called when the stream has ended. It returns the last events, and the
// result: for Chat the whole completion, and for Responses the response.
func (a *Answer) End() (out []json.RawMessage, result json.RawMessage, err error) {
	a.out = a.out[:0]
	switch {
	case a.from == Chat && !a.chat.finished(), a.from != Chat && !a.done:
		return nil, nil, brokenAnswer("the stream ended before the answer was complete")
	case a.to == Chat:
		return nil, a.chat.whole(), nil
	case a.from == Chat:
		a.endEvents()
	}
	return a.out, a.last, nil
}

// typedEvent reads an event of Messages or Responses, which says its own type.
func (a *Answer) typedEvent(e Event) error {
	o, err := ParseObject(e.Data)
	if err != nil || !isJSON(e.Data) {
		return brokenAnswer("an event of the stream is not a JSON object")
	}
	kind, data := o.Text("type"), json.RawMessage(e.Data)
	if kind == "" && e.Name != "" {
		kind = e.Name
		o.Set("type", kind) // which is how the door names the event
		data = o.JSON()
	}
	if delta := len(o.Get("delta")); a.from == Responses {
		a.Bytes += delta
	} else if kind == "content_block_delta" {
		a.Bytes += max(1, delta-len(`{"type":"text_delta","text":""}`))
	}
	switch kind {
	case "error":
		return ProviderError(0, e.Data)
	case "message_start":
		a.Read(Messages, Field[Object](o, "message").Get("usage"))
		a.HasOutput = false // it is only a first token's
	case "message_delta":
		a.Read(Messages, o.Get("usage"))
		a.asChunks.stopReason = cmp.Or(Field[Object](o, "delta").Text("stop_reason"), a.asChunks.stopReason)
	case "message_stop":
		a.done = a.asChunks.stopReason != ""
	case "response.completed", "response.incomplete", "response.failed":
		a.done, a.last = true, o.Get("response")
		a.Read(Responses, Field[Object](o, "response").Get("usage"))
	}
	if a.to == Chat {
		return a.eventAsChunks(kind, o)
	}
	if kind != "message_stop" || a.done {
		a.out = append(a.out, data)
	}
	return nil
}

func isJSON(raw []byte) bool { return jsontext.Value(raw).IsValid(lenient) }
