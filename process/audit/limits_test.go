package audit

import (
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/process"
)

func TestQuotas(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		token string
		burst int
		every time.Duration
	}{{"", 100, 10 * time.Second}, {"t", 1000, time.Second}} {
		began := time.Now()
		qs := quotas{counted: began}
		allowed := func(tries int, after time.Duration) (n int) {
			for range tries {
				if qs.allow(&record{TokenID: tt.token}, began.Add(after)) {
					n++
				}
			}
			return n
		}
		if got := [3]int{allowed(tt.burst+1, 0), allowed(1, tt.every*9/10), allowed(2, tt.every*11/10)}; got != [3]int{tt.burst, 0, 1} {
			t.Errorf("%+v: %v were allowed", tt, got)
		}
		early, due := qs.leftOut(began.Add(59*time.Second), false), qs.leftOut(began.Add(time.Minute), false)
		if len(early) != 0 || len(due) != 1 || due[0].LeftOut != 3 {
			t.Errorf("%+v: counted %v within a minute, and then %v", tt, early, due)
		}
	}
}

func TestABusyQueueMakesCallsWaitForTheDisk(t *testing.T) {
	t.Parallel()
	q := queue{entropy: ulid.Monotonic(rand.Reader, 0), next: &commit{done: make(chan struct{}), err: errFull}}
	close(q.next.done) // so whoever waits, fails
	for n := 1; n <= 2048; n++ {
		if err := q.add(record{}, soon); (err != nil) != (n == 2048) {
			t.Fatalf("record %d: %v", n, err)
		}
	}
}

func TestAFilterIsLimited(t *testing.T) {
	t.Parallel()
	name := strings.Repeat("x", process.MaxNameBytes)
	for f, want := range map[filter]process.Code{{Process: name}: 0, {Process: name + "x"}: process.InvalidArgument, {Subject: name + "x"}: process.InvalidArgument} {
		if err := f.narrow(process.AppCaller("app", "test")); process.CodeOf(err) != want {
			t.Errorf("%d and %d bytes: %v", len(f.Process), len(f.Subject), err)
		}
	}
}
