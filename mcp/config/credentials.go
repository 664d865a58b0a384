package config

import (
	"net/url"
	"regexp"
	"strings"
)

// minCredential keeps a value such as "true" or "oauth2" from being redacted all over.
const minCredential = 8

var (
	credentialName = regexp.MustCompile(`(?i)(key|token|secret|passw(or)?d|passphrase|credentials?|cookie|authorization|(^|[_-])(auth|pat|pass|pwd|sig|headers?))$`)
	authScheme     = regexp.MustCompile(`(?i)^(bearer|basic|token)\s+`)
)

// guard has a value redacted if its name suggests a credential, and so the
// password and such parameters of a URL.
func (p *parser) guard(name, value string) {
	if u, err := url.Parse(value); err == nil && u.Host != "" {
		password, _ := u.User.Password()
		p.guard("password", password)
		for key, values := range u.Query() {
			p.guard(key, values[0])
		}
	}
	value = authScheme.ReplaceAllString(strings.TrimSpace(value), "")
	if credentialName.MatchString(name) && len(value) >= minCredential {
		p.server.Secrets = append(p.server.Secrets, value)
	}
}

// guardArgs finds --api-key VALUE, --api-key=VALUE, NAME=VALUE and "Authorization: VALUE".
func (p *parser) guardArgs(argv []string) {
	for i := 1; i < len(argv); i++ {
		flag := ""
		if strings.HasPrefix(argv[i-1], "--") && !strings.HasPrefix(argv[i], "-") {
			flag = argv[i-1]
		}
		p.guard(flag, argv[i])
		if at := strings.IndexAny(argv[i], "=:"); at > 0 {
			p.guard(argv[i][:at], argv[i][at+1:])
		}
	}
}
