//go:build !linux

package jail

import (
	"context"
	"net"

	"github.com/yaogate/yaogate/process"
)

// A Jail is a running sandbox.
type Jail struct{}

func unsupported() error {
	return process.Errorf(process.FailedPrecondition,
		"local sandboxes need Linux: run the gateway there, or start a container yourself and use sandbox.Register")
}

// RunInitIfAsked does nothing on this system.
func RunInitIfAsked() {}

// Start fails on this system.
func Start(context.Context, Config) (*Jail, error) { return nil, unsupported() }

// Exec runs a command and returns its exit code. output gets raw bytes.
func (*Jail) Exec(context.Context, Command, func(fd int, data []byte) error) (int, error) {
	return 0, unsupported()
}

// Listeners are those of Config.Ports, in order.
func (*Jail) Listeners() []net.Listener { return nil }

// PID is the host's number for the init.
func (*Jail) PID() int { return 0 }

// Done is closed when everything in the jail has ended.
func (*Jail) Done() <-chan struct{} { return nil }

// Kill ends the jail and waits for Done.
func (*Jail) Kill() {}

// HostRoot reports whether programs inside have the host's uid 0.
func (*Jail) HostRoot() bool { return false }
