package auth

import (
	"context"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/yaogate/yaogate/process"
)

const reasonParent = "the parent token ended"

// OnEnd adds a hook that is called once for each token that ends from now on,
// on every replica, with no lock held. A family that keeps token ids on disk also
// asks Status about them when it opens.
func (t *Tokens) OnEnd(hook func(*process.Identity)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.hooks = append(t.hooks, hook)
}

// End ends tokens and their descendants. The reason is a clause such as "the
// sandbox was stopped". A token that is unknown or has ended is passed over.
func (t *Tokens) End(ctx context.Context, reason string, tokenIDs ...string) error {
	_, err := t.end(ctx, reason, func() (chosen []*token) {
		for _, id := range tokenIDs {
			if k := t.byID[id]; k != nil {
				chosen = append(chosen, k)
			}
		}
		return chosen
	})
	return err
}

// EndAll ends every token, the admin's too.
func (t *Tokens) EndAll(ctx context.Context, reason string) error {
	_, err := t.end(ctx, reason, func() []*token { return slices.Collect(maps.Values(t.byID)) })
	return err
}

// endLapsed looks at each candidate again, since a refresh may have saved it.
func (t *Tokens) endLapsed(ctx context.Context, candidates []*token) error {
	_, err := t.end(ctx, "it expired", func() (chosen []*token) {
		now := t.now().UnixMilli()
		for _, k := range candidates {
			if k.lapsed(now) {
				chosen = append(chosen, k)
			}
		}
		return chosen
	})
	return err
}

// end returns how many tokens it ended. It calls choose while nothing can change.
func (t *Tokens) end(ctx context.Context, reason string, choose func() []*token) (int, error) {
	var ended []*token
	err := t.edit(ctx, "end the token", func() (*edit, error) {
		reasons, now := withDescendants(choose(), reason), t.now().UnixMilli()
		if ended = slices.Collect(maps.Keys(reasons)); len(ended) == 0 {
			return nil, nil
		}
		return &edit{ended, saveEnds(reasons, now), func() {
			for k, why := range reasons {
				t.retire(k, now, why)
			}
		}}, nil
	})
	if err != nil {
		return 0, err
	}
	t.tell(ended)
	return len(ended), nil
}

func (t *Tokens) tell(ended []*token) {
	t.mu.RLock()
	hooks := t.hooks
	t.mu.RUnlock()
	for _, k := range ended {
		for _, hook := range hooks {
			t.fire(hook, k)
		}
	}
}

// withDescendants returns why each live token ends if the chosen do.
func withDescendants(chosen []*token, reason string) map[*token]string {
	reasons := map[*token]string{}
	var queue []*token
	add := func(k *token, why string) {
		if _, seen := reasons[k]; !seen && k.endedAt == 0 {
			reasons[k], queue = why, append(queue, k)
		}
	}
	for _, k := range chosen {
		add(k, reason)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for child := range queue[0].children {
			add(child, reasonParent)
		}
	}
	return reasons
}

func (t *Tokens) retire(k *token, at int64, reason string) {
	k.endedAt, k.endReason = at, reason
	k.cancel(endError(reason))
	t.ended = append(t.ended, k)
	if k.parent != nil {
		delete(k.parent.children, k)
	}
	k.count(-1)
	t.delist(k)
}

// fire keeps one family's bug from sparing the others, or from ending the gateway.
func (t *Tokens) fire(hook func(*process.Identity), k *token) {
	defer func() {
		if v := recover(); v != nil {
			t.log.Error("a token's end hook panicked", "token_id", k.TokenID, "panic", v, "stack", string(debug.Stack()))
		}
	}()
	hook(&k.Identity)
}

func endError(reason string) error {
	return process.Errorf(process.Unauthenticated, "the token has ended because %s: get a new one", reason)
}
