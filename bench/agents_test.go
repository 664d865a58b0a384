package main

import (
	"crypto/rand"
	"errors"
	"strings"
	"testing"
)

func TestAgentsTakesEveryFigureFromTheRealBinary(t *testing.T) {
	needLinux(t)
	b := newBench(t, 10)
	err := withAgent(t.Context(), b, func(r *agentRig) error {
		// The mock ends a ticket at its first full stop.
		if _, err := r.turn(t.Context(), rand.Text(), "1.5", 0); err == nil || !strings.Contains(err.Error(), "wrong answer") {
			t.Errorf("got %v, want a wrong answer", err)
		}
		return errors.Join(r.hold(t.Context()), r.steps(t.Context()), r.history(t.Context(), 1000, 2))
	})
	for _, want := range []string{"each of 10 open", "| loose calls | ", "A turn after 1,0", " ms CPU | "} {
		if err != nil || !strings.Contains(table(b.sheet), want) {
			t.Fatalf("got %v, and no %q in\n%s", err, want, table(b.sheet))
		}
	}
}
