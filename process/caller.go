package process

import (
	"context"
	"encoding/json"
	"strings"
)

// An Identity is who stands behind a token. All of the token's calls share one.
type Identity struct {
	Subject string
	TokenID string
	Scopes  Scopes
	// WorkspaceID and SandboxID are what the token is bound to, if anything.
	WorkspaceID, SandboxID string
	// ClientID is the OAuth client that the token was issued to, if any.
	ClientID string
	// Parent is the token that this one was minted by, whose budgets hold for it too.
	Parent *Identity
	Budget Budget
	// Life ends when the token does, with an *Error as its cause, and ends the
	// token's calls in flight. Nil never ends.
	Life context.Context
	// Admit charges one call to the token's rate limit. Nil admits every call.
	Admit func() error
}

// Owns reports whether a resource of subject is this identity's to see and change.
func (id *Identity) Owns(subject string) bool {
	rest, ok := strings.CutPrefix(subject, id.Subject)
	return id.Scopes.admin || ok && (rest == "" || rest[0] == '/')
}

// Owner names whose jobs and canvases id makes. All code with no token is the one
// owner "", so that a route can use what a schedule made.
func (id *Identity) Owner() string {
	if id.TokenID == "" {
		return ""
	}
	return id.Subject
}

// Sees is Owns for what was made under an Owner's name.
func (id *Identity) Sees(owner string) bool {
	return owner == id.Owner() || id.TokenID != "" && id.Owns(owner)
}

// Ended returns why the token ended, or nil while it lives.
func (id *Identity) Ended() error {
	if id.Life == nil || id.Life.Err() == nil {
		return nil
	}
	return context.Cause(id.Life)
}

// A Caller is an identity at a door.
type Caller struct {
	*Identity
	// Door names the way in, such as grpc, http, mcp, cli or script.
	Door string
	// SessionID is what the client sent as x-session-id.
	SessionID string
	// Trace is what the client sent as its place in a trace. In a call that has a
	// span it names that, so that whatever is done for this caller comes under it.
	Trace Trace
	// App is the authority of code that the operator wrote: anything but
	// managing tokens and deciding approvals, whatever the scopes say.
	App bool
	// Sent marks what is called under code that a caller sent. Whatever its
	// token may do, that code neither manages tokens nor decides approvals.
	Sent bool
	// Global is the JSON object that a route's guard returned as __global, or nil.
	Global json.RawMessage
	// Conversation is the gateway session of the agent's run that the call is part
	// of, and Agent the assistant, whose scope of the vault it reaches.
	Conversation, Agent string
}

// AppCaller is the caller of what the app starts by itself, such as a schedule.
// It has no token, and so no scope to hand on.
func AppCaller(subject, door string) Caller {
	return Caller{Identity: &Identity{Subject: subject}, Door: door, App: true}
}

// AsApp returns c as the app's own code sees it, when that calls on c's behalf.
func (c Caller) AsApp(door string) Caller {
	c.App, c.Door = true, door
	return c
}

// AsSent returns c as code that it sent sees it: with the token's own scopes,
// even if the app's code has passed it on.
func (c Caller) AsSent() Caller {
	c.App, c.Sent, c.Door, c.Agent = false, true, "code", ""
	return c
}

// May reports whether c can call p in some way. Lists show only such processes.
func (c Caller) May(p *Process) bool { return c.modesFor(p) != 0 }

// MayRun and MayStream tell the two ways apart.
func (c Caller) MayRun(p *Process) bool    { return c.modesFor(p)&modeRun != 0 }
func (c Caller) MayStream(p *Process) bool { return c.modesFor(p)&modeStream != 0 }

func (c Caller) modesFor(p *Process) mode {
	switch {
	case p.Access == Lifeline && c.SandboxID != "":
		return modeAny
	case c.Ended() != nil:
		return 0
	case (c.App || c.Sent || c.Conversation != "") && p.needsHolder():
		return 0
	case c.App, p.Access == AnyToken:
		return modeAny
	case p.Access == Private:
		return 0
	}
	var modes mode
	for _, name := range p.names {
		exact := len(name)
		if p.CaseSensitive {
			exact = lastSegment(name)
		}
		modes |= c.Scopes.modesFor(name, exact)
	}
	return modes
}

// needsHolder reports whether only a token's holder may call p, and no code on its behalf.
func (p *Process) needsHolder() bool {
	return family(p.Name) == "tokens" || p.Name == "approvals.Decide"
}

// Grantable reports whether p may be an agent's tool.
func (p *Process) Grantable() bool { return p.Access != Private && !p.needsHolder() }

// authorize explains a refusal, with a scope that would do.
func (c Caller) authorize(p *Process, m mode) error {
	if c.modesFor(p)&m != 0 {
		return nil
	}
	if err := c.Ended(); err != nil {
		return err
	}
	if c.App {
		return Errorf(PermissionDenied, "app code may not call %s: call it directly, with a token that has the scope", p.Name)
	}
	if c.Sent && p.needsHolder() {
		return Errorf(PermissionDenied, "code in code.Run may not call %s, whatever its token: call it directly", p.Name)
	}
	if c.Conversation != "" && p.needsHolder() {
		return Errorf(PermissionDenied, "an agent may not call %s, whatever its token: call it directly", p.Name)
	}
	need := "process:" + p.Name
	for name, g := range namedScopes {
		if (Scopes{grants: []grant{g}}).modesFor(p.Name, len(p.Name))&m != 0 {
			need = name + " or " + need
			break
		}
	}
	return Errorf(PermissionDenied, "this token may not call %s: it needs the scope %s, and has %s",
		p.Name, need, strings.Join(c.Scopes.names, ", "))
}

// Credentials are what a client presents at a door.
type Credentials struct {
	// Token may still have its "Bearer " in front.
	Token   string
	Refresh string
	// Door is where they were presented.
	Door string
}

// An Identifier is the pipeline's first stage, which doors run before they read
// anything else of a request.
type Identifier interface {
	// Identify returns who presented c. If that took a refresh, renewed is the
	// new pair, which the door must send back. Any error is an *Error.
	Identify(ctx context.Context, c Credentials) (id *Identity, renewed *Credentials, err error)
}
