package process

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
)

func TestAContextThatIsFirstLookedAtLateKnowsWhatHappened(t *testing.T) {
	revoked := Errorf(Unauthenticated, "revoked")
	for name, tt := range map[string]struct {
		meanwhile func(call *Call, revoke context.CancelCauseFunc)
		want      Code
	}{
		"nothing":  {func(*Call, context.CancelCauseFunc) { time.Sleep(defaultTimeout - 1) }, 0},
		"deadline": {func(*Call, context.CancelCauseFunc) { time.Sleep(defaultTimeout) }, DeadlineExceeded},
		"revoked":  {func(_ *Call, revoke context.CancelCauseFunc) { revoke(revoked) }, Unauthenticated},
		"paused": {func(call *Call, _ context.CancelCauseFunc) {
			resume := call.Pause()
			time.Sleep(time.Hour)
			resume()
		}, 0},
		"deadline around a pause": {func(call *Call, _ context.CancelCauseFunc) {
			time.Sleep(defaultTimeout / 2)
			call.Pause()()
			time.Sleep(defaultTimeout / 2)
		}, DeadlineExceeded},
	} {
		synctest.Test(t, func(t *testing.T) {
			life, revoke := context.WithCancelCause(t.Context())
			defer revoke(nil)
			var cause error
			var kept context.Context
			p, _ := New(Spec{Name: "a.B", Access: AnyToken}, func(ctx context.Context, call *Call) (Result, error) {
				if kept = ctx; string(call.Args) == "[]" {
					tt.meanwhile(call, revoke)
					cause = context.Cause(ctx)
				}
				return Result{}, nil
			})
			pl := NewPipeline(slog.New(slog.DiscardHandler), DefaultMaxBytes)
			pl.Registry().Replace(p)
			req := Request{Caller: Caller{Identity: &Identity{Life: life}}, Name: "a.B", Args: []byte("[1]")}
			if _, err := pl.Call(t.Context(), req); err != nil || !errors.Is(kept.Err(), context.Canceled) {
				t.Errorf("after its call, got %v and a context with %v", err, kept.Err())
			}
			req.Args = nil
			if _, _ = pl.Call(t.Context(), req); CodeOf(cause) != tt.want {
				t.Errorf("%s: got %v, want %v", name, cause, tt.want)
			}
		})
	}
}

func TestOnlyAReadIsRefusedWhenItsTokenEndsUnnoticed(t *testing.T) {
	for readOnly, want := range map[bool]Code{true: Unauthenticated, false: 0} {
		life, revoke := context.WithCancelCause(t.Context())
		p, _ := New(Spec{Name: "a.B", Access: AnyToken, ReadOnly: readOnly}, func(context.Context, *Call) (Result, error) {
			revoke(Errorf(Unauthenticated, "revoked"))
			return Result{}, nil
		})
		pl := NewPipeline(slog.New(slog.DiscardHandler), DefaultMaxBytes)
		pl.Registry().Replace(p)
		if _, err := pl.Call(t.Context(), Request{Caller: Caller{Identity: &Identity{Life: life}}, Name: "a.B"}); CodeOf(err) != want {
			t.Errorf("read-only %v: got %v, want %v", readOnly, err, want)
		}
	}
}
