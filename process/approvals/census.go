package approvals

import "context"

// Census counts the approvals that wait for a person, for metrics.
func (m *Manager) Census(ctx context.Context) (map[string]int, error) {
	var n int
	err := m.cfg.DB.Query(ctx, into(&n), `SELECT COUNT(*) FROM approvals WHERE decision = 'pending' AND expires_at > $1`, now())
	return map[string]int{"pending": n}, err
}
