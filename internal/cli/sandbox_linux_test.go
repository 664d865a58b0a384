package cli_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/internal/servertest"
)

func newSandboxDemo(t *testing.T) terminal {
	t.Parallel()
	servertest.Need(t, "bwrap", "install bubblewrap with your package manager")
	return newDemo(t)
}

// inSandbox runs a shell script in a new sandbox.
func (term terminal) inSandbox(script string, flags ...string) *job {
	term.t.Helper()
	return term.yaogate(append(append([]string{"sandbox", "run"}, flags...), "--", "sh", "-c", script)...)
}

// shell runs a script in which $0 is the binary.
func (term terminal) shell(script string, args ...string) *job {
	term.t.Helper()
	return term.exec("sh", append([]string{"-c", script, servertest.Binary(term.t)}, args...)...)
}

func (term terminal) awaitNoSandbox() {
	term.t.Helper()
	servertest.Eventually(term.t, "no sandbox and no workspace", func() bool {
		folders, _ := filepath.Glob(filepath.Join(term.dir, ".yaogate/sandboxes/*/workspace"))
		return len(folders) == 0 && term.yaogate("sandbox", "list", "--json").ends(0) == ""
	})
}

func TestSandboxRunPassesEverythingThrough(t *testing.T) {
	term := newSandboxDemo(t)
	term.inSandbox("echo no server; exit 4").ends(4, "no server")
	term.serve()

	j := term.with("HERE=b", "OTHER=c").inSandbox(`echo "$GIVEN$HERE$OTHER"; echo err >&2; exit 3`, "-e", "GIVEN=a,", "-e", "HERE")
	if out := j.ends(3); out != "a,b\n" || j.stderr.String() != "err\n" {
		t.Errorf("got %q and %q", out, &j.stderr)
	}
	data := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	term.write("data", string(data))
	if out := term.shell(`"$0" sandbox run cat <data`).ends(0); out != string(data) {
		t.Errorf("a megabyte came back changed, as %d bytes", len(out))
	}
	term.shell(`yes | "$0" sandbox run head -1`).prints("y\n")
	term.shell(`yes | "$0" sandbox run sh -c 'exec <&-; sleep 0.2; echo done'`).prints("done\n")
	term.shell(`{ "$0" sandbox run yes; echo $? >&2; } | head -1`).ends(0, "y\n141\n")

	j = term.inSandbox(`trap 'echo caught' INT; trap 'exit 9' TERM; echo ready; while :; do sleep 0.05; done`)
	j.await("ready")
	j.signal(syscall.SIGINT)
	j.await("caught")
	j.signal(syscall.SIGINT)
	j.await("caught\ncaught")
	j.signal(syscall.SIGTERM)
	j.ends(9)

	term.yaogate("sandbox", "run", "no-such-program").ends(1, "NotFound", "no-such-program")
	term.yaogate("sandbox", "run", "echo", "\xff").ends(1, "UTF-8")
	term.inSandbox("true", "--memory", "lots").ends(1, "512MiB")
	term.inSandbox("true", "--mount", "").ends(1, "names no path")
	term.inSandbox("true", "-e", "UNSET").ends(1, "UNSET=VALUE")
	term.yaogate("sandbox", "run").ends(2)

	j = term.inSandbox("echo ready; sleep 600")
	j.await("ready")
	j.signal(syscall.SIGKILL)
	term.awaitNoSandbox()
}

func TestSandboxRunExplainsItsLimits(t *testing.T) {
	term := newSandboxDemo(t)
	term.serve()
	term.inSandbox("true", "--memory", "33554431").ends(1, "at least 32 MiB")
	term.inSandbox("true", "--processes", "3").ends(1, "at least 4")
	term.inSandbox("sleep 0.5; echo fits", "--memory", "32MiB", "--processes", "4").prints("fits\n")
	term.inSandbox("true", "--memory", "100GiB", "--processes", "9999").ends(0, "--memory is lowered to 8.0 GiB", "--processes is lowered to 2048")
	term.inSandbox("x=$(yes | head -c 50000000); sleep 600; echo $x", "--memory", "32MiB").ends(1, "32 MiB of memory: raise --memory")
	term.inSandbox("for i in 1 2 3 4 5 6; do sleep 600 & done; wait", "--processes", "4").ends(1, "4 processes: raise --processes")
	term.inSandbox("sleep 600", "--max-lifetime", "3s").ends(1, "3s: raise --max-lifetime")
}

func TestSandboxRunEgress(t *testing.T) {
	term := newSandboxDemo(t)
	servertest.Need(t, "curl", "install curl with your package manager")
	site := func() string {
		s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "welcome") }))
		t.Cleanup(s.Close)
		return s.Listener.Addr().String()
	}
	listed, unlisted := site(), site()
	term.write("app.yao", fmt.Sprintf(`{"outbound": {"allow": [%q, %q]}}`, listed, unlisted))
	term.serve()
	term.inSandbox("curl -fsS "+listed, "--egress", listed).prints("welcome")
	term.inSandbox("curl -fsS "+unlisted, "--egress", listed).ends(22, "403")
	term.inSandbox("curl -fsS " + listed).ends(7)
}

