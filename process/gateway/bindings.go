package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const maxBindingsPerPrincipal = 10_000

func (g *Gateway) registerBindings(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "gateway.SetDefaultAgent",
			Doc:  `Choose the agent that answers where nothing else names one, or none with "". It needs admin.`,
		}, g.setDefaultAgent),
		process.Register(r, process.Spec{
			Name: "gateway.BindAgentForContext",
			Doc:  "Choose the agent that answers a principal: everywhere, in one channel or in one session.",
		}, g.bindAgent),
		process.Register(r, process.Spec{
			Name: "gateway.UnbindAgentForContext",
			Doc:  "Remove the binding of exactly this principal, channel and session.",
		}, g.unbindAgent),
		process.Register(r, process.Spec{
			Name: "gateway.ListAgentBindings", ReadOnly: true,
			Doc: "List the caller's bindings, or for admin everyone's.",
		}, g.listBindings),
		process.Register(r, process.Spec{
			Name: "gateway.ResolveAgentForContext", ReadOnly: true,
			Doc: "Say which agent would answer, and why: the most specific binding, the channel's agent or the default.",
		}, g.resolveAgent),
	)
}

// A place is where a binding holds. The zero value holds everywhere, and is the default's.
type place struct {
	Principal string `json:"principal,omitzero" jsonschema:"a subject; by default the caller's, and another only for admin" audit:"note"`
	Channel   string `json:"channel,omitzero"`
	SessionID string `json:"session_id,omitzero"`
}

// operates reports whether the caller may choose agents for others.
func operates(ctx context.Context) bool {
	c := process.CallerFrom(ctx)
	return c.Scopes.Admin() || c.App
}

// settle checks a caller's place, and fills in its principal.
func (p *place) settle(ctx context.Context) error {
	own := process.CallerFrom(ctx).Subject
	if p.Principal = cmp.Or(p.Principal, own); p.Principal != own && !operates(ctx) {
		return process.Errorf(process.PermissionDenied, "another principal's bindings need the scope admin: leave principal out to use %s", own)
	}
	return cmp.Or(checkName("principal", p.Principal), checkName("channel", cmp.Or(p.Channel, "any")), checkName("session_id", cmp.Or(p.SessionID, "any")))
}

type binding struct {
	ID string `json:"binding_id"`
	place
	agentRef
}

// bindings returns the newest first.
func (g *Gateway) bindings(ctx context.Context, f store.Filter, limit int) (found []binding, err error) {
	err = g.cfg.DB.Query(ctx, func(row store.Row) error {
		var b binding
		err := row.Scan(&b.ID, &b.Principal, &b.Channel, &b.SessionID, &b.AgentID)
		found = append(found, b)
		return err
	}, fmt.Sprintf(`SELECT id, principal, channel, session_id, agent_id FROM gateway_bindings%s ORDER BY id DESC LIMIT %d`, f.Where(), limit), f.Args...)
	return found, err
}

type bindInput struct {
	place
	agentRef
}

func (g *Gateway) bindAgent(ctx context.Context, in bindInput) (binding, error) {
	err := in.settle(ctx)
	if err == nil && in.SessionID != "" {
		_, err = g.session(ctx, sessionRef{SessionID: in.SessionID})
	}
	if err != nil {
		return binding{}, err
	}
	return g.putBinding(ctx, in.place, in.agentRef)
}

// putBinding takes only an agent that the caller can see, so one that is lent cannot be kept.
func (g *Gateway) putBinding(ctx context.Context, p place, ref agentRef) (binding, error) {
	a, err := g.getAgent(ctx, ref)
	if err != nil {
		return binding{}, err
	}
	b := binding{ulid.Make().String(), p, agentRef{a.key()}}
	return b, g.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		if a.Subject != "" { // the lock keeps the binding from outliving its agent
			if n, err := tx.Exec(`UPDATE gateway_agents SET name = name WHERE id = $1 AND subject = $2`, b.AgentID, a.Subject); err != nil || n == 0 {
				return cmp.Or(err, ref.errNotFound())
			}
		}
		if _, err := tx.Exec(`INSERT INTO gateway_bindings (principal, channel, session_id, id, agent_id) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (principal, channel, session_id) DO UPDATE SET id = $4, agent_id = $5`, p.Principal, p.Channel, p.SessionID, b.ID, b.AgentID); err != nil {
			return err
		}
		return checkCount(tx, `gateway_bindings WHERE principal = $1`, p.Principal, maxBindingsPerPrincipal, "bindings", "gateway.UnbindAgentForContext")
	})
}

