package door

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
)

var proxyHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"}

// checkSite refuses a page of another site, and one that has pointed its own
// name at this machine (DNS rebinding). Such a page can forge a proxy's headers
// but not its Origin, which it cannot make https without this host's certificate.
func checkSite(r *http.Request) error {
	if origin := r.Header.Get("Origin"); origin != "" && !trustedOrigin(origin, r) {
		return process.Errorf(process.PermissionDenied,
			"pages of the origin %q may not use MCP here: serve the page from localhost, or over https from the gateway's own host", origin)
	}
	if host := (&url.URL{Host: r.Host}).Hostname(); r.TLS == nil && rebindable(host) && viaLoopback(r) && !viaProxy(r) {
		return process.Errorf(process.PermissionDenied,
			"the Host %q does not name this machine: use localhost, or have your reverse proxy send X-Forwarded-Host", r.Host)
	}
	return nil
}

func trustedOrigin(origin string, r *http.Request) bool {
	u, err := url.Parse(origin)
	switch {
	case err != nil || u.Host == "":
		return false
	case u.Scheme != "http" && u.Scheme != "https":
		return true // a desktop app or an extension, which no site can pose as
	case isLocal(u.Hostname()):
		return true
	case u.Scheme == "http" && rebindable(u.Hostname()):
		return false
	}
	return strings.EqualFold(u.Host, r.Host) || strings.EqualFold(u.Host, r.Header.Get("X-Forwarded-Host"))
}

func isLocal(host string) bool {
	addr, _ := netip.ParseAddr(host)
	return addr.IsLoopback() || strings.HasSuffix("."+strings.ToLower(host), ".localhost")
}

// rebindable reports whether a stranger's DNS server could answer for host.
// Nobody can register .internal, by which containers reach their host.
func rebindable(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return false
	}
	return !isLocal(host) && !strings.HasSuffix(strings.ToLower(host), ".internal")
}

func viaLoopback(r *http.Request) bool {
	addr, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && addr.IP.IsLoopback()
}

func viaProxy(r *http.Request) bool {
	return slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header.Get(name) != "" })
}
