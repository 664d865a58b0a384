package gateway

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

// A script is what the agent of a rig does between Begin and End.
type script func(ctx context.Context, r agent.Run, text string) error

// A rig is a journal with an agent whose every step a test dictates.
type rig struct {
	*Gateway
	t      *testing.T
	target string
	db     *store.DB
	script script
	tokens map[string]*process.Identity
	stop   func()
}

func eachRig(t *testing.T, test func(t *testing.T, g *rig)) {
	t.Parallel()
	storetest.EachTarget(t, func(t *testing.T, target string) { test(t, newRig(t, target)) })
}

func newRig(t *testing.T, target string) *rig {
	g := &rig{t: t, target: target, tokens: map[string]*process.Identity{}}
	scopes, _ := process.ParseScopes("grpc:agent", "process:gateway.GetHealth")
	for _, subject := range []string{"ann", "ann/box", "anna"} {
		g.tokens[subject] = &process.Identity{Subject: subject, TokenID: subject, Scopes: scopes}
	}
	admin, _ := process.ParseScopes("admin")
	g.tokens["admin"] = &process.Identity{Subject: "admin", TokenID: "admin", Scopes: admin}
	g.script = func(ctx context.Context, r agent.Run, text string) error { return r.Append(ctx, said(text)) }
	g.open()
	return g
}

func (g *rig) open() {
	log, registry := slog.New(slog.DiscardHandler), process.NewRegistry()
	pipeline := process.NewPipeline(log, process.DefaultMaxBytes)
	ms := store.Membership{Lease: time.Minute, Serving: true, Log: log}
	if g.db != nil {
		ms.Predecessor = g.db.Replica()
	}
	db := storetest.Open(g.t, g.target)
	g.db = db
	g.must(db.Join(g.t.Context(), ms))
	gateway, err := Open(g.t.Context(), Config{
		DB: g.db, Log: log, Pipeline: pipeline, Serving: true, Retention: time.Hour,
		Identity: func(id string) *process.Identity { return g.tokens[id] },
		Target:   func(_ context.Context, id string) (string, string, error) { return "agent." + id + ".Run", "", nil },
	})
	g.must(err)
	g.must(gateway.Register(registry))
	g.must(process.Register(registry, process.Spec{Name: "agent.a.Run", Timeout: time.Minute}, func(ctx context.Context, in agent.Input) (out agent.Outcome, err error) {
		var key string
		_ = json.Unmarshal(in.Options, &key) // none is a fresh session
		ctx, r, err := gateway.Begin(ctx, "a", key)
		if err != nil {
			return out, err
		}
		out.Outputs, err = []string{in.Text}, g.script(ctx, r, in.Text)
		if endErr := r.End(ctx, out, err); err == nil {
			err = endErr
		}
		return out, err
	}))
	pipeline.Swap(registry)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	g.Gateway, g.stop = gateway, func() {
		cancel()
		gateway.Finish(ctx) // with no grace
		<-done
	}
	g.t.Cleanup(g.stop)
	db.Start()
	go db.Adopt(ctx)
	go func() { gateway.Serve(ctx); close(done) }()
}

func (g *rig) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *rig) call(ctx context.Context, who, name, args string, sink process.Sink) (string, error) {
	res, err := g.cfg.Pipeline.Call(ctx, process.Request{Caller: process.Caller{Identity: g.tokens[who]}, Name: name, Args: []byte(args), Sink: sink})
	return string(res.JSON), err
}

// want makes a call whose result, or else whose code and message, must hold each text.
func (g *rig) want(who, name, args string, texts ...string) string {
	g.t.Helper()
	got, err := g.call(g.t.Context(), who, "gateway."+name, args, nil)
	if err != nil {
		got = process.CodeOf(err).String() + ": " + err.Error()
	}
	for _, text := range texts {
		if !strings.Contains(got, text) {
			g.t.Fatalf("%s %.200s as %s gave %.2000s, want %s in it", name, args, who, got, text)
		}
	}
	return got
}

// start begins a run in ann's session of a key, and leaves once it is stored.
func (g *rig) start(key, text string) (first event) {
	g.t.Helper()
	_, err := g.call(g.t.Context(), "ann", "gateway.RunStream", `{"agent_id":"a","session_key":"`+key+`","text":"`+text+`"}`,
		func(_ context.Context, chunk json.RawMessage) error {
			first = as[event](g, string(chunk))
			return errEnough
		})
	if first.RunID == "" {
		g.t.Fatal(err)
	}
	return first
}

func (g *rig) events(key string) []event {
	return as[listEventsOutput](g, g.want("ann", "ListEvents", `{"limit":1000,"session_key":"`+key+`"}`, "events")).Events
}

func as[T any](g *rig, text string) (v T) {
	g.t.Helper()
	g.must(json.Unmarshal([]byte(text), &v))
	return v
}

func said(text string) agent.Event {
	payload, _ := json.Marshal(map[string]string{"text": text})
	return agent.Event{Kind: agent.KindMessage, Payload: payload}
}

func ofRun(e event) string { return `{"run_id":"` + e.RunID + `"}` }
