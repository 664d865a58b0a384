package gateway

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// runKey holds the run that a context's call is for, or is nested in.
type runKey struct{}

// A submission asks for a run.
type submission struct {
	session session
	agentID string
	input   agent.Input
	// maxOpen lowers the limit on the session's open runs, past which the error is
	// ResourceExhausted with the Reason reasonQueueFull.
	maxOpen int
	// claim is part of the transaction that stores the run. Its error prevents the
	// run, and is returned. It may be called again after a rollback.
	claim func(tx *store.Tx, runID string) error
}

const reasonQueueFull = "queue_full"

// submit stores a run for ctx's caller, which goes on without ctx. Runs of a
// session take their turns in the order of these calls. wait gives its outcome.
func (g *Gateway) submit(ctx context.Context, s submission) (runID string, err error) {
	name, inputID, err := g.cfg.Target(ctx, s.agentID)
	if err != nil {
		return "", err
	}
	s.input.AgentID = inputID
	args, err := process.Marshal(s.input)
	if err != nil {
		return "", err
	}
	from := process.CallFrom(ctx)
	call, err := g.cfg.Pipeline.Detach(ctx, from.Caller, name, args)
	if err != nil {
		return "", err
	}
	r, err := g.create(from, s, len(args), resumptionOf(from.Caller, name, args))
	if err != nil {
		return "", err
	}
	r.carryOut(call.Renew)
	return r.id, nil
}

// create gives a new run its place in line, and stores it.
func (g *Gateway) create(from *process.Call, s submission, inputBytes int, again *resumption) (*run, error) {
	var stored []byte
	if again != nil {
		data, err := process.Marshal(again)
		if err != nil {
			return nil, err
		}
		stored = from.Redactor().JSONForRecord(data)
	}
	r := g.newRun(s.session, s.agentID, from.Caller, again != nil)
	r.inputBytes = inputBytes
	maxOpen := min(cmp.Or(s.maxOpen, maxOpenPerSession), maxOpenPerSession)
	if err := g.admit(r, from, maxOpen); err != nil {
		return nil, err
	}
	var ahead int
	var place int64
	err := g.writer.write(r.session.ID, func(tx *store.Tx) error {
		h, err := lockSession(tx, r.session.ID)
		if err != nil {
			return err
		}
		if h.archived != 0 {
			return errArchived(r.session.ID)
		}
		if ahead, err = g.countAhead(tx, r.session.ID); err != nil {
			return err
		}
		place = h.seq + 1
		if _, err := tx.Exec(`INSERT INTO gateway_runs (id, session_id, owner, subject, agent_id, state, created_at, resumption, place, replica)
			VALUES ($1, $2, $3, $4, $5, 'queued', $6, $7, $8, $9)`,
			r.id, r.session.ID, r.session.Subject, r.caller.Subject, store.Text(r.agentID), time.Now().UnixMilli(), stored, place, g.cfg.DB.Replica()); err != nil {
			return err
		}
		if s.claim != nil {
			if err := s.claim(tx, r.id); err != nil {
				return err
			}
		}
		if ahead >= maxOpen { // with other replicas' runs
			return errQueueFull(ahead)
		}
		return h.extend(tx, r.session.ID, r.id, []event{status{Status: string(stateQueued), AgentID: r.agentID}.event(nil)})
	})
	if err != nil {
		g.release(r)
		return nil, err
	}
	g.mu.Lock()
	r.place = place
	g.mu.Unlock()
	if ahead == 0 {
		r.giveTurn()
	} else {
		g.tend(r.session.ID)
	}
	return r, nil
}

func errQueueFull(open int) error {
	e := process.Errorf(process.ResourceExhausted, "the session has %d open runs, which is the limit: wait for one to end, or use gateway.AbortRun", open)
	e.Reason = reasonQueueFull
	return e
}

