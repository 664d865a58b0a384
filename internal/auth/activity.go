package auth

import (
	"context"

	"github.com/yaogate/yaogate/process"
)

// watched returns k's identity for one request. A call that it admits, which a
// heartbeat never asks it to, keeps k busy until the request ends.
func (t *Tokens) watched(request context.Context, k *token) *process.Identity {
	id := k.Identity
	id.Admit = func() error {
		k.inFlight.Add(1)
		k.lastCall.Store(t.now().UnixMilli())
		context.AfterFunc(request, func() {
			k.lastCall.Store(t.now().UnixMilli())
			k.inFlight.Add(-1)
		})
		if k.Admit == nil {
			return nil
		}
		return k.Admit()
	}
	return &id
}

// Busy reports whether a sandbox's token has a call in flight. Once it has
// none, Status has the end of the last.
func (t *Tokens) Busy(tokenID string) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	k := t.byID[tokenID]
	return k != nil && k.inFlight.Load() > 0
}
