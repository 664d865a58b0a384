package browser

// Census counts this replica's open sessions, for metrics.
func (sv *Service) Census() int {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	return len(sv.sessions)
}
