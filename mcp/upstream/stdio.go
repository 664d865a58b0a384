package upstream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/internal/proctree"
)

const (
	// grace is given after stdin closes, and again after SIGTERM.
	grace = 2 * time.Second
	// maxLogLine is the longest line of a server's that is logged.
	maxLogLine = 16 << 10
	// tailBytes is how much of stderr explains an exit.
	tailBytes = 1000
)

// stdio is a server that runs as our child.
type stdio struct {
	conn    *conn
	stdin   *os.File
	writing chan struct{} // a lock that a cancelled call need not wait for
	kill    context.CancelFunc
	exited  chan struct{}
	tail    string
}

func (c *conn) startProgram() error {
	s := c.server
	if info, err := os.Stat(s.Dir); err != nil || !info.IsDir() {
		return fmt.Errorf("its cwd, %s, is not a folder", s.Dir)
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return err
	}
	env := proctree.AllowedEnv(s.Environ)
	maps.Copy(env, s.Env)
	ctx, kill := context.WithCancel(context.Background())
	t := &stdio{conn: c, stdin: ours, writing: make(chan struct{}, 1), kill: kill, exited: make(chan struct{})}
	c.transport = t
	go func() {
		defer close(t.exited)
		defer theirs.Close()
		c.fail(t.run(ctx, proctree.Command{Argv: s.Argv, Env: env, Dir: s.Dir, Stdin: theirs, Grace: grace}))
	}()
	return nil
}

// run returns why the program is no longer running.
func (t *stdio) run(ctx context.Context, command proctree.Command) error {
	out := [...]*lineWriter{1: {max: t.conn.server.MaxBytes, line: t.stdout}, 2: {max: maxLogLine, line: t.stderr}}
	code, err := proctree.Run(ctx, command, func(fd int, data []byte) error {
		_, err := out[fd].Write(data)
		return err
	})
	out[1].flush()
	out[2].flush()
	name := command.Argv[0]
	switch errno, unstarted := errors.AsType[proctree.StartError](err); {
	case unstarted && syscall.Errno(errno) == syscall.ENOENT && strings.Contains(name, " "):
		return fmt.Errorf("there is no program %q: no shell reads the command, so put its arguments in args", name)
	case unstarted && syscall.Errno(errno) == syscall.ENOENT:
		return fmt.Errorf("there is no program %q: install it, give its full path, or set PATH in env", name)
	case err != nil:
		return fmt.Errorf("%s could not run: %s", name, err.Error())
	case t.tail == "":
		return fmt.Errorf("%s exited with code %d", name, code)
	}
	return fmt.Errorf("%s exited with code %d, after saying: %s", name, code, strings.TrimSpace(t.tail))
}

func (t *stdio) stdout(text []byte, over bool) {
	if over {
		t.conn.oversized(text, nil)
		return
	}
	if t.conn.receive(text, nil) {
		return
	}
	// A debug print may lack its line end.
	if at := bytes.Index(text, []byte(`{"`)); at > 0 && t.conn.receive(text[at:], nil) {
		text = text[:at]
	}
	t.conn.server.logLine("stdout", text)
}

func (t *stdio) stderr(text []byte, over bool) {
	if over {
		text = []byte(leftOut) // a cut could halve a secret
	}
	if line := t.conn.server.logLine("stderr", text); line != "" {
		t.tail += line + "\n"
		t.tail = t.tail[max(0, len(t.tail)-tailBytes):]
	}
}

func (t *stdio) send(ctx context.Context, body []byte, _ *request) error {
	for i, b := range body {
		if b == '\n' || b == '\r' { // in JSON they can only be white space
			body[i] = ' '
		}
	}
	select {
	case t.writing <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	// Half a message would spoil the next, so the write goes on if ctx ends.
	written := make(chan error, 1)
	go func() {
		_, err := t.stdin.Write(append(body, '\n'))
		<-t.writing
		written <- err
	}()
	select {
	case err := <-written:
		if err != nil {
			<-t.conn.broken.Done() // which says more than "broken pipe"
			return context.Cause(t.conn.broken)
		}
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t *stdio) close() {
	_ = t.stdin.Close()
	select {
	case <-t.exited:
	case <-time.After(grace):
	}
	t.kill()
	<-t.exited
}
