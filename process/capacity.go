package process

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sync/atomic"
	"time"
)

// A Capacity shares out places for calls in flight. A party gets another while it
// holds fewer than are free: one alone gets half, and n busy ones tend to an equal
// share, with one more share left for newcomers.
type Capacity struct {
	limit int32
	seed  maphash.Seed
	taken atomic.Int32
	shed  atomic.Uint64
	// held is a count-min sketch of each party's places, which needs no lock and no
	// upkeep. It overrates a party only if both its counters are also another's.
	held [2][4096]atomic.Int32
}

// NewCapacity returns a capacity of limit places.
func NewCapacity(limit int) *Capacity {
	return &Capacity{limit: int32(limit), seed: maphash.MakeSeed()}
}

// A Place is held by one call. The zero value is none.
type Place struct {
	of   *Capacity
	a, b uint16
}

// Take returns a place for a call of who, if its share allows. It never waits.
func (c *Capacity) Take(who *Identity) (Place, bool) {
	hash, size := maphash.String(c.seed, who.party()), uint64(len(c.held[0]))
	p := Place{c, uint16(hash % size), uint16(hash / size % size)}
	if own, all := p.add(1); own-1 > c.limit-all {
		p.Leave()
		c.shed.Add(1)
		return Place{}, false
	}
	return p, true
}

// Leave gives p back.
func (p Place) Leave() {
	if p.of != nil {
		p.add(-1)
	}
}

func (p Place) add(n int32) (own, all int32) {
	return min(p.of.held[0][p.a].Add(n), p.of.held[1][p.b].Add(n)), p.of.taken.Add(n)
}

// Taken returns how many places are held, and Shed how many have been refused.
func (c *Capacity) Taken() int   { return int(c.taken.Load()) }
func (c *Capacity) Shed() uint64 { return c.shed.Load() }

// party names the token whose share id draws on, so that minting tokens gains
// nothing. Those that an admin has handed out are each their own.
func (id *Identity) party() string {
	for id.Parent != nil && !id.Parent.Scopes.admin {
		id = id.Parent
	}
	if id.ClientID != "" { // a client can fetch more tokens at will
		return id.Subject
	}
	return cmp.Or(id.TokenID, id.Subject)
}

// Overloaded is the answer to a call that got no place.
func Overloaded(format string, args ...any) *Error {
	e := Errorf(ResourceExhausted, format, args...)
	e.RetryAfter = time.Second
	return e
}

// takePlace sheds a call that came through a door, if its caller has had its share.
func (pl *Pipeline) takePlace(call *Call) error {
	if pl.Capacity == nil || !call.sheddable() {
		return nil
	}
	var ok bool
	if call.place, ok = pl.Capacity.Take(call.Caller.Identity); !ok {
		return Overloaded("the gateway is busy, and this caller has its share of the limit of %d calls in flight: try again in a second, or raise --max-calls", pl.Capacity.limit)
	}
	return nil
}

// spared let an operator end a wait, and see an overload.
var spared = []string{"approvals.Decide", "system.Metrics"}

// sheddable spares work that has been accepted, and the calls that keep it alive or let it end.
func (c *Call) sheddable() bool {
	if c.Parent != nil || c.detached || c.Process.Access == Lifeline || slices.Contains(spared, c.Process.Name) {
		return false
	}
	// Nobody would repeat what the app starts by itself, such as a schedule.
	return !c.Caller.App || c.Caller.TokenID != "" || c.Caller.Door == "http" || c.Caller.Door == GuardDoor
}
