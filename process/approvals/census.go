package approvals

import (
	"context"

	"github.com/yaogate/yaogate/internal/store"
)

// Census counts the approvals that wait for a person, for metrics.
func (m *Manager) Census(ctx context.Context) (map[string]int, error) {
	var n int
	err := m.cfg.DB.Query(ctx, store.Into(&n), `SELECT COUNT(*) FROM approvals WHERE decision = 'pending' AND expires_at > $1`, now())
	return map[string]int{"pending": n}, err
}
