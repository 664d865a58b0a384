package oauth

import (
	"net/url"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// An audience is where a token is meant to be used (RFC 8707): at some of the
// gateway's MCP servers, or if it is empty, anywhere on the gateway.
type audience []string

// readAudience refuses a resource other than this gateway, so that another
// server cannot have its clients fetch it a token that is good here.
func readAudience(issuer string, resources []string) (servers audience, err error) {
	whole := false
	for _, resource := range resources {
		u, err := url.Parse(resource)
		if err != nil || u.User != nil || u.Fragment != "" || !strings.EqualFold(u.Scheme+"://"+u.Host, issuer) {
			return nil, refuse("invalid_target", "the resource %.200q is not this gateway: ask for %s/mcp", resource, issuer)
		}
		path := strings.TrimSuffix(u.Path, "/")
		switch server, one := strings.CutPrefix(path, "/mcp/"); {
		case path == "" || path == "/mcp":
			whole = true
		case one && server != "" && scopeToken(server) && !strings.ContainsAny(server, "/*"):
			servers = append(servers, server)
		default:
			return nil, refuse("invalid_target", "the resource %.200q is not an MCP endpoint: ask for %s/mcp", resource, issuer)
		}
	}
	if whole {
		return nil, nil
	}
	return servers, nil
}

// confine binds a token to a by its scopes, so that every door enforces it.
func (a audience) confine(scopes process.Scopes) (process.Scopes, error) {
	if len(a) == 0 {
		return scopes, nil
	}
	var names []string
	for _, server := range a {
		names = append(names, "process:mcp."+process.Segment(server)+".*")
		if !strings.EqualFold(server, "mcp") { // a family of built-ins is a server too, but mcp.* is all of them
			names = append(names, "process:"+process.Segment(server)+".*")
		}
	}
	reach, err := process.ParseScopes(names...)
	if scopes = scopes.Shared(reach); err != nil || len(scopes.Names()) == 0 {
		return scopes, refuse("invalid_target", "none of the scopes is of use at the server %.200q: use %s", strings.Join(a, ", "), mcpScope)
	}
	return scopes, nil
}
