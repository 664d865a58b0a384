package door

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

const (
	// answerTimeout is how long a client has to answer a question.
	answerTimeout = 10 * time.Minute
	// maxQuestions limits those that one call has open.
	maxQuestions = 64
	// progressStep keeps progress rising, as MCP requires, when a report does not.
	progressStep = 0.001
)

// A peer is the client of one call, as an mcp.Peer.
type peer struct {
	// first is the request that began the call.
	first *exchange
	// trips is set if a client of the newer era can be asked.
	trips *trips

	mu sync.Mutex
	// current is the request that waits for the call, or nil.
	current  *exchange
	reported bool
	progress float64
	open     int
	// lacks is the capability, if any, that a question needed and the client has not.
	lacks json.RawMessage
}

func (p *peer) Capabilities() json.RawMessage { return p.first.clientCapabilities() }

func (p *peer) attach(x *exchange) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.current = x
}

func (p *peer) Notify(ctx context.Context, method string, params json.RawMessage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	x, in := p.current, rawjson.Parse(params)
	switch {
	case x == nil || !web.AcceptsEvents(x.r):
		return
	case method == mcp.LogMessage && x.wantsLog(mcp.Level(rawjson.Text(in.Get("level")))):
	case method == mcp.Progress && isID(x.Params.Meta.Progress):
		progress, err := strconv.ParseFloat(string(in.Get("progress")), 64)
		if err != nil || p.reported && progress <= p.progress {
			if progress = 0; p.reported {
				progress = p.progress + progressStep
			}
			in = in.With("progress", strconv.AppendFloat(nil, progress, 'f', -1, 64))
		}
		p.reported, p.progress = true, progress
		in = in.With("progressToken", json.RawMessage(x.Params.Meta.Progress))
	default:
		return
	}
	x.out.notify(method, process.CallFrom(ctx).Redactor().JSON(in.Encode()))
}

func (p *peer) Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	name := rand.Text()
	results, err := p.Ask(ctx, map[string]mcp.Question{name: {Method: method, Params: params}})
	return results[name], err
}

func (p *peer) Ask(ctx context.Context, asked map[string]mcp.Question) (results map[string]json.RawMessage, err error) {
	call := process.CallFrom(ctx)
	questions := make(map[string]mcp.Question, len(asked))
	for name, q := range asked {
		if len(q.Params) == 0 || string(q.Params) == "null" {
			q.Params = json.RawMessage("{}")
		}
		if err := p.check(q); err != nil {
			return nil, err
		}
		questions[name] = mcp.Question{Method: q.Method, Params: call.Redactor().JSON(q.Params)}
	}
	defer p.count(-len(questions))
	if p.count(len(questions)) > maxQuestions {
		return nil, process.Errorf(process.ResourceExhausted, "a call may have %d questions open: wait for some answers first", maxQuestions)
	}

	// A person may be reading the question, so this wait has a limit of its own.
	defer call.Pause()()
	ctx, cancel := context.WithTimeoutCause(ctx, answerTimeout,
		process.Errorf(process.DeadlineExceeded, "the MCP client did not answer within %v", answerTimeout))
	defer cancel()
	defer context.AfterFunc(p.first.life, cancel)()
	if p.trips != nil {
		results, err = p.trips.ask(ctx, questions)
	} else {
		results, err = p.first.askAll(ctx, questions)
	}
	switch {
	case err == nil:
		return results, nil
	case p.first.life.Err() != nil:
		return nil, process.Errorf(process.Unavailable, "the gateway is stopping, and cannot wait for the MCP client: call again")
	}
	return nil, process.AsError(err)
}

func (p *peer) count(n int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open += n
	return p.open
}

// check refuses a question that the client has not said it can answer.
func (p *peer) check(q mcp.Question) error {
	capability := map[string]string{mcp.Sample: "sampling", mcp.Elicit: "elicitation", mcp.ListRoots: "roots"}[q.Method]
	if capability == "" || q.Params[0] != '{' {
		return process.Errorf(process.InvalidArgument, "a client can be asked %s, %s or %s, with an object as params; not %q", mcp.Sample, mcp.Elicit, mcp.ListRoots, q.Method)
	}
	declared, part := rawjson.Find(p.Capabilities(), capability), ""
	switch mode := cmp.Or(rawjson.Text(rawjson.Find(q.Params, "mode")), "form"); {
	case q.Method == mcp.Sample && rawjson.Find(q.Params, "tools") != nil:
		part = "tools"
	case q.Method == mcp.Elicit && (mode != "form" || len(declared) > 2): // an empty capability means forms
		part = mode
	}
	if declared != nil && (part == "" || rawjson.Find(declared, part) != nil) {
		return nil
	}
	need := json.RawMessage("{}")
	if part != "" {
		need = rawjson.One(part, need)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lacks = rawjson.One(capability, need)
	return process.Errorf(process.FailedPrecondition, "the MCP client has not declared the capability %s: use one that has", p.lacks)
}

// askAll puts questions to a client of the older era, on the stream of its call.
func (x *exchange) askAll(ctx context.Context, questions map[string]mcp.Question) (map[string]json.RawMessage, error) {
	if !web.AcceptsEvents(x.r) {
		return nil, process.Errorf(process.FailedPrecondition, "the MCP client cannot be asked: its Accept header lacks %s", web.EventStream)
	}
	var mu sync.Mutex
	results := map[string]json.RawMessage{}
	g, ctx := errgroup.WithContext(ctx)
	for name, q := range questions {
		g.Go(func() error {
			result, err := x.ask(ctx, q)
			mu.Lock()
			defer mu.Unlock()
			results[name] = result
			return err
		})
	}
	return results, g.Wait()
}

func (x *exchange) ask(ctx context.Context, q mcp.Question) (json.RawMessage, error) {
	id, reply := rawjson.Quote(x.newID()), make(chan *message, 1)
	if !x.questions.add(x.caller.TokenID, string(id), reply) {
		return nil, tooManyWaiting()
	}
	defer x.questions.take(x.caller.TokenID, string(id))
	x.out.send(web.JSONEvent("data: ", envelope(id, q.Method, q.Params)), false)
	select {
	case m := <-reply:
		if m.Result.Kind() != '{' {
			return nil, process.Errorf(process.Aborted, "the MCP client refused %s: %s", q.Method, rawjson.Text(rawjson.Find(json.RawMessage(m.Error), "message")))
		}
		return json.RawMessage(m.Result), nil
	case <-ctx.Done():
		x.out.notify(cancelled, rawjson.One("requestId", id))
		return nil, context.Cause(ctx)
	case <-x.r.Context().Done():
		return nil, x.r.Context().Err()
	}
}

func tooManyWaiting() error {
	return process.Errorf(process.ResourceExhausted, "this token has %d questions unanswered, which is the limit: answer some, or wait %v", perToken, answerTimeout)
}
