package oauth

import (
	"net/netip"
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
)

// Registering and starting a device's sign-in need no credential, write to the database,
// and make the oldest of their kind give way. So one address gets too few of them to
// push out a sign-in before its code expires, and all together too few to keep the disk busy.
const (
	throttlePeriod = time.Minute
	maxPerAddress  = 60
	maxPerPeriod   = 600
)

// A throttle counts such requests in this period. The zero value is ready.
type throttle struct {
	mu     sync.Mutex
	ends   time.Time
	total  int
	counts map[netip.Prefix]int
}

// take counts a request from remote, a host and a port, or refuses it.
func (t *throttle) take(remote string, now time.Time) error {
	from, _ := netip.ParseAddrPort(remote) // those that do not parse count as one
	addr := from.Addr().Unmap()
	network, _ := addr.Prefix(min(addr.BitLen(), 64)) // one IPv6 host has a whole /64

	t.mu.Lock()
	defer t.mu.Unlock()
	if !now.Before(t.ends) {
		t.ends, t.total, t.counts = now.Add(throttlePeriod), 0, map[netip.Prefix]int{}
	}
	if t.counts[network] >= maxPerAddress || t.total >= maxPerPeriod {
		e := process.Errorf(process.ResourceExhausted,
			"over the limit of %d registrations and device sign-ins a minute from one address, or %d from all: try again in a minute", maxPerAddress, maxPerPeriod)
		e.RetryAfter = t.ends.Sub(now)
		return e
	}
	t.counts[network]++
	t.total++
	return nil
}
