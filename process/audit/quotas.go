package audit

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	strangerBurst, strangerEvery = 100, 10 * time.Second
	tokenBurst, tokenEvery       = 1000, time.Second
	countPeriod                  = time.Minute
)

// quotas keep callers from filling the disk with what they have no right to do.
type quotas struct {
	mu      sync.Mutex
	byKind  map[kind]*quota
	counted time.Time
}

// A kind has a quota of its own, so that a flood cannot hide other kinds. No
// caller can invent one: only an admin chooses a subject's first segment.
type kind struct {
	owner, code string
	outcome     outcome
	stranger    bool
}

type quota struct {
	*rate.Limiter
	leftOut int64
}

func (qs *quotas) allow(r *record, now time.Time) bool {
	k := kind{head(r.Subject, "/"), r.Code, r.Outcome, r.TokenID == ""}
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byKind[k]
	if q == nil {
		q = &quota{Limiter: rate.NewLimiter(rate.Every(tokenEvery), tokenBurst)}
		if k.stranger {
			q.Limiter = rate.NewLimiter(rate.Every(strangerEvery), strangerBurst)
		}
		if qs.byKind == nil {
			qs.byKind = map[kind]*quota{}
		}
		qs.byKind[k] = q
	}
	if q.AllowN(now, 1) {
		return true
	}
	q.leftOut++
	return false
}

// leftOut returns records that count what was not allowed, if they are due.
func (qs *quotas) leftOut(now time.Time, last bool) (records []record) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if !last && now.Sub(qs.counted) < countPeriod {
		return nil
	}
	qs.counted = now
	for k, q := range qs.byKind {
		if q.leftOut > 0 {
			records = append(records, record{
				Time: now.UnixMilli(), Subject: k.owner, Outcome: k.outcome, Code: k.code, LeftOut: q.leftOut,
				Message: "these calls were only counted, as there were too many like them",
			})
			q.leftOut = 0
		} else if q.TokensAt(now) >= float64(q.Burst()) {
			delete(qs.byKind, k)
		}
	}
	return records
}
