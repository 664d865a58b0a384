package sandbox

import (
	"context"
	"time"
)

// Watch ends the sandboxes that are silent, idle or too old, until ctx ends.
// Only a gateway that can hear beats should call it.
func (m *Manager) Watch(ctx context.Context) {
	ticker := time.NewTicker(m.period())
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			m.sweep(ctx)
		}
	}
}

func (m *Manager) period() time.Duration {
	return min(max(m.cfg.Interval/4, time.Millisecond), time.Second)
}

// sweep counts one period of silence rather than reading the clock, so a gateway
// that was frozen does not wake up to find every sandbox lost. What the database
// refuses is logged, and found again by the next sweep.
func (m *Manager) sweep(ctx context.Context) {
	due := map[ending][]*box{}
	var old []*box
	// A replica that does not answer may be getting beats and calls.
	asked := m.now()
	informed := m.hear(ctx, "")
	m.mu.Lock()
	now := m.now()
	for b := range m.all() {
		if informed {
			b.silence += m.period()
		}
		s := m.status(b)
		// What another replica has just reported as busy is not idle.
		s.busy = s.busy || !informed || b.calledElsewhere.After(asked)
		switch verdict := m.judge(b, s); {
		case b.elsewhere() != nil:
		case verdict != ending{}:
			due[verdict] = append(due[verdict], b)
		case m.cfg.DB.Shared() && now.Sub(b.created) < retention: // its token may not have arrived yet
		case !s.ended.IsZero() && now.Sub(s.ended) > retention && !b.kept():
			old = append(old, b)
		case b.adopted() && s.state == lost && b.silence > retention:
			m.drop(b)
		}
	}
	m.mu.Unlock()
	for verdict, boxes := range due {
		_ = m.end(ctx, verdict, boxes...)
	}
	if len(old) > 0 {
		m.erase(old...)
		_ = m.forget(ctx, old...)
	}
}

// judge needs m.mu.
func (m *Manager) judge(b *box, s status) ending {
	switch {
	case s.state != running, b.isLocal && b.local == nil:
		return ending{}
	case b.local != nil && b.local.breach != "":
		return ending{reason: b.local.breach}
	case m.silent(b):
		return ending{reason: reasonLost}
	}
	now := m.now()
	if s.busy {
		s.active = now
	}
	var reported figures
	if b.local == nil { // a local one is measured from outside
		reported = b.lastBeat().figures
	}
	return b.policy.judge(now.Sub(b.created), now.Sub(s.active), reported)
}

// end ends sandboxes, by ending their tokens.
func (m *Manager) end(ctx context.Context, e ending, boxes ...*box) error {
	tokenIDs := make([]string, len(boxes))
	for i, b := range boxes {
		tokenIDs[i] = b.tokenID
	}
	if err := m.cfg.Tokens.End(ctx, e.reason, tokenIDs...); err != nil || !e.remove {
		return err
	}
	if err := m.hide(ctx, boxes...); err != nil {
		return err
	}
	m.erase(boxes...)
	return nil
}
