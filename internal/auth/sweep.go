package auth

import (
	"context"
	"slices"
	"time"
)

func (t *Tokens) sweepUntil(ctx context.Context) {
	ticker := time.NewTicker(sweepPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			t.sweep(ctx)
		}
	}
}

// sweep ends the tokens that have expired and forgets what is no longer needed.
// What the database refuses is logged, and found again by the next sweep.
func (t *Tokens) sweep(ctx context.Context) {
	var lapsed []*token
	var stale []*pair
	t.change.Lock()
	now := t.now().UnixMilli()
	for _, k := range t.byID {
		if k.endedAt != 0 {
			continue
		}
		if k.lapsed(now) {
			lapsed = append(lapsed, k)
		}
		for _, p := range k.pairs {
			if p.salt != "" && p.stale(now) {
				stale = append(stale, p)
			}
		}
	}
	if err := t.purge(ctx, stale, now); err != nil {
		t.log.Error("could not purge old tokens", "error", err)
	}
	t.change.Unlock()
	_ = t.endLapsed(ctx, lapsed)
}

// purge drops stale pairs and the tokens that ended longest ago. A first pair
// stays, without its salt: it is the one in a sandbox's environment, which must
// be able to hear shutdown.
func (t *Tokens) purge(ctx context.Context, stale []*pair, now int64) error {
	n := max(0, len(t.ended)-t.limits.ended)
	for n < len(t.ended) && now-t.ended[n].endedAt > retention.Milliseconds() {
		n++
	}
	if n == 0 && len(stale) == 0 {
		return nil
	}
	if err := t.savePurge(ctx, t.ended[:n], stale); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, p := range stale {
		p.salt = ""
		if p.generation > 0 {
			delete(t.byHash, p.access)
			p.token.pairs = slices.DeleteFunc(p.token.pairs, func(other *pair) bool { return other == p })
		}
	}
	for _, k := range t.ended[:n] {
		delete(t.byID, k.TokenID)
		t.forgetVouched(k)
		for _, p := range k.pairs {
			delete(t.byHash, p.access)
		}
	}
	t.ended = slices.Delete(t.ended, 0, n)
	return nil
}
