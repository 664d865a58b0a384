// Package browser gives each caller a session of its own in one shared Chromium.
package browser

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/profile"
	"github.com/yaogate/yaogate/process/vault"
)

// maxEnded is how many ended sessions can still say why they ended.
const maxEnded = 256

// Config is what the browser needs of the gateway.
type Config struct {
	// Chromium is the program's path or name. If it is empty, PATH is searched.
	Chromium string
	Environ  []string
	Rules    func() app.BrowserRules
	Guard    *outbound.Guard
	DB       *store.DB
	Vault    *vault.Vault
	Log      *slog.Logger
}

// A Service runs Chromium while there are sessions.
type Service struct {
	cfg     Config
	life    context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup
	// starting is held by whoever starts the browser.
	starting turn
	profiles *profile.Store
	// holding orders the changes to who holds default sessions. It comes before mu.
	holding sync.Mutex

	mu       sync.Mutex
	closed   bool
	browser  *chromium
	exit     *time.Timer
	sessions map[string]*session
	ended    []endedSession
}

type endedSession struct {
	id    string
	owner owner
	why   error
	// wasDefault says that its owner may still call it by no name.
	wasDefault bool
}

// Open returns a service that has not yet started a browser.
func Open(ctx context.Context, cfg Config) (*Service, error) {
	profiles, err := profile.Open(ctx, cfg.DB, cfg.Vault)
	sv := &Service{cfg: cfg, profiles: profiles, starting: make(turn, 1), sessions: map[string]*session{}}
	sv.life, sv.end = context.WithCancelCause(context.Background())
	sv.running.Go(sweepFolders)
	return sv, err
}

// Register adds the browser's processes to r.
func (sv *Service) Register(r *process.Registry) error {
	defer forModels(r)
	return errors.Join(sv.registerSessions(r), sv.registerTabs(r), sv.registerPage(r), sv.registerNet(r), sv.registerState(r), sv.registerCapture(r), sv.registerRelay(r))
}

// Close ends every session, and then the browser.
func (sv *Service) Close() error {
	sv.mu.Lock()
	sv.closed = true
	sv.mu.Unlock()
	var closing sync.WaitGroup
	for _, s := range sv.list(func(*session) bool { return true }) {
		closing.Go(func() { s.close(errStopping()) })
	}
	closing.Wait()
	sv.end(errStopping())
	sv.starting <- struct{}{} // so that none is started from now on
	sv.running.Wait()
	return nil
}

// Census counts this replica's open sessions, for metrics.
func (sv *Service) Census() int {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	return len(sv.sessions)
}

func errStopping() error {
	return process.Errorf(process.Unavailable, "the gateway is stopping: start a new session when it is back")
}

func (sv *Service) rules() app.BrowserRules { return sv.cfg.Rules().WithDefaults() }

// list returns the sessions that keep accepts, oldest first.
func (sv *Service) list(keep func(*session) bool) (list []*session) {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	for _, s := range sv.sessions {
		if keep(s) {
			list = append(list, s)
		}
	}
	slices.SortFunc(list, func(a, b *session) int { return cmp.Compare(a.id, b.id) })
	return list
}

// current returns the browser, or nil if none is running.
func (sv *Service) current() *chromium {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	if sv.browser == nil || sv.browser.life.Err() != nil {
		return nil
	}
	return sv.browser
}

// chromium returns the browser for a session that has been admitted, and starts it if need be.
func (sv *Service) chromium(ctx context.Context) (*chromium, error) {
	if err := sv.starting.take(ctx); err != nil {
		return nil, err
	}
	defer sv.starting.give()
	if c := sv.current(); c != nil {
		return c, nil
	}
	c, err := sv.launch(ctx)
	sv.mu.Lock()
	defer sv.mu.Unlock()
	sv.browser = c
	return c, err
}

// admit counts s against the limits. If s is to be a default that another call has
// just made, it returns that one instead.
func (sv *Service) admit(s *session, onDemand bool) (*session, error) {
	rules := sv.rules()
	sv.mu.Lock()
	defer sv.mu.Unlock()
	var former *session
	own := 0
	for _, other := range sv.sessions {
		if other.isDefault.Load() && other.owner == s.owner && other.life.Err() == nil {
			former = other
		}
		if other.owner.subject == s.owner.subject {
			own++
		}
	}
	switch {
	case sv.closed:
		return nil, errStopping()
	case onDemand && former != nil:
		return former, nil
	case own >= rules.MaxSessionsPerSubject:
		return nil, process.Errorf(process.ResourceExhausted, "max_sessions_per_subject is %d: end one with browser.CloseSession", rules.MaxSessionsPerSubject)
	case len(sv.sessions) >= rules.MaxSessions:
		return nil, process.Errorf(process.ResourceExhausted, "the browser is at max_sessions, %d: try again when one has ended", rules.MaxSessions)
	}
	if s.isDefault.Store(s.options.Default); s.options.Default && former != nil {
		former.isDefault.Store(false)
		s.replaced = former
	}
	if sv.exit != nil {
		sv.exit.Stop()
	}
	sv.sessions[s.id] = s
	return s, nil
}

// forget keeps only why s ended, and has the browser exit unless another session comes.
func (sv *Service) forget(s *session, why error) {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	delete(sv.sessions, s.id)
	ended := endedSession{s.id, s.owner, why, s.isDefault.Load()}
	if len(sv.ended) == maxEnded {
		go sv.letGo(sv.ended[0])
	}
	sv.ended = keepLast(sv.ended, ended, maxEnded)
	if c := sv.browser; c != nil && len(sv.sessions) == 0 && !sv.closed {
		sv.exit = time.AfterFunc(millis(sv.rules().ExitAfterMS), func() {
			sv.mu.Lock()
			idle := len(sv.sessions) == 0 && sv.browser == c
			if idle {
				sv.browser = nil
			}
			sv.mu.Unlock()
			if idle {
				c.stop()
			}
		})
	}
}

// find returns the caller's session of that id, or with none its default session.
func (sv *Service) find(caller process.Caller, id string) (*session, error) {
	me := ownerOf(caller)
	sv.mu.Lock()
	defer sv.mu.Unlock()
	if id == "" {
		for _, s := range sv.sessions {
			if s.isDefault.Load() && s.owner == me && s.life.Err() == nil {
				return s, nil
			}
		}
		for _, s := range slices.Backward(sv.ended) {
			if s.wasDefault && s.owner == me {
				return nil, s.why
			}
		}
		return nil, process.Errorf(process.NotFound, "you have no default browser session: browser.Navigate starts one, or pass a session_id")
	}
	if s := sv.sessions[id]; s != nil && caller.Owns(s.owner.subject) {
		return s, nil
	}
	for _, s := range sv.ended {
		if s.id == id && caller.Owns(s.owner.subject) {
			return nil, s.why
		}
	}
	return nil, process.Errorf(process.NotFound, "no browser session %.64q: see browser.ListSessions, or start one with browser.CreateSession", id)
}

// A turn is a lock whose wait can be given up.
type turn chan struct{}

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t turn) give() { <-t }

func millis(n int64) time.Duration { return time.Duration(n) * time.Millisecond }
