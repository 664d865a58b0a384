package process

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestDeadlines(t *testing.T) {
	sink := func(context.Context, json.RawMessage) error { return nil }
	for _, tt := range []struct {
		own, asked, want time.Duration
		sink             Sink
	}{
		{want: 30 * time.Second},
		{want: 10 * time.Minute, sink: sink},
		{asked: time.Hour + 1, want: time.Hour},
		{own: 2 * time.Hour, asked: 2*time.Hour + 1, want: 2 * time.Hour},
		{own: time.Minute, asked: time.Second, want: time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, _ := New(Spec{Name: "a.B", Streams: true, Timeout: tt.own}, func(ctx context.Context, _ *Call) (Result, error) {
				<-ctx.Done()
				return Result{}, ctx.Err()
			})
			pl, began := NewPipeline(slog.New(slog.DiscardHandler), 1<<10), time.Now()
			pl.Registry().Replace(p)
			_, err := pl.Call(t.Context(), Request{Caller: callerWith(t, "admin"), Name: "a.B", Timeout: tt.asked, Sink: tt.sink})
			if CodeOf(err) != DeadlineExceeded || time.Since(began) != tt.want {
				t.Errorf("%+v: got %v after %v", tt, err, time.Since(began))
			}
		})
	}
}

// Each row reports whether n is taken whole.
func TestLimits(t *testing.T) {
	admin, text := callerWith(t, "admin"), func(n int) string { return strings.Repeat("x", n) }
	type rest struct {
		More []int `json:"more" rest:""`
	}
	pl := NewPipeline(slog.New(slog.DiscardHandler), DefaultMaxBytes)
	call := func(ctx context.Context, name, args string) error {
		_, err := pl.Call(ctx, Request{Caller: admin, Name: name, Args: []byte(args)})
		return err
	}
	err := errors.Join(
		Register(pl.Registry(), Spec{Name: "a.Rest", Positional: true}, func(context.Context, rest) (int, error) { return 0, nil }),
		Register(pl.Registry(), Spec{Name: "a.Nest", Positional: true}, func(ctx context.Context, in rest) (int, error) {
			if in.More[0] == 1 {
				return 0, nil
			}
			return 0, call(ctx, "a.Nest", fmt.Sprint([]int{in.More[0] - 1}))
		}))
	if err != nil {
		t.Fatal(err)
	}
	held := func(first string, more ...string) (sent int) {
		r, h := redactorOf("hunter22"), &heldChunks{}
		for _, chunk := range append([]string{first}, more...) {
			sent += len(h.add(r, []byte(chunk)))
		}
		return sent
	}
	for _, tt := range []struct {
		what  string
		limit int
		takes func(n int) bool
	}{
		{"positional arguments", 100_000, func(n int) bool { return call(t.Context(), "a.Rest", "[1"+strings.Repeat(",1", n-1)+"]") == nil }},
		{"nested calls", 64, func(n int) bool { return call(t.Context(), "a.Nest", fmt.Sprint([]int{n})) == nil }},
		{"scopes", 256, func(n int) bool { _, err := ParseScopes(slices.Repeat([]string{"admin"}, n)...); return err == nil }},
		{"a scope's pattern", 512, func(n int) bool { _, err := ParseScopes("process:" + text(n)); return err == nil }},
		{"a registered name", 512, func(n int) bool { p, _ := New(Spec{Name: text(n)}, nil); return NewRegistry().Add(p) == nil }},
		{"an error's message", 2 << 10, func(n int) bool { return Errorf(Internal, "%s", text(n)).Message == text(n) }},
		{"a page", 1000, func(n int) bool { return Page{Limit: n}.Size() == n }},
		{"a page by default", 100, func(n int) bool {
			items, _ := Cut(Page{}, make([]string, n), strings.ToLower)
			return len(items) == n
		}},
		{"traceparent", 128, func(n int) bool { return NewTrace(text(n), "").Parent != "" }},
		{"tracestate", 512, func(n int) bool { return NewTrace("p", text(n)).State != "" }},
		{"a note", 1 << 10, func(n int) bool {
			c := &Call{}
			c.Note("k", text(n))
			list, _ := c.Notes()
			return list[0].Text == text(n)
		}},
		{"notes", 32, func(n int) bool {
			c := &Call{}
			for i := range n {
				c.Note("k", text(i))
			}
			list, _ := c.Notes()
			return list[n-1].Kind == "k"
		}},
		{"faults that a refusal names", 5, func(n int) bool {
			s, _ := CompileSchema([]byte(`{"items":{"type":"string"}}`))
			return strings.Count(s.Check([]byte("[1"+strings.Repeat(",1", n-1)+"]")).Error(), "want string") == n
		}},
		{"errors that a call tells apart", 100_000 - 1, func(n int) bool {
			var f faults
			for i := range n {
				f.add(&Error{Status: i + 1})
			}
			return !f.has(&Error{})
		}},
		{"a secret that is found only as a word", 5, func(n int) bool { return strings.Contains(redactorOf(text(n)).Text("a"+text(n)), "x") }},
		{"the start of a secret that is sent", 3, func(n int) bool { return held(`"`+"hunter22"[:n]+`"`) == 1 }},
		{"chunks held back", 4096, func(n int) bool { return held(`"hunt"`, slices.Repeat([]string{"1"}, n-1)...) == 0 }},
		{"bytes held back", 8 << 20, func(n int) bool { return held(`"hunt"`+strings.Repeat(" ", n-6)) == 0 }},
		{"starts of a secret that are followed", 1024, func(n int) bool {
			h := &heldChunks{}
			h.add(redactorOf("hunter22"), []byte(`["hu"`+strings.Repeat(`,"hu"`, n-1)+"]"))
			return len(h.open) == n
		}},
	} {
		if at, past := tt.takes(tt.limit), tt.takes(tt.limit+1); !at || past {
			t.Errorf("%s: %d is taken: %v; one more: %v", tt.what, tt.limit, at, past)
		}
	}
}

func TestAPatternThatBacktracksIsGivenUp(t *testing.T) {
	// With no limit, the second choice would match after some years.
	s, err := CompileSchema([]byte(`{"pattern":"^(?=a)((a+)+b|a+)$"}`))
	if err != nil || s.Check([]byte(`"aaa"`)) != nil || s.Check([]byte(`"`+strings.Repeat("a", 60)+`"`)) == nil {
		t.Errorf("only the short text should match: %v", err)
	}
}

// frozen is one other replica, which never answers.
type frozen struct{}

func (frozen) Others(context.Context) ([]string, error) { return []string{"a"}, nil }

func (frozen) Forward(ctx context.Context, _ string, _ Forwarded, _ Sink) (Outcome, error) {
	<-ctx.Done()
	return Outcome{}, ctx.Err()
}

func TestAFrozenReplicaDelaysAListOnlyBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pl, began := testPipeline(t), time.Now()
		pl.Forwarder = frozen{}
		if _, all, err := Gather[int](t.Context(), pl, func(string) Forwarded { return Forwarded{} }); all || err != nil || time.Since(began) != 3*time.Second {
			t.Errorf("got %v, %v after %v", all, err, time.Since(began))
		}
	})
}
