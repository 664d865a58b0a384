package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/yaogate/yaogate/process"
)

// A beat is answered by the replica at which it arrives, and the others fetch it
// from there, so that it depends on no other replica and writes nothing.
const newsErrand = "sandbox news"

type newsRequest struct {
	// After is the Latest of the last answer.
	After uint64
	// ID asks instead for all about the sandboxes of that id. Without it each has only its last beat.
	ID string
}

type news struct {
	Latest    uint64
	Sightings []sighting
}

// A sighting is what one replica has seen of a sandbox for itself.
type sighting struct {
	ID, Subject string
	// Last says that it knows of no later beat at another replica.
	Adopted, Told, Last bool   `json:",omitzero"`
	Beats               []beat `json:",omitzero"`
	Silence             time.Duration
	// Idle is the time since its last call, if it has made one. It is no date, as clocks differ.
	Idle *time.Duration `json:",omitzero"`
}

// stamp marks b as having news. It needs m.mu.
func (m *Manager) stamp(b *box) {
	m.serial++
	b.serial = m.serial
}

func (m *Manager) tell(ctx context.Context, f process.Forwarded, _ process.Sink) (json.RawMessage, error) {
	var in newsRequest
	if err := json.Unmarshal(f.Args, &in); err != nil {
		return nil, err
	}
	_ = m.cfg.DB.CatchUp(ctx) // so as not to bring back one that was removed
	var out news
	m.mu.Lock()
	now := m.now()
	for b := range m.named(in.ID) {
		if !b.adopted() {
			busy := m.cfg.Tokens.Busy(b.tokenID)
			called, _, _, _ := m.cfg.Tokens.Status(b.tokenID)
			if busy {
				called = now
			}
			if called.After(b.called) {
				b.called = called
				m.stamp(b)
			}
		}
		if b.serial == 0 || b.serial <= in.After && in.ID == "" {
			continue
		}
		s := sighting{ID: b.id, Subject: b.subject, Adopted: b.adopted(), Told: b.told, Last: b.via == "", Silence: b.silence}
		for _, one := range b.history {
			if one.own && in.ID == "" {
				s.Beats = append(s.Beats[:0], one)
			} else if one.own {
				s.Beats = append(s.Beats, one)
			}
		}
		if !b.called.IsZero() {
			s.Idle = new(now.Sub(b.called))
		}
		out.Sightings = append(out.Sightings, s)
	}
	out.Latest = m.serial
	m.mu.Unlock()
	return json.Marshal(out)
}

// hear learns what the other replicas have seen of the sandboxes of that id, or
// with none of all. It reports whether every replica answered.
func (m *Manager) hear(ctx context.Context, id string) bool {
	if !m.cfg.DB.Shared() {
		return true
	}
	answers, all, _ := process.Gather[news](ctx, m.cfg.Pipeline, func(replica string) process.Forwarded {
		m.mu.Lock()
		defer m.mu.Unlock()
		args, _ := json.Marshal(newsRequest{m.heard[replica], id}) // it is plain
		return process.Forwarded{Caller: process.AppCaller("", "replica"), Name: newsErrand, Args: args}
	})
	// Afterwards, so that each sandbox in the answers has its row and its token here.
	if m.cfg.DB.CatchUp(ctx) != nil {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for replica, answer := range answers {
		for _, s := range answer.Sightings {
			m.merge(replica, s)
		}
		if id == "" {
			m.heard[replica] = max(m.heard[replica], answer.Latest)
		}
	}
	return all
}

// merge needs m.mu. It may be given a sighting twice.
func (m *Manager) merge(replica string, s sighting) {
	b := m.registered[s.ID]
	if s.Adopted {
		if b, _ = m.adopt(s.Subject, s.ID); b != nil && len(b.history) == 0 {
			b.silence = s.Silence
		}
	}
	if b == nil {
		return
	}
	for _, one := range s.Beats {
		if !slices.ContainsFunc(b.history, func(had beat) bool { return had.At == one.At && had.figures == one.figures }) {
			b.history = append(b.history, one)
			if s.Silence <= b.silence && s.Last {
				b.via, b.stranded = replica, false
			}
			b.silence = min(b.silence, s.Silence)
		}
	}
	slices.SortStableFunc(b.history, func(a, b beat) int { return cmp.Compare(a.At, b.At) })
	b.history = slices.Delete(b.history, 0, max(0, len(b.history)-historyLength))
	if b.told = b.told || s.Told; s.Idle != nil {
		if at := m.now().Add(-*s.Idle); at.After(b.calledElsewhere) {
			b.calledElsewhere = at
		}
	}
}

// strand gives the sandboxes that beat at replicas which are gone the time to find another,
// and sends no more calls to those replicas.
func (m *Manager) strand(replicas []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, replica := range replicas {
		delete(m.heard, replica)
	}
	for _, b := range m.registered {
		if slices.Contains(replicas, b.holder) { // endOrphans would not, if the answer to its commit is lost
			b.holder = ""
		}
		if slices.Contains(replicas, b.via) && m.status(b).state == running {
			b.silence, b.stranded, b.calledElsewhere = 0, true, m.now()
		}
	}
}
