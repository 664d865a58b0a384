package sandbox

import (
	"context"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// elsewhere sends a call to the other replica, if any, that runs b. It needs m.mu.
func (b *box) elsewhere() error {
	if b.local == nil && b.holder != "" {
		return process.Elsewhere(b.holder)
	}
	return nil
}

// reclaim makes this replica the holder of the sandboxes whose folders it has.
func (m *Manager) reclaim(ctx context.Context) error {
	own := m.locals()
	if m.cfg.Bridge == nil || len(own) == 0 {
		return nil
	}
	self := m.cfg.DB.Replica()
	return m.write(ctx, own, func(b *box) { b.holder = self }, `UPDATE sandboxes SET replica = $3 WHERE subject = $1 AND id = $2`, self)
}

// endOrphans ends the local sandboxes whose replica is gone.
func (m *Manager) endOrphans(ctx context.Context) error {
	const orphaned = `replica <> '' AND replica NOT IN (SELECT id FROM replicas)`
	var orphans []*box
	err := m.cfg.DB.Query(ctx, func(row store.Row) error {
		b := &box{}
		orphans = append(orphans, b)
		return row.Scan(&b.subject, &b.id, &b.tokenID)
	}, `SELECT subject, id, token_id FROM sandboxes WHERE `+orphaned)
	if err != nil || len(orphans) == 0 {
		return err
	}
	if err := m.cfg.DB.CatchUp(ctx); err != nil { // an unknown token would be passed over
		return err
	}
	if err := m.end(ctx, ending{reason: reasonOrphaned}, orphans...); err != nil {
		return err
	}
	if err := m.write(ctx, orphans, func(*box) {}, `UPDATE sandboxes SET replica = '' WHERE subject = $1 AND id = $2 AND `+orphaned); err != nil {
		return err
	}
	return m.reread(ctx, keysOf(orphans))
}
