package sandbox

import (
	"context"
	"net"
	"sync"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
	"github.com/yaogate/yaogate/sandbox/limits"
)

// A Bridge serves the gateway on one sandbox's ports, and closes them when ctx ends.
type Bridge func(ctx context.Context, id *process.Identity, rpc, site, proxy net.Listener, egress func(host string, port uint16) bool)

// A run is one life of a sandbox's jail.
type run struct {
	jail *jail.Jail
	// gone closes once the jail, its ports and its cgroup are released.
	gone chan struct{}
}

func (m *Manager) canRun() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.cfg.Bridge == nil:
		return process.Errorf(process.FailedPrecondition, "a sandbox needs a running gateway: start one with yaogate serve")
	case m.closed:
		return process.Errorf(process.Unavailable, "the gateway is stopping: try again when it is back")
	}
	return nil
}

// wake returns b's jail, which it starts if need be, as after a restart.
func (m *Manager) wake(ctx context.Context, b *box) (*jail.Jail, error) {
	l := b.local
	l.life.Lock()
	defer l.life.Unlock()
	if err := m.whyEnded(b); err != nil {
		return nil, err
	}
	if err := m.canRun(); err != nil {
		return nil, err
	}
	if l.run != nil {
		select {
		case <-l.run.jail.Done():
			<-l.run.gone
		default:
			return l.run.jail, nil
		}
	}
	s, err := l.setup()
	if err != nil {
		return nil, err
	}
	mounts, err := l.guardMounts(s.Mounts)
	if err != nil {
		return nil, err
	}
	guard, err := limits.New(m.cgroup(), b.id, limits.Limits(b.policy.limits))
	if err != nil {
		return nil, err
	}
	s.Env["YAO_HEARTBEAT_INTERVAL"] = m.cfg.Interval.String()
	cfg := jail.Config{
		Workspace: l.workspace(), Home: l.home(), Mounts: mounts, Hide: m.cfg.Hide, Env: s.Env,
		Ports: []int{grpcPort, httpPort, proxyPort}, Cgroup: guard.Cgroup(), TmpBytes: b.policy.limits.MemoryBytes,
	}
	for resource, most := range guard.Rlimits() {
		cfg.Rlimits = append(cfg.Rlimits, jail.Rlimit{Resource: resource, Max: most})
	}
	j, err := jail.Start(ctx, cfg)
	if err != nil {
		_ = guard.Close() // why it did not start matters more
		return nil, err
	}
	if j.HostRoot() {
		m.cfg.Log.WarnContext(ctx, "a sandbox's programs are uid 0 without capabilities, as its folders cannot be ID-mapped: run the gateway as an ordinary user", "sandbox_id", b.id)
	}
	m.mu.Lock()
	l.awake, b.silence = true, 0
	m.mu.Unlock()
	r := &run{j, make(chan struct{})}
	l.run = r
	m.runs.Go(func() { m.supervise(b, r, guard, m.egress(s)) }) //nolint:contextcheck // it outlives the call
	return j, nil
}

// supervise serves and measures a jail until it ends. One that dies by itself is
// only silent, so a signal to all of the gateway's processes does not end a sandbox.
func (m *Manager) supervise(b *box, r *run, guard *limits.Guard, egress func(string, uint16) bool) {
	ctx, cancel := context.WithCancel(context.Background())
	var parts sync.WaitGroup
	parts.Go(func() { <-r.jail.Done(); cancel() })
	parts.Go(func() {
		id := &process.Identity{Subject: b.subject + "/" + b.id, TokenID: b.tokenID, SandboxID: b.id}
		ports := r.jail.Listeners()
		m.cfg.Bridge(ctx, id, ports[0], ports[1], ports[2], egress)
	})
	breach := guard.Watch(ctx, r.jail.PID())
	if breach != nil {
		// Before the kill, so that its commands can say why.
		m.mu.Lock()
		b.local.breach = breach.Error()
		m.mu.Unlock()
	}
	r.jail.Kill()
	parts.Wait()
	if err := guard.Close(); err != nil {
		m.cfg.Log.Warn("could not remove a sandbox's cgroup", "sandbox_id", b.id, "error", err)
	}
	close(r.gone)
	if breach != nil {
		_ = m.end(context.Background(), ending{reason: breach.Error()}, b) // a sweep tries again
	}
}

// halt kills every process of the sandbox, and returns when they have gone.
func (l *local) halt() {
	l.life.Lock()
	defer l.life.Unlock()
	if l.run != nil {
		l.run.jail.Kill()
		<-l.run.gone
		l.run = nil
	}
}

func (m *Manager) locals() (found []*box) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, b := range m.registered {
		if b.local != nil && !b.removed {
			found = append(found, b)
		}
	}
	return found
}

// Close kills the jails. Their sandboxes remain, for the next start.
func (m *Manager) Close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	for _, b := range m.locals() {
		b.local.halt()
	}
	m.runs.Wait()
}

func (m *Manager) findCgroup() string {
	parent, err := limits.Delegated()
	if err != nil {
		m.cfg.Log.Warn("sandboxes get a watchdog instead of a cgroup", "error", err)
	}
	return parent
}
