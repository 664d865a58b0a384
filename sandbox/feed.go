package sandbox

import (
	"context"
	"io"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
)

// A feed carries sandbox.SendInput to a running command. It queues nothing, so a
// command that does not read holds its sender back.
type feed struct {
	data    chan []byte
	control chan jail.Control
	// eof closes when the input ends, and done when the command does.
	eof, done chan struct{}
	end       func()
	unread    []byte
}

func newFeed(first []byte) *feed {
	f := &feed{data: make(chan []byte), control: make(chan jail.Control), eof: make(chan struct{}), done: make(chan struct{}), unread: first}
	f.end = sync.OnceFunc(func() { close(f.eof) })
	return f
}

func (f *feed) Read(p []byte) (int, error) {
	if len(f.unread) == 0 {
		select {
		case f.unread = <-f.data:
		case <-f.eof:
			return 0, io.EOF
		}
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

// send gives up when ctx ends or closed closes.
func send[T any](ctx context.Context, to chan<- T, value T, closed <-chan struct{}) error {
	select {
	case to <- value:
		return nil
	case <-closed:
		return process.Errorf(process.FailedPrecondition, "the command has ended or its input is closed: start another with sandbox.Exec")
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

type sendInput struct {
	SandboxID string `json:"sandbox_id"`
	ExecID    string `json:"exec_id"`
	Data      []byte `json:"data_base64,omitzero" jsonschema:"bytes for standard input; the call waits until the command has room for them"`
	EOF       bool   `json:"eof,omitzero" jsonschema:"close standard input, after the data"`
	Rows      uint16 `json:"rows,omitzero" jsonschema:"with cols, the terminal's new size"`
	Cols      uint16 `json:"cols,omitzero"`
	Signal    string `json:"signal,omitzero" jsonschema:"a signal to send, such as SIGINT"`
}

func (m *Manager) sendInput(ctx context.Context, in sendInput) (out process.Nothing, err error) {
	b, err := m.lookupLocal(ctx, in.SandboxID)
	if err != nil {
		return out, err
	}
	m.mu.Lock()
	f := b.local.execs[in.ExecID]
	m.mu.Unlock()
	control := jail.Control{
		Resize: jail.Size{Rows: in.Rows, Cols: in.Cols},
		Signal: unix.SignalNum("SIG" + strings.TrimPrefix(strings.ToUpper(in.Signal), "SIG")),
	}
	switch {
	case f == nil:
		return out, process.Errorf(process.NotFound, "no running command %q: an interactive sandbox.Exec gives the exec_id in its first chunk", in.ExecID)
	case in.Signal != "" && control.Signal == 0:
		return out, process.Errorf(process.InvalidArgument, "no signal %q: name one such as SIGINT or SIGTERM", in.Signal)
	case (in.Rows == 0) != (in.Cols == 0):
		return out, process.Errorf(process.InvalidArgument, "a size needs both rows and cols")
	}
	if control != (jail.Control{}) {
		err = send(ctx, f.control, control, f.done)
	}
	if err == nil && len(in.Data) > 0 {
		err = send(ctx, f.data, in.Data, f.eof)
	}
	if err == nil && in.EOF {
		f.end()
	}
	return out, err
}
