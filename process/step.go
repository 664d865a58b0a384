package process

import (
	"encoding/json"
	"sync"
)

// Stopping is the Reason of the error with which a resumable step stops waiting,
// because the gateway is stopping.
const Stopping = "gateway_stopping"

// A Step is a call that its maker keeps a record of, as an agent does of a tool
// call. It covers the call, and the one that it dispatches to.
type Step struct {
	// Key tells it from every other step, also across restarts. It has approvals of its own.
	Key string
	// Resumable says that it is made again after a restart, unless it has begun.
	Resumable bool
	// Approval hears when it, or a call under it, starts to wait for a person, and
	// of the decision. Begin is called once, before anything runs. An error of
	// either stops the call.
	Approval func(Approval) error
	Begin    func() error

	once sync.Once
	err  error
}

// An Approval is what a Step hears of one. Decision is "" while it is pending.
type Approval struct {
	ID, Process, ConsoleURL     string
	Args                        json.RawMessage
	Decision, DecidedBy, Reason string
}

// Begin tells c's step, if it has one, that c can no longer be made again.
func (c *Call) Begin() error {
	s := c.Step
	if s == nil {
		return nil
	}
	s.once.Do(func() { s.err = s.Begin() })
	return s.err
}

// Announce tells the steps that c is part of about its approval.
func (c *Call) Announce(a Approval) error {
	for ; c != nil; c = c.Parent {
		if c.Step != nil && (c.Parent == nil || c.Parent.Step != c.Step) {
			if err := c.Step.Approval(a); err != nil {
				return err
			}
		}
	}
	return nil
}
