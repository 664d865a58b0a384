package sandbox

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/yaogate/yaogate/process"
)

const (
	historyLength = 30
	maxIDBytes    = 256
)

type figures struct {
	CPUPercent   float64 `json:"cpu_percent"`
	MemBytes     int64   `json:"mem_bytes"`
	RunningProcs int64   `json:"running_procs"`
}

type beat struct {
	At int64 `json:"at_unix_ms"`
	figures
	own bool // it arrived at this replica
}

type heartbeatInput struct {
	SandboxID    string  `json:"sandbox_id,omitzero" jsonschema:"a sandbox's own token may leave it out"`
	CPUPercent   float64 `json:"cpu_percent,omitzero"`
	MemBytes     int64   `json:"mem_bytes,omitzero"`
	RunningProcs int64   `json:"running_procs,omitzero"`
}

type action string

const (
	carryOn  action = "ok"
	shutdown action = "shutdown"
)

func (action) Values() []string { return []string{string(carryOn), string(shutdown)} }

type heartbeatOutput struct {
	Action action `json:"action"`
}

func (m *Manager) heartbeat(ctx context.Context, in heartbeatInput) (heartbeatOutput, error) {
	caller := process.CallerFrom(ctx).Identity
	id := cmp.Or(in.SandboxID, caller.SandboxID)
	switch {
	case caller.SandboxID != "" && id != caller.SandboxID:
		return heartbeatOutput{}, process.Errorf(process.PermissionDenied,
			"this token beats only for the sandbox %s: send that as sandbox_id", caller.SandboxID)
	case id == "":
		return heartbeatOutput{carryOn}, nil // Yao accepts it, and there is nothing to file it under
	}
	// A client that cannot measure something may send -1, and is alive all the same.
	f := figures{max(0, in.CPUPercent), max(0, in.MemBytes), max(0, in.RunningProcs)}
	// It may be newer than what this replica knows, and must not be shut down or adopted for that.
	if err := m.await(ctx, caller, id); err != nil {
		if caller.Ended() != nil {
			return heartbeatOutput{shutdown}, nil
		}
		return heartbeatOutput{carryOn}, nil
	}
	b, answer, verdict, err := m.record(caller, id, f)
	if err == nil && verdict != (ending{}) {
		err = m.end(ctx, verdict, b)
	}
	return heartbeatOutput{answer}, err
}

// record files a beat, in memory only, and says if it must end the sandbox.
func (m *Manager) record(caller *process.Identity, id string, f figures) (b *box, answer action, verdict ending, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if b = m.registered[id]; b == nil || !b.visibleTo(caller) {
		if caller.SandboxID != "" {
			return nil, shutdown, verdict, nil // it ended so long ago that it is forgotten
		}
		if b, err = m.adopt(caller.Subject, id); err != nil {
			return nil, "", verdict, err
		}
	}
	if len(b.history) == historyLength {
		b.history = slices.Delete(b.history, 0, 1)
	}
	b.history, b.silence = append(b.history, beat{m.now().UnixMilli(), f, true}), 0
	m.stamp(b)
	b.via, b.stranded = "", false
	s := m.status(b)
	s.busy = s.busy || m.cfg.DB.Shared() // only a sweep knows of its calls at other replicas
	if verdict = m.judge(b, s); s.state == running && verdict == (ending{}) {
		return b, carryOn, verdict, nil
	}
	b.told = true
	return b, shutdown, verdict, nil
}

// adopt returns the subject's own sandbox of that id, which it makes if need be.
func (m *Manager) adopt(subject, id string) (*box, error) {
	own := m.adopted[subject]
	if b := own[id]; b != nil {
		return b, nil
	}
	if len(id) > maxIDBytes || strings.ContainsFunc(id, unicode.IsControl) {
		return nil, process.Errorf(process.InvalidArgument, "sandbox_id must be at most %d bytes, with no control characters", maxIDBytes)
	}
	if len(own) >= maxAdopted {
		var quietest *box
		for _, b := range own {
			if m.status(b).state == lost && (quietest == nil || b.silence > quietest.silence) {
				quietest = b
			}
		}
		if quietest == nil {
			return nil, process.Errorf(process.ResourceExhausted,
				"%s has its limit of %d adopted sandboxes: remove some with sandbox.Remove, or use sandbox.Register", subject, maxAdopted)
		}
		m.drop(quietest)
	}
	b := &box{id: id, subject: subject, policy: policy{lifecycle: persistent}, created: m.now()}
	m.add(b)
	return b, nil
}
