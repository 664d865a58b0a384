package door

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// trips carry a call over several requests of the newer era, in which a server
// asks by answering input_required. Between them the call is parked: running it
// again from the start would repeat what it has already done.
type trips struct {
	cancel context.CancelFunc
	asked  chan struct{}
	// done is closed once result and err are set.
	done   chan struct{}
	result json.RawMessage
	err    error

	mu      sync.Mutex
	waiting map[string]*question
	// early are answers that came with the first request, before their questions.
	early map[string]jsontext.Value
}

type question struct {
	mcp.Question
	answer chan json.RawMessage
}

// converse runs a method whose code may talk to the client.
func (x *exchange) converse(ctx context.Context, run method) (json.RawMessage, error) {
	if !x.modern {
		return run(x, mcp.WithPeer(ctx, &peer{first: x, current: x}))
	}
	for name, answer := range x.Params.Answers {
		if answer.Kind() != '{' {
			return nil, faultf(wire.INVALID_PARAMS, "the input response %q must be an object", name)
		}
	}
	if x.Params.State != "" {
		return x.resume(ctx)
	}
	p := &peer{first: x, current: x}
	if len(p.Capabilities()) == len("{}") {
		return p.outcome(run(x, mcp.WithPeer(ctx, p)))
	}
	own, cancel := context.WithCancel(context.WithoutCancel(ctx))
	t := &trips{cancel: cancel, asked: make(chan struct{}, 1), done: make(chan struct{}), waiting: map[string]*question{}, early: x.Params.Answers}
	p.trips = t
	go func() {
		defer close(t.done)
		defer cancel()
		t.result, t.err = p.outcome(run(x, mcp.WithPeer(own, p)))
	}()
	return x.await(ctx, p)
}

// outcome blames the failure of a call on a capability that it was refused.
func (p *peer) outcome(result json.RawMessage, err error) (json.RawMessage, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lacks != nil && (err != nil || string(rawjson.Find(result, "isError")) == "true") {
		return nil, faultf(wire.MISSING_REQUIRED_CLIENT_CAPABILITY, "%s needs the client capability %s", p.first.subject(), p.lacks).
			with(map[string]any{"requiredCapabilities": p.lacks})
	}
	return result, err
}

// await returns the call's result, or parks the call and returns its questions.
func (x *exchange) await(ctx context.Context, p *peer) (json.RawMessage, error) {
	defer p.attach(nil)
	for t := p.trips; ; {
		if questions := t.open(); len(questions) > 0 {
			return x.park(p, questions)
		}
		select {
		case <-t.asked:
		case <-t.done:
			return t.result, t.err
		case <-ctx.Done():
			t.cancel()
			return nil, ctx.Err()
		}
	}
}

// park gives out a state that is random, works once, and only with this token.
func (x *exchange) park(p *peer, questions map[string]mcp.Question) (json.RawMessage, error) {
	token, state := x.caller.TokenID, x.newID()
	waiting, release := context.WithTimeout(x.life, answerTimeout)
	if !x.parked.add(token, state, parked{p, release}) {
		release()
		p.trips.cancel()
		return nil, tooManyWaiting()
	}
	h := x.Handler
	context.AfterFunc(waiting, func() {
		if _, abandoned := h.parked.take(token, state); abandoned {
			p.trips.cancel()
		}
	})
	x.inputRequired = true
	return process.Marshal(map[string]any{"inputRequests": questions, "requestState": state})
}

type parked struct {
	*peer
	release context.CancelFunc
}

func (x *exchange) resume(ctx context.Context) (json.RawMessage, error) {
	p, ok := x.parked.get(x.caller.TokenID, x.Params.State)
	if ok = ok && p.first.server == x.server && p.first.Method == x.Method && p.first.subject() == x.subject(); ok {
		_, ok = x.parked.take(x.caller.TokenID, x.Params.State)
	}
	if !ok {
		return nil, faultf(wire.INVALID_PARAMS,
			"the requestState is not this request's, has been used, or is older than %v or a restart: call again without it", answerTimeout)
	}
	p.release()
	p.attach(x)
	p.trips.deliver(x.Params.Answers)
	return x.await(ctx, p.peer)
}

func (t *trips) open() map[string]mcp.Question {
	t.mu.Lock()
	defer t.mu.Unlock()
	questions := map[string]mcp.Question{}
	for name, q := range t.waiting {
		questions[name] = q.Question
	}
	return questions
}

func (t *trips) deliver(answers map[string]jsontext.Value) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, answer := range answers {
		if q := t.waiting[name]; q != nil {
			q.answer <- json.RawMessage(answer)
			delete(t.waiting, name)
		}
	}
}

func (t *trips) ask(ctx context.Context, questions map[string]mcp.Question) (map[string]json.RawMessage, error) {
	mine := map[string]*question{}
	t.mu.Lock()
	for name, asked := range questions {
		q := &question{asked, make(chan json.RawMessage, 1)}
		switch mine[name] = q; {
		case t.early[name] != nil:
			q.answer <- json.RawMessage(t.early[name])
			delete(t.early, name)
		case t.waiting[name] != nil:
			t.waiting[name+"-"+rand.Text()] = q
		default:
			t.waiting[name] = q
		}
	}
	t.mu.Unlock()
	background.Wake(t.asked)
	results := map[string]json.RawMessage{}
	for name, q := range mine {
		select {
		case results[name] = <-q.answer:
			continue
		case <-ctx.Done():
		case <-t.done: // background work has kept the call's context
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		withdrawn := slices.Collect(maps.Values(mine))
		maps.DeleteFunc(t.waiting, func(_ string, q *question) bool { return slices.Contains(withdrawn, q) })
		return nil, cmp.Or(context.Cause(ctx), context.Canceled)
	}
	return results, nil
}
