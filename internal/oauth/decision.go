package oauth

import (
	"cmp"

	"github.com/yaogate/yaogate/process"
)

// A plea is what a client asks of an admin, by either flow.
type plea struct {
	ClientID   string   `json:"client_id" audit:"note"`
	ClientName string   `json:"client_name,omitzero" jsonschema:"as the client gave it, unverified"`
	Subject    string   `json:"subject" audit:"note" jsonschema:"whom the token stands for, unless the decision names another"`
	Scopes     []string `json:"scopes" audit:"note"`
}

func (c *client) plea(scopes []string) plea { return plea{c.ID, c.Name, c.defaultSubject(), scopes} }

type decision struct {
	Allow   bool     `json:"allow" audit:"note"`
	Subject string   `json:"subject,omitzero" jsonschema:"whom the token stands for: client:<client_id> by default"`
	Scopes  []string `json:"scopes,omitzero" jsonschema:"what to grant: by default, what was asked for"`
}

// amend turns p into what d grants. That need not be what was asked for, as
// most MCP clients give their users no way to choose.
func (p *plea) amend(d decision, to audience) error {
	if p.Subject = cmp.Or(d.Subject, p.Subject); d.Scopes != nil {
		p.Scopes = d.Scopes
	}
	if err := checkGrant(p.Subject, p.Scopes); err != nil {
		return err
	}
	scopes, _ := process.ParseScopes(p.Scopes...) // checked above
	scopes, err := to.confine(scopes)
	p.Scopes = scopes.Names()
	return coded(err)
}
