package oidc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
)

// grants returns the scopes that claims earn.
func grants(cfg *app.OIDC, claims map[string]any) []string {
	names := slices.Clone(cfg.Scopes)
	for _, rule := range cfg.Rules {
		value := claim(claims, rule.Claim)
		if text, ok := value.(string); ok && (rule.Claim == "scope" || rule.Claim == "scp") {
			value = strings.Fields(text)
		}
		// At many issuers anyone may type in any address.
		if holds(value, rule.Value) && (rule.Claim != "email" || holds(claims["email_verified"], "true")) {
			names = append(names, rule.Scopes...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// claim finds a claim by its whole name, which may be a URL, or else by a dotted path.
func claim(claims map[string]any, name string) any {
	if value, ok := claims[name]; ok {
		return value
	}
	first, rest, _ := strings.Cut(name, ".")
	if inner, ok := claims[first].(map[string]any); ok {
		return claim(inner, rest)
	}
	return nil
}

func holds(value any, want string) bool {
	switch v := value.(type) {
	case string:
		return v == want
	case bool:
		return strconv.FormatBool(v) == want
	case []string:
		return slices.Contains(v, want)
	case []any:
		return slices.ContainsFunc(v, func(item any) bool { return holds(item, want) })
	}
	return false
}

// subject escapes sub, as a slash in it would put one person under another.
func subject(issuer, sub string) string {
	out := []byte("oidc:" + issuer + ":")
	for _, b := range []byte(sub) {
		if 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || strings.IndexByte("._-@:+|", b) >= 0 {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, "%%%02X", b)
		}
	}
	return string(out)
}
