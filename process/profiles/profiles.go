// Package profiles is the auth.* family: named credentials for providers, which
// refer to the vault and keep OAuth tokens fresh.
package profiles

import (
	"context"
	"embed"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	// leasePoll is how often a call looks whether someone else's refresh has ended.
	leasePoll = 25 * time.Millisecond
	// rejectionGap keeps a provider that refuses every token from causing a refresh per call.
	rejectionGap = 30 * time.Second
)

//go:embed migrations
var migrations embed.FS

// A Vault holds every value that a profile refers to.
type Vault interface {
	// Reaches reports whether c may read and change a secret, or refuses its name.
	Reaches(c process.Caller, name string) (bool, error)
	// UseAs checks that c may use a secret, at origin unless that is empty.
	UseAs(ctx context.Context, c process.Caller, name, origin string) (string, error)
	// These three check nobody's right.
	Read(ctx context.Context, name string) (string, error)
	Write(ctx context.Context, name, value string) error
	Delete(ctx context.Context, name string) (deleted bool, err error)
}

// Config is what Profiles needs.
type Config struct {
	DB    *store.DB
	Vault Vault
	Log   *slog.Logger
	// Transport keeps all but the app away from private addresses.
	Transport func(process.Caller) http.RoundTripper
}

// Profiles keeps nothing in memory, so gateways that share a database agree.
type Profiles struct {
	cfg Config
	now func() time.Time
	// wake tells KeepFresh that a profile has been set.
	wake chan struct{}

	mu         sync.Mutex
	closed     bool
	refreshing sync.WaitGroup
}

// Open migrates the table.
func Open(ctx context.Context, cfg Config) (*Profiles, error) {
	m := &Profiles{cfg: cfg, now: time.Now, wake: make(chan struct{}, 1)}
	cfg.DB.OnOrphans(m.freeOrphans)
	return m, cfg.DB.Migrate(ctx, "profiles", migrations)
}

// Close waits for the refreshes in progress, as one cut short may lose its refresh token.
func (m *Profiles) Close() error {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	m.refreshing.Wait()
	return nil
}

// Credential returns the API key or a live access token of the profile that
// applies to ctx's call, from which it is then redacted. Outside a call, that is
// the global one. It is for a destination that the operator chose: profileID must
// never come from a caller.
func (m *Profiles) Credential(ctx context.Context, profileID string) (value string, err error) {
	for refreshed := false; ; {
		p, err := m.resolve(ctx, profileID)
		if err != nil {
			return "", err
		}
		now := m.now().UnixMilli()
		switch value, err = m.current(ctx, p); {
		case err != nil:
			return "", err
		case value != "" && (p.OAuth == nil || now < p.expires):
			if p.due(now) {
				m.start(p)
			}
			process.CallFrom(ctx).Note("profile", p.name())
			return value, nil
		case now >= p.leaseUntil && (now < p.retryAt || refreshed):
			return "", process.Errorf(process.Unavailable, "the auth profile %s has no live token, and tries again in %v: %s",
				p.name(), (time.Duration(max(p.retryAt-now, 0)) * time.Millisecond).Round(time.Second), p.whyNot())
		}
		var ended <-chan error
		poll := time.After(leasePoll)
		if now >= p.leaseUntil {
			ended, poll = m.start(p), nil
		}
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case <-poll:
		case err := <-ended:
			if refreshed = err == nil; !refreshed && !errors.Is(err, errTaken) {
				return "", err
			}
		}
	}
}

// Rejected says that a provider answered 401 to value, which came from Credential.
// It reports whether Credential is worth asking again. However many calls report
// one token, it is refreshed once.
func (m *Profiles) Rejected(ctx context.Context, profileID, value string) (retry bool) {
	p, err := m.resolve(ctx, profileID)
	if err != nil {
		return false
	}
	current, err := m.current(ctx, p)
	if err != nil || current != value || p.OAuth == nil {
		return err == nil && current != value
	}
	now := m.now().UnixMilli()
	if now >= p.expires {
		return true
	}
	if now < p.rejectedAt+rejectionGap.Milliseconds() {
		return false
	}
	_, err = m.cfg.DB.Exec(ctx, `UPDATE auth_profiles SET expires_at = $3, refresh_at = $3, rejected_at = $3 WHERE name = $1 AND revision = $2`,
		p.name(), p.revision, now)
	return err == nil
}

// resolve finds the most specific profile for ctx's call.
func (m *Profiles) resolve(ctx context.Context, profileID string) (*profile, error) {
	var scopes []string
	if call := process.CallFrom(ctx); call != nil {
		c := call.Caller
		scopes = append(scopes, "principal:"+c.Subject)
		if creator, ok := strings.CutSuffix(c.Subject, "/"+c.SandboxID); ok && c.SandboxID != "" {
			scopes = append(scopes, "principal:"+creator)
		}
		if agent := agentOf(call); agent != "" {
			scopes = append(scopes, "agent:"+agent)
		}
	}
	for _, scope := range append(scopes, "global") {
		if p, err := m.get(ctx, scope+"/"+profileID); p != nil || err != nil {
			return p, err
		}
	}
	return nil, process.Errorf(process.FailedPrecondition, "there is no auth profile %q for this caller: create it with auth.SetProfile", profileID)
}

// agentOf returns the id in the nearest agent.<id>.Run that call is part of.
func agentOf(call *process.Call) string {
	for ; call != nil; call = call.Parent {
		if parts := strings.Split(call.Process.Name, "."); len(parts) == 3 && parts[0] == "agent" && parts[2] == "Run" {
			return parts[1]
		}
	}
	return ""
}

// current returns p's key, or its access token, which may have expired or be "".
// It asks the vault anew each time, so that a profile stops working as soon as its
// setter loses a secret.
func (m *Profiles) current(ctx context.Context, p *profile) (string, error) {
	client, _, err := m.secrets(ctx, p)
	if err != nil {
		if coded := process.AsError(err); coded.Code != process.Internal {
			err = process.Errorf(process.FailedPrecondition, "the auth profile %s cannot be used: %v", p.name(), coded)
		}
		return "", err
	}
	if p.OAuth == nil {
		return client, nil
	}
	token, err := m.cfg.Vault.Read(ctx, p.tokenName())
	if process.CodeOf(err) == process.NotFound {
		return "", nil
	}
	return strings.TrimSpace(token), err
}
