// Package scripts makes processes of an app's TypeScript and JavaScript
// functions, and runs them on goja in supervised child processes.
package scripts

import (
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/vm"
)

// Config is what an Engine needs.
type Config struct {
	Log *slog.Logger
	// Memory is each worker's hard limit, and MaxBytes the pipeline's.
	Memory, MaxBytes int
	// Development prints console.log.
	Development bool
}

// An Engine runs scripts. It starts no worker until one is needed.
type Engine struct {
	log         *slog.Logger
	limits      vm.Limits
	development bool
	shared      lane
	calls       *process.Capacity
	lastUnit    atomic.Uint64
	closed      atomic.Bool

	mu      sync.Mutex
	workers map[*worker]bool
}

// New returns an engine, which must be closed.
func New(cfg Config) *Engine {
	return &Engine{
		log: cfg.Log, limits: vm.Limits{Memory: cfg.Memory, Message: cfg.MaxBytes},
		development: cfg.Development, workers: map[*worker]bool{}, calls: process.NewCapacity(maxCalls),
	}
}

// Close ends every worker, and fails the calls in them.
func (e *Engine) Close() {
	e.closed.Store(true)
	for _, w := range e.allWorkers() {
		_ = w.cmd.Process.Kill()
		<-w.exited
	}
}

// Calls and Workers are for metrics.
func (e *Engine) Calls() *process.Capacity { return e.calls }
func (e *Engine) Workers() int             { return len(e.allWorkers()) }

func (e *Engine) allWorkers() []*worker {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Collect(maps.Keys(e.workers))
}
