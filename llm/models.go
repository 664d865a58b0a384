// Package llm makes processes of model providers: llm.<connector>.Chat and its
// siblings, with retries, fallbacks and a count of what each call used.
package llm

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// Config is what Models needs.
type Config struct {
	Pipeline  *process.Pipeline
	Transport http.RoundTripper
	Profiles  Profiles
	Ledger    Ledger
	UserAgent string
}

// Profiles give the credentials of connectors that name an auth_profile.
type Profiles interface {
	Credential(ctx context.Context, profileID string) (string, error)
	// Rejected reports whether Credential is worth asking again after a 401.
	Rejected(ctx context.Context, profileID, value string) bool
}

// A Ledger enforces budgets and keeps usage.
type Ledger interface {
	// Begin admits one request to a provider for ctx's caller, or says why not. It
	// may wait for the caller's other requests. settle is then called exactly once.
	Begin(ctx context.Context, most Charge) (settle func(actual Charge), err error)
}

// A Charge is what a request may use, or has used.
type Charge struct {
	Connector, Model string
	dialect.Usage
	// USD is the cost, which is known only if Priced.
	USD    float64
	Priced bool
	// Estimated says that the provider did not report all of the usage.
	Estimated bool
	Failed    bool
}

// Models is the app.Part that keeps track of the model connectors.
type Models struct {
	cfg        Config
	connectors *app.Connectors
	// serving holds the connectors by folded id.
	serving  atomic.Pointer[map[string]*connector]
	implicit map[string]*implicitConnector
	// providers are those of the last load.
	providers []Provider
	// anyModel stands for the connectors that do not exist yet.
	anyModel *process.Process
}

type implicitConnector struct {
	*connector
	processes []*process.Process
}

// New adds the types openai and anthropic to connectors. It must load after them.
func New(cfg Config, connectors *app.Connectors) *Models {
	m := &Models{cfg: cfg, connectors: connectors, implicit: map[string]*implicitConnector{}}
	m.anyModel, _ = process.New(process.Spec{Name: "llm.*"}, nil) // only a schema can fail
	m.serving.Store(&map[string]*connector{})
	for _, kind := range []string{"openai", "anthropic"} {
		connectors.Add(kind, app.ConnectorType{Family: "llm", Parse: m.parse})
	}
	return m
}

// Load implements app.Part.
func (m *Models) Load(_ context.Context, l *app.Load) {
	all, files := map[string]*connector{}, map[*connector]string{}
	for file, loaded := range m.connectors.Loaded() {
		if c, ok := loaded.(*connector); ok {
			all[process.Fold(c.id)], files[c] = c, file.Path
		}
	}
	for _, kind := range []string{"openai", "anthropic"} {
		// A file of that name has the say, even one that did not load.
		if all[kind] == nil && !l.Registry.Refuses(ProcessName(kind, dialect.Chat)) {
			if c := m.fromEnv(l, kind); c != nil {
				all[kind] = c
			}
		}
	}
	m.providers = nil
	for _, id := range slices.Sorted(maps.Keys(all)) {
		if p, ok := l.Registry.Lookup(ProcessName(id, dialect.Chat)); ok {
			m.providers = append(m.providers, Provider{all[id].id, files[all[id]], all[id].base.String(), p.Secrets})
		}
		for _, next := range all[id].Fallback {
			if all[key(next)] == nil {
				l.Report(app.Problem{File: files[all[id]], Severity: app.Warning, Message: "its fallback " + next + " is not a model connector that has loaded"})
			}
		}
	}
	l.AfterSwap(func() { m.serving.Store(&all) })
}

// A Provider is where a connector sends its requests.
type Provider struct {
	// File is empty for a connector that the environment describes.
	ID, File, URL string
	// Secrets may be in URL.
	Secrets []*process.Secret
}

// Providers lists those of the last load. It must not run beside another.
func (m *Models) Providers() []Provider { return m.providers }

// ProcessName returns the name of the process that serves an API of a connector.
func ProcessName(id string, api dialect.API) string {
	return "llm." + process.Segment(id) + "." + string(api)
}

