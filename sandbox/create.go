package sandbox

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/limits"
)

const defaultPerSubject = 32

type createInput struct {
	Scopes []string `json:"scopes,omitzero" jsonschema:"within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them"`
	policyText
	Budget *process.Budget   `json:"budget,omitzero" jsonschema:"the most that it may have of the models"`
	Egress []string          `json:"egress,omitzero" jsonschema:"hosts that it may reach through the proxy, such as pypi.org or *.github.com:443"`
	Env    map[string]string `json:"env,omitzero" jsonschema:"more variables for every command"`
	Mounts []mount           `json:"mounts,omitzero" jsonschema:"folders or files of the gateway's machine to show inside; admin only"`
}

type createOutput struct {
	SandboxID  string   `json:"sandbox_id" audit:"note"`
	Scopes     []string `json:"scopes"`
	EnforcedBy string   `json:"enforced_by" jsonschema:"what holds it to its limits: cgroup or watchdog"`
	policyText
}

func (m *Manager) create(ctx context.Context, in createInput) (createOutput, error) {
	if err := m.canRun(); err != nil {
		return createOutput{}, err
	}
	creator, operator := process.CallerFrom(ctx).Identity, m.cfg.Rules()
	mounts, errMounts := m.checkMounts(creator, in.Mounts)
	rules, errPolicy := in.parse()
	byAdmin, errEgress := m.checkEgress(creator, operator, in.Egress)
	if err := cmp.Or(errMounts, errPolicy, errEgress); err != nil {
		return createOutput{}, err
	}
	in.Limits = inForce(rules.limits, operator)

	b, issued, err := m.issueLocal(ctx, int(cmp.Or(operator.MaxPerSubject, defaultPerSubject)), registerInput{
		Scopes: in.Scopes, policyText: in.policyText, Budget: in.Budget, Env: in.Env,
		// Its programs share the token as an API key, which they cannot refresh.
		TokenTTL: maxDuration.String(),
	})
	if err != nil {
		return createOutput{}, err
	}
	// A slow start is not idleness.
	if leave, err := m.enter(b, b.id, newFeed(nil)); err == nil {
		defer leave()
	}
	env := insideEnv(issued.Token, in.Egress)
	maps.Copy(env, in.Env)
	maps.Copy(env, m.ownEnv(creator, b.id, issued.Token))
	if err = b.local.prepare(setup{Env: env, Egress: in.Egress, Mounts: mounts, ByAdmin: byAdmin}); err == nil {
		_, err = m.wake(ctx, b)
	}
	if err != nil {
		_ = m.end(context.WithoutCancel(ctx), ending{reason: reasonRemoved, remove: true}, b) // a failure is logged
		return createOutput{}, err
	}
	return createOutput{SandboxID: b.id, Scopes: issued.Scopes, EnforcedBy: limits.Enforcement(m.cgroup()), policyText: issued.policyText}, nil
}

func inForce(asked bounds, operator app.SandboxRules) bounds {
	pick := func(asked, usual, highest, ourUsual, ourHighest int64) int64 {
		return min(cmp.Or(asked, usual, ourUsual), cmp.Or(highest, max(usual, ourHighest)))
	}
	usual, highest := operator.Limits, operator.MaxLimits
	return bounds{
		MemoryBytes: pick(asked.MemoryBytes, usual.MemoryBytes, highest.MemoryBytes, 2<<30, 8<<30),
		Processes:   pick(asked.Processes, usual.Processes, highest.Processes, 256, 2048),
		FileBytes:   pick(asked.FileBytes, usual.FileBytes, highest.FileBytes, 2<<30, 16<<30),
	}
}

// issueLocal charges a sandbox that another makes to whoever made the outermost.
func (m *Manager) issueLocal(ctx context.Context, most int, in registerInput) (*box, registerOutput, error) {
	owner := process.CallerFrom(ctx).Identity
	for owner.SandboxID != "" && owner.Parent != nil {
		owner = owner.Parent
	}
	m.creating.Lock()
	defer m.creating.Unlock()
	n := 0
	_ = m.cfg.DB.CatchUp(ctx) // if the database is away, so is the new sandbox
	m.mu.Lock()
	for _, b := range m.registered {
		if b.isLocal && strings.HasPrefix(b.subject+"/", owner.Subject+"/") && m.status(b).state == running {
			n++
		}
	}
	m.mu.Unlock()
	if n >= most {
		return nil, registerOutput{}, process.Errorf(process.ResourceExhausted,
			"%s has its limit of %d running sandboxes: stop or remove one, or raise sandbox.max_per_subject in app.yao", owner.Subject, most)
	}
	return m.issue(ctx, in, true)
}
