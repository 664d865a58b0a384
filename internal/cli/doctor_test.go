package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

// newPatient has no Chromium, no bubblewrap and no provider's key.
func newPatient(t *testing.T) terminal {
	term := newDemo(t).with("PATH=/nowhere")
	term.env = slices.DeleteFunc(term.env, func(v string) bool { return strings.Contains(v, "_API_KEY=") })
	return term
}

// doctor checks that each pattern starts a line.
func (term terminal) doctor(status int, flags []string, lines ...string) string {
	term.t.Helper()
	out := term.yaogate(append([]string{"doctor", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"}, flags...)...).ends(status)
	for _, line := range lines {
		if !regexp.MustCompile(`(?m)^` + strings.ReplaceAll(line, " ", " +")).MatchString(out) {
			term.t.Errorf("no %q in\n%s", line, out)
		}
	}
	return out
}

func TestDoctorOnTheState(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		term := newPatient(t).with("YAOGATE_DB=" + db)
		for range 2 {
			term.doctor(0, nil, "ok database .*empty", "ok app", "warn bubblewrap", "ok gRPC port")
		}
		if term.has(".yaogate") || term.has("data") {
			t.Error("it made state")
		}
		served := term.serve()
		term.doctor(0, nil, "ok database", "ok gRPC port .*serving on "+served.grpcAddr())
		term.doctor(0, []string{"--http-addr", served.grpcAddr()}, "warn HTTP port .*--http-addr")
		term.with("YAOGATE_MASTER_KEY="+strings.Repeat("A", 43)).doctor(1, nil, "FAIL master key .*is wrong", "ok app")
		term.with("YAOGATE_MASTER_KEY=short").doctor(1, nil, "FAIL master key .*openssl", "ok app")
		term.doctor(1, []string{"--state", "scripts/demo.ts", "--grpc-addr", served.grpcAddr(), "--tls-cert", "no", "--tls-key", "no"},
			"FAIL state folder .*--state", "FAIL gRPC port .*--grpc-addr", "FAIL TLS")
		if db != "" {
			term.doctor(1, []string{"--state", "other"}, "FAIL master key .*missing.*other/master.key")
			term.doctor(1, []string{"--db", db + "_absent"}, "FAIL database .*CREATE SCHEMA")
		} else {
			term.write("other/yaogate.db", "not a database")
			term.doctor(1, []string{"--state", "other"}, "FAIL database .*yaogate restore")
		}
	})
}

func TestDoctorOnUpstreams(t *testing.T) {
	t.Parallel()
	var asked atomic.Int64
	up := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if asked.Add(1); r.Method != http.MethodHead || r.RequestURI != "/" || r.Header.Get("Authorization") != "" {
			t.Errorf("it sent %s %s %v", r.Method, r.RequestURI, r.Header)
		}
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer up.Close()
	down := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer down.Close()
	connector := func(host string) string {
		return fmt.Sprintf(`{"type":"openai","options":{"host":%q,"model":"m","key":"hunter2-hunter2"}}`, host)
	}

	term := newPatient(t).with("ANTHROPIC_API_KEY=hunter2-hunter2", "ANTHROPIC_BASE_URL="+down.URL)
	term.putSecret("host", up.URL+"/v1")
	term.write("connectors/good.conn.yao", connector("$VAULT.global/host"))
	term.write("mcp.json", fmt.Sprintf(`{"mcpServers":{"web":{"url":"%s/hunter2"},"local":{"command":"/bin/sh"},"off":{"command":"absent","disabled":true}}}`, up.URL))
	before := term.read(".yaogate/yaogate.db")
	out := term.doctor(0, nil, "ok model good", "ok MCP web", "ok MCP local", "warn model anthropic")
	if asked.Load() != 2 || term.read(".yaogate/yaogate.db") != before {
		t.Errorf("it made %d requests, or changed the database", asked.Load())
	}

	term.write("app.yao", `{"sandbox":{"max_per_subject":1}}`)
	term.write("connectors/bad.conn.yao", connector(down.URL))
	term.write("connectors/unset.conn.yao", connector("$VAULT.global/absent"))
	term.write("mcp.json", fmt.Sprintf(`{"mcpServers":{"web":{"url":"%s/?key=hunter2"},"local":{"command":"absent"}}}`, down.URL))
	out += term.doctor(1, []string{"--chromium", "absent"}, "FAIL model bad .*bad.conn.yao", "FAIL MCP web", "FAIL MCP local .*install",
		"FAIL app connectors/unset.conn.yao", "FAIL bubblewrap", "FAIL Chromium .*apt install")
	if strings.Contains(out, "hunter2") {
		t.Errorf("it printed a secret:\n%s", out)
	}
	term.write("app.yao", `{`)
	term.doctor(1, nil, "FAIL settings app.yao")
}

func TestDoctorStartsChromiumAndASandbox(t *testing.T) {
	t.Parallel()
	servertest.Need(t, "bwrap", "install bubblewrap")
	servertest.Need(t, "chromium", "install chromium")
	newPatient(t).with("PATH="+os.Getenv("PATH")).doctor(0, nil, "ok bubblewrap", `\w+ Chromium \S+/\d\S+ starts`)
}
