package oauth

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/process"
)

func (s *Server) registerClients(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "tokens.CreateClient",
			Doc:  "Create an OAuth client that trades its secret for tokens, by the client credentials grant. For admins.",
		}, s.createClient),
		process.Register(r, process.Spec{
			Name: "tokens.ListClients", ReadOnly: true,
			Doc: "List the OAuth clients, with those that registered by themselves. For admins.",
		}, s.listClients),
		process.Register(r, process.Spec{
			Name: "tokens.DeleteClient",
			Doc:  "Delete an OAuth client and end its tokens. For admins.",
		}, s.deleteClient),
	)
}

// coded turns a refusal into an error for a process to return.
func coded(err error) error {
	if e, refused := errors.AsType[*refusal](err); refused {
		return process.Errorf(process.InvalidArgument, "%s", e.Description)
	}
	return err
}

type createClientInput struct {
	Name    string   `json:"client_name,omitzero"`
	Subject string   `json:"subject,omitzero" jsonschema:"whom its tokens stand for: client:<client_id> by default"`
	Scopes  []string `json:"scopes" jsonschema:"the most that its tokens may have"`
}

type createClientOutput struct {
	client
	Secret string `json:"client_secret" jsonschema:"shown only this once"`
}

func (s *Server) createClient(ctx context.Context, in createClientInput) (out createClientOutput, err error) {
	c := client{ID: ulid.Make().String(), Name: in.Name, GrantTypes: []string{grantClient}, Scopes: in.Scopes}
	c.Subject = cmp.Or(in.Subject, c.defaultSubject())
	if err := cmp.Or(needAdmin(ctx), s.needOn(), checkGrant(c.Subject, c.Scopes), coded(c.check())); err != nil {
		return out, err
	}
	secret := c.newSecret()
	_, err = s.addClient(ctx, &c, true)
	return createClientOutput{c, secret}, err
}

func checkGrant(subject string, scopes []string) error {
	if len(scopes) == 0 {
		return process.Errorf(process.InvalidArgument, "scopes is empty: name at least one, such as %q", mcpScope)
	}
	if !scopeToken(strings.Join(scopes, "")) {
		return process.Errorf(process.InvalidArgument, scopeSyntax)
	}
	_, err := process.ParseScopes(scopes...)
	return cmp.Or(err, auth.CheckSubject(subject))
}

type listClientsOutput struct {
	Clients []client `json:"clients"`
	process.NextPage
}

func (s *Server) listClients(ctx context.Context, in process.Page) (out listClientsOutput, err error) {
	if err := needAdmin(ctx); err != nil {
		return out, err
	}
	if in.After != "" && !validID(in.After) {
		return out, process.ErrAfter
	}
	found, err := s.clients(ctx, `id > $1 ORDER BY id LIMIT $2`, in.After, in.Size()+1)
	out.Clients, out.NextPage = process.Cut(in, found, func(c client) string { return c.ID })
	return out, err
}

type deleteClientInput struct {
	ID string `json:"client_id" audit:"note"`
}

type deleteClientOutput struct {
	Revoked int `json:"revoked" jsonschema:"how many tokens this ended"`
}

func (s *Server) deleteClient(ctx context.Context, in deleteClientInput) (out deleteClientOutput, err error) {
	if err := needAdmin(ctx); err != nil {
		return out, err
	}
	missing := process.Errorf(process.NotFound, "no client has that client_id: tokens.ListClients shows them")
	if !validID(in.ID) {
		return out, missing
	}
	deleted, err := s.cfg.DB.Exec(ctx, `DELETE FROM oauth_clients WHERE id = $1`, in.ID)
	if err != nil {
		return out, err
	}
	// Even with no client left, so that a second call finishes what a failure cut short.
	out.Revoked, err = s.cfg.Tokens.EndClient(context.WithoutCancel(ctx), in.ID)
	if err == nil && deleted == 0 && out.Revoked == 0 {
		return out, missing
	}
	return out, err
}
