package process

import (
	"hash/fnv"
	"sync"
)

// An Audience says for whom an error was written. A door that lets in strangers
// needs it, since a code cannot tell a script's own 404 from a missing connector.
type Audience uint8

const (
	// ForCaller is the default: whoever made this very call.
	ForCaller Audience = iota
	// ForAnyone marks an answer, which holds however deep it was given: what a
	// script throws, a refused JWT, the outcome of an approval.
	ForAnyone
	// ForOperator marks a ForCaller error that a nested call's caller passed on.
	ForOperator
)

// For returns a copy of e, which may be shared, with that audience.
func (e Error) For(audience Audience) *Error {
	e.Audience = audience
	return &e
}

// maxRemembered bounds a call's memory. Past it, every error counts as one passed on.
const maxRemembered = 100_000

// faults are the ForOperator errors that a call's nested calls gave it. A worker
// does not say where an Exception came from, so one is known by coming back unchanged.
type faults struct {
	mu   sync.Mutex
	seen map[uint64]bool
}

func (f *faults) add(e *Error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.seen == nil {
		f.seen = map[uint64]bool{}
	}
	if len(f.seen) < maxRemembered {
		f.seen[fingerprint(e)] = true
	}
}

func (f *faults) has(e *Error) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.seen) == maxRemembered || f.seen[fingerprint(e)]
}

// fingerprint reads only the part of a message that clipping leaves alone.
func fingerprint(e *Error) uint64 {
	h := fnv.New64a()
	h.Write([]byte(e.Message[:min(len(e.Message), maxMessage/2)]))
	return h.Sum64() + uint64(e.Status)
}

// settleAudience is given c's failure as its caller will get it.
func (c *Call) settleAudience(failure *Error) {
	if c.Parent != nil && failure.Audience != ForAnyone {
		failure.Audience = ForOperator
		c.Parent.faults.add(failure)
	}
}
