package main

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// The floor is this program, run again.
func TestMain(m *testing.M) {
	if os.Getenv(floorVariable) != "" {
		main()
	}
	m.Run()
}

func TestSandboxesTakesEveryFigureFromTheRealBinary(t *testing.T) {
	needLinux(t)
	servertest.Need(t, "bwrap", "install bubblewrap with your package manager")
	b := newBench(t, 2)
	err := withSandboxes(t.Context(), b, func(r *sandboxRig) error {
		if _, err := r.call(t.Context(), "shell.Run", map[string]any{"command": "false"}); err == nil || !strings.Contains(err.Error(), "wrong answer") {
			t.Errorf("got %v, want a wrong answer", err)
		}
		return errors.Join(r.commands(t.Context(), 1), r.heartbeats(t.Context(), 5))
	})
	for _, want := range []string{"| bare `bwrap` | ", "| `shell.Run` | ", "| the floor | "} {
		if err != nil || !strings.Contains(table(b.sheet), want) {
			t.Fatalf("got %v, and no %q in\n%s", err, want, table(b.sheet))
		}
	}
}
