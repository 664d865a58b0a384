package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/inpage"
)

// closeTimeout bounds what a session does as it ends.
const closeTimeout = 10 * time.Second

// An owner is who has one default session.
type owner struct {
	subject, token, conversation, client string
	app                                  bool
}

func ownerOf(c process.Caller) owner {
	return owner{c.Subject, c.TokenID, c.Conversation, c.SessionID, c.App}
}

// A session is one browser context.
type session struct {
	sv      *Service
	id      string
	owner   owner
	caller  process.Caller
	options createInput
	budget  app.BrowserBudget
	created time.Time
	idleTTL time.Duration

	browser *chromium
	context cdp.BrowserContextID
	// dir is a folder that Chromium can use, removed with the session.
	dir string

	// life ends when the session starts to close, with the error for its calls.
	life context.Context
	end  context.CancelCauseFunc
	// links outlasts life, so that closers can still speak to the pages.
	links context.Context
	// ready is closed once it has opened, or failed to, and gone once nothing is left.
	ready, gone chan struct{}
	isDefault   atomic.Bool
	// replaced is the default session that comes back if this one fails to open.
	replaced *session
	// acting is held by the one call that uses the pages.
	acting turn
	refs   inpage.Refs

	net   netSession
	state browsingState

	// mu is never held while waiting for the browser.
	mu          sync.Mutex
	tabs        []*tab
	active      *tab
	tabsMade    int
	targetHooks []func(*tab, *link)
	closers     []func(context.Context)
	secrets     []*process.Secret
	redactor    *process.Redactor
	calls       int
	lastUsed    time.Time
	idle        *time.Timer
	actions     int64
	window      []time.Time
	log         ring[actionEntry]

	// failure is the latest picture of screenshot_on_failure. It belongs to whoever has the turn.
	failure *picture
}

// create opens a session. onDemand says that the caller wants its default one, whoever makes it.
func (sv *Service) create(ctx context.Context, in createInput, onDemand bool) (*session, error) {
	rules, caller, now := sv.rules(), process.CallerFrom(ctx), time.Now()
	budget, err := rules.Budget.Lower(in.Budget)
	if err != nil {
		return nil, process.Errorf(process.InvalidArgument, "%v", err)
	}
	if in.IdleTTLMS < 0 || in.IdleTTLMS > rules.IdleTTLMS {
		return nil, process.Errorf(process.InvalidArgument, "idle_ttl_ms must be from 1 to %d: only the operator can raise it", rules.IdleTTLMS)
	}
	s := &session{
		sv: sv, id: fmt.Sprintf("bs_%x%s", now.UnixMilli(), strings.ToLower(rand.Text()[:10])), owner: ownerOf(caller), caller: caller,
		options: in, budget: budget, created: now, lastUsed: now, idleTTL: millis(cmp.Or(in.IdleTTLMS, rules.IdleTTLMS)),
		ready: make(chan struct{}), gone: make(chan struct{}), acting: make(turn, 1),
	}
	s.life, s.end = context.WithCancelCause(context.Background())
	if admitted, err := sv.enter(ctx, s, onDemand); admitted != s {
		return admitted, err
	}
	links, unlink := context.WithCancelCause(context.Background())
	s.links = links
	context.AfterFunc(s.life, func() { s.release(unlink) })
	ctx, cancel := s.during(ctx)
	defer cancel()
	if err = s.open(ctx); err != nil {
		s.end(err)
		if s.replaced != nil && s.isDefault.Swap(false) {
			s.replaced.isDefault.Store(true)
		}
	}
	s.replaced = nil
	if close(s.ready); err != nil {
		<-s.gone
		return nil, err
	}
	return s, nil
}

func (s *session) open(ctx context.Context) (err error) {
	if life := s.caller.Life; life != nil {
		s.endWith(life, func() error { return s.ended("its token did") })
	}
	if _, err := s.sv.cfg.DB.Hold(ctx, heldSession, s.id); err != nil {
		return err
	}
	proxy, err := s.startProxy()
	if err != nil {
		return err
	}
	if s.browser, err = s.sv.chromium(ctx); err != nil {
		return err
	}
	s.endWith(s.browser.life, func() error { return context.Cause(s.browser.life) })
	if s.dir, err = os.MkdirTemp(s.browser.dir, "session"); err != nil {
		return err
	}
	// Not the caller's context: a browser context that nobody heard of would stay for good.
	patient, cancel := context.WithTimeout(s.sv.life, startTimeout)
	defer cancel()
	made, err := call(patient, s.browser.link, target.CreateBrowserContext, target.CreateBrowserContextParams{ProxyServer: proxy, ProxyBypassList: "<-loopback>"})
	if err != nil {
		return err
	}
	s.context = made.BrowserContextID
	s.browser.sessions.Store(s.context, s)
	for _, step := range []func(context.Context) error{s.openState, s.openNet} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if _, err := s.tab(ctx); err != nil {
		return err
	}
	lifetime := time.AfterFunc(millis(s.budget.MaxSessionLifetimeMS), func() {
		s.end(process.Errorf(process.ResourceExhausted, "the browser session reached max_session_lifetime_ms, %d: start a new one", s.budget.MaxSessionLifetimeMS))
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = time.AfterFunc(s.idleTTL, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.calls == 0 {
			s.end(s.ended(fmt.Sprintf("it was idle for idle_ttl_ms, %d", s.idleTTL.Milliseconds())))
		}
	})
	s.closers = append(s.closers, func(context.Context) { lifetime.Stop(); s.idle.Stop() })
	return nil
}

func (s *session) ended(because string) error {
	return process.Errorf(process.NotFound, "the browser session ended because %s: start a new one", because)
}

func (s *session) endWith(ctx context.Context, why func() error) {
	stop := context.AfterFunc(ctx, func() { s.end(why()) })
	s.onClose(func(context.Context) { stop() })
}

// during returns a context that also ends with the session.
func (s *session) during(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(s.life, func() { cancel(context.Cause(s.life)) })
	return ctx, func() { stop(); cancel(nil) }
}

// close ends the session, and returns once nothing is left of it.
func (s *session) close(why error) {
	s.end(why)
	<-s.gone
}

func (s *session) release(unlink context.CancelCauseFunc) {
	defer close(s.gone)
	<-s.ready
	s.acting <- struct{}{}
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	s.mu.Lock()
	closers := s.closers
	s.mu.Unlock()
	for _, closer := range slices.Backward(closers) {
		closer(ctx)
	}
	unlink(context.Cause(s.life))
	if s.context != "" {
		s.browser.dispose(s.context)
	}
	if s.dir != "" {
		_ = os.RemoveAll(s.dir) // or else it goes with the browser's
	}
	s.sv.forget(s, context.Cause(s.life))
}

func (c *chromium) dispose(id cdp.BrowserContextID) {
	c.sessions.Delete(id)
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	_, _ = call(ctx, c.link, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: id})
}

// onClose adds what to do as the session ends, last first. No call is acting by then,
// and the pages are still there, unless the browser crashed or never started.
func (s *session) onClose(closer func(context.Context)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closers = append(s.closers, closer)
}

// onTarget adds a hook for each page, out-of-process frame and worker, before it runs
// anything. A hook is an event handler: see on. A shared or service worker has no tab.
func (s *session) onTarget(hook func(*tab, *link)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.targetHooks = append(s.targetHooks, hook)
}
