package sandbox

import (
	"context"
	"path/filepath"

	"github.com/yaogate/yaogate/process"
)

// A local is the part of a sandbox that the gateway runs itself.
type local struct {
	dir string
}

func (l *local) workspace() string { return filepath.Join(l.dir, "workspace") }

// lookupLocal finds one of the caller's sandboxes that the gateway runs, ended or not.
func (m *Manager) lookupLocal(ctx context.Context, id string) (*box, error) {
	b, err := m.lookup(ctx, reference{SandboxID: id})
	if err == nil && b.local == nil {
		return nil, process.Errorf(process.FailedPrecondition,
			"the gateway did not start sandbox %s, so it cannot reach inside it: make one with sandbox.Create", id)
	}
	return b, err
}

// workspace returns where a sandbox's workspace is on this machine.
func (m *Manager) workspace(ctx context.Context, id string) (string, error) {
	b, err := m.lookupLocal(ctx, id)
	if err != nil {
		return "", err
	}
	return b.local.workspace(), nil
}
