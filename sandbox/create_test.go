//go:build linux

package sandbox_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

// A host is a real gateway that makes local sandboxes.
type host struct {
	*testing.T
	*servertest.Server
}

func startHost(t *testing.T, rules string) host {
	t.Parallel()
	servertest.Need(t, "bwrap", "install bubblewrap")
	return host{t, servertest.Start(t, servertest.Config{Files: map[string]string{"app.yao": `{"sandbox": ` + rules + `}`}})}
}

func (h host) expect(token, name, args string, code codes.Code, want string) string {
	h.Helper()
	got, err := h.Server.Run(h.T, token, name, args)
	if st := status.Convert(err); st.Code() != code || !strings.Contains(got+st.Message(), want) {
		h.Fatalf("%s %.200s: got %.500s %v, want %v containing %q", name, args, got, err, code, want)
	}
	return got
}

func (h host) create(token, args string) string {
	h.Helper()
	var out struct {
		ID string `json:"sandbox_id"`
	}
	_ = json.Unmarshal([]byte(h.expect(token, "sandbox.Create", args, codes.OK, "enforced_by")), &out)
	return out.ID
}

func on(id, fields string) string { return `{"sandbox_id":"` + id + `"` + fields + `}` }

func shellLine(script string) string { return fmt.Sprintf(`,"command":"sh","args":["-c",%q]`, script) }

// sh returns the output of a script, which must succeed.
func (h host) sh(id, script string) string {
	h.Helper()
	var out struct{ Stdout string }
	_ = json.Unmarshal([]byte(h.expect(h.Admin, "sandbox.Exec", on(id, shellLine(script)), codes.OK, `"exit_code":0,`)), &out)
	return strings.TrimSpace(out.Stdout)
}

func (h host) hasFolder(id string) bool {
	_, err := os.Stat(filepath.Join(h.Dir, ".yaogate/sandboxes", id))
	return err == nil
}

// occupied reports whether a process of this machine has the sandbox's id in its arguments.
func occupied(id string) bool {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(id)) {
			return true
		}
	}
	return false
}

// A dialogue is an interactive command in flight.
type dialogue struct {
	host
	id, execID string
	output     bytes.Buffer // to be read once done has given its value
	done       chan string
	cancel     func()
}

func (h host) talk(id, fields string) *dialogue {
	h.Helper()
	ctx, cancel := context.WithCancel(h.Context())
	d, started := &dialogue{host: h, id: id, done: make(chan string, 1), cancel: cancel}, make(chan string, 1)
	c := shellClient(h.T, h.GRPCAddr, h.Admin)
	go func() {
		res, err := c.Stream(ctx, "sandbox.Exec", func(raw json.RawMessage) error {
			var chunk struct {
				ExecID string `json:"exec_id"`
				Text   string `json:"stdout"`
				Bytes  []byte `json:"stdout_base64"`
			}
			err := json.Unmarshal(raw, &chunk)
			switch {
			case chunk.ExecID != "":
				started <- chunk.ExecID
			case chunk.Bytes != nil:
				d.output.Write(chunk.Bytes)
			default:
				d.output.WriteString(chunk.Text)
			}
			return err
		}, json.RawMessage(on(id, `,"interactive":true`+fields)))
		d.done <- fmt.Sprint(string(res), err)
	}()
	select {
	case d.execID = <-started:
	case failure := <-d.done:
		h.Fatal(failure)
	}
	return d
}

func (d *dialogue) send(fields string, code codes.Code) {
	d.Helper()
	d.expect(d.Admin, "sandbox.SendInput", on(d.id, `,"exec_id":"`+d.execID+`",`+fields), code, "")
}

func (d *dialogue) ends(result, output string) {
	d.Helper()
	if got := <-d.done; !strings.Contains(got, result) || !strings.Contains(d.output.String(), output) {
		d.Errorf("got %s after %q, want %s after %q", got, &d.output, result, output)
	}
}

