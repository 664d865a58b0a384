package browser_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// A host runs the real binary with an app and a temporary folder of its own.
type host struct {
	t        *testing.T
	app, tmp string
}

func newHost(t *testing.T) host {
	t.Helper()
	needChromium(t)
	// Not TempDir, whose name leaves no room for Chromium's socket.
	tmp, err := os.MkdirTemp("", "host")
	h := host{t, t.TempDir(), tmp}
	if err == nil {
		t.Cleanup(func() { _ = os.RemoveAll(tmp) })
		err = os.WriteFile(filepath.Join(h.app, "app.yao"), []byte(roomy), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func (h host) command(argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = h.app, []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + h.tmp}
	return cmd
}

// browse starts a gateway, under wrapper if there is one, and opens a session.
func (h host) browse(wrapper []string) (kill func()) {
	h.t.Helper()
	binary := servertest.Binary(h.t)
	cmd := h.command(slices.Concat(wrapper, []string{binary, "serve", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"})...)
	out, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		h.t.Fatal(err)
	}
	kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	h.t.Cleanup(kill)
	for lines := bufio.NewScanner(out); !strings.HasSuffix(lines.Text(), " system.Info"); {
		if !lines.Scan() {
			h.t.Fatal("the gateway did not start")
		}
	}
	if said, err := h.command(binary, "run", "browser.CreateSession").CombinedOutput(); err != nil {
		h.t.Fatalf("%v: %s", err, said)
	}
	return kill
}

func (h host) folders() []string {
	folders, _ := filepath.Glob(filepath.Join(h.tmp, "yaogate-browser*"))
	return folders
}

func TestAKilledGatewayLeavesNothing(t *testing.T) {
	t.Parallel()
	for name, wrapper := range map[string][]string{"plain": nil, "as PID 1": {"unshare", "-Urpf", "--mount-proc", "--kill-child"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t)
			if wrapper != nil {
				if out, err := h.command(append(wrapper, "true")...).CombinedOutput(); err != nil {
					t.Skipf("no PID namespace here: %v %s", err, out)
				}
			}
			kill := h.browse(wrapper)
			// A gateway sweeps as it starts, and does not stop before it is done.
			sweep := func() {
				other := host{t, t.TempDir(), h.tmp}
				if out, err := other.command(servertest.Binary(t), "run", "system.Info").CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
			}
			if sweep(); len(h.folders()) != 1 || len(naming(h.tmp)) == 0 {
				t.Fatalf("want a running Chromium, whose folder another gateway spares: %v", h.folders())
			}
			kill()
			servertest.Eventually(t, "no process is left", func() bool { return len(naming(h.tmp)) == 0 })
			if wrapper != nil { // nothing outlives PID 1 to remove it
				sweep()
			}
			servertest.Eventually(t, "no folder is left", func() bool { return len(h.folders()) == 0 })
		})
	}
}
