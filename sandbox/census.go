package sandbox

import "context"

// Census counts the sandboxes in each state, for metrics.
func (m *Manager) Census(context.Context) (map[string]int, error) {
	counts := map[string]int{string(running): 0, string(lost): 0, string(stopping): 0, string(stopped): 0}
	m.mu.Lock()
	defer m.mu.Unlock()
	for b := range m.all() {
		if !b.removed {
			counts[string(m.status(b).state)]++
		}
	}
	return counts, nil
}
