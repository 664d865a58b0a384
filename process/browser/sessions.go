package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

type createInput struct {
	Budget              app.BrowserBudget `json:"budget,omitzero" jsonschema:"values to lower"`
	IdleTTLMS           int64             `json:"idle_ttl_ms,omitzero" jsonschema:"how long it lasts without a call: 10 minutes by default"`
	AllowedDomains      []string          `json:"allowed_domains,omitzero" jsonschema:"the only hosts that its pages may reach, such as example.com or *.example.com"`
	AllowPrivateTargets bool              `json:"allow_private_targets,omitzero" jsonschema:"reach private addresses: for admin and the app's code"`
	AllowDownloads      bool              `json:"allow_downloads,omitzero"`
	ProfileID           string            `json:"profile_id,omitzero" jsonschema:"the profile whose cookies and storage it uses and keeps" audit:"note"`
	Default             bool              `json:"default,omitzero" jsonschema:"make it the session of your calls that name none"`
}

type sessionInfo struct {
	SessionID       string            `json:"session_id" audit:"note"`
	Subject         string            `json:"subject"`
	Default         bool              `json:"default,omitzero"`
	Created         int64             `json:"created_unix_ms"`
	Used            int64             `json:"used_unix_ms" jsonschema:"when its latest call ended"`
	IdleTTLMS       int64             `json:"idle_ttl_ms"`
	AllowedDomains  []string          `json:"allowed_domains,omitzero"`
	AllowPrivate    bool              `json:"allow_private_targets"`
	AllowDownloads  bool              `json:"allow_downloads"`
	ProfileID       string            `json:"profile_id,omitzero"`
	Tabs            int               `json:"tabs"`
	Actions         int64             `json:"actions" jsonschema:"how many it has been charged"`
	EffectiveBudget app.BrowserBudget `json:"effective_budget"`
}

type sessionList struct {
	Sessions []sessionInfo `json:"sessions"`
	process.NextPage
}

type healthOutput struct {
	Status    string `json:"status" jsonschema:"running, idle (the next session starts it) or missing"`
	Problem   string `json:"problem,omitzero" jsonschema:"what to install, if it is missing"`
	Version   string `json:"version,omitzero"`
	Sandboxed *bool  `json:"sandboxed,omitzero" jsonschema:"whether the running Chromium uses its own sandbox"`
	Sessions  int    `json:"active_sessions"`
}

type closeOutput struct {
	Closed bool `json:"closed"`
}

func (sv *Service) registerSessions(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{Name: "browser.Health", Doc: "Say whether Chromium is installed and running, without starting it.", ReadOnly: true}, sv.health),
		process.Register(r, process.Spec{Name: "browser.CreateSession", Doc: "Start a browser session, with cookies and tabs of its own.", Timeout: callTimeout}, sv.createSession),
		process.Register(r, process.Spec{Name: "browser.ListSessions", Doc: "List your browser sessions, oldest first.", ReadOnly: true}, sv.listSessions),
		handle(sv, r, asking, process.Spec{Name: "browser.GetSession", Doc: "Describe a session and its budget.", ReadOnly: true},
			func(_ context.Context, s *session, _ sessionInput) (sessionInfo, error) { return s.info(), nil }),
		handle(sv, r, asking, process.Spec{Name: "browser.CloseSession", Doc: "End a session, and close its tabs."},
			func(_ context.Context, s *session, _ sessionInput) (closeOutput, error) {
				s.close(s.ended("it was closed"))
				return closeOutput{true}, nil
			}),
	)
}

func (sv *Service) health(context.Context, struct{}) (healthOutput, error) {
	out := healthOutput{Status: "idle", Sessions: len(sv.list((*session).isOpen))}
	if c := sv.current(); c != nil {
		out.Status, out.Version, out.Sandboxed = "running", c.version, &c.sandboxed
	} else if _, err := findChromium(sv.cfg.Chromium, proctree.AllowedEnv(sv.cfg.Environ)); err != nil {
		out.Status, out.Problem = "missing", process.AsError(err).Message
	}
	return out, nil
}

func (sv *Service) createSession(ctx context.Context, in createInput) (sessionInfo, error) {
	s, err := sv.create(ctx, in, false)
	if err != nil {
		return sessionInfo{}, err
	}
	return s.info(), nil
}

func (sv *Service) listSessions(ctx context.Context, page process.Page) (out sessionList, err error) {
	caller := process.CallerFrom(ctx)
	for _, s := range sv.list(func(s *session) bool { return s.isOpen() && s.id > page.After && caller.Owns(s.owner.subject) }) {
		out.Sessions = append(out.Sessions, s.info())
	}
	others, err := process.AskOthers[sessionList](ctx)
	more := false
	for _, other := range others {
		out.Sessions, more = append(out.Sessions, other.Sessions...), more || other.NextAfter != ""
	}
	slices.SortFunc(out.Sessions, func(a, b sessionInfo) int { return cmp.Compare(a.SessionID, b.SessionID) })
	if out.Sessions, out.NextPage = process.Cut(page, out.Sessions, func(s sessionInfo) string { return s.SessionID }); more {
		out.NextAfter = out.Sessions[len(out.Sessions)-1].SessionID
	}
	return out, err
}

func (s *session) isOpen() bool {
	select {
	case <-s.ready:
		return s.life.Err() == nil
	default:
		return false
	}
}

func (s *session) info() sessionInfo {
	s.mu.Lock()
	defer s.mu.Unlock()
	return sessionInfo{
		SessionID: s.id, Subject: s.owner.subject, Default: s.isDefault.Load(), Created: s.created.UnixMilli(), Used: s.lastUsed.UnixMilli(),
		IdleTTLMS: s.idleTTL.Milliseconds(), AllowedDomains: s.options.AllowedDomains, AllowPrivate: s.options.AllowPrivateTargets,
		AllowDownloads: s.options.AllowDownloads, ProfileID: s.options.ProfileID, Tabs: len(s.tabs), Actions: s.actions, EffectiveBudget: s.budget,
	}
}
