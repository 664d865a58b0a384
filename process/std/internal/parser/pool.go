// Package parser runs YAML, JSON repair and JSON Schema in child processes. On
// the wrong input their libraries take any amount of time, memory or stack, and
// nothing can stop a goroutine.
package parser

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

const (
	// poolSize is how many jobs a pool runs at once; more wait.
	poolSize = 2
	// spareLife is how long after a job a pool keeps more than one child.
	spareLife = time.Second
)

// A Pool starts children as it needs them, and keeps them for the next job.
type Pool struct {
	places chan struct{}
	mu     sync.Mutex
	idle   []*child
	shrink *time.Timer
	closed bool
}

// NewPool returns a pool with no child yet.
func NewPool() *Pool {
	p := &Pool{places: make(chan struct{}, poolSize)}
	p.shrink = time.AfterFunc(spareLife, p.endSpares)
	return p
}

// Run does a job, whose result may have up to limit bytes.
func (p *Pool) Run(ctx context.Context, job Job, limit int, args ...[]byte) (json.RawMessage, error) {
	select {
	case p.places <- struct{}{}:
		defer func() { <-p.places }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for ctx.Err() == nil {
		c, fresh, err := p.take()
		if err != nil {
			return nil, err
		}
		var res reply
		stop := context.AfterFunc(ctx, func() { _ = c.cmd.Process.Kill() })
		if err = c.in.Encode(request{job, args, limit}); err == nil {
			err = c.out.Decode(&res)
		}
		if stop() && err == nil {
			p.put(c)
			if res.Err != nil {
				return nil, res.Err
			}
			return res.JSON, nil
		}
		// One that was killed while it idled says nothing about this job.
		if overran := c.end(); ctx.Err() == nil && (overran || fresh) {
			return nil, process.Errorf(process.ResourceExhausted,
				"this input needs more than the limit of %v or %d MiB: send less at a time, or something simpler", maxTime, maxMemory>>20)
		}
	}
	return nil, ctx.Err()
}

func (p *Pool) take() (c *child, fresh bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n := len(p.idle); n > 0 {
		c, p.idle = p.idle[n-1], p.idle[:n-1]
		return c, false, nil
	}
	c, err = start()
	return c, true, err
}

func (p *Pool) put(c *child) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		c.end()
		return
	}
	p.idle = append(p.idle, c)
	p.shrink.Reset(spareLife)
}

func (p *Pool) endSpares() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for ; len(p.idle) > 1; p.idle = p.idle[1:] {
		p.idle[0].end()
	}
}

// Close ends the children, each once its job is done.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		c.end()
	}
	p.shrink.Stop()
	p.idle, p.closed = nil, true
}

type child struct {
	cmd *exec.Cmd
	in  *gob.Encoder
	out *gob.Decoder
}

func start() (*child, error) {
	self, err := proctree.OwnBinary()
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{
		Path: self, Args: []string{"yaogate", childArg}, Dir: "/", Env: []string{"GOTRACEBACK=none"},
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &child{cmd, gob.NewEncoder(in), gob.NewDecoder(out)}, cmd.Start()
}

// end reports whether c had ended itself, as it does at a limit.
func (c *child) end() bool {
	_ = c.cmd.Process.Kill()
	_ = c.cmd.Wait()
	return c.cmd.ProcessState.ExitCode() > 0
}