func (g *Gateway) newRun(s session, agentID string, caller process.Caller, resumable bool) *run {
	r := &run{
		g: g, session: s, agentID: agentID, caller: caller, resumable: resumable, leave: func() {},
		turn: make(chan struct{}), changed: make(chan struct{}), awaiting: map[string]bool{},
	}
	r.giveTurn = sync.OnceFunc(func() { close(r.turn) })
	r.ctx, r.cancel = context.WithCancelCause(context.Background())
	return r
}

// admit names r, if this replica has room for it.
func (g *Gateway) admit(r *run, from *process.Call, maxOpen int) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	line, held := g.lines[r.session.ID], g.bySubject[r.caller.Subject]
	around := slices.IndexFunc(line, func(open *run) bool { return open.encloses(from) })
	switch {
	case g.stopping.Err() != nil:
		return process.Errorf(process.Unavailable, "the gateway is stopping and starts no more runs: try again once it is back")
	case around >= 0:
		return process.Errorf(process.FailedPrecondition, "this call is part of run %s, so a new run in the same session would wait for ever: use another chat_id or session_key", line[around].id)
	case len(line) >= maxOpen:
		return errQueueFull(len(line))
	case held.runs >= maxOpenPerSubject:
		return process.Errorf(process.ResourceExhausted, "%s has %d open runs, which is the limit: wait for one to end, or use gateway.AbortRun", r.caller.Subject, maxOpenPerSubject)
	case held.runs > 0 && held.bytes+r.inputBytes > maxInputPerSubject:
		return process.Errorf(process.ResourceExhausted, "the inputs of %s's open runs would pass the limit of %d bytes: wait for one to end, or use gateway.AbortRun", r.caller.Subject, maxInputPerSubject)
	case len(g.live) >= maxOpenRuns:
		return process.Errorf(process.ResourceExhausted, "the gateway has %d open runs, which is the limit: try again later", maxOpenRuns)
	}
	r.id = ulid.Make().String()
	g.join(r)
	return nil
}

// encloses needs g.mu.
func (r *run) encloses(call *process.Call) bool {
	for call != nil && call != r.call {
		call = call.Parent
	}
	return call != nil
}

// join needs g.mu.
func (g *Gateway) join(r *run) {
	g.live[r.id] = r
	held := g.bySubject[r.caller.Subject]
	g.bySubject[r.caller.Subject] = load{held.runs + 1, held.bytes + r.inputBytes}
	g.lines[r.session.ID] = append(g.lines[r.session.ID], r)
}

// release forgets r, and passes its turn on.
func (g *Gateway) release(r *run) {
	defer g.tend(r.session.ID)
	g.mu.Lock()
	defer g.mu.Unlock()
	line := g.lines[r.session.ID]
	at := slices.Index(line, r)
	if g.lines[r.session.ID] = slices.Delete(line, at, at+1); len(line) == 1 {
		delete(g.lines, r.session.ID)
	}
	held := g.bySubject[r.caller.Subject]
	if g.bySubject[r.caller.Subject] = (load{held.runs - 1, held.bytes - r.inputBytes}); held.runs == 1 {
		delete(g.bySubject, r.caller.Subject)
	}
	delete(g.live, r.id)
	close(r.changed)
	r.leave()
}

// find returns a run of this gateway's, and a channel that is closed at its next change.
func (g *Gateway) find(id string) (*run, <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if r := g.live[id]; r != nil {
		return r, r.changed
	}
	return nil, nil
}

func (g *Gateway) announce(r *run) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.live[r.id] == r {
		close(r.changed)
		r.changed = make(chan struct{})
	}
}

// bind returns a context that also ends when r is aborted, or when the gateway
// stops, which then waits for r.
func (r *run) bind(ctx context.Context) (context.Context, error) {
	group, leave, err := r.g.group.Enter()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, runKey{}, r))
	context.AfterFunc(r.ctx, func() { cancel(context.Cause(r.ctx)) })
	unbind := context.AfterFunc(group, func() { cancel(r.errStopped()) })
	r.leave = func() { unbind(); leave() }
	return ctx, nil
}

