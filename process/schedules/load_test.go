package schedules

import (
	"testing"
	"time"
)

// A panic here would end a gateway on a reload, and a time that is not in the
// future would spin its clock.
func FuzzParseTimes(f *testing.F) {
	for _, seed := range []string{"*/5 1-3,7 ? JAN mon", "CRON_TZ=Europe/Paris @daily", "TZ= ", "@every 1h30m"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		now := time.Now()
		if times, err := parseTimes(text); err == nil && !times.Next(now).After(now) {
			t.Fatalf("%q is next due at %v", text, times.Next(now))
		}
	})
}
