package sandbox_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

//go:embed testdata/agent.py
var agentProgram string

// callInto runs a process as admin, and decodes its output.
func callInto[Out any](t *testing.T, srv *servertest.Server, name string, in map[string]any) (out Out) {
	t.Helper()
	args, err := json.Marshal(in)
	if err == nil {
		err = json.Unmarshal([]byte(srv.MustRun(t, name, string(args))), &out)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func needJail(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("local sandboxes need Linux")
	}
	servertest.Need(t, "bwrap", "install bubblewrap")
}

// outputInside runs a command that must succeed.
func outputInside(t *testing.T, srv *servertest.Server, id, command string, args ...string) string {
	t.Helper()
	out := callInto[map[string]any](t, srv, "sandbox.Exec", map[string]any{"sandbox_id": id, "command": command, "args": args, "timeout_seconds": 120})
	if out["exit_code"] != 0.0 {
		t.Fatalf("%s: %v", command, out)
	}
	return fmt.Sprint(out["stdout"])
}

func TestAgentInside(t *testing.T) {
	t.Parallel()
	needJail(t)
	python := servertest.Need(t, "/usr/bin/python3", "install the system's python3")
	const providerKey = "key-of-the-provider"
	site := func(h http.HandlerFunc) string {
		s := httptest.NewServer(h)
		t.Cleanup(s.Close)
		return s.Listener.Addr().String()
	}
	model := site(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"id":"1","model":"m","choices":[{"index":0,"finish_reason":"stop","message":{"role":"assistant","content":"keyed %v"}}]}`,
			r.Header.Get("Authorization") == "Bearer "+providerKey)
	})
	var strays atomic.Int32
	stray := func(http.ResponseWriter, *http.Request) { strays.Add(1) }
	listed := site(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "welcome") })
	// The sandbox's list stops the first of these, and the guard the second.
	unlisted, guarded := site(stray), site(stray)

	srv := servertest.Start(t, servertest.Config{Env: []string{"PROVIDER_KEY=" + providerKey}, Files: map[string]string{
		"app.yao":                  fmt.Sprintf(`{"outbound": {"allow": [%q, %q]}, "sandbox": {"egress": ["127.0.0.1"]}}`, listed, unlisted),
		"connectors/fast.conn.yao": fmt.Sprintf(`{"type": "openai", "options": {"host": "http://%s", "model": "m", "key": "$ENV.PROVIDER_KEY"}}`, model),
		"scripts/sums.ts":          `export function Add({a, b}) { return a + b }; Add.tool = {description: "Add."}; export function Open() { return "open" }`,
		"apis/site.http.yao":       `{"group": "site", "guard": "-", "paths": [{"path": "/open", "method": "GET", "process": "scripts.sums.Open"}]}`,
		"marker":                   "app",
	}})
	srv.Write(t, ".yaogate/marker", "state")
	if res, err := srv.Client.API(servertest.Auth(t.Context(), srv.Admin), &pb.APIRequest{Method: "GET", Path: "/v1/api/site/open"}); res.GetStatus() != http.StatusOK {
		t.Fatalf("the route from outside: %v, %v", res, err)
	}
	other := callInto[registration](t, srv, "sandbox.Create", map[string]any{}).ID
	callInto[any](t, srv, "sandbox.WriteFile", map[string]any{"sandbox_id": other, "path": "marker", "content": "other"})
	markers, _ := filepath.Glob(filepath.Join(srv.Dir, ".yaogate/*", other, "workspace/marker"))
	if len(markers) != 1 {
		t.Fatalf("the other workspace's marker is at %q", markers)
	}
	markers = append(markers, filepath.Join(srv.Dir, "marker"), filepath.Join(srv.Dir, ".yaogate/marker"))

	id := callInto[registration](t, srv, "sandbox.Create", map[string]any{"egress": []string{listed, guarded}}).ID
	callInto[any](t, srv, "sandbox.WriteFile", map[string]any{"sandbox_id": id, "path": "agent.py", "content": agentProgram})
	var got map[string]string
	printed := outputInside(t, srv, id, python, append([]string{"agent.py", other, listed, unlisted, guarded}, markers...)...)
	if err := json.Unmarshal([]byte(printed), &got); err != nil {
		t.Fatal(err, printed)
	}
	for what, want := range map[string]string{
		"tool": `"text":"5"`, "openai": "keyed true", "anthropic": "keyed true", "health": "200",
		"markers": "FileNotFoundError FileNotFoundError FileNotFoundError", "environment": "YAO_SANDBOX_ID=" + id,
		"own beat": `{"action":"ok"}`, "other beat": "beats only for", "route": "404", "route under v1": "404", "escaped route": "404",
		"listed": "200 welcome", "listed tunnel": "200 welcome", "listed direct": "ConnectionRefusedError",
		"unlisted": "403", "unlisted tunnel": "403", "unlisted direct": "ConnectionRefusedError",
		"guarded": "loopback address", "guarded tunnel": "403",
	} {
		if !strings.Contains(got[what], want) {
			t.Errorf("%s: got %q, want %q", what, got[what], want)
		}
	}
	if strings.Contains(printed, providerKey) || strays.Load() != 0 {
		t.Errorf("%d requests got past the proxy, or the key got in: %s", strays.Load(), got["environment"])
	}
	trail := srv.MustRun(t, "audit.List", `{"process": "sandbox.Egress"}`)
	for text, want := range map[string]int{`"outcome":"denied"`: 4, `"subject":"admin/` + id: 4, `"text":"` + unlisted: 2, `"text":"` + guarded: 2} {
		if n := strings.Count(trail, text); n != want {
			t.Errorf("the trail has %s %d times, want %d: %s", text, n, want, trail)
		}
	}
}

func TestInsideAsAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	if needJail(t); os.Geteuid() != 0 {
		t.Skip("the other tests already run as one")
	}
	servertest.Need(t, "/usr/bin/python3", "install the system's python3")
	// Neither the test binary nor t.TempDir is open to another user.
	const nobody = 65534
	dir, err := os.MkdirTemp("", "yaogate")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	self := filepath.Join(dir, "test")
	if out, err := exec.CommandContext(t.Context(), "install", "-m755", os.Args[0], self).CombinedOutput(); err != nil || os.Chown(dir, nobody, nobody) != nil {
		t.Fatalf("copy the test binary: %v: %s", err, out)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.run", "^(TestAgentInside|TestWorkspaceFiles)$")
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + dir, "CI=true"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if out, err := cmd.CombinedOutput(); err != nil || strings.Count(string(out), "\n--- PASS") != 2 {
		t.Errorf("%v: %s", err, out)
	}
}
