package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	// tokenPeriod is how long deltas are collected for one event.
	tokenPeriod = 100 * time.Millisecond
	endRetry    = 2 * time.Second
	// isHistory is spelled as in the index that it has to use.
	isHistory = `source = 'agent' AND kind IN ('message', 'tool_result')`
)

// The statuses that the gateway writes, besides a run's states.
const (
	statusResumed    = "resumed"
	statusInput      = "input"
	statusInputTaken = "input_taken"
)

// A status is the payload of the gateway's own status events.
type status struct {
	Status  string          `json:"status"`
	AgentID string          `json:"agent_id,omitzero"`
	Message json.RawMessage `json:"message,omitzero"`
	Count   int             `json:"count,omitzero"`
	ending
}

func (s status) event(call *process.Call) event {
	payload, _ := process.Marshal(s) // its raw parts were parsed before
	return newEvent(call, byGateway, agent.KindStatus, payload)
}

// A run is an open one of this gateway's. It implements agent.Run.
type run struct {
	g           *Gateway
	id, agentID string
	session     session
	caller      process.Caller
	resumable   bool
	inputBytes  int
	// resumed says that it has events from before a restart, which past then holds.
	resumed bool
	past    []agent.Event
	// ctx ends when it is aborted.
	ctx    context.Context
	cancel context.CancelCauseFunc
	// turn is closed by giveTurn.
	turn     chan struct{}
	giveTurn func()
	// leave ends its part in the gateway's group.
	leave func()
	once  sync.Once

	// These three are guarded by g.mu. place is 0 until it is stored. call is the one
	// that carries it out, once that has begun.
	place   int64
	call    *process.Call
	changed chan struct{}

	// mu also keeps its writes in order.
	mu     sync.Mutex
	life   context.Context // of its call
	ended  bool
	deltas []delta
	timer  *time.Timer
	// inputs are not taken yet, and taken are not yet marked as that.
	inputs   []json.RawMessage
	taken    int
	sending  sync.Mutex // is held, before mu, until an input is on disk
	deaf     bool
	awaiting map[string]bool // the tool calls that wait for a person
}

// A delta is text for a model_token event.
type delta struct {
	text      []byte
	reasoning bool
}

func (r *run) IDs() (runID, sessionID, sessionKey string) { return r.id, r.session.ID, r.session.Key }

func (r *run) Resumable() bool { return r.resumable }

func (r *run) Past() []agent.Event { return r.past }

