package sandbox

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/limits"
)

const defaultPerSubject = 32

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
		if b.isLocal && (b.subject == owner.Subject || strings.HasPrefix(b.subject, owner.Subject+"/")) && m.status(b).state == running {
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

// checkEgress also reports whether admin granted it, directly or through a sandbox.
func (m *Manager) checkEgress(creator *process.Identity, operator app.SandboxRules, egress []string) (byAdmin bool, err error) {
	asked, err := outbound.ParseHosts(egress)
	if err != nil {
		return false, process.Errorf(process.InvalidArgument, "egress: %v", err)
	}
	allowed, whose := operator.Egress, "the operator allows: add the hosts to sandbox.egress in app.yao"
	byAdmin = creator.Scopes.Admin()
	switch {
	case len(egress) == 0, allowed == nil && byAdmin:
		return byAdmin, nil
	case creator.SandboxID != "":
		// Or a sandbox could widen its own by making another.
		allowed, whose = nil, "this sandbox has itself: ask for less"
		m.mu.Lock()
		parent := m.registered[creator.SandboxID]
		if parent != nil {
			err = parent.elsewhere()
		}
		if m.mu.Unlock(); err != nil {
			return false, err
		}
		if parent != nil && parent.local != nil {
			s, _ := parent.local.setup() // one that cannot be read allows nothing
			allowed, byAdmin = s.Egress, s.ByAdmin
		}
	}
	if !hostsOf(allowed).Covers(asked) {
		return false, process.Errorf(process.PermissionDenied, "egress %.200q is more than %s", egress, whose)
	}
	return byAdmin, nil
}

// egress reads the operator's list each time, as it may have changed.
func (m *Manager) egress(s setup) func(host string, port uint16) bool {
	own, byAdmin := hostsOf(s.Egress), s.ByAdmin
	return func(host string, port uint16) bool {
		operator := m.cfg.Rules().Egress
		return own.Allows(host, port) && (operator == nil && byAdmin || hostsOf(operator).Allows(host, port))
	}
}

// hostsOf is for lists that have been checked.
func hostsOf(entries []string) outbound.Hosts {
	hosts, _ := outbound.ParseHosts(entries)
	return hosts
}

// The ports on a sandbox's own loopback.
const (
	grpcPort  = 9099
	httpPort  = 5099
	proxyPort = 3128
)

// insideEnv points stock clients at the gateway. The caller may replace any of it.
func insideEnv(token string, egress []string) map[string]string {
	// A loopback name in egress means the gateway's machine, so it must go to the proxy.
	direct := slices.DeleteFunc([]string{"127.0.0.1", "localhost", "::1"}, func(name string) bool {
		return slices.ContainsFunc(egress, func(entry string) bool { return strings.Contains(entry, name) })
	})
	site := hostPort("127.0.0.1", httpPort)
	if !slices.Contains(direct, "127.0.0.1") {
		site = hostPort("localhost", httpPort)
	}
	proxy, noProxy := "http://"+hostPort("127.0.0.1", proxyPort), strings.Join(append(direct, site), ",")
	return map[string]string{
		"YAO_HTTP_URL": "http://" + site, "YAO_MCP_URL": "http://" + site + "/mcp",
		"OPENAI_BASE_URL": "http://" + site + "/v1", "OPENAI_API_KEY": token,
		"ANTHROPIC_BASE_URL": "http://" + site, "ANTHROPIC_API_KEY": token,
		"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": noProxy,
		"http_proxy": proxy, "https_proxy": proxy, "no_proxy": noProxy,
		"NODE_USE_ENV_PROXY": "1",
	}
}

// ownEnv is what the init needs to beat.
func (m *Manager) ownEnv(creator *process.Identity, id, token string) map[string]string {
	env := map[string]string{"YAO_GRPC_ADDR": hostPort("127.0.0.1", grpcPort), "YAO_SANDBOX_ID": id, "YAO_TOKEN": token}
	if creator.WorkspaceID != "" {
		env["CTX_WORKSPACE_ID"] = creator.WorkspaceID
	}
	return env
}