type unbindOutput struct {
	Removed bool `json:"removed"`
}

func (g *Gateway) unbindAgent(ctx context.Context, p place) (unbindOutput, error) {
	if err := p.settle(ctx); err != nil {
		return unbindOutput{}, err
	}
	return g.dropBinding(ctx, p)
}

func (g *Gateway) dropBinding(ctx context.Context, p place) (unbindOutput, error) {
	n, err := g.cfg.DB.Exec(ctx, `DELETE FROM gateway_bindings WHERE principal = $1 AND channel = $2 AND session_id = $3`, p.Principal, p.Channel, p.SessionID)
	return unbindOutput{n > 0}, err
}

func (g *Gateway) setDefaultAgent(ctx context.Context, ref agentRef) (agentRef, error) {
	if !operates(ctx) {
		return ref, process.Errorf(process.PermissionDenied, "setting the default agent needs the scope admin: choose your own with gateway.BindAgentForContext")
	}
	if ref.AgentID == "" {
		_, err := g.dropBinding(ctx, place{})
		return ref, err
	}
	b, err := g.putBinding(ctx, place{}, ref)
	return b.agentRef, err
}

type listBindingsInput struct {
	place
	AgentID string `json:"agent_id,omitzero"`
	process.Page
}

type listBindingsOutput struct {
	Bindings []binding `json:"bindings" jsonschema:"newest first"`
	process.NextPage
}

func (g *Gateway) listBindings(ctx context.Context, in listBindingsInput) (out listBindingsOutput, err error) {
	everyone := in.Principal == "" && operates(ctx)
	f, err := after(store.Filter{}, in.Page)
	if err = cmp.Or(in.settle(ctx), err); err != nil {
		return out, err
	}
	if everyone {
		f = f.And(`principal <> ''`)
	} else {
		f = f.And(`principal = ?`, in.Principal)
	}
	f = f.And(`? IN ('', channel)`, in.Channel).And(`? IN ('', session_id)`, in.SessionID).And(`? IN ('', agent_id)`, agentRef{in.AgentID}.key())
	found, err := g.bindings(ctx, f, in.Size()+1)
	out.Bindings, out.NextPage = process.Cut(in.Page, found, func(b binding) string { return b.ID })
	return out, err
}

type resolution struct {
	AgentID   string `json:"agent_id"`
	Source    string `json:"source" jsonschema:"session_binding, channel_binding, principal_binding, channel, default or only_assistant"`
	BindingID string `json:"binding_id,omitzero"`
}

func (g *Gateway) resolveAgent(ctx context.Context, p place) (resolution, error) {
	if err := p.settle(ctx); err != nil {
		return resolution{}, err
	}
	found, err := g.bindings(ctx, store.Where(`principal IN ('', ?) AND channel IN ('', ?) AND session_id IN ('', ?)`, p.Principal, p.Channel, p.SessionID), 5)
	if err != nil {
		return resolution{}, err
	}
	var best binding
	if len(found) > 0 { // each part is p's or "", which sorts first
		best = slices.MaxFunc(found, func(a, b binding) int {
			return cmp.Or(cmp.Compare(a.SessionID, b.SessionID), cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Principal, b.Principal))
		})
	}
	rules, _ := g.cfg.Channel(p.Channel)
	switch {
	case best.SessionID != "":
		return resolution{best.AgentID, "session_binding", best.ID}, nil
	case best.Channel != "":
		return resolution{best.AgentID, "channel_binding", best.ID}, nil
	case best.Principal != "":
		return resolution{best.AgentID, "principal_binding", best.ID}, nil
	case p.Channel != "" && rules.Agent != "":
		if !g.isAssistant(rules.Agent) { // anyone could create an agent of that id
			return resolution{}, process.Errorf(process.NotFound, "app.yao gives the channel %q to %q, which is not in assistants/: add it, or name another", p.Channel, rules.Agent)
		}
		return resolution{AgentID: rules.Agent, Source: "channel"}, nil
	case best.ID != "":
		return resolution{AgentID: best.AgentID, Source: "default"}, nil
	}
	if all := g.cfg.Assistants(process.CallerFrom(ctx)); len(all) == 1 {
		return resolution{AgentID: all[0].ID, Source: "only_assistant"}, nil
	}
	return resolution{}, process.Errorf(process.FailedPrecondition,
		"no agent is chosen here: name one, bind one with gateway.BindAgentForContext, or have an admin call gateway.SetDefaultAgent")
}
