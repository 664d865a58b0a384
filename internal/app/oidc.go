package app

import (
	"fmt"
	"net"
	"net/url"

	"github.com/yaogate/yaogate/process"
)

const maxIssuerBytes = 256

// OIDC names the operator's own issuer, whose tokens the gateway accepts.
type OIDC struct {
	Issuer   string `json:"issuer"`
	Audience string `json:"audience"`
	// Scopes are for everyone whom the issuer vouches for.
	Scopes []string   `json:"scopes"`
	Rules  []OIDCRule `json:"rules"`
}

// An OIDCRule grants scopes to the tokens whose claim is, or lists, a value.
type OIDCRule struct {
	Claim  string   `json:"claim"`
	Value  string   `json:"value"`
	Scopes []string `json:"scopes"`
}

func (m *Manifest) checkOIDC() []Problem {
	o := m.OIDC
	if o == nil {
		return nil
	}
	problems := m.checkRuleKeys("oidc", "", o)
	broken := func(at, format string, args ...any) {
		problems = append(problems, m.doc.Problem("/oidc"+at, Broken, format, args...))
	}
	checkScopes := func(at string, names []string) {
		if _, err := process.ParseScopes(names...); err != nil {
			broken(at+"/scopes", "%v", err)
		}
	}
	if reference := envReference.FindString(o.Issuer + " " + o.Audience); reference != "" {
		broken("", "%s is not set", reference)
	}
	u, err := url.Parse(o.Issuer)
	if err != nil || len(o.Issuer) > maxIssuerBytes || u.Host == "" || u.User != nil ||
		u.Scheme != "https" && (u.Scheme != "http" || u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback()) {
		broken("/issuer", "oidc.issuer must be the https URL in its tokens' iss claim (http only on loopback), of at most %d bytes, not %q", maxIssuerBytes, o.Issuer)
	}
	if o.Audience == "" {
		broken("", "oidc.audience is missing: give the aud claim of the tokens that are meant for this gateway")
	}
	if len(o.Scopes)+len(o.Rules) == 0 {
		broken("", "oidc grants nothing: give it scopes or rules")
	}
	checkScopes("", o.Scopes)
	for i, rule := range o.Rules {
		at := fmt.Sprint("/rules/", i)
		if rule.Claim == "" || rule.Value == "" || len(rule.Scopes) == 0 {
			broken(at, `a rule needs claim, value and scopes, as in {"claim": "groups", "value": "dev", "scopes": ["grpc:run"]}`)
		}
		checkScopes(at, rule.Scopes)
	}
	return problems
}
