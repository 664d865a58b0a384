package oauth

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func TestThrottle(t *testing.T) {
	var strangers throttle
	now := time.Now()
	admitted := func(remote func(i int) string) (n int) {
		for i := range 2 * maxPerPeriod {
			if strangers.take(remote(i), now) == nil {
				n++
			}
		}
		return n
	}
	one := func(i int) string { return fmt.Sprint("192.0.2.1:", i) }
	got := []int{
		admitted(one),
		admitted(func(int) string { return "[::ffff:192.0.2.1]:1" }),
		admitted(func(i int) string { return fmt.Sprintf("[2001:db8::%x]:1", i) }),
		admitted(func(i int) string { return fmt.Sprintf("[2001:db8:%x::1]:1", i+1) }),
	}
	now = now.Add(time.Minute)
	if got, want := append(got, admitted(one)), []int{60, 0, 60, 480, 60}; !slices.Equal(got, want) {
		t.Errorf("admitted %v, want %v", got, want)
	}
}