func TestExec(t *testing.T) {
	h := startHost(t, `{}`)
	id := h.create(h.Admin, `{"env":{"A":"1","YAO_GRPC_ADDR":"elsewhere:1"},"scopes":["grpc:shell"]}`)
	for _, tt := range []struct {
		fields string
		code   codes.Code
		want   string
	}{
		{shellLine(`mkdir sub; echo $A$B $YAO_GRPC_ADDR; echo no >&2; exit 3`) + `,"env":{"B":"2"}`, codes.OK, `{"stdout":"12 127.0.0.1:9099\n","stderr":"no\n","exit_code":3`},
		{`,"command":"pwd","cwd":"sub"`, codes.OK, `/workspace/sub\n`},
		{`,"command":"cat","stdin":"é"`, codes.OK, `"stdout":"é"`},
		{shellLine(`printf 'a\303'`), codes.OK, `"stdout_base64":"YcM="`},
		{`,"command":"sleep","args":["600"],"timeout_seconds":0.05`, codes.DeadlineExceeded, "timeout_seconds"},
		{`,"command":"absent"`, codes.NotFound, "absent"},
		{`,"command":""`, codes.InvalidArgument, "empty"},
		{`,"command":"cat","interactive":true`, codes.InvalidArgument, "stream"},
	} {
		h.expect(h.Admin, "sandbox.Exec", on(id, tt.fields), tt.code, tt.want)
	}
	h.expect(h.Token(t, "process:sandbox.*"), "sandbox.Exec", on(id, `,"command":"true"`), codes.NotFound, id)
	token := h.sh(id, `test "$OPENAI_API_KEY$ANTHROPIC_API_KEY" = $YAO_TOKEN$YAO_TOKEN && echo $YAO_TOKEN`)
	h.expect(token, "shell.Run", `{"command":"pwd"}`, codes.OK, `"/workspace\n"`)

	d := h.talk(id, `,"command":"cat","stdin":"a"`)
	d.send(`"signal":"SIGNOTHING"`, codes.InvalidArgument)
	d.send(`"rows":3`, codes.InvalidArgument)
	d.send(`"data_base64":"/wD+","eof":true`, codes.OK)
	d.ends(`"exit_code":0`, "a\xff\x00\xfe")
	d.send(`"eof":true`, codes.NotFound)

	d = h.talk(id, `,"command":"cat"`)
	d.send(`"signal":"term"`, codes.OK)
	d.ends(`"exit_code":143`, "")

	d = h.talk(id, shellLine(`until [ "$(stty size)" = "30 100" ]; do sleep 0.02; done; echo resized`)+`,"tty":{"rows":24,"cols":80}`)
	d.send(`"rows":30,"cols":100`, codes.OK)
	d.ends(`"exit_code":0`, "resized\r\n")

	d = h.talk(id, shellLine(`printf '\303'; read x; printf '\251'`))
	d.send(`"eof":true`, codes.OK)
	d.ends(`"exit_code":0`, "é")

	h.talk(id, `,"command":"cat","remove":true`).cancel()
	servertest.Eventually(t, "the sandbox of a caller that left is removed", func() bool { return !h.hasFolder(id) })
}

func TestAnEndTakesEverything(t *testing.T) {
	h := startHost(t, `{}`)
	id := h.create(h.Admin, `{"scopes":["process:sandbox.*"]}`)
	token := h.sh(id, `mkdir -p a/b; echo kept >a/f; chmod 0 a/b; chmod 500 a; echo $YAO_TOKEN`)
	child := h.create(token, `{}`)
	d := h.talk(id, shellLine(`sh -c "sleep 600; : $YAO_SANDBOX_ID" & cat`))
	servertest.Eventually(t, "it has a process", func() bool { return occupied(id) })

	h.expect(h.Admin, "sandbox.Stop", on(id, ""), codes.OK, `"state":"stopped"`)
	if occupied(id) || occupied(child) {
		t.Error("a process outlived Stop")
	}
	d.ends("was stopped", "")
	h.expect(token, "system.Info", `{}`, codes.Unauthenticated, "")
	h.expect(h.Admin, "sandbox.Exec", on(child, `,"command":"true"`), codes.FailedPrecondition, "has ended")
	h.expect(h.Admin, "sandbox.ReadFile", on(id, `,"path":"a/f"`), codes.OK, "kept")
	if h.expect(h.Admin, "sandbox.Remove", on(id, ""), codes.OK, "true"); h.hasFolder(id) {
		t.Error("the folder outlived Remove")
	}
}

