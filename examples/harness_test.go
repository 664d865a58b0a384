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

const checksClean = "ok: 0 errors, 0 warnings, 0 unsupported"

// A save gives the name and text under which a file of an example is copied.
type save func(name, text string) (string, string)

func unchanged(name, text string) (string, string) { return name, text }

// An appCopy is an example in a folder of its own.
type appCopy struct {
	t   *testing.T
	dir string
	env []string
}

// newHome is an empty home folder, with yaogate on PATH. A gateway that starts in it takes free ports.
func newHome(t *testing.T) appCopy {
	t.Helper()
	root := t.TempDir()
	check(t, os.Symlink(servertest.Binary(t), filepath.Join(root, "yaogate")))
	return appCopy{t, root, []string{"PATH=" + root + ":" + os.Getenv("PATH"), "HOME=" + root, "YAO_PORT=0", "YAO_GRPC_PORT=0"}}
}

// copyExample leaves out what running the example in place has made.
func copyExample(t *testing.T, example, folder string, save save) appCopy {
	t.Helper()
	a := newHome(t)
	a.dir = filepath.Join(a.dir, folder)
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
	a.expect(string(out), want)
	return string(out)
}

func (a appCopy) expect(out string, want []string) {
	a.t.Helper()
	rest := out
	for _, text := range want {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			a.t.Fatalf("no %s in its place in\n%s", text, out)
		}
	}
}

// shellBlocks returns a page's blocks of commands. The count keeps a new one from going untried.
func shellBlocks(t *testing.T, page string, count int) []string {
	t.Helper()
	blocks := groups("(?ms)^```sh\n(.*?)^```", read(t, page))
	if len(blocks) != count {
		t.Fatalf("%s has %d blocks of commands, and this test runs %d", page, len(blocks), count)
	}
	return blocks
}

// answers returns what a block's commands are shown to print.
func answers(block string) []string { return groups("(?m)^#> (.*)", block) }

// follow runs a block of commands, and checks the answers that it shows.
func (a appCopy) follow(block string) {
	a.t.Helper()
	if len(answers(block)) == 0 {
		a.t.Errorf("no answer is shown to\n%s", block)
	}
	a.sh(block, 0, answers(block)...)
}

type gateway struct {
	*exec.Cmd
	grpc, http string
}

// local puts the gateway's addresses in place of the default ones.
func (g gateway) local(text string) string {
	return strings.NewReplacer("127.0.0.1:9099", g.grpc, "127.0.0.1:5099", g.http).Replace(text)
}

// serve runs the app until the test ends, and returns its HTTP address.
func (a appCopy) serve() string {
	a.t.Helper()
	return a.start("yaogate serve").http
}

// start runs a block whose last command serves until the test ends. Those
// before it must print each of want.
func (a appCopy) start(block string, want ...string) gateway {
	a.t.Helper()
	commands := strings.Split(strings.TrimSpace(block), "\n")
	commands[len(commands)-1] = "exec env " + commands[len(commands)-1]
	cmd := a.command(strings.Join(commands, "\n"))
	cmd.Stderr = a.t.Output()
	stdout, err := cmd.StdoutPipe()
	check(a.t, err)
	check(a.t, cmd.Start())
	a.t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended, which stops it
	addresses := regexp.MustCompile(`gRPC +(\S+)\s+HTTP +http://(\S+)`)
	var out strings.Builder
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		out.WriteString(lines.Text() + "\n")
		if m := addresses.FindStringSubmatch(out.String()); m != nil {
			go io.Copy(io.Discard, stdout) //nolint:errcheck // it ends when the server does
			a.expect(out.String(), want)
			return gateway{cmd, m[1], m[2]}
		}
	}
	a.t.Fatalf("%s ended without printing the gateway's addresses:\n%s", block, &out)
	return gateway{}
}

func groups(pattern, text string) (found []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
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
