package auth

import (
	"context"
	"slices"
	"time"

	"github.com/yaogate/yaogate/internal/background"
)

// endsKept is how long an ended token stays at least, for every replica to read of its end.
const endsKept = 15 * time.Minute

func repeat(ctx context.Context, work func(context.Context)) {
	for background.Sleep(ctx, sweepPeriod) {
		work(ctx)
	}
}

// sweep ends the tokens that have expired and forgets what is no longer needed.
// What the database refuses is logged, and found again by the next sweep.
func (t *Tokens) sweep(ctx context.Context) {
	_ = t.sync(ctx) // for a commit whose answer was lost, of which the feed says nothing
	t.change.Lock()
	lapsed, stale, gone := t.due()
	t.change.Unlock()
	if len(stale)+gone > 0 {
		_ = t.edit(ctx, "purge old tokens", t.purge)
	}
	if len(lapsed) > 0 {
		_ = t.endLapsed(ctx, lapsed)
	}
}

// due returns what a sweep has to do. The first gone of t.ended are to be forgotten.
func (t *Tokens) due() (lapsed []*token, stale []*pair, gone int) {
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
	for ; gone < len(t.ended); gone++ {
		age := time.Duration(now-t.ended[gone].endedAt) * time.Millisecond
		surplus := len(t.ended)-gone > t.limits.ended && (!t.db.Shared() || age > endsKept)
		if !surplus && age <= retention {
			break
		}
	}
	return lapsed, stale, gone
}

// purge drops stale pairs and the tokens that ended longest ago. A first pair
// stays, without its salt: it is the one in a sandbox's environment, which must
// be able to hear shutdown.
func (t *Tokens) purge() (*edit, error) {
	_, stale, gone := t.due()
	if len(stale)+gone == 0 {
		return nil, nil
	}
	e := &edit{save: savePurge(t.ended[:gone], stale), apply: func() { t.forget(gone, stale) }}
	for _, p := range stale {
		e.tokens = append(e.tokens, p.token)
	}
	return e, nil
}

func (t *Tokens) forget(n int, stale []*pair) {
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
}
