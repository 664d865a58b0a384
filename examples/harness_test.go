// Package examples tests the example apps through the built binary.
package examples

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

// A save gives the name and text under which a file of an example is copied.
type save func(name, text string) (string, string)

func unchanged(name, text string) (string, string) { return name, text }

// An appCopy is an example in a folder of its own.
type appCopy struct {
	t   *testing.T
	dir string
	env []string
}

// copyExample leaves out what running the example in place has made.
func copyExample(t *testing.T, example, folder string, save save) appCopy {
	t.Helper()
	root := t.TempDir()
	check(t, os.Symlink(servertest.Binary(t), filepath.Join(root, "yaogate")))
	a := appCopy{t, filepath.Join(root, folder), []string{"PATH=" + root + ":" + os.Getenv("PATH")}}
	check(t, fs.WalkDir(os.DirFS(example), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case slices.Contains([]string{"data", ".yaogate", "node_modules"}, name):
			return fs.SkipDir
		case err != nil, entry.IsDir(), name == ".env":
			return err
		}
		a.write(save(name, read(t, filepath.Join(example, name))))
		return nil
	}))
	return a
}

func (a appCopy) write(name, text string) {
	a.t.Helper()
	path := filepath.Join(a.dir, name)
	check(a.t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(a.t, os.WriteFile(path, []byte(text), 0o644))
}

func (a appCopy) command(script string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(a.t.Context(), 3*time.Minute)
	a.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "sh", "-ec", script)
	cmd.Dir, cmd.Env, cmd.WaitDelay = a.dir, a.env, 15*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

// sh runs commands in the app's folder, checks their exit status and that they
// print each of want in order, and returns all that they print.
func (a appCopy) sh(script string, status int, want ...string) string {
	a.t.Helper()
	cmd := a.command(script)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		a.t.Fatalf("%s: got %v, want status %d\n%s", script, err, status, out)
	}
	rest := string(out)
	for _, text := range want {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			a.t.Fatalf("no %s in its place in\n%s", text, out)
		}
	}
	return string(out)
}

// serve runs the app until the test ends, and returns its HTTP address.
func (a appCopy) serve() string {
	a.t.Helper()
	addr, _ := a.start()
	return addr
}

// start is serve, for a test that ends the gateway itself.
func (a appCopy) start() (string, *exec.Cmd) {
	a.t.Helper()
	cmd := a.command("exec yaogate serve --grpc-addr 127.0.0.1:0 --http-addr 127.0.0.1:0")
	cmd.Stderr = a.t.Output()
	stdout, err := cmd.StdoutPipe()
	check(a.t, err)
	check(a.t, cmd.Start())
	a.t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended, which stops it
	address := regexp.MustCompile(`HTTP +http://(\S+)`)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if m := address.FindStringSubmatch(lines.Text()); m != nil {
			go io.Copy(io.Discard, stdout) //nolint:errcheck // it ends when the server does
			return m[1], cmd
		}
	}
	a.t.Fatal("the gateway ended without printing its address")
	return "", nil
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
