package process

import (
	"context"
	"strings"
	"sync"
)

// A Wait returns once some expected processes serve, or soon even if they do not.
// named says that they are asked for in particular, and not as part of a list.
type Wait func(ctx context.Context, named bool)

// Expect says that the processes under prefix are not known yet.
func (r *Registry) Expect(prefix string, wait Wait) { r.expected[Fold(prefix)+"."] = wait }

// Expects reports whether pattern may match a process that is not known yet.
func (r *Registry) Expects(pattern string) (expected bool) {
	r.eachExpected(pattern, func(Wait, bool) { expected = true })
	return expected
}

func (r *Registry) eachExpected(pattern string, visit func(wait Wait, named bool)) {
	if len(r.expected) == 0 || len(pattern) > MaxNameBytes {
		return
	}
	head, _, open := strings.Cut(Fold(pattern), "*")
	for prefix, wait := range r.expected {
		if named := strings.HasPrefix(head, prefix); named || open && strings.HasPrefix(prefix, head) {
			visit(wait, named)
		}
	}
}

// Await gives the expected processes that pattern may match a moment to arrive.
// A call does so itself; whatever lists the registry does so first.
func (pl *Pipeline) Await(ctx context.Context, pattern string) {
	if r := pl.Registry(); r.Expects(pattern) {
		var waits sync.WaitGroup
		r.eachExpected(pattern, func(wait Wait, named bool) { waits.Go(func() { wait(ctx, named) }) })
		waits.Wait()
	}
}
