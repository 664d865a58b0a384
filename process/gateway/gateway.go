// Package gateway keeps agents' sessions, their runs and the journal from which
// runs are replayed and resumed.
package gateway

import (
	"context"
	"embed"
	"log/slog"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	maxOpenRuns       = 10_000
	maxOpenPerSubject = 2000
	maxOpenPerSession = 200
	maxNameBytes      = 512
	maxReasonBytes    = 1024
	// maxInputPerSubject bounds the memory that open runs hold their inputs in.
	maxInputPerSubject = 256 << 20
	// stopGrace lets a tool in flight finish, whose outcome would else be unknown.
	stopGrace   = 5 * time.Second
	sweepPeriod = 10 * time.Minute
)

//go:embed migrations
var migrations embed.FS

// Config is what a Gateway needs.
type Config struct {
	DB       *store.DB
	Log      *slog.Logger
	Pipeline *process.Pipeline
	// Target returns the process that runs an agent, and the agent_id of its input.
	Target func(ctx context.Context, agentID string) (name, inputID string, err error)
	// Assistants returns those that a caller may run.
	Assistants func(process.Caller) []*agent.Assistant
	// Channel returns the rules for a channel's messages, and whether it is open.
	Channel func(name string) (app.Channel, bool)
	// Identity returns who holds a token, or nil if it is unknown.
	Identity func(tokenID string) *process.Identity
	// Retention is how long an idle session is kept; 0 is for ever.
	Retention time.Duration
	// Serving is false in a command, which takes over no runs.
	Serving bool
}

// A Gateway implements agent.Journal, and the gateway family.
type Gateway struct {
	cfg    Config
	writer writer
	group  *background.Group
	// stopping ends when no further run is to begin.
	stopping context.Context
	halt     context.CancelFunc
	// orphaned says that there may be runs to take over.
	orphaned chan struct{}
	arrivals arrivals

	mu sync.Mutex
	// serving is the context of Serve, once that has begun.
	serving context.Context
	live    map[string]*run
	// lines has each session's open runs on this replica.
	lines     map[string][]*run
	bySubject map[string]load
}

// A load is a subject's open runs, and the size of their inputs.
type load struct{ runs, bytes int }

// Open prepares the tables. cfg.DB must have joined the replicas.
func Open(ctx context.Context, cfg Config) (*Gateway, error) {
	g := &Gateway{
		cfg: cfg, group: background.NewGroup(), orphaned: make(chan struct{}, 1),
		live: map[string]*run{}, lines: map[string][]*run{}, bySubject: map[string]load{},
	}
	g.stopping, g.halt = context.WithCancel(cfg.DB.Life())
	g.writer.db, g.writer.patience = cfg.DB, g.stopping
	cfg.DB.OnOrphans(func(context.Context) error { background.Wake(g.orphaned); return nil })
	cfg.DB.Follow(topicHandedOver, func(context.Context, []string) error { background.Wake(g.orphaned); return nil })
	cfg.DB.Follow(topicLine, func(_ context.Context, sessionIDs []string) error { g.tend(sessionIDs...); return nil })
	return g, cfg.DB.Migrate(ctx, "gateway", migrations)
}

// Serve resumes runs and deletes old sessions until ctx ends, and then stops the runs.
func (g *Gateway) Serve(ctx context.Context) {
	g.mu.Lock()
	g.serving = ctx
	g.mu.Unlock()
	var adopting sync.WaitGroup
	defer adopting.Wait()
	adopting.Go(func() { g.keepAdopting(ctx) })
	for ctx.Err() == nil {
		if err := g.sweep(ctx, time.Now()); err != nil && ctx.Err() == nil {
			g.cfg.Log.Error("could not delete old sessions", "error", err)
		}
		background.Sleep(ctx, sweepPeriod)
	}
	g.Stop()
}

// isStopping does not wait for Serve to notice, as others who hear the same news
// may fail a run first.
func (g *Gateway) isStopping() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.stopping.Err() != nil || g.serving != nil && g.serving.Err() != nil
}

// Finish waits for the runs to end by themselves, or else for ctx to.
func (g *Gateway) Finish(ctx context.Context) {
	defer context.AfterFunc(ctx, g.halt)()
	g.group.Drain(ctx)
}

// Stop interrupts the resumable runs, which stay open for another replica or the next start.
func (g *Gateway) Stop() {
	g.halt()
	patience, cancel := context.WithTimeout(g.cfg.DB.Life(), stopGrace) // a fenced replica has nothing to finish
	defer cancel()
	g.group.Drain(patience)
}

// checkName is for a key or an id that a caller chose.
func checkName(field, name string) error {
	if name == "" || len(name) > maxNameBytes || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return process.Errorf(process.InvalidArgument, "%s must be 1 to %d bytes of text with no control characters", field, maxNameBytes)
	}
	return nil
}

// after narrows f to the ids that follow the previous page.
func after(f store.Filter, p process.Page) (store.Filter, error) {
	if p.After == "" {
		return f, nil
	}
	if _, err := ulid.ParseStrict(p.After); err != nil {
		return f, process.ErrAfter
	}
	return f.And(`id < ?`, p.After), nil
}