func TestSandboxRunCommitsWithAGivenIdentity(t *testing.T) {
	term := newSandboxDemo(t)
	repo := t.TempDir()
	term.exec(servertest.Need(t, "git", "install git"), "init", "-q", repo).ends(0)
	term.inSandbox("git commit -q --allow-empty -m first && git log --format=%ae", "--mount", repo,
		"-e", "GIT_AUTHOR_NAME=a", "-e", "GIT_AUTHOR_EMAIL=a@example.com",
		"-e", "GIT_COMMITTER_NAME=a", "-e", "GIT_COMMITTER_EMAIL=a@example.com").prints("a@example.com\n")
}

func TestSandboxRunAtATerminal(t *testing.T) {
	term := newSandboxDemo(t)
	term.serve()
	pty, name := openPTY(t)
	resize := func(rows, cols uint16) {
		if err := unix.IoctlSetWinsize(int(pty.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: rows, Col: cols}); err != nil {
			t.Fatal(err)
		}
	}
	resize(30, 100)
	j := term.shell(`exec "$0" sandbox run -- sh -c "$2" <"$1" >"$1"`, name,
		`trap 'stty size' WINCH; trap 'exit 5' INT; stty size; read -r line; echo "got $line"; while :; do sleep 0.05; done`)
	go pty.WriteTo(&j.stdout) //nolint:errcheck // it ends with the terminal
	j.await("30 100")
	_, _ = pty.WriteString("hi\r")
	j.await("got hi")
	resize(40, 120)
	j.signal(syscall.SIGWINCH) // it is not the job's controlling terminal
	j.await("40 120")
	_, _ = pty.WriteString("\x03")
	j.ends(5)
	if mode, err := unix.IoctlGetTermios(int(pty.Fd()), unix.TCGETS); err != nil || mode.Lflag&unix.ECHO == 0 {
		t.Errorf("the terminal was left raw (%v)", err)
	}
}

func TestSandboxKeptBetweenCommands(t *testing.T) {
	term := newSandboxDemo(t)
	id := strings.TrimSpace(term.inSandbox("echo kept >note; echo $YAO_SANDBOX_ID", "--keep").ends(0, "Created sandbox"))
	term.yaogate("sandbox", "exec", id, "--", "cat", "note").prints("kept\n")
	term.serve()
	term.yaogate("sandbox", "list").ends(0, id, "running", "session")
	term.yaogate("sandbox", "exec", id, "-t", "ls").ends(2, "flags go before")

	j := term.yaogate("sandbox", "exec", id, "sh", "-c", "echo ready; sleep 600")
	j.await("ready")
	term.yaogate("sandbox", "stop", id).prints(id + "\n")
	j.ends(1, id)
	term.yaogate("sandbox", "list", "--json", "running").prints("")
	term.yaogate("sandbox", "rm", "unknown", id).ends(1, "NotFound", id+"\n")
	term.awaitNoSandbox()
}

func TestSandboxScopesMountsAndCommandsInside(t *testing.T) {
	term := newSandboxDemo(t)
	term.serve()
	term.inSandbox("yaogate run -s scripts.demo.Echo hi").ends(1, "PermissionDenied")
	term.inSandbox("yaogate run -s scripts.demo.Echo hi", "--scope", "grpc:run").prints("[\"hi\"]\n")
	term.inSandbox(`yaogate mcp config claude-code; yaogate mcp config codex --mode code
		echo '{"jsonrpc":"2.0","id":7,"method":"ping"}' | yaogate mcp stdio`).
		ends(0, `/mcp --header "Authorization: Bearer $YAO_TOKEN"`, `/mcp?mode=code"`, `/v1"`, `bearer_token_env_var = "YAO_TOKEN"`, `"id":7,"result"`)

	repo, docs := t.TempDir(), t.TempDir()
	term.inSandbox("touch new && touch "+docs+"/new", "--mount", repo+":rw", "--mount", docs+":ro").ends(1, "Read-only file system")
	if _, err := os.Stat(filepath.Join(repo, "new")); err != nil {
		t.Error(err)
	}
	token := strings.TrimSpace(term.yaogate("token", "create", "--scope", "process:sandbox.*").ends(0))
	term.with("YAO_TOKEN=" + token).inSandbox("echo mine").prints("mine\n")
	term.with("YAO_TOKEN="+token).inSandbox("true", "--mount", repo).ends(1, "PermissionDenied", "admin")
	term.awaitNoSandbox()
}