func key(id string) string { return process.Fold(process.Segment(id)) }

// fromEnv registers the connector that a provider's usual variables describe, if they do.
func (m *Models) fromEnv(l *app.Load, kind string) *connector {
	prefix := strings.ToUpper(kind)
	apiKey, host := l.Manifest.Env[prefix+"_API_KEY"], l.Manifest.Env[prefix+"_BASE_URL"]
	// With one of our tokens, the variables point a client at this gateway.
	if apiKey == "" || strings.HasPrefix(apiKey, process.TokenPrefix) {
		return nil
	}
	c := m.implicit[kind]
	var err error
	if c == nil || c.Options.Key != apiKey || c.Options.Host != host {
		c = &implicitConnector{connector: &connector{models: m, implicit: true}}
		c.Type, c.Models, c.Options.Key, c.Options.Host = kind, []string{"*"}, apiKey, host
		if _, err = c.settle(); err == nil {
			c.processes, err = c.Processes("llm." + kind)
		}
	}
	for i := 0; err == nil && i < len(c.processes); i++ {
		err = l.Registry.Add(c.processes[i])
	}
	if err != nil {
		l.Report(app.Problem{File: prefix + "_API_KEY and " + prefix + "_BASE_URL", Message: err.Error()})
		return nil
	}
	m.implicit[kind] = c
	return c.connector
}

// A Route is the process that serves a model, and the name to ask it for.
type Route struct{ Process, Model string }

// Route finds the connector for a model's name: one with that id; else one whose
// models accept it; else <connector>/<model>; else the default provider, if any.
func (m *Models) Route(c process.Caller, api dialect.API, model, provider string) (Route, error) {
	all, registry := *m.serving.Load(), m.cfg.Pipeline.Registry()
	route := func(id, model string) Route { return Route{ProcessName(id, api), model} }
	if all[key(model)] != nil {
		return route(model, ""), nil
	}
	if len(model) <= process.MaxNameBytes {
		for _, conn := range m.sorted() {
			if p, ok := registry.Lookup(route(conn.id, "").Process); ok && !conn.implicit && conn.accepts(model) && c.May(p) {
				return route(conn.id, model), nil
			}
		}
		// A file that did not load must say so, not fall through to another provider.
		if id, rest, _ := strings.Cut(model, "/"); all[key(id)] != nil || registry.Refuses(route(id, "").Process) {
			return route(id, rest), nil
		}
	}
	if model != "" && (all[provider] != nil || provider != "" && registry.Refuses(route(provider, "").Process)) {
		return route(provider, model), nil
	}
	names := m.List(c)
	near := process.Nearest(model, names)
	if i := slices.IndexFunc(names, func(id string) bool { return all[key(id)] != nil && all[key(id)].Options.Model == model }); i >= 0 {
		return Route{}, noSuchModel("no connector offers the model %.200q by that name: ask for %s, or add it to that connector's models", model, names[i])
	}
	if near != "" {
		return Route{}, noSuchModel("no connector offers the model %.200q: did you mean %s?", model, near)
	}
	return Route{}, noSuchModel("no connector that you may use offers the model %.200q: GET /v1/models lists the names", model)
}

func noSuchModel(format string, args ...any) error {
	e := process.Errorf(process.NotFound, format, args...)
	e.Reason = "model_not_found"
	return e
}

func (m *Models) sorted() []*connector {
	return slices.SortedFunc(maps.Values(*m.serving.Load()), func(a, b *connector) int { return strings.Compare(a.id, b.id) })
}

// List returns the names that c may ask for: connectors with a model of their own,
// and the models that they name without a pattern.
func (m *Models) List(c process.Caller) (names []string) {
	for _, conn := range m.sorted() {
		if p, ok := m.cfg.Pipeline.Registry().Lookup(ProcessName(conn.id, dialect.Chat)); !ok || !c.May(p) {
			continue
		}
		if conn.Options.Model != "" {
			names = append(names, conn.id)
		}
		for _, model := range conn.Models {
			if !strings.Contains(model, "*") && !slices.Contains(names, model) {
				names = append(names, model)
			}
		}
	}
	return names
}
