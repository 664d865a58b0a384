package cluster

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
)

// assertionLife also bounds how far the replicas' clocks may differ.
const assertionLife = 30 * time.Second

// An assertion is one replica's word to another about who makes one request.
type assertion struct {
	To, Nonce string
	Expires   time.Time
	Request   []byte // its digest
	Streaming bool
	Timeout   time.Duration

	Subject, TokenID, WorkspaceID, SandboxID string
	Scopes                                   []string
	Door, SessionID, Conversation, Agent     string
	Trace                                    process.Trace `json:",omitzero"`
	App, Sent                                bool
	Global                                   json.RawMessage `json:",omitempty"`
}

func digest(name string, args []byte) []byte {
	h := sha256.New()
	fmt.Fprintf(h, "%q", name)
	h.Write(args)
	return h.Sum(nil)
}

func assert(to string, f process.Forwarded, streaming bool) assertion {
	c := f.Caller
	return assertion{
		To: to, Nonce: rand.Text(), Expires: time.Now().Add(assertionLife), Request: digest(f.Name, f.Args), Streaming: streaming, Timeout: f.Timeout,
		Subject: c.Subject, TokenID: c.TokenID, WorkspaceID: c.WorkspaceID, SandboxID: c.SandboxID, Scopes: c.Scopes.Names(),
		Door: c.Door, SessionID: c.SessionID, Conversation: c.Conversation, Agent: c.Agent, App: c.App, Sent: c.Sent, Global: c.Global,
		Trace: c.Trace,
	}
}

// caller keeps the life and the budgets of token, if there is one.
func (a *assertion) caller(token *process.Identity) (process.Caller, error) {
	var id process.Identity
	if token != nil {
		id = *token
	}
	scopes, err := process.ParseScopes(a.Scopes...)
	id.Subject, id.TokenID, id.WorkspaceID, id.SandboxID, id.Scopes = a.Subject, a.TokenID, a.WorkspaceID, a.SandboxID, scopes
	return process.Caller{
		Identity: &id, Door: a.Door, SessionID: a.SessionID, Conversation: a.Conversation, Agent: a.Agent, App: a.App, Sent: a.Sent, Global: a.Global,
		Trace: a.Trace,
	}, err
}

// A notary signs assertions, and accepts each that is meant for its replica once.
type notary struct {
	key  []byte
	self string

	mu sync.Mutex
	// The nonces that were seen since turned, and in the period before.
	seen, earlier map[string]bool
	turned        time.Time
}

func (n *notary) mac(body []byte) []byte {
	h := hmac.New(sha256.New, n.key)
	h.Write(body)
	return h.Sum(nil)
}

func (n *notary) sign(a assertion) (string, error) {
	body, err := json.Marshal(a)
	return string(n.mac(body)) + string(body), err
}

func (n *notary) verify(signed string, now time.Time) (a assertion, err error) {
	refuse := func(why string) error {
		return process.Errorf(process.Unauthenticated, "the assertion %s: only the gateway's replicas send one", why)
	}
	sum, body := []byte(signed[:min(len(signed), sha256.Size)]), []byte(signed[min(len(signed), sha256.Size):])
	switch {
	case !hmac.Equal(sum, n.mac(body)) || json.Unmarshal(body, &a) != nil:
		return a, refuse("is not signed with this gateway's key")
	case a.To != n.self:
		return a, refuse("is for another replica")
	case now.After(a.Expires) || a.Expires.Sub(now) > 2*assertionLife:
		return a, refuse("has expired, or the clocks differ")
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if now.Sub(n.turned) > 2*assertionLife {
		n.seen, n.earlier, n.turned = map[string]bool{}, n.seen, now
	}
	if n.seen[a.Nonce] || n.earlier[a.Nonce] {
		return a, refuse("has been used")
	}
	n.seen[a.Nonce] = true
	return a, nil
}
