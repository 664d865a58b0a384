package sandbox

import (
	"sync"

	"github.com/yaogate/yaogate/process"
)

const (
	maxCommands = 256
	// maxSubjectCommands keeps one subject from leaving the others none.
	maxSubjectCommands = 128
)

// shellSlots counts the commands that are running.
type shellSlots struct {
	mu        sync.Mutex
	total     int
	bySubject map[string]int
}

func newShellSlots() *shellSlots { return &shellSlots{bySubject: map[string]int{}} }

func (s *shellSlots) take(subject string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.bySubject[subject] >= maxSubjectCommands:
		return process.Errorf(process.ResourceExhausted, "%s has its limit of %d commands at once: try again when one has ended", subject, maxSubjectCommands)
	case s.total >= maxCommands:
		return process.Errorf(process.ResourceExhausted, "the gateway has its limit of %d commands at once: try again when one has ended", maxCommands)
	}
	s.total++
	s.bySubject[subject]++
	return nil
}

func (s *shellSlots) release(subject string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.total--
	if s.bySubject[subject]--; s.bySubject[subject] == 0 {
		delete(s.bySubject, subject)
	}
}
