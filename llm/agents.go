package llm

import (
	"context"
	"slices"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// A Choice is the model that an agent talks to.
type Choice struct {
	Route
	// Window is how many tokens a request may hold, or 0 if the connector does not say.
	Window int64
}

// Choose finds a chat model as Route does, whoever may call it. If there is none of that
// name and orDefault is set, it gives the connector named default, else the first by id.
func (m *Models) Choose(name string, orDefault bool) (Choice, error) {
	route, err := m.Route(process.AppCaller("app", "agent"), dialect.Chat, name, "")
	if err != nil && !orDefault {
		return Choice{}, noSuchModel("no connector offers the model %.200q: GET /v1/models lists the names", name)
	}
	all := m.sorted()
	if err != nil || name == "" {
		i := slices.IndexFunc(all, func(c *connector) bool { return key(c.id) == "default" })
		if i < 0 {
			i = slices.IndexFunc(all, func(c *connector) bool { return c.Options.Model != "" })
		}
		if i < 0 {
			return Choice{}, process.Errorf(process.FailedPrecondition, "the agent has no model: add a connector in connectors/, and name it as the agent's connector")
		}
		route = Route{Process: ProcessName(all[i].id, dialect.Chat)}
	}
	choice := Choice{Route: route}
	for _, c := range all {
		if key(route.Process) == key(ProcessName(c.id, dialect.Chat)) {
			choice.Window = c.maxInput
		}
	}
	return choice, nil
}

type meterKey struct{}

// WithMeter has meter told what each request to a provider under the returned
// context is charged, also one that failed.
func WithMeter(ctx context.Context, meter func(Charge)) context.Context {
	return context.WithValue(ctx, meterKey{}, meter)
}