func TestAnEndCancelsPendingApprovals(t *testing.T) {
	h := startHost(t, `{}, "approvals": [{"process": "system.Info"}]`)
	id := h.create(h.Admin, `{}`)
	token, answer := h.sh(id, "echo $YAO_TOKEN"), make(chan error, 1)
	go func() {
		_, err := h.Server.Run(t, token, "system.Info", `{}`)
		answer <- err
	}()
	pending := func() bool { return strings.Contains(h.MustRun(t, "approvals.ListApprovals", `{}`), `"pending"`) }
	servertest.Eventually(t, "the call waits", pending)
	h.expect(h.Admin, "sandbox.Stop", on(id, ""), codes.OK, "")
	if err := <-answer; status.Code(err) != codes.Unauthenticated {
		t.Errorf("the call got %v", err)
	}
	servertest.Eventually(t, "the approval has ended", func() bool { return !pending() })
}

func TestLocalLifecycles(t *testing.T) {
	h := startHost(t, `{}`)
	busy := h.create(h.Admin, `{"lifecycle":"session","idle_timeout":"2s"}`)
	d := h.talk(busy, `,"command":"cat"`)
	idle := h.create(h.Admin, `{"lifecycle":"longrunning","idle_timeout":"2s"}`)
	old := h.create(h.Admin, `{"max_lifetime":"2s"}`)
	servertest.Eventually(t, "the old one is removed and the idle one stopped", func() bool {
		return !h.hasFolder(old) && strings.Contains(h.MustRun(t, "sandbox.Get", on(idle, "")), `"state":"stopped"`)
	})
	h.expect(h.Admin, "sandbox.ListFiles", on(idle, ""), codes.OK, "")
	d.send(`"eof":true`, codes.OK)
	d.ends(`"exit_code":0`, "")
	servertest.Eventually(t, "the session is removed", func() bool { return !h.hasFolder(busy) })
}

func TestALocalSandboxOutlastsARestart(t *testing.T) {
	h := startHost(t, `{}`)
	id := h.create(h.Admin, `{"lifecycle":"persistent","env":{"A":"3"}}`)
	token := h.sh(id, `echo 1 >f; echo 2 >~/f; echo $YAO_TOKEN`)
	if h.Stop(); occupied(id) {
		t.Error("a process outlived the gateway")
	}
	if stored, err := os.ReadFile(filepath.Join(h.Dir, ".yaogate/sandboxes", id, "setup")); err != nil || bytes.Contains(stored, []byte(token)) {
		t.Errorf("the token is not stored encrypted: %v", err)
	}
	h.Restart(t)
	h.expect(h.Admin, "sandbox.Get", on(id, ""), codes.OK, `"state":"running"`)
	if got := h.sh(id, `echo $(cat f ~/f) $A $YAO_TOKEN`); got != "1 2 3 "+token {
		t.Errorf("got %q", got)
	}
	servertest.Eventually(t, "it beats again", func() bool { return strings.Contains(h.MustRun(t, "sandbox.Get", on(id, "")), "last_beat") })
}

