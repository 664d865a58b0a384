package profiles

import "time"

// SetClock replaces the clock, before any call.
func (m *Profiles) SetClock(now func() time.Time) { m.now = now }
