package main

import (
	"crypto/rand"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestAgentsTakesEveryFigureFromTheRealBinary(t *testing.T) {
	needLinux(t)
	var out strings.Builder
	b := &bench{binary: servertest.Binary(t), rounds: 1, duration: time.Millisecond, callers: 10, out: &out}
	err := withAgent(t.Context(), b, func(r *agentRig) error {
		// The mock ends a ticket at its first full stop.
		if _, err := r.turn(t.Context(), rand.Text(), "1.5", 0); err == nil || !strings.Contains(err.Error(), "wrong answer") {
			t.Errorf("got %v, want a wrong answer", err)
		}
		return errors.Join(r.hold(t.Context()), r.steps(t.Context()), r.history(t.Context(), 1000, 2))
	})
	for _, want := range []string{"| 10 | ", "| run | 10 | ", "| After 10", "| Time, ms | "} {
		if err != nil || !strings.Contains(out.String(), want) {
			t.Fatalf("got %v, and no %q in\n%s", err, want, &out)
		}
	}
}
