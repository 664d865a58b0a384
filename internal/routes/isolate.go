package routes

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// sandboxPolicy gives a route's page an origin of its own, as it lacks
// allow-same-origin. A policy that the route adds can only restrict it further.
const sandboxPolicy = "sandbox allow-scripts allow-forms allow-popups allow-modals allow-downloads"

var (
	gatewayToken = regexp.MustCompile(`(^|[^\w.-])ygt_`)
	// A browser sends the nameless cookie "=a=b" back as "a=b".
	gatewayCookie = regexp.MustCompile(`(?i)^[\s=]*(__Host-|__Secure-)?yaogate_`)

	reservedHeaders = []string{
		"Connection", "Content-Length", "Trailer", "Transfer-Encoding", "Upgrade",
		"Service-Worker-Allowed", "X-Content-Type-Options",
	}
)

func isReserved(header string) bool {
	return slices.Contains(reservedHeaders, http.CanonicalHeaderKey(header))
}

func holdsToken(value string) bool {
	return strings.Contains(value, "ygt_") && gatewayToken.MatchString(value)
}

// appHeader returns r's header without the gateway's tokens and cookies.
func appHeader(r *http.Request) http.Header {
	header := make(http.Header, len(r.Header)+1)
	for name, values := range r.Header {
		for _, value := range values {
			if name == "Cookie" {
				cookies := slices.DeleteFunc(strings.Split(value, ";"), func(c string) bool { return gatewayCookie.MatchString(c) || holdsToken(c) })
				if value = strings.TrimSpace(strings.Join(cookies, ";")); value == "" {
					continue
				}
			}
			if !holdsToken(value) {
				header[name] = append(header[name], value)
			}
		}
	}
	header.Set("Host", r.Host)
	return header
}

// addHeader adds a header of the app's to a response, if the app may send it.
func addHeader(h http.Header, name, value string) {
	value = strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return ' '
		}
		return r
	}, value)
	switch name = http.CanonicalHeaderKey(name); {
	case isReserved(name), name == "Set-Cookie" && gatewayCookie.MatchString(value):
	case name == "Content-Type", name == "Location", strings.HasPrefix(name, "Access-Control-"):
		h.Set(name, value)
	default:
		h.Add(name, value)
	}
}
