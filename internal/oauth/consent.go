package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/yaogate/yaogate/process"
)

func (s *Server) registerConsent(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "tokens.GetConsent", ReadOnly: true,
			Doc: "Show what an app's OAuth authorization request asks for. For admins.",
		}, s.getConsent),
		process.Register(r, process.Spec{
			Name: "tokens.DecideConsent",
			Doc:  "Allow or deny an app's OAuth authorization request. For admins.",
		}, s.decideConsent),
	)
}

type getConsentInput struct {
	URL string `json:"url" jsonschema:"the link to /oauth/authorize that the app made, with its query"`
}

type consentInfo struct {
	plea
	RedirectURI string   `json:"redirect_uri" audit:"note" jsonschema:"who gets the code"`
	Servers     []string `json:"servers,omitzero" jsonschema:"the MCP servers that the token is confined to, if any"`
}

func (s *Server) consentFor(ctx context.Context, in getConsentInput) (a authorization, info consentInfo, err error) {
	if err := cmp.Or(needAdmin(ctx), s.needOn()); err != nil {
		return a, info, err
	}
	u, err := url.Parse(in.URL)
	if err != nil || u.Host == "" {
		return a, info, process.Errorf(process.InvalidArgument, "url must be the whole link to /oauth/authorize")
	}
	issuer := s.cfg.Issuer
	if issuer == "on" {
		issuer = strings.ToLower(u.Scheme + "://" + u.Host)
	}
	if a, err = s.readAuthorization(ctx, issuer, u.RawQuery); err != nil {
		return a, info, coded(err)
	}
	return a, consentInfo{a.client.plea(a.scopes.Names()), a.redirect, a.audience}, nil
}

func (s *Server) getConsent(ctx context.Context, in getConsentInput) (consentInfo, error) {
	_, info, err := s.consentFor(ctx, in)
	return info, err
}

type decideConsentInput struct {
	getConsentInput
	decision
}

type decideConsentOutput struct {
	consentInfo
	Location string `json:"location" jsonschema:"where to send the browser, with the code or the denial"`
}

func (s *Server) decideConsent(ctx context.Context, in decideConsentInput) (out decideConsentOutput, err error) {
	a, info, err := s.consentFor(ctx, in.getConsentInput)
	if err != nil {
		return out, err
	}
	if !in.Allow {
		return decideConsentOutput{info, a.answer("error", "access_denied")}, nil
	}
	if err := info.amend(in.decision, a.audience); err != nil {
		return out, err
	}
	code, err := s.newCode(ctx, a.client, terms{info.Subject, info.Scopes, a.redirect, a.challenge, a.audience})
	return decideConsentOutput{info, a.answer("code", code)}, coded(err)
}
