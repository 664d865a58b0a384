package app

import "github.com/yaogate/yaogate/internal/outbound"

// SandboxRules bound the sandboxes that the gateway runs. A zero is the default.
type SandboxRules struct {
	// Egress lists the hosts that a sandbox may ask for. If it is nil, admin may
	// ask for any, and others for none.
	Egress        []string      `json:"egress"`
	Limits        SandboxLimits `json:"limits"`
	MaxLimits     SandboxLimits `json:"max_limits"`
	MaxPerSubject uint32        `json:"max_per_subject"`
}

// SandboxLimits are for a whole sandbox.
type SandboxLimits struct {
	MemoryBytes int64 `json:"memory_bytes"`
	Processes   int64 `json:"processes"`
	FileBytes   int64 `json:"file_bytes"`
}

func (m *Manifest) checkSandbox() (problems []Problem) {
	if _, err := outbound.ParseHosts(m.Sandbox.Egress); err != nil {
		problems = append(problems, m.doc.Problem("/sandbox/egress", Broken, "sandbox.egress: %v", err))
	}
	for key, l := range map[string]SandboxLimits{"limits": m.Sandbox.Limits, "max_limits": m.Sandbox.MaxLimits} {
		if min(l.MemoryBytes, l.Processes, l.FileBytes) < 0 {
			problems = append(problems, m.doc.Problem("/sandbox/"+key, Broken, "sandbox.%s must be positive: leave one out for its default", key))
		}
	}
	return problems
}
