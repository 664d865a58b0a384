package sandbox

import (
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process"
)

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