func TestTheOperatorBoundsSandboxes(t *testing.T) {
	h := startHost(t, `{"egress":["*.example.com"],"max_per_subject":2,"limits":{"processes":50},"max_limits":{"file_bytes":4096}}`)
	user := h.Token(t, "process:sandbox.*")
	for args, code := range map[string]codes.Code{
		`{"egress":["example.org"]}`:         codes.PermissionDenied,
		`{"egress":["https://example.com"]}`: codes.InvalidArgument,
		`{"mounts":[{"path":"/usr"}]}`:       codes.PermissionDenied,
		`{"scopes":["grpc:llm"]}`:            codes.PermissionDenied,
		`{"limits":{"file_bytes":-1}}`:       codes.InvalidArgument,
		`{"env":{"YAO_TOKEN":"x"}}`:          codes.InvalidArgument,
	} {
		h.expect(user, "sandbox.Create", args, code, "")
	}
	h.expect(h.Admin, "sandbox.Create", `{"egress":["*"]}`, codes.PermissionDenied, "sandbox.egress")
	id := h.create(user, `{"egress":["a.example.com"],"scopes":["process:sandbox.*"],"limits":{"file_bytes":99999}}`)
	h.expect(user, "sandbox.Get", on(id, ""), codes.OK, `"limits":{"memory_bytes":2147483648,"processes":50,"file_bytes":4096}`)
	if got := h.sh(id, `head -c 9999 /dev/zero >f; wc -c <f`); got != "4096" {
		t.Errorf("wrote %s bytes", got)
	}
	inner := h.sh(id, `echo $YAO_TOKEN`)
	h.expect(inner, "sandbox.Create", `{"egress":["b.example.com"]}`, codes.PermissionDenied, "this sandbox has itself")
	child := h.create(inner, `{"egress":["a.example.com"]}`)
	h.expect(inner, "sandbox.Create", `{}`, codes.ResourceExhausted, "max_per_subject")
	h.expect(user, "sandbox.Create", `{}`, codes.ResourceExhausted, "max_per_subject")
	h.expect(user, "sandbox.Stop", on(child, ""), codes.OK, "")
	h.create(user, `{}`)
}

func TestMounts(t *testing.T) {
	h := startHost(t, `{}`)
	h.expect(h.Token(t, "process:sandbox.*"), "sandbox.Create", `{"egress":["example.com"]}`, codes.PermissionDenied, "sandbox.egress")
	repo, shelf := t.TempDir(), t.TempDir()
	// With no template there is no hooks folder.
	for _, args := range [][]string{{repo}, {"--bare", repo + "/.git/modules/lib/sub"}} {
		if out, err := exec.Command(servertest.Need(t, "git", "install git"), append([]string{"init", "--template="}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	for path, want := range map[string]string{"here": "absolute", "/": "narrower", h.Dir: "app or state", h.Dir + "/.yaogate/admin.token": "app or state"} {
		h.expect(h.Admin, "sandbox.Create", fmt.Sprintf(`{"mounts":[{"path":%q}]}`, path), codes.InvalidArgument, want)
	}
	mounts := fmt.Sprintf(`{"mounts":[{"path":%q},{"path":%q,"read_only":true}]}`, repo, shelf)
	id := h.create(h.Admin, mounts)
	h.sh(id, `cd `+repo+` && echo new >f && git add f && git -c user.name=n -c user.email=n@example.com commit -qm f`)
	if got, _ := os.ReadFile(repo + "/f"); string(got) != "new\n" {
		t.Errorf("the mount has %q", got)
	}
	// What one sandbox leaves must not lift the guard for the next.
	h.sh(id, `cd `+repo+` && git worktree add -q linked && mkdir objects && touch HEAD && rm .git/modules/lib/sub/HEAD`)
	h.expect(h.Admin, "sandbox.Remove", on(id, ""), codes.OK, "")
	id = h.create(h.Admin, mounts)
	for _, script := range []string{
		"echo .. >.git/commondir", "rm .git/commondir", "echo .. >.git/worktrees/linked/commondir", "mv .git/worktrees .git/old",
		"touch " + shelf + "/f", "touch .git/hooks/pre-commit", "echo >>.git/config", "git config a.b c", "mv .git old", "mv .git/hooks .git/old",
		"touch .git/modules/lib/sub/hooks/pre-commit", "mv .git/modules/lib .git/modules/old",
	} {
		h.sh(id, "cd "+repo+" && ! ("+script+")")
	}

	h.expect(h.Admin, "sandbox.Remove", on(id, ""), codes.OK, "")
	if err := os.Rename(repo+"/.git/hooks", repo+"/moved"); err != nil || os.Symlink("../moved", repo+"/.git/hooks") != nil {
		t.Fatal(err)
	}
	h.expect(h.Admin, "sandbox.Create", mounts, codes.FailedPrecondition, "is a link")
	h.expect(h.Admin, "sandbox.List", `{}`, codes.OK, `"sandboxes":[]`)
	if left, _ := os.ReadDir(h.Dir + "/.yaogate/sandboxes"); len(left) > 0 {
		t.Errorf("a failed Create left %v", left)
	}
}
