// Package door serves the OpenAI and Anthropic HTTP APIs, with the gateway's
// tokens as their keys.
package door

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

type door struct {
	models     *llm.Models
	agents     Agents
	pipeline   *process.Pipeline
	identifier process.Identifier
}

// Mount adds the endpoints to mux.
func Mount(mux *http.ServeMux, models *llm.Models, agents Agents, pl *process.Pipeline, id process.Identifier) {
	d := door{models, agents, pl, id}
	for api, provider := range map[dialect.API]string{
		dialect.Chat: "openai", dialect.Responses: "openai", dialect.Embeddings: "openai",
		dialect.Messages: "anthropic", dialect.CountTokens: "anthropic",
	} {
		mux.HandleFunc("POST /v1"+api.Path(), func(w http.ResponseWriter, r *http.Request) {
			if err := d.call(w, r, api, provider); err != nil {
				writeError(w, api, err)
			}
		})
		mux.Handle("/v1"+api.Path(), web.OnlyAllow("POST"))
		// One SDK adds /v1 to its base URL and the other does not, and each shows only its own form of error.
		wrong, advice := "/v1/v1", "take /v1 off"
		if provider == "openai" {
			wrong, advice = "", "add /v1 to"
		}
		mux.HandleFunc("POST "+wrong+api.Path(), func(w http.ResponseWriter, r *http.Request) {
			web.BoundUpload(w, r)
			writeError(w, api, process.Errorf(process.NotFound, "no route for %s: %s the end of the base URL", r.URL.Path, advice))
		})
	}
	mux.HandleFunc("GET /v1/models", d.list)
	mux.HandleFunc("GET /v1/models/{model...}", d.list)
}

// identify takes the token from wherever the caller's SDK puts a key.
func (d door) identify(w http.ResponseWriter, r *http.Request) (process.Caller, error) {
	web.BoundUpload(w, r)
	if key := cmp.Or(r.Header.Get("X-Api-Key"), r.Header.Get("Api-Key")); key != "" && !strings.Contains(r.Header.Get("Authorization"), process.TokenPrefix) {
		r.Header.Set("Authorization", key)
	}
	return web.Identify(w, r, d.identifier, "llm")
}

// call returns an error that has not been written yet.
func (d door) call(w http.ResponseWriter, r *http.Request, api dialect.API, provider string) error {
	caller, err := d.identify(w, r)
	if err != nil {
		return err
	}
	raw, err := web.ReadBody(w, r, d.pipeline.MaxBytes())
	if err != nil {
		return err
	}
	body, err := dialect.ParseObject(raw)
	if err != nil {
		return process.Errorf(process.InvalidArgument, "the body cannot be read: %v", err)
	}
	model := body.Text("model")
	if model == "" {
		return process.Errorf(process.InvalidArgument, "the request names no model: GET /v1/models lists the names")
	}
	if id, ok := strings.CutPrefix(model, agentPrefix); ok {
		return d.askAgent(w, r, api, caller, id, body)
	}
	route, err := d.models.Route(caller, api, model, provider)
	if err != nil {
		return err
	}
	body.Set("model", route.Model)
	args := [][]byte{body.JSON()}
	if beta := r.Header.Values(provider + "-beta"); beta != nil {
		args = append(args, dialect.Pairs(provider+"-beta", strings.Join(beta, ",")).JSON())
	}
	req := process.Request{Caller: caller, Name: route.Process, Args: process.JoinArgs(args...)}
	if api.Streams() && dialect.Field[bool](body, "stream") {
		return d.stream(w, api, func(sink process.Sink) error {
			req.Sink = sink
			_, err := d.pipeline.Call(r.Context(), req)
			return err
		})
	}
	res, err := d.pipeline.Call(r.Context(), req)
	if err == nil {
		writeJSON(w, http.StatusOK, res.JSON)
	}
	return err
}

func (d door) stream(w http.ResponseWriter, api dialect.API, produce func(process.Sink) error) error {
	out := web.NewEvents(w, func(chunk json.RawMessage) []byte { return event(api, chunk) })
	err := out.Pipe(produce)
	switch {
	case err != nil && !out.Started():
		return err
	case err != nil && api == dialect.Responses:
		e := process.AsError(err)
		body, _ := dialect.ParseObject(dialect.ErrorBody(api, e))
		out.Write(event(api, append(dialect.Pairs("type", "error", "code", e.Reason, "message", e.Message), body...).JSON()))
	case err != nil:
		out.Write(event(api, dialect.ErrorBody(api, process.AsError(err))))
	case api == dialect.Chat:
		out.Write([]byte("data: [DONE]\n\n"))
	}
	return nil
}

// event names an event by its type, in the APIs that do.
func event(api dialect.API, data json.RawMessage) []byte {
	prefix := "data: "
	if api != dialect.Chat {
		o, _ := dialect.ParseObject(data) // without a type it goes unnamed
		if kind := o.Text("type"); kind != "" && !strings.ContainsAny(kind, "\r\n") {
			prefix = "event: " + kind + "\n" + prefix
		}
	}
	return web.JSONEvent(prefix, data)
}

// list answers with the fields of both dialects, which do not clash.
func (d door) list(w http.ResponseWriter, r *http.Request) {
	api := dialect.Chat
	if r.Header.Get("Anthropic-Version") != "" {
		api = dialect.Messages
	}
	caller, err := d.identify(w, r)
	if err == nil && caller.Admit != nil {
		err = cmp.Or(caller.Ended(), caller.Admit())
	}
	one := r.PathValue("model")
	var names []string
	if err == nil {
		names = d.names(caller)
		err = caller.Ended() // which would have left names out
	}
	if err == nil && one != "" && !slices.Contains(names, one) {
		err = process.Errorf(process.NotFound, "no model that you may use is named %.200q: GET /v1/models lists the names", one)
	}
	if err != nil {
		writeError(w, api, err)
		return
	}
	entry := func(name string) dialect.Object {
		return dialect.Pairs("id", name, "object", "model", "created", 0, "owned_by", "yaogate",
			"type", "model", "display_name", name, "created_at", "1970-01-01T00:00:00Z")
	}
	if one != "" {
		writeJSON(w, http.StatusOK, entry(one).JSON())
		return
	}
	var entries []dialect.Object
	for _, name := range names {
		entries = append(entries, entry(name))
	}
	writeJSON(w, http.StatusOK, dialect.Pairs("object", "list", "data", entries, "has_more", false, "first_id", nil, "last_id", nil).JSON())
}

func writeError(w http.ResponseWriter, api dialect.API, err error) {
	e := process.AsError(err)
	web.SetRetryAfter(w, e)
	// Both official SDKs obey this header, and would retry every 409, 429 and 5xx without it.
	if e.Reason == "insufficient_quota" || e.Code == process.AlreadyExists || e.Code == process.Aborted || e.Code == process.Unimplemented {
		w.Header().Set("X-Should-Retry", "false")
	}
	writeJSON(w, e.Status, dialect.ErrorBody(api, e))
}

func writeJSON(w http.ResponseWriter, status int, data []byte) {
	w.Header().Set("Content-Type", "application/json")
	web.Write(w, status, data)
}
