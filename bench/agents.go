package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/bench/internal/provider"
	"github.com/yaogate/yaogate/grpc/client"
)

const (
	concurrentRuns = 500
	// A run asks the model, calls a tool, and asks the model again.
	stepsPerRun = 3

	shortSession, longSession = 100, 100_000
	turnsPerRound             = 50
	longAgainstShort          = 1.5
)

// An agentRig is a gateway with one assistant, and its model.
type agentRig struct {
	*bench
	model  provider.Agent
	ours   *server
	client *client.Client
}

// withAgent hands use a new rig.
func withAgent(ctx context.Context, b *bench, use func(*agentRig) error) error {
	r := &agentRig{bench: b}
	mock := httptest.NewServer(&r.model)
	defer mock.Close()
	app, err := os.MkdirTemp("", "yaogate-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(app)
	if err := os.CopyFS(app, fstest.MapFS{
		"connectors/mock.conn.yao":       {Data: fmt.Appendf(nil, `{"type":"openai","options":{"host":%q,"key":%q,"model":%q}}`, mock.URL, provider.Key, provider.Model)},
		"assistants/support/package.yao": {Data: []byte(`{"name":"Support","connector":"mock","tools":["scripts.tickets.Find"]}`)},
		"assistants/support/prompts.yml": {Data: []byte(`[{role: system, content: Look the ticket up and answer.}]`)},
		"scripts/tickets.js": {Data: []byte(`export function Find({ ticket }) { return "` + provider.TicketMark + `" + ticket + "." }
Find.tool = { description: "Find a ticket.", input: { type: "object", required: ["ticket"] } }`)},
	}); err != nil {
		return err
	}
	if r.ours, err = startYaogate(ctx, "yaogate", b.binary, app, "grpc:agent,grpc:run,grpc:llm"); err != nil {
		return err
	}
	defer r.ours.stop()
	if r.client, err = client.New(r.ours.addr, client.WithToken(r.ours.token)); err != nil {
		return err
	}
	defer r.client.Close()
	return use(r)
}

// runAgents measures what durable runs cost.
func runAgents(ctx context.Context, b *bench) error {
	many := *b
	many.callers = concurrentRuns
	return withAgent(ctx, &many, func(r *agentRig) error {
		var err error
		if r.only.MatchString("open") {
			err = r.hold(ctx)
		}
		if err == nil {
			err = r.steps(ctx)
		}
		if err == nil && r.only.MatchString("turn") {
			err = r.history(ctx, longSession, turnsPerRound)
		}
		return err
	})
}

// turn makes one run, after earlier messages of the caller's, and returns how
// many events its session then has. It fails unless the tool's result shaped the answer.
func (r *agentRig) turn(ctx context.Context, session, ticket string, earlier int) (events int, err error) {
	messages := make([]map[string]string, earlier, earlier+1)
	for i := range messages {
		messages[i] = map[string]string{"role": []string{"user", "assistant"}[i%2], "content": "I ordered a lamp on Monday, and have heard nothing since."}
	}
	var last json.RawMessage
	result, err := r.client.Stream(ctx, "gateway.RunStream", func(chunk json.RawMessage) error { last = chunk; return nil }, map[string]any{
		"agent_id": "support", "session_key": session, "messages": append(messages, map[string]string{"role": "user", "content": ticket}),
	})
	if err != nil {
		return 0, err
	}
	var got struct {
		Outputs []string
		Seq     int
	}
	if err := errors.Join(json.Unmarshal(result, &got), json.Unmarshal(last, &got)); err != nil || !slices.Equal(got.Outputs, []string{strings.Join(provider.ReplyTo(ticket), "")}) {
		return 0, errors.Join(err, fmt.Errorf("wrong answer: %.300s", result))
	}
	return got.Seq, nil
}

// loose makes a run's three calls from outside, with no loop, session or journal.
func (r *agentRig) loose(ctx context.Context, ticket string) error {
	ask := func(request string) (json.RawMessage, error) {
		return r.client.Stream(ctx, "llm.mock.Chat", nil, json.RawMessage(request))
	}
	if _, err := ask(`{"messages":[{"role":"user","content":"` + ticket + `"}],"tools":[{"type":"function","function":{"name":"Find"}}]}`); err != nil {
		return err
	}
	found, err := r.client.Run(ctx, "scripts.tickets.Find", map[string]string{"ticket": ticket})
	if err != nil {
		return err
	}
	answer, err := ask(`{"messages":[{"role":"tool","content":` + string(found) + `}]}`)
	if err == nil && !bytes.Contains(answer, []byte(strings.Join(provider.ReplyTo(ticket), "")+`"`)) {
		err = fmt.Errorf("wrong answer: %.300s", answer)
	}
	return err
}

// hold shows that the runs are concurrent: the model answers none until it has them all.
func (r *agentRig) hold(ctx context.Context) error {
	if _, err := r.turn(ctx, rand.Text(), "1", 0); err != nil {
		return err
	}
	before, err := child.TreeMiB(r.ours.pid)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	r.model.Held.Lock()
	for range r.callers {
		group.Go(func() error {
			_, err := r.turn(ctx, rand.Text(), provider.HeldTicket, 0)
			return err
		})
	}
	for r.model.Waiting.Load() < int64(r.callers) && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	during, err := child.TreeMiB(r.ours.pid)
	r.model.Held.Unlock()
	if err := errors.Join(err, group.Wait()); err != nil {
		return fmt.Errorf("with %d runs open: %w", r.model.Waiting.Load(), err)
	}
	r.single(count("Memory for each of %s open runs", r.callers), "KiB", (during-before)*1024/float64(r.callers))
	return nil
}

// steps reports the CPU of a step, within a run and as a call by itself.
func (r *agentRig) steps(ctx context.Context) error {
	run := &trial{workload: "run", units: stepsPerRun, server: r.ours, call: func(ctx context.Context, caller int) error {
		_, err := r.turn(ctx, rand.Text(), fmt.Sprint(caller), 0)
		return err
	}}
	loose := &trial{workload: "loose calls", label: "loose calls", units: stepsPerRun, server: r.ours, call: func(ctx context.Context, caller int) error {
		return r.loose(ctx, fmt.Sprint(caller))
	}}
	return r.compareAll(ctx, []comparison{{count("A step, with %s runs at once", r.callers), run, loose, 0}})
}

// fill returns the key of a new session of about that many events, nearly all of them messages.
func (r *agentRig) fill(ctx context.Context, size int) (key string, events int, err error) {
	const ownEvents, mostMessages = 12, 500
	for key = rand.Text(); err == nil && events < size; {
		events, err = r.turn(ctx, key, "1", max(0, min(size-events-ownEvents, mostMessages))&^1)
	}
	return key, events, err
}

// history times turns one at a time. A turn lengthens its session, so each short one is used once.
func (r *agentRig) history(ctx context.Context, size, turns int) error {
	var events [2]int
	long, n, err := r.fill(ctx, size)
	if events[1] = n; err != nil {
		return err
	}
	var cpu, wall [2][]float64
	for round := range r.rounds + 1 {
		keys := [2][]string{make([]string, turns), slices.Repeat([]string{long}, turns)}
		for i := range keys[0] {
			if keys[0][i], events[0], err = r.fill(ctx, shortSession); err != nil {
				return err
			}
		}
		for _, side := range inTurn(round, 2) {
			cpuMillis, millis, err := r.timeTurns(ctx, keys[side])
			if err != nil {
				return err
			}
			if round > 0 {
				cpu[side], wall[side] = append(cpu[side], cpuMillis), append(wall[side], millis)
			}
		}
	}
	name, peer := count("A turn after %s events", events[1]), count("%s", events[0])
	r.add(figure{name, "ms CPU", cpu[1], peer, cpu[0], longAgainstShort})
	r.add(figure{name, "ms", wall[1], peer, wall[0], longAgainstShort})
	return nil
}

// timeTurns returns the mean CPU and the median time of a turn in each session.
func (r *agentRig) timeTurns(ctx context.Context, keys []string) (cpuMillis, millis float64, err error) {
	before, err := child.TreeCPU(r.ours.pid)
	var times []float64
	for i := 0; err == nil && i < len(keys); i++ {
		began := time.Now()
		_, err = r.turn(ctx, keys[i], "1", 0)
		times = append(times, time.Since(began).Seconds()*1e3)
	}
	if err != nil {
		return 0, 0, err
	}
	after, err := child.TreeCPU(r.ours.pid)
	return (after - before).Seconds() * 1e3 / float64(len(keys)), median(times), err
}
