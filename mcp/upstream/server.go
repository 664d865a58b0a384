package upstream

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 30 * time.Second
	// relistEvery catches the changes that a server does not announce, and its silent death.
	relistEvery = 5 * time.Minute
	// relistPause keeps a server that announces changes all the time from keeping us busy.
	relistPause = 100 * time.Millisecond

	// A call waits callWait for its server's first connection. A list waits until
	// listWait after the server's start, so one that hangs does not slow every list.
	callWait      = 45 * time.Second
	listWait      = 5 * time.Second
	localListWait = 20 * time.Second // a command cannot be told of a change

	linesPerSecond, lineBurst = 100, 1000
	leftOut                   = "(a line that is too long to log)"
)

// A server keeps one upstream connected, for as long as its settings stay the same.
type server struct {
	*Manager
	config.Upstream
	id       string
	log      *slog.Logger
	secrets  []*process.Secret
	redactor *process.Redactor
	lines    *rate.Limiter
	asking   *semaphore.Weighted
	probed   atomic.Bool

	life context.Context
	stop context.CancelFunc
	// start returns when it was first called.
	start func() time.Time
	// tried is closed once the outcome of the first attempt serves.
	tried chan struct{}
	// These wake the goroutine that runs the server.
	retry, relist, relisten chan struct{}

	mu       sync.Mutex
	conn     *conn         // nil while it is down
	attempt  chan struct{} // closed at the end of the next attempt to connect
	health   health
	offer    offer
	versions map[string]int // of the lists that are not kept
	uris     map[string]bool
	sessions map[string]*session
}

func (m *Manager) newServer(id string, settings config.Upstream) *server {
	s := &server{
		Manager: m, Upstream: settings, id: id, log: m.Log.With("mcp", id),
		lines: rate.NewLimiter(linesPerSecond, lineBurst), asking: semaphore.NewWeighted(maxAsking),
		tried: make(chan struct{}), attempt: make(chan struct{}),
		retry: make(chan struct{}, 1), relist: make(chan struct{}, 1), relisten: make(chan struct{}, 1),
		versions: map[string]int{}, uris: map[string]bool{}, sessions: map[string]*session{},
		health: health{State: starting, SinceUnixMS: time.Now().UnixMilli()},
	}
	for _, value := range settings.Secrets {
		s.secrets = append(s.secrets, process.NewSecret(value))
	}
	// A key of several lines reaches the log a line at a time.
	inLog := s.secrets
	for _, value := range settings.Secrets {
		for line := range strings.Lines(value) {
			if len(line) >= 2*process.MinSecretBytes {
				inLog = append(inLog, process.NewSecret(line))
			}
		}
	}
	s.redactor = process.NewRedactor(inLog...)
	s.life, s.stop = context.WithCancel(m.gateway)
	s.start = sync.OnceValue(func() time.Time {
		m.wg.Go(s.run)
		return time.Now()
	})
	return s
}

// await is a process.Wait.
func (s *server) await(ctx context.Context, named bool) {
	patience := time.Until(s.start().Add(listWait))
	if named {
		patience = callWait
	} else if !s.Serving {
		patience += localListWait - listWait
	}
	select {
	case <-s.tried:
	case <-ctx.Done():
	case <-time.After(patience):
	}
}

func (s *server) run() {
	tried := sync.OnceFunc(func() { close(s.tried) })
	defer tried()
	for pause := firstBackoff; s.life.Err() == nil; pause = min(2*pause, maxBackoff) {
		c, err := s.connect(s.life)
		began := time.Now()
		if err == nil {
			err = s.serve(c, tried)
			s.wg.Go(c.close)
		}
		if s.life.Err() != nil {
			return
		}
		if time.Since(began) > maxBackoff {
			pause = firstBackoff
		}
		s.markDown(err)
		tried()
		select {
		case <-time.After(pause):
		case <-s.retry:
		case <-s.life.Done():
		}
	}
}

// serve follows c's lists, and returns why c was lost.
func (s *server) serve(c *conn, connected func()) error {
	ctx, cancel := context.WithCancel(c.life)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	if err := s.refresh(ctx, c); err != nil {
		return cmp.Or(context.Cause(c.life), err)
	}
	connected()
	s.wg.Go(func() { s.follow(ctx, c) })
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.relist:
		case <-time.After(relistEvery):
		}
		if err := s.refresh(ctx, c); errors.Is(err, errSilent) {
			return err
		} else if err != nil && ctx.Err() == nil {
			s.noteError(err) // the tools that we know may still work
		}
		background.Sleep(ctx, relistPause)
	}
}

// follow listens for c's notifications, with the subscriptions that clients have made.
func (s *server) follow(ctx context.Context, c *conn) {
	for ctx.Err() == nil {
		s.mu.Lock()
		uris := maps.Clone(s.uris)
		s.mu.Unlock()
		listening, cancel := context.WithCancel(ctx)
		s.wg.Go(func() { c.hear(listening, uris) })
		changed := s.relisten
		if !isModern(c.version) {
			changed = nil
			for uri := range uris {
				_, _ = c.ask(ctx, mcp.Subscribe, rawjson.Object{}.With("uri", rawjson.Quote(uri))) // the resource may be gone
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
		cancel()
	}
}

func (s *server) listChanged(list string) {
	if list == "resources" || list == "prompts" {
		s.mu.Lock()
		s.versions[list]++
		s.mu.Unlock()
	}
	background.Wake(s.relist)
}

// endAttempt wakes the calls that wait for a connection. It needs the lock.
func (s *server) endAttempt() {
	close(s.attempt)
	s.attempt = make(chan struct{})
}

// logLine logs something that the server said, and returns it redacted.
func (s *server) logLine(source string, text []byte) string {
	line := leftOut
	if len(text) <= maxLogLine {
		line = strings.TrimSpace(s.redactor.ForRecord(string(text)))
	}
	if line != "" && s.lines.Allow() {
		s.log.Log(s.life, s.routine(), line, "from", source)
	}
	return line
}

func (s *server) tooLarge() error {
	return process.Errorf(process.ResourceExhausted, "a message from the MCP server %s is over the limit of %d bytes: ask for less, or raise --max-message", s.id, s.MaxBytes)
}

func (s *server) markDown(err error) {
	if !errors.Is(err, errExpired) {
		s.noteError(err)
	}
	s.mu.Lock()
	if s.conn == nil {
		s.endAttempt()
	}
	s.conn = nil
	s.health.enter(down)
	known := s.offer.known
	s.mu.Unlock()
	if !known {
		s.Changed() // the cause stands in for its tools
	}
}

func (s *server) noteError(err error) {
	message := process.Errorf(process.Unavailable, "%s", s.redactor.ForRecord(err.Error())).Message
	s.mu.Lock()
	defer s.mu.Unlock()
	if message != s.health.LastError || s.health.State == ready {
		s.log.Warn("an MCP server has failed", "error", message)
	}
	s.health.LastError, s.health.LastErrorUnixMS = message, time.Now().UnixMilli()
}
