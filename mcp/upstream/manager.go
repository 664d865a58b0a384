// Package upstream makes processes of what other MCP servers offer, and keeps
// those servers connected. Payloads pass through it as raw JSON.
package upstream

import (
	"context"
	"log/slog"
	"net/http"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

// Config is what a Manager needs of the gateway.
type Config struct {
	Log     *slog.Logger
	Version string
	// HTTPAddr is where the gateway itself listens.
	HTTPAddr string
	// Environ is the gateway's environment, of which programs get an allow-list.
	Environ  []string
	MaxBytes int
	// Serving starts every server once it has loaded. Otherwise each starts on first use.
	Serving  bool
	Profiles Profiles
	// Changed has the load's Live functions run again.
	Changed         func()
	ResourceUpdated func(server, uri string)
}

// A Manager is the app.Part for the servers of mcps/ and mcp.json.
type Manager struct {
	Config
	reader   config.Reader
	declared atomic.Pointer[[]declared]
	client   *http.Client
	gateway  context.Context
	shut     context.CancelCauseFunc
	wg       sync.WaitGroup
}

// declared is a server of the last load. Only one that is elsewhere has an upstream.
type declared struct {
	config.Server
	upstream *server
}

// New returns a manager of no server yet.
func New(cfg Config) *Manager {
	m := &Manager{Config: cfg, client: newClient(), reader: config.Reader{HTTPAddr: cfg.HTTPAddr}}
	m.gateway, m.shut = context.WithCancelCause(context.Background())
	m.declared.Store(&[]declared{})
	return m
}

// Load implements app.Part. A server whose settings are the same goes on running.
func (m *Manager) Load(_ context.Context, l *app.Load) {
	before := *m.declared.Load()
	var now []declared
	for _, declaration := range m.reader.Read(l) {
		d := declared{Server: declaration}
		switch {
		case d.Refusal != nil:
			l.Registry.Refuse(prefixOf(d.ID), d.Refusal)
		case d.Disabled:
			l.Registry.Refuse(prefixOf(d.ID), process.Errorf(process.FailedPrecondition, "the MCP server %s is disabled in %s", d.ID, d.File))
		case d.Transport == config.Process:
			for _, p := range d.Processes {
				if err := l.Registry.Add(p); err != nil {
					l.Report(app.Problem{File: d.File, Message: err.Error()})
				}
			}
		default:
			if i := slices.IndexFunc(before, d.sameAs); i >= 0 {
				d.upstream = before[i].upstream
			} else {
				d.upstream = m.newServer(d.ID, d.Upstream)
			}
			l.Live = append(l.Live, d.upstream.addTo)
		}
		now = append(now, d)
	}
	l.AfterSwap(func() {
		m.declared.Store(&now)
		for _, old := range before {
			if old.upstream != nil && !slices.ContainsFunc(now, func(d declared) bool { return d.upstream == old.upstream }) {
				old.upstream.stop()
				if i := slices.IndexFunc(now, func(d declared) bool { return d.ID == old.ID && d.upstream != nil }); i >= 0 {
					now[i].upstream.inherit(old.upstream)
				}
			}
		}
		for _, d := range now {
			if d.upstream != nil && m.Serving {
				d.upstream.start()
			}
		}
	})
}

func (d declared) sameAs(old declared) bool {
	return old.upstream != nil && old.ID == d.ID && reflect.DeepEqual(old.Upstream, d.Upstream)
}

// routine is the level of what only a gateway that serves need log.
func (m *Manager) routine() slog.Level {
	if m.Serving {
		return slog.LevelInfo
	}
	return slog.LevelDebug
}

// Close ends every session and program.
func (m *Manager) Close() error {
	m.shut(errStopped)
	m.wg.Wait()
	m.client.CloseIdleConnections()
	return nil
}
