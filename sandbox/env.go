package sandbox

import (
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// The ports on a sandbox's own loopback.
const (
	grpcPort  = 9099
	httpPort  = 5099
	proxyPort = 3128
)

// insideEnv points stock clients at the gateway. The caller may replace any of it.
func insideEnv(token string, egress []string) map[string]string {
	// A loopback name in egress means the gateway's machine, so it must go to the proxy.
	direct := slices.DeleteFunc([]string{"127.0.0.1", "localhost", "::1"}, func(name string) bool {
		return slices.ContainsFunc(egress, func(entry string) bool { return strings.Contains(entry, name) })
	})
	site := hostPort("127.0.0.1", httpPort)
	if !slices.Contains(direct, "127.0.0.1") {
		site = hostPort("localhost", httpPort)
	}
	proxy, noProxy := "http://"+hostPort("127.0.0.1", proxyPort), strings.Join(append(direct, site), ",")
	return map[string]string{
		"YAO_HTTP_URL": "http://" + site, "YAO_MCP_URL": "http://" + site + "/mcp",
		"OPENAI_BASE_URL": "http://" + site + "/v1", "OPENAI_API_KEY": token,
		"ANTHROPIC_BASE_URL": "http://" + site, "ANTHROPIC_API_KEY": token,
		"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": noProxy,
		"http_proxy": proxy, "https_proxy": proxy, "no_proxy": noProxy,
		"NODE_USE_ENV_PROXY": "1",
	}
}

// ownEnv is what the init needs to beat.
func (m *Manager) ownEnv(creator *process.Identity, id, token string) map[string]string {
	env := map[string]string{"YAO_GRPC_ADDR": hostPort("127.0.0.1", grpcPort), "YAO_SANDBOX_ID": id, "YAO_TOKEN": token}
	if creator.WorkspaceID != "" {
		env["CTX_WORKSPACE_ID"] = creator.WorkspaceID
	}
	return env
}

func hostPort(host string, port int) string { return net.JoinHostPort(host, strconv.Itoa(port)) }
