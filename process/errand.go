package process

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"sync"
)

// An Errand is what one replica does at another's request, under a name that no
// caller can reach. It is no call, so nothing authorizes, times or records it.
type Errand func(ctx context.Context, f Forwarded, sink Sink) (json.RawMessage, error)

// OnErrand has run answer what is forwarded as name, which must have a space, as no process's does.
func (pl *Pipeline) OnErrand(name string, run Errand) { pl.errands.Store(name, run) }

func (pl *Pipeline) runErrand(ctx context.Context, run Errand, f Forwarded, sink Sink) (_ json.RawMessage, err error) {
	defer func() {
		if v := recover(); v != nil {
			pl.log.ErrorContext(ctx, "errand panicked", "errand", f.Name, "panic", v, "stack", string(debug.Stack()))
			err = Errorf(Internal, "another replica failed unexpectedly: see the gateway's log")
		}
	}()
	return run(ctx, f, sink)
}

// Send has a replica run an errand.
func (pl *Pipeline) Send(ctx context.Context, replica string, f Forwarded, sink Sink) (json.RawMessage, error) {
	out, err := pl.Forwarder.Forward(ctx, replica, f, sink)
	if err == nil && out.Error != nil {
		err = out.Error
	}
	return out.Result.JSON, err
}

// Gather sends each other replica what request gives for it, and returns the answers
// by replica. all says that none is missing.
func Gather[T any](ctx context.Context, pl *Pipeline, request func(replica string) Forwarded) (answers map[string]T, all bool, err error) {
	if pl.Forwarder == nil {
		return nil, true, nil
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	others, err := pl.Forwarder.Others(ctx)
	answers = map[string]T{}
	var mu sync.Mutex
	var asked sync.WaitGroup
	for _, replica := range others {
		f := request(replica)
		asked.Go(func() {
			var answer T
			if data, err := pl.Send(ctx, replica, f, nil); err == nil && json.Unmarshal(data, &answer) == nil {
				mu.Lock()
				defer mu.Unlock()
				answers[replica] = answer
			}
		})
	}
	asked.Wait()
	return answers, err == nil && len(answers) == len(others), err
}
