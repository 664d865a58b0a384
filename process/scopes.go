package process

import (
	"maps"
	"slices"
	"strings"
)

const (
	maxScopes = 256
	// MaxNameBytes limits a process name, and so a pattern.
	MaxNameBytes = 512
)

// A mode is how a process is called. Only grpc:run and grpc:stream tell them apart.
type mode uint8

const (
	modeRun mode = 1 << iota
	modeStream
	modeAny = modeRun | modeStream
)

type grant struct {
	patterns []string
	modes    mode
}

// appCode is the app's own code and the utilities that have no side effect.
var appCode = []string{
	"scripts.*", "services.*", "flows.*", "agents.*", "jobs.*",
	"encoding.*", "json.*", "crypto.Hash", "crypto.Hmac", "crypto.HmacWith",
	"utils.str.*", "utils.arr.*", "utils.tree.*", "utils.now.*", "utils.throw.*", "utils.app.*",
}

var namedScopes = map[string]grant{
	"grpc:run":    {appCode, modeRun},
	"grpc:stream": {appCode, modeStream},
	"grpc:mcp":    {[]string{"mcp.*", "code.*", "sandbox.Heartbeat"}, modeAny},
	"grpc:llm":    {[]string{"llm.*"}, modeAny},
	"grpc:shell":  {[]string{"shell.*"}, modeAny},
	"grpc:agent": {[]string{
		"agent.*", "gateway.RunStream", "gateway.WatchRun", "gateway.SendInput", "gateway.AbortRun",
		"gateway.GetRun", "gateway.ListRuns", "gateway.ResolveSession", "gateway.ListSessions",
		"gateway.CleanupSession", "gateway.AppendEvent", "gateway.ListEvents", "gateway.VerifyJournal",
	}, modeAny},
}

// guarded families are reached only by a pattern that names them.
var guarded = []string{"tokens", "approvals", "audit", "vault", "shell"}

// Scopes is a set of process-name patterns. The zero value grants nothing.
type Scopes struct {
	names  []string
	admin  bool
	grants []grant
}

// ParseScopes checks and compiles scope names such as grpc:run, admin and
// process:mcp.github.*.
func ParseScopes(names ...string) (Scopes, error) {
	if len(names) > maxScopes {
		return Scopes{}, Errorf(InvalidArgument, "%d scopes is over the limit of %d: use a pattern with *", len(names), maxScopes)
	}
	var s Scopes
	for _, name := range names {
		if slices.Contains(s.names, name) {
			continue
		}
		s.names = append(s.names, name)
		pattern, isPattern := strings.CutPrefix(name, "process:")
		switch g, named := namedScopes[name]; {
		case name == "admin":
			s.admin = true
		case named:
			s.grants = append(s.grants, g)
		case isPattern && pattern != "" && len(pattern) <= MaxNameBytes && pattern == strings.TrimSpace(pattern):
			s.grants = append(s.grants, grant{[]string{pattern}, modeAny})
		case !isPattern && strings.Contains(name, "."):
			return Scopes{}, Errorf(InvalidArgument, "unknown scope %q: did you mean process:%[1]s?", name)
		default:
			return Scopes{}, Errorf(InvalidArgument, "unknown scope %q: use admin, %s, or process:<pattern> such as process:scripts.shop.*",
				name, strings.Join(slices.Sorted(maps.Keys(namedScopes)), ", "))
		}
	}
	return s, nil
}

// Names returns the scopes as they were written.
func (s Scopes) Names() []string { return slices.Clone(s.names) }

// Admin reports whether s grants everything, and everyone's resources.
func (s Scopes) Admin() bool { return s.admin }

// Covers reports whether s grants all that other does, whatever is registered later.
func (s Scopes) Covers(other Scopes) bool {
	if s.admin || other.admin {
		return s.admin
	}
	for _, g := range other.grants {
		for _, pattern := range g.patterns {
			// As a name, a * is matched only by a *. Case counts throughout,
			// since any segment may turn out to be a function's name.
			if s.modesFor(pattern, 0)&g.modes != g.modes {
				return false
			}
		}
	}
	return true
}

// Shared returns the scopes of s and of other that both cover.
func (s Scopes) Shared(other Scopes) (shared Scopes) {
	for _, name := range slices.Concat(s.names, other.names) {
		one, _ := ParseScopes(name) // it was parsed before
		if s.Covers(one) && other.Covers(one) && !slices.Contains(shared.names, name) {
			shared = Scopes{append(shared.names, name), shared.admin || one.admin, append(shared.grants, one.grants...)}
		}
	}
	return shared
}

// Reaches reports whether s grants any process of a guarded family.
func (s Scopes) Reaches(guardedFamily string) bool {
	return s.admin || slices.ContainsFunc(s.grants, func(g grant) bool {
		return slices.ContainsFunc(g.patterns, func(p string) bool { return Fold(family(p)) == guardedFamily })
	})
}

// Spells reports whether a process: scope matches name with a pattern that
// writes out its family. Neither admin nor process:* does.
func (s Scopes) Spells(name string) bool {
	return slices.ContainsFunc(s.names, func(scope string) bool {
		pattern, ok := strings.CutPrefix(scope, "process:")
		return ok && strings.EqualFold(family(pattern), family(name)) && glob(pattern, name, len(name))
	})
}

// modesFor returns the modes in which s grants name. Case counts from name[exact] on.
func (s Scopes) modesFor(name string, exact int) mode {
	if s.admin {
		return modeAny
	}
	var modes mode
	first := family(name)
	isGuarded := slices.ContainsFunc(guarded, func(g string) bool { return strings.EqualFold(g, first) })
	for _, g := range s.grants {
		for _, pattern := range g.patterns {
			if glob(pattern, name, exact) && (!isGuarded || strings.EqualFold(family(pattern), first)) {
				modes |= g.modes
				break
			}
		}
	}
	return modes
}
