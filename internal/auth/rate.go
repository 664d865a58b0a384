package auth

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/yaogate/yaogate/process"
)

const maxRate = 1_000_000_000

type rateLimit struct {
	CallsPerMinute int `json:"calls_per_minute,omitzero" jsonschema:"rate limit, which calls by the token's descendants count against too; none by default"`
	Burst          int `json:"burst,omitzero" jsonschema:"most calls at once after a pause; calls_per_minute by default"`
}

func (l rateLimit) check() error {
	switch {
	case min(l.CallsPerMinute, l.Burst) < 0 || max(l.CallsPerMinute, l.Burst) > maxRate:
		return process.Errorf(process.InvalidArgument, "calls_per_minute and burst must be from 1 to %d: leave them out for no limit", maxRate)
	case l.Burst != 0 && l.CallsPerMinute == 0:
		return process.Errorf(process.InvalidArgument, "burst needs a rate: set calls_per_minute too")
	}
	return nil
}

// admitter returns k's Admit, which is nil when there is nothing to count.
func (k *token) admitter(clock func() time.Time) func() error {
	if k.CallsPerMinute > 0 {
		k.limiter = rate.NewLimiter(rate.Limit(k.CallsPerMinute)/60, k.Burst)
	}
	var limited []*token
	for at := range k.lineage() {
		if at.limiter != nil {
			limited = append(limited, at)
		}
	}
	if limited == nil {
		return nil
	}
	return func() error { return k.charge(limited, clock) }
}

// charge takes one call from every limit, or from none if one is spent.
func (k *token) charge(limited []*token, clock func() time.Time) error {
	root := k.root()
	root.charging.Lock()
	defer root.charging.Unlock()
	now := clock()
	for _, at := range limited {
		if lack := 1 - at.limiter.TokensAt(now); lack > 0 {
			whose := "this token's"
			if at != k {
				whose = "a parent token's"
			}
			wait := time.Duration(lack * float64(time.Minute) / float64(at.CallsPerMinute))
			e := process.Errorf(process.ResourceExhausted, "over %s rate limit of %d calls a minute: try again in %v",
				whose, at.CallsPerMinute, wait.Truncate(time.Millisecond)+time.Millisecond)
			e.RetryAfter = wait
			return e
		}
	}
	for _, at := range limited {
		at.limiter.AllowN(now, 1)
	}
	return nil
}
