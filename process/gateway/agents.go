package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	maxAgentsPerSubject = 200
	maxPromptBytes      = 64 << 10
	maxToolPatterns     = 64
)

var agentIDPattern = regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,63}$`)

func (g *Gateway) registerAgents(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "gateway.CreateAgent",
			Doc:  "Create an agent that belongs to the caller. It calls only what both this token and its own caller may.",
		}, g.createAgent),
		process.Register(r, process.Spec{
			Name: "gateway.GetAgent", ReadOnly: true,
			Doc: "Describe an assistant, or an agent that the caller created.",
		}, g.getAgent),
		process.Register(r, process.Spec{
			Name: "gateway.ListAgents", ReadOnly: true,
			Doc: "List the assistants that the caller may run, and the agents of its subject and of those below it.",
		}, g.listAgents),
		process.Register(r, process.Spec{
			Name: "gateway.DeleteAgent",
			Doc:  "Delete a created agent, with the bindings to it. Its sessions stay.",
		}, g.deleteAgent),
	)
}

type agentRef struct {
	AgentID string `json:"agent_id" audit:"note"`
}

// key is the id as the tables have it.
func (ref agentRef) key() string { return strings.ToLower(store.Text(ref.AgentID)) }

func (ref agentRef) errNotFound() error {
	return process.Errorf(process.NotFound, "no agent %.200q: gateway.ListAgents shows those that you may use", ref.AgentID)
}

type createAgentInput struct {
	agentRef
	Name      string   `json:"name,omitzero" jsonschema:"for people; by default the id"`
	Connector string   `json:"connector,omitzero" jsonschema:"a model connector's id; else the default one"`
	Prompt    string   `json:"prompt,omitzero" jsonschema:"the system prompt, in which nothing is expanded"`
	Tools     []string `json:"tools,omitzero" jsonschema:"patterns of the processes to offer the model, such as mcp.github.get_*"`
}

func (in createAgentInput) check() error {
	badPattern := func(p string) bool { return checkName("", p) != nil || strings.ContainsFunc(p, unicode.IsSpace) }
	switch {
	case !agentIDPattern.MatchString(in.AgentID):
		return process.Errorf(process.InvalidArgument, "agent_id must be 1 to 64 of A-Z a-z 0-9 _ . -, and start with a letter or digit")
	case len(in.Prompt) > maxPromptBytes || store.Text(in.Prompt) != in.Prompt:
		return process.Errorf(process.InvalidArgument, "prompt must be at most %d bytes of text with no NUL", maxPromptBytes)
	case len(in.Tools) > maxToolPatterns || slices.ContainsFunc(in.Tools, badPattern):
		return process.Errorf(process.InvalidArgument, "tools must be at most %d process names, in which * is any run of characters", maxToolPatterns)
	}
	return checkName("name", in.Name)
}

type agentInfo struct {
	createAgentInput
	Kind        string   `json:"kind" jsonschema:"assistant or created"`
	Description string   `json:"description,omitzero"`
	Subject     string   `json:"subject,omitzero" jsonschema:"who created it"`
	Scopes      []string `json:"scopes,omitzero" jsonschema:"its creator's, which cap it"`
	Created     int64    `json:"created_at_unix_ms,omitzero"`
}

func (g *Gateway) createAgent(ctx context.Context, in createAgentInput) (agentInfo, error) {
	caller := process.CallerFrom(ctx)
	in.Name = cmp.Or(in.Name, in.AgentID)
	if err := in.check(); err != nil {
		return agentInfo{}, err
	}
	taken := process.Errorf(process.AlreadyExists, "the agent id %s is taken: choose another", in.AgentID)
	switch {
	case caller.TokenID == "":
		return agentInfo{}, process.Errorf(process.PermissionDenied, "%s has no token whose scopes could cap an agent: add an assistant to the app instead", caller.Subject)
	case g.isAssistant(in.AgentID):
		return agentInfo{}, taken
	case in.Connector != "" && !g.cfg.Pipeline.Registry().Declares("llm."+process.Segment(in.Connector)+".Chat"):
		return agentInfo{}, process.Errorf(process.NotFound, "no model connector %.200q: give the id of one in connectors/, or none for the default", in.Connector)
	}
	in.AgentID = in.key()
	info := agentInfo{createAgentInput: in, Kind: "created", Subject: caller.Subject, Scopes: caller.Scopes.Names(), Created: time.Now().UnixMilli()}
	tools, _ := json.Marshal(info.Tools) // strings always encode
	scopes, _ := json.Marshal(info.Scopes)
	return info, g.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		// Bindings may still name an assistant that is gone, and must not fall to a newcomer.
		n, err := tx.Exec(`INSERT INTO gateway_agents (id, subject, created_at, name, connector, tools, scopes, prompt)
			SELECT $1, $2, CAST($3 AS BIGINT), $4, $5, $6, $7, $8 WHERE NOT EXISTS (SELECT 1 FROM gateway_bindings WHERE agent_id = $1) ON CONFLICT DO NOTHING`,
			in.AgentID, info.Subject, info.Created, in.Name, store.Text(in.Connector), string(tools), string(scopes), in.Prompt)
		if err != nil {
			return err
		}
		if n == 0 {
			return taken
		}
		return checkCount(tx, `gateway_agents WHERE subject = $1`, info.Subject, maxAgentsPerSubject, "agents", "gateway.DeleteAgent")
	})
}

// checkCount fails a transaction that has left a subject with too many rows.
func checkCount(tx *store.Tx, rows, subject string, limit int, what, remedy string) error {
	if err := tx.Lock(rows + subject); err != nil {
		return err
	}
	return tx.Query(func(row store.Row) error {
		var n int
		if err := row.Scan(&n); err != nil || n <= limit {
			return err
		}
		return process.Errorf(process.ResourceExhausted, "%s has %d %s, which is the limit: make room with %s", subject, limit, what, remedy)
	}, `SELECT COUNT(*) FROM `+rows, subject)
}

func (g *Gateway) isAssistant(id string) bool {
	return g.cfg.Pipeline.Registry().Declares(agent.ProcessName(id))
}

// assistants returns those that the caller may run. Their prompts are the operator's alone.
func (g *Gateway) assistants(ctx context.Context) (found []agentInfo) {
	for _, a := range g.cfg.Assistants(process.CallerFrom(ctx)) {
		in := createAgentInput{agentRef: agentRef{a.ID}, Name: a.Name, Connector: a.Connector, Tools: slices.Concat(a.Servers, a.Tools)}
		found = append(found, agentInfo{createAgentInput: in, Kind: "assistant", Description: a.Description})
	}
	return found
}

// created returns created agents. prompt is that column's name, or an empty string in SQL.
func (g *Gateway) created(ctx context.Context, f store.Filter, prompt string) (found []agentInfo, err error) {
	err = g.cfg.DB.Query(ctx, func(row store.Row) error {
		a := agentInfo{Kind: "created"}
		var tools, scopes []byte
		if err := row.Scan(&a.AgentID, &a.Subject, &a.Created, &a.Name, &a.Connector, &tools, &scopes, &a.Prompt); err != nil {
			return err
		}
		err := errors.Join(json.Unmarshal(tools, &a.Tools), json.Unmarshal(scopes, &a.Scopes))
		found = append(found, a)
		return err
	}, `SELECT id, subject, created_at, name, connector, tools, scopes, `+prompt+` FROM gateway_agents`+f.Where(), f.Args...)
	return found, err
}

func (g *Gateway) getAgent(ctx context.Context, ref agentRef) (agentInfo, error) {
	for _, a := range g.assistants(ctx) {
		if process.Fold(agent.ProcessName(a.AgentID)) == process.Fold(agent.ProcessName(ref.AgentID)) {
			return a, nil
		}
	}
	found, err := g.created(ctx, store.Where(`id = ?`, ref.key()).OwnedBy(process.CallerFrom(ctx), "subject"), "prompt")
	if err != nil || len(found) == 0 {
		return agentInfo{}, cmp.Or(err, ref.errNotFound())
	}
	return found[0], nil
}

// Agent implements agent.Directory. Besides its own, a caller may use the default
// agent and those that are bound to it.
func (g *Gateway) Agent(ctx context.Context, caller process.Caller, id string) (agent.Definition, error) {
	ref := agentRef{id}
	found, err := g.created(ctx, store.Where(`id = ?`, ref.key()), "prompt")
	if err == nil && len(found) > 0 && !caller.Owns(found[0].Subject) {
		var lent []binding
		lent, err = g.bindings(ctx, store.Where(`agent_id = ?`, ref.key()).And(`principal IN ('', ?)`, caller.Subject), 1)
		found = found[:len(lent)]
	}
	if err != nil || len(found) == 0 {
		return agent.Definition{}, cmp.Or(err, ref.errNotFound())
	}
	a := found[0]
	scopes, err := process.ParseScopes(a.Scopes...)
	return agent.Definition{ID: a.AgentID, Name: a.Name, Connector: a.Connector, Prompt: a.Prompt, Tools: a.Tools, Creator: scopes}, err
}

type listAgentsOutput struct {
	Agents  []agentInfo `json:"agents" jsonschema:"by id, without their prompts"`
	Default string      `json:"default_agent_id,omitzero"`
	process.NextPage
}

func (g *Gateway) listAgents(ctx context.Context, page process.Page) (out listAgentsOutput, err error) {
	all, err := g.created(ctx, store.Filter{}.OwnedBy(process.CallerFrom(ctx), "subject"), "''")
	if err != nil {
		return out, err
	}
	all = slices.DeleteFunc(append(all, g.assistants(ctx)...), func(a agentInfo) bool { return a.key() <= page.After })
	slices.SortFunc(all, func(a, b agentInfo) int { return strings.Compare(a.key(), b.key()) })
	out.Agents, out.NextPage = process.Cut(page, all, agentInfo.key)
	defaults, err := g.bindings(ctx, store.Where(`principal = ?`, ""), 1)
	if len(defaults) > 0 {
		out.Default = defaults[0].AgentID
	}
	return out, err
}

type deleteAgentOutput struct {
	Deleted  bool  `json:"deleted"`
	Bindings int64 `json:"removed_bindings" jsonschema:"the default counts as one"`
}

func (g *Gateway) deleteAgent(ctx context.Context, ref agentRef) (out deleteAgentOutput, err error) {
	f := store.Where(`id = ?`, ref.key()).OwnedBy(process.CallerFrom(ctx), "subject")
	err = g.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		n, err := tx.Exec(`DELETE FROM gateway_agents`+f.Where(), f.Args...)
		switch out.Deleted = n > 0; {
		case err != nil:
		case n == 0 && g.isAssistant(ref.AgentID):
			err = process.Errorf(process.FailedPrecondition, "%s is one of the app's assistants: remove its folder instead", ref.AgentID)
		case n == 0:
			err = ref.errNotFound()
		case !g.isAssistant(ref.AgentID): // one that was added since has taken the bindings over
			out.Bindings, err = tx.Exec(`DELETE FROM gateway_bindings WHERE agent_id = $1`, ref.key())
		}
		return err
	})
	return out, err
}
