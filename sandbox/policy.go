package sandbox

import (
	"cmp"
	"time"

	"github.com/yaogate/yaogate/process"
)

type lifecycle string

const (
	oneshot     lifecycle = "oneshot"
	session     lifecycle = "session"
	longrunning lifecycle = "longrunning"
	persistent  lifecycle = "persistent"
)

func (lifecycle) Values() []string {
	return []string{string(oneshot), string(session), string(longrunning), string(persistent)}
}

const (
	oneshotLifetime = 8 * time.Hour
	sessionIdle     = 30 * time.Minute
	longrunningIdle = 2 * time.Hour
	// longrunningLull is the pause that a longrunning sandbox past its lifetime is removed in.
	longrunningLull = 5 * time.Minute
	maxDuration     = 10 * 365 * 24 * time.Hour
)

type bounds struct {
	MemoryBytes int64 `json:"memory_bytes,omitzero" jsonschema:"most memory, for all its processes together"`
	Processes   int64 `json:"processes,omitzero" jsonschema:"most processes at once"`
	FileBytes   int64 `json:"file_bytes,omitzero" jsonschema:"greatest size of one file; only for sandbox.Create"`
}

// policyText is a policy as callers write and read it, and as it is stored.
type policyText struct {
	Lifecycle      lifecycle `json:"lifecycle,omitzero" jsonschema:"oneshot by default"`
	IdleTimeout    string    `json:"idle_timeout,omitzero" jsonschema:"longest time without a call, such as 30m; heartbeats do not count"`
	MaxLifetime    string    `json:"max_lifetime,omitzero" jsonschema:"greatest age, such as 8h"`
	StartupTimeout string    `json:"startup_timeout,omitzero" jsonschema:"longest wait for the first beat; 18 heartbeat intervals by default"`
	Limits         bounds    `json:"limits,omitzero"`
}

// A policy says when a sandbox ends. A zero duration or limit is none.
type policy struct {
	lifecycle               lifecycle
	idle, lifetime, startup time.Duration
	limits                  bounds
}

// parse checks t and fills in its lifecycle's defaults.
func (t policyText) parse() (policy, error) {
	idle, errIdle := parseDuration("idle_timeout", t.IdleTimeout)
	lifetime, errLifetime := parseDuration("max_lifetime", t.MaxLifetime)
	startup, errStartup := parseDuration("startup_timeout", t.StartupTimeout)
	p := policy{lifecycle: cmp.Or(t.Lifecycle, oneshot), idle: idle, lifetime: lifetime, startup: startup, limits: t.Limits}
	if err := cmp.Or(errIdle, errLifetime, errStartup); err != nil {
		return p, err
	}
	if min(p.limits.MemoryBytes, p.limits.Processes, p.limits.FileBytes) < 0 {
		return p, process.Errorf(process.InvalidArgument, "limits must be positive: leave one out for its default")
	}
	switch p.lifecycle {
	case oneshot:
		p.lifetime = cmp.Or(lifetime, oneshotLifetime)
	case session:
		p.idle = cmp.Or(idle, sessionIdle)
	case longrunning:
		p.idle = cmp.Or(idle, longrunningIdle)
	case persistent:
		if idle != 0 || lifetime != 0 {
			return p, process.Errorf(process.InvalidArgument, "a persistent sandbox has no idle_timeout or max_lifetime: leave them out, or use longrunning")
		}
	}
	return p, nil
}

func parseDuration(field, text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	d, err := process.ParseDuration(text)
	if err != nil || d < time.Millisecond || d > maxDuration {
		return 0, process.Errorf(process.InvalidArgument, "%s is %q: write a duration from 1ms to ten years, such as 90s, 30m or 48h", field, text)
	}
	return d, nil
}

func (p policy) text() policyText {
	text := func(d time.Duration) string {
		if d == 0 {
			return ""
		}
		return d.String()
	}
	return policyText{Lifecycle: p.lifecycle, IdleTimeout: text(p.idle), MaxLifetime: text(p.lifetime), StartupTimeout: text(p.startup), Limits: p.limits}
}

// An ending is a decision to end a sandbox. The zero value lets it run.
type ending struct {
	reason string
	remove bool
}

func (p policy) judge(age, idle time.Duration, last figures) ending {
	over := func(value, limit int64) bool { return limit > 0 && value > limit }
	switch {
	case over(last.MemBytes, p.limits.MemoryBytes):
		return ending{reason: reasonMemory}
	case over(last.RunningProcs, p.limits.Processes):
		return ending{reason: reasonProcesses}
	case over(int64(age), int64(p.lifetime)) && (p.lifecycle != longrunning || idle > longrunningLull):
		return ending{reason: reasonOld, remove: true}
	case over(int64(idle), int64(p.idle)):
		return ending{reason: reasonIdle, remove: p.lifecycle != longrunning}
	}
	return ending{}
}
