package process

import "context"

// GuardDoor is the door of the calls that a route's guards make, for a visitor
// who has not been let in yet.
const GuardDoor = "guard"

// Deny records that a door turned caller away before a call could reach the
// pipeline. name is the process that was wanted, if that is known.
func (pl *Pipeline) Deny(ctx context.Context, caller Caller, name string, err error, notes ...Note) {
	call := pl.newCall(Request{Caller: caller, Name: name})
	call.Parent, call.denied = CallFrom(ctx), true
	call.Process, _ = pl.Registry().Lookup(name)
	for _, n := range notes {
		call.note(n, false)
	}
	_ = pl.record(ctx, call, AsError(err).refused(true)) // it is err again
}

// Denied reports whether failure, which may be nil, says that c was not allowed.
func (c *Call) Denied(failure *Error) bool {
	switch {
	case failure == nil:
		return false
	case c.denied, failure.Code == PermissionDenied, failure.Code == Unauthenticated:
		return true
	case failure.Refused && failure.Code == NotFound:
		_, hidden := c.pipeline.Registry().Lookup(c.Name)
		return hidden
	}
	return failure.Refused && failure.Code == ResourceExhausted
}

// Denying returns an Identifier that records whom id turns away.
func (pl *Pipeline) Denying(id Identifier) Identifier { return denying{pl, id} }

type denying struct {
	pipeline *Pipeline
	next     Identifier
}

func (d denying) Identify(ctx context.Context, c Credentials) (*Identity, *Credentials, error) {
	id, renewed, err := d.next.Identify(ctx, c)
	if CodeOf(err) == Unauthenticated {
		d.pipeline.Deny(ctx, Caller{Identity: &Identity{}, Door: c.Door}, "", err)
	}
	return id, renewed, err
}
