package upstream

import "context"

// Census counts the servers in each state, for metrics.
func (m *Manager) Census(context.Context) (map[string]int, error) {
	counts := map[string]int{starting: 0, ready: 0, down: 0, disabled: 0, broken: 0}
	for _, d := range *m.declared.Load() {
		status, _ := d.status()
		counts[status.State]++
	}
	return counts, nil
}
