package process

import (
	"context"
	"errors"
	"slices"
	"testing"
)

// fill takes all the places that who can get.
func fill(c *Capacity, who *Identity) (places []Place) {
	for p, ok := c.Take(who); ok; p, ok = c.Take(who) {
		places = append(places, p)
	}
	return places
}

func TestCapacityShares(t *testing.T) {
	c, admin := NewCapacity(16), callerWith(t, "admin").Identity
	busy := &Identity{TokenID: "busy", Parent: admin}
	var got []int
	var held []Place
	for _, who := range []*Identity{
		busy, {TokenID: "grandchild", Parent: &Identity{TokenID: "child", Parent: busy}},
		{TokenID: "sibling", Parent: admin}, {Subject: "route:a"}, {TokenID: "c"}, {TokenID: "d"}, {TokenID: "e"},
	} {
		places := fill(c, who)
		got, held = append(got, len(places)), append(held, places...)
	}
	if want := []int{8, 0, 4, 2, 1, 1, 0}; !slices.Equal(got, want) || c.Taken() != 16 || c.Shed() != 7 {
		t.Errorf("they got %v, want %v; %d are taken, and %d were shed", got, want, c.Taken(), c.Shed())
	}
	for _, p := range held {
		p.Leave()
	}
	if n := len(fill(c, busy)); n != 8 {
		t.Errorf("after all had left, it got %d", n)
	}
}

func TestAClientsTokensShare(t *testing.T) {
	c := NewCapacity(16)
	var got []int
	for _, who := range []*Identity{
		{TokenID: "a", ClientID: "c", Subject: "ada"}, {TokenID: "b", ClientID: "c", Subject: "ada"}, {TokenID: "d", ClientID: "c", Subject: "bo"},
	} {
		got = append(got, len(fill(c, who)))
	}
	if want := []int{8, 0, 4}; !slices.Equal(got, want) {
		t.Errorf("they got %v, want %v", got, want)
	}
}

func TestWhatIsNeverShed(t *testing.T) {
	pl, admin := testPipeline(t), callerWith(t, "admin")
	r, nothing := pl.Registry().Clone(), func(context.Context, struct{}) (int, error) { return 0, nil }
	err := errors.Join(
		Register(r, Spec{Name: "a.Plain"}, nothing), Register(r, Spec{Name: "approvals.Decide"}, nothing),
		Register(r, Spec{Name: "sandbox.Heartbeat", Access: Lifeline}, nothing), Register(r, Spec{Name: "system.Metrics"}, nothing),
		Register(r, Spec{Name: "a.Nest"}, func(ctx context.Context, _ struct{}) (int, error) {
			_, err := pl.Call(ctx, Request{Caller: admin, Name: "a.Plain"})
			return 0, err
		}))
	if err != nil {
		t.Fatal(err)
	}
	pl.Swap(r)
	pl.Capacity = NewCapacity(0)
	for _, tt := range []struct {
		caller Caller
		name   string
		shed   bool
	}{
		{admin, "a.Plain", true},
		{AppCaller("route:a", "http"), "a.Plain", true},
		{AppCaller("route:a", GuardDoor), "a.Plain", true},
		{admin, "approvals.Decide", false},
		{admin, "sandbox.Heartbeat", false},
		{admin, "system.Metrics", false},
		{AppCaller("schedule:a", "schedule"), "a.Nest", false},
	} {
		if _, err := pl.Call(t.Context(), Request{Caller: tt.caller, Name: tt.name}); (err != nil) != tt.shed || tt.shed && CodeOf(err) != ResourceExhausted {
			t.Errorf("%s by %s: %v", tt.name, tt.caller.Subject, err)
		}
	}
	job, err := pl.Detach(t.Context(), admin, "a.Plain", nil)
	if err == nil {
		_, err = job.Run(t.Context(), 0, nil)
	}
	if err != nil {
		t.Errorf("a detached call: %v", err)
	}

	pl.Capacity = NewCapacity(1)
	for _, name := range []string{"wall.Panic", "wall.Paint", "wall.Nothing", "a.Nest"} {
		if _, err := pl.Call(t.Context(), Request{Caller: admin, Name: name}); CodeOf(err) == ResourceExhausted || pl.Capacity.Taken() != 0 {
			t.Errorf("%s gave %v, and left %d places taken", name, err, pl.Capacity.Taken())
		}
	}
}
