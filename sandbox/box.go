package sandbox

import (
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/limits"
)

type state string

const (
	running  state = "running"
	stopping state = "stopping" // it has ended, but has not heard so yet
	stopped  state = "stopped"
	lost     state = "lost"
)

func (state) Values() []string {
	return []string{string(running), string(stopping), string(stopped), string(lost)}
}

// Why a sandbox ended. These are stored with its token, and the first two are read back.
const (
	reasonLost     = "the sandbox was lost, as its heartbeats stopped"
	reasonOrphaned = "the sandbox was lost with the replica that ran it"
	reasonStopped  = "the sandbox was stopped"
	reasonRemoved  = "the sandbox was removed"
	reasonIdle     = "the sandbox was idle for longer than its idle_timeout"
	reasonOld      = "the sandbox outlived its max_lifetime"
)

// The watchdog of a local sandbox gives the same reasons as the beats of a registered one.
var reasonMemory, reasonProcesses = limits.ErrMemory.Error(), limits.ErrProcesses.Error()

// A box is a sandbox. Manager.mu guards what can change.
type box struct {
	id      string
	subject string // its creator's
	tokenID string // empty if it was adopted
	policy  policy
	created time.Time
	local   *local // nil unless this replica runs it
	// isLocal says that some replica runs it or did, and holder which one, until that is gone.
	isLocal bool
	holder  string

	// stoppedAt is for an adopted sandbox. A registered one ends when its token
	// does, so the two cannot disagree, even after a crash.
	stoppedAt time.Time
	// removed hides a registered sandbox, whose beats must still get shutdown.
	removed bool

	history []beat // oldest first
	// silence grows only while the gateway is watching, so downtime adds nothing.
	silence time.Duration
	// told says that it has been answered shutdown.
	told bool

	// serial is that of its latest news, and called the last call that was news.
	serial          uint64
	called          time.Time
	calledElsewhere time.Time
	// via is the other replica, if any, that got its last beat, and stranded says that it is gone.
	via      string
	stranded bool
}

func (b *box) adopted() bool { return b.tokenID == "" }

// kept says that its workspace outlasts its end, until someone removes it.
func (b *box) kept() bool {
	return b.isLocal && !b.removed && (b.policy.lifecycle == longrunning || b.policy.lifecycle == persistent)
}

func (b *box) visibleTo(id *process.Identity) bool {
	return id.Owns(b.subject) || !b.adopted() && id.SandboxID == b.id
}

func (b *box) lastBeat() (last beat) {
	if n := len(b.history); n > 0 {
		last = b.history[n-1]
	}
	return last
}

// status is how a sandbox stands now.
type status struct {
	state         state
	reason        string
	active, ended time.Time
	busy          bool
}

// status needs m.mu.
func (m *Manager) status(b *box) status {
	s := status{state: running, ended: b.stoppedAt}
	known := true
	switch {
	case !b.adopted():
		s.busy = m.cfg.Tokens.Busy(b.tokenID) // first, so that a call that ends now is in one or the other
		s.active, s.ended, s.reason, known = m.cfg.Tokens.Status(b.tokenID)
	case !b.stoppedAt.IsZero():
		s.reason = reasonStopped
	case m.silent(b):
		s.reason = reasonLost // until it beats again, as it had no token to lose
	}
	switch {
	case !known:
		s.state, s.ended = stopped, time.UnixMilli(0) // so long ago that its token is forgotten
	case s.reason == reasonLost, s.reason == reasonOrphaned:
		s.state = lost
	case s.reason != "" && (b.told || b.isLocal || m.silent(b) || len(b.history) == 0):
		s.state = stopped
	case s.reason != "":
		s.state = stopping
	}
	var used time.Time
	if b.local != nil {
		used, s.busy = b.local.used, s.busy || len(b.local.execs) > 0
	}
	// Calls are not stored, so idleness starts again when the gateway does.
	for _, t := range []time.Time{b.created, m.opened, used, b.calledElsewhere} {
		if t.After(s.active) {
			s.active = t
		}
	}
	return s
}

func (m *Manager) silent(b *box) bool {
	if b.local != nil && !b.local.awake {
		return false
	}
	allowed := missedBeats * m.cfg.Interval
	if len(b.history) == 0 || b.stranded {
		allowed = max(allowed, b.policy.startup)
	}
	// The first sweep after a beat counts a whole period, however soon it comes.
	return b.silence > allowed+m.period()
}
