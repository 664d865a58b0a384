package door

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// agentPrefix makes a model's name that of an agent.
const agentPrefix = "agent/"

// Agents are served as models too.
type Agents interface {
	// Chat answers an OpenAI request with chunks, whether or not it asks for them.
	Chat(ctx context.Context, c process.Caller, id string, request dialect.Object, sink process.Sink) error
	// List returns the ids that c may use.
	List(c process.Caller) []string
}

func (d door) names(c process.Caller) []string {
	names := d.models.List(c)
	for _, id := range d.agents.List(c) {
		names = append(names, agentPrefix+id)
	}
	return names
}

// askAgent reads the agent's chunks as a provider's, which gives both dialects.
func (d door) askAgent(w http.ResponseWriter, r *http.Request, api dialect.API, c process.Caller, id string, body dialect.Object) (err error) {
	// An SDK that tried again would start another run, whose tools would run again.
	w.Header().Set("X-Should-Retry", "false")
	stream := dialect.Field[bool](body, "stream")
	switch api {
	case dialect.Chat:
	case dialect.Messages:
		if body, err = dialect.MessagesAsChat(body.Only("model", "messages", "system"), false); err != nil {
			return err
		}
		body.Set("stream", stream)
	default:
		return process.Errorf(process.InvalidArgument, "an agent answers only at /v1/chat/completions and /v1/messages")
	}
	ask := func(to dialect.API, sink process.Sink) (json.RawMessage, error) {
		answer := dialect.NewAnswer(dialect.Chat, to, body)
		pass := func(ctx context.Context, events []json.RawMessage, err error) error {
			for i := 0; sink != nil && err == nil && i < len(events); i++ {
				err = sink(ctx, events[i])
			}
			return err
		}
		if err := d.agents.Chat(r.Context(), c, id, body, func(ctx context.Context, chunk json.RawMessage) error {
			events, _, err := answer.Event(dialect.Event{Data: chunk})
			return pass(ctx, events, err)
		}); err != nil {
			return nil, err
		}
		events, whole, err := answer.End()
		return whole, pass(r.Context(), events, err)
	}
	if stream {
		return d.stream(w, api, func(sink process.Sink) error {
			_, err := ask(api, sink)
			return err
		})
	}
	whole, err := ask(dialect.Chat, nil)
	if err == nil {
		whole, err = dialect.NewAnswer(dialect.Chat, api, body).Whole(whole)
	}
	if err == nil {
		writeJSON(w, http.StatusOK, whole)
	}
	return err
}