func (r *run) errStopped() error {
	if !r.resumable {
		return stopped("the gateway stopped before run %s finished, and does not resume it: check what it had done before you repeat it", r.id)
	}
	return errStopping(r.id)
}

func errStopping(runID string) error {
	return stopped("the gateway is stopping, and resumes run %s on another replica or once it is back: follow it with gateway.WatchRun", runID)
}

func stopped(format, runID string) error {
	e := process.Errorf(process.Unavailable, format, runID)
	e.Reason = process.Stopping
	return e
}

func (r *run) awaitTurn(ctx context.Context) error {
	select {
	case <-r.turn:
	case <-r.g.stopping.Done():
	case <-cmp.Or(r.caller.Life, ctx).Done():
	case <-ctx.Done():
	}
	if r.g.isStopping() {
		return r.errStopped()
	}
	return cmp.Or(context.Cause(r.ctx), r.caller.Ended(), context.Cause(ctx))
}

// carryOut makes r's call in the background, when its turn has come. Finish waits
// for it from the moment that this returns.
func (r *run) carryOut(prepare func(context.Context) (process.Detached, error)) {
	ctx, err := r.bind(context.Background())
	go func() {
		var call process.Detached
		if err == nil {
			err = r.awaitTurn(ctx)
		}
		if err == nil {
			call, err = prepare(ctx)
		}
		if err == nil {
			_, err = call.Run(ctx, 0, nil)
		}
		// This does nothing if the call got as far as ending the run. It logs its own failure.
		_ = r.End(r.ctx, agent.Outcome{}, err)
	}()
}

// Begin implements agent.Journal.
func (g *Gateway) Begin(ctx context.Context, agentID, sessionKey string) (_ context.Context, _ agent.Run, err error) {
	call := process.CallFrom(ctx)
	r, _ := ctx.Value(runKey{}).(*run)
	if r == nil || call.Parent != nil {
		s, _, err := g.ensureSession(ctx, sessionKey)
		if err != nil {
			return nil, nil, err
		}
		var again *resumption
		if isTopLevel(call) {
			again = resumptionOf(call.Caller, call.Process.Name, call.Args)
		}
		if r, err = g.create(call, submission{session: s, agentID: agentID}, len(call.Args), again); err != nil {
			return nil, nil, err
		}
	}
	if ctx, err = r.begin(ctx, call); err != nil {
		_ = r.End(r.ctx, agent.Outcome{}, err) // it logs its own failure
		return nil, nil, err
	}
	return ctx, r, nil
}

// isTopLevel reports whether a token's holder asked for call and for nothing around
// it. Jobs and schedules promise not to be replayed.
func isTopLevel(call *process.Call) bool {
	for call.Dispatched {
		call = call.Parent
	}
	return call.Parent == nil && call.Origin == process.Origin{} && call.Caller.TokenID != ""
}

func (r *run) begin(ctx context.Context, call *process.Call) (_ context.Context, err error) {
	if ctx.Value(runKey{}) != r {
		if ctx, err = r.bind(ctx); err != nil {
			return nil, err
		}
	}
	r.mu.Lock()
	r.g.mu.Lock()
	r.call, r.life = call, ctx
	r.g.mu.Unlock()
	r.mu.Unlock()
	// A call with none around it has its whole time for its own work. Nested ones
	// keep their clocks, which end two runs that wait for each other's sessions.
	resume := func() {}
	if isTopLevel(call) {
		resume = call.Pause()
	}
	err = r.awaitTurn(ctx)
	if resume(); err != nil {
		return nil, err
	}
	mark := string(stateRunning)
	if r.resumed {
		if err := r.load(ctx); err != nil {
			return nil, err
		}
		if len(r.past) > 0 {
			mark = statusResumed
		}
	}
	// Nothing waits for this: whatever the run appends is written after it.
	r.write(r.state(), status{Status: mark}.event(nil))
	return ctx, nil
}