func (r *run) History(ctx context.Context, each func(agent.Event) bool) error {
	err := r.g.eachEvent(ctx, func(e event) error {
		if e.RunID != r.id && !each(agent.Event{Kind: e.Kind, Payload: e.Payload}) {
			return errEnough
		}
		return nil
	}, historyCondition, math.MaxInt64, r.session.ID)
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

const historyCondition = `session_id = $2 AND seq < $1 AND ` + isHistory + ` ORDER BY seq DESC`

func (r *run) Append(_ context.Context, events ...agent.Event) error {
	r.mu.Lock()
	if r.ended {
		r.mu.Unlock()
		return r.errEnded()
	}
	all, waited := r.takeDeltas(true), len(r.awaiting) > 0
	if r.taken > 0 {
		all, r.taken = append(all, status{Status: statusInputTaken, Count: r.taken}.event(nil)), 0
	}
	for _, e := range events {
		all = append(all, newEvent(r.call, byAgent, e.Kind, e.Payload))
		r.noteApproval(e)
	}
	var state runState
	if waited != (len(r.awaiting) > 0) {
		state = r.state()
	}
	done := r.write(state, all...)
	r.mu.Unlock()
	return <-done
}

func (r *run) errEnded() error {
	return process.Errorf(process.FailedPrecondition, "run %s has given its answer: start another with gateway.RunStream", r.id)
}

func (r *run) noteApproval(e agent.Event) {
	if e.Kind != agent.KindApprovalRequest && e.Kind != agent.KindToolDecision && (e.Kind != agent.KindToolResult || len(r.awaiting) == 0) {
		return
	}
	var about struct {
		ID string `json:"tool_call_id"`
	}
	_ = json.Unmarshal(e.Payload, &about) // at worst the state shown is wrong
	if e.Kind == agent.KindApprovalRequest {
		r.awaiting[about.ID] = true
	} else {
		delete(r.awaiting, about.ID)
	}
}

func (r *run) state() runState {
	if len(r.awaiting) > 0 {
		return stateWaiting
	}
	return stateRunning
}

// write journals events, and with them a new state unless that is "".
func (r *run) write(state runState, events ...event) <-chan error {
	done := make(chan error, 1)
	r.g.writer.add(r.session.ID, func(tx *store.Tx) error {
		if err := appendEvents(tx, r.session.ID, r.id, events...); err != nil || state == "" {
			return err
		}
		_, err := tx.Exec(`UPDATE gateway_runs SET state = $2, started_at = CASE started_at WHEN 0 THEN $3 ELSE started_at END
			WHERE id = $1 AND finished_at = 0`, r.id, string(state), time.Now().UnixMilli())
		return err
	}, func(err error) {
		r.g.announce(r)
		done <- err
	})
	return done
}

func (r *run) Token(text string, reasoning bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if text == "" || r.ended {
		return
	}
	if n := len(r.deltas); n == 0 || r.deltas[n-1].reasoning != reasoning {
		r.deltas = append(r.deltas, delta{reasoning: reasoning})
	}
	last := &r.deltas[len(r.deltas)-1]
	last.text = append(last.text, text...)
	if r.timer == nil {
		r.timer = time.AfterFunc(tokenPeriod, r.flushDeltas)
	}
}

// flushDeltas may lose them to a failing disk: the whole text follows in a message.
func (r *run) flushDeltas() {
	r.mu.Lock()
	events := r.takeDeltas(false)
	if len(events) > 0 {
		done := r.write("", events...)
		// The next period starts after this write, so that a slow disk gets fewer.
		r.mu.Unlock()
		<-done
		r.mu.Lock()
	}
	defer r.mu.Unlock()
	if r.timer = nil; len(events) > 0 && len(r.deltas) > 0 {
		r.timer = time.AfterFunc(tokenPeriod, r.flushDeltas)
	}
}

// takeDeltas keeps back, unless all is set, an end that may be the start of a secret.
func (r *run) takeDeltas(all bool) (events []event) {
	deltas := r.deltas
	r.deltas = nil
	for i, d := range deltas {
		text := string(d.text)
		if !all && i == len(deltas)-1 {
			var held string
			if text, held = r.call.Redactor().Settled(text); held != "" {
				r.deltas = []delta{{[]byte(held), d.reasoning}}
			}
		}
		if text != "" {
			payload, _ := process.Marshal(struct { // it is only text
				Text      string `json:"text"`
				Reasoning bool   `json:"reasoning,omitzero"`
			}{text, d.reasoning})
			events = append(events, newEvent(r.call, byGateway, agent.KindModelToken, payload))
		}
	}
	return events
}

func (r *run) Inputs(last bool) []json.RawMessage {
	r.sending.Lock()
	defer r.sending.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	inputs := r.inputs
	r.inputs, r.taken, r.deaf = nil, r.taken+len(inputs), last && len(inputs) == 0
	return inputs
}

// send journals a message for the agent's next step.
func (r *run) send(from *process.Call, message json.RawMessage) (seq int64, err error) {
	const maxWaiting = 100
	r.sending.Lock()
	defer r.sending.Unlock()
	events := []event{status{Status: statusInput, Message: message}.event(from)}
	var done <-chan error
	r.mu.Lock()
	switch {
	case r.deaf || r.ended:
		err = r.errEnded()
	case len(r.inputs) >= maxWaiting:
		err = process.Errorf(process.ResourceExhausted, "run %s has %d messages that it has not read, which is the limit: wait for its next step", r.id, maxWaiting)
	default:
		done = r.write("", events...)
	}
	r.mu.Unlock()
	if err == nil {
		err = <-done
	}
	if err != nil {
		return 0, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inputs = append(r.inputs, message)
	return events[0].Seq, nil
}

// load reads what the run wrote before a restart.
func (r *run) load(ctx context.Context) error {
	r.sending.Lock()
	defer r.sending.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inputs = nil
	return r.g.eachEvent(ctx, func(e event) error {
		if e.Source == byAgent {
			r.past = append(r.past, agent.Event{Kind: e.Kind, Payload: e.Payload})
			r.noteApproval(r.past[len(r.past)-1])
			return nil
		}
		var s status
		err := json.Unmarshal(e.Payload, &s)
		switch s.Status {
		case statusInput:
			r.inputs = append(r.inputs, s.Message)
		case statusInputTaken:
			r.inputs = r.inputs[min(s.Count, len(r.inputs)):]
		}
		return err
	}, `run_id = $2 AND seq > $1 AND kind <> 'model_token' ORDER BY seq`, 0, r.id)
}

func (r *run) End(_ context.Context, outcome agent.Outcome, failure error) (err error) {
	r.once.Do(func() {
		defer r.g.release(r)
		r.mu.Lock()
		r.ended = true
		events := r.takeDeltas(true)
		r.mu.Unlock()
		state, failure := r.judge(failure)
		if state == "" {
			r.handOver()
			return
		}
		end := ending{Outcome: &outcome, Error: background.FailureOf(failure)}
		for {
			err = r.g.writer.write(r.session.ID, func(tx *store.Tx) error { return finish(tx, r.call, r.session.ID, r.id, state, end, events...) })
			if err == nil || process.CodeOf(err) == process.NotFound {
				return
			}
			r.g.cfg.Log.Error("could not record the end of a run", "run_id", r.id, "error", err)
			if !background.Sleep(r.g.stopping, endRetry) {
				return
			}
		}
	})
	return err
}

// judge returns the state that a failure leaves the run in, or "" if it stays open.
func (r *run) judge(failure error) (runState, error) {
	switch {
	case failure == nil:
		return stateSucceeded, nil
	case r.ctx.Err() != nil:
		return stateCancelled, context.Cause(r.ctx)
	case r.caller.Ended() != nil:
		return stateFailed, r.caller.Ended()
	case r.resumable && r.g.isStopping():
		return "", nil
	case r.life != nil && r.life.Err() != nil && !errors.Is(failure, context.Cause(r.life)):
		failure = context.Cause(r.life)
	}
	if process.CodeOf(failure) == process.Canceled {
		return stateCancelled, failure
	}
	if _, coded := errors.AsType[*process.Error](failure); !coded && process.CodeOf(failure) == process.Internal {
		r.g.cfg.Log.Error("a run failed", "run_id", r.id, "error", failure)
		failure = process.Errorf(process.Internal, "the run failed unexpectedly: see the gateway's log")
	}
	return stateFailed, failure
}

// finish ends a run that is open, after some last events.
func finish(tx *store.Tx, call *process.Call, sessionID, runID string, state runState, end ending, events ...event) error {
	h, err := lockSession(tx, sessionID)
	if err != nil {
		return err
	}
	last := status{Status: string(state), ending: end}.event(call)
	var open, awaited bool
	err = tx.Query(func(row store.Row) error {
		open = true
		return row.Scan(&awaited)
	}, `UPDATE gateway_runs SET state = $2, finished_at = $3, ending = $4, resumption = NULL WHERE id = $1 AND finished_at = 0
		RETURNING EXISTS (SELECT 1 FROM gateway_runs o WHERE o.session_id = $5 AND o.finished_at = 0 AND o.id <> $1)`,
		runID, string(state), time.Now().UnixMilli(), []byte(last.Payload), sessionID)
	if err == nil && awaited {
		err = tx.Announce(topicLine, sessionID)
	}
	if err != nil || !open {
		return err
	}
	return h.extend(tx, sessionID, runID, append(events, last))
}
