package cli_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

const demoScript = `
export function Echo(...args) { return args }
export function* Count(to) { for (let n = 1; n <= to; n++) yield { n } }
export function* Letters() { yield "a"; return "end" }
export function Missing() { throw new Exception("no such order", 404) }
export async function* Nap(ms) { yield "asleep"; await new Promise((wake) => setTimeout(wake, ms)); return "awake" }
`

// A terminal runs the built binary in a folder, with none of the test's own settings.
type terminal struct {
	t   *testing.T
	dir string
	env []string
}

// newTerminal opens a new folder that holds files.
func newTerminal(t *testing.T, files map[string]string) terminal {
	term := terminal{t: t, dir: t.TempDir()}
	term.env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "YAO") })
	term.env = append(term.env, "XDG_CONFIG_HOME="+t.TempDir()) // nor the user's login
	for name, text := range files {
		term.write(name, text)
	}
	return term
}

func newDemo(t *testing.T) terminal {
	return newTerminal(t, map[string]string{"scripts/demo.ts": demoScript})
}

func (term terminal) with(env ...string) terminal {
	term.env = slices.Concat(term.env, env)
	return term
}

func (term terminal) write(name, text string) {
	term.t.Helper()
	path := filepath.Join(term.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		term.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		term.t.Fatal(err)
	}
}

func (term terminal) read(name string) string {
	term.t.Helper()
	text, err := os.ReadFile(filepath.Join(term.dir, name))
	if err != nil {
		term.t.Fatal(err)
	}
	return string(text)
}

func (term terminal) has(name string) bool {
	_, err := os.Stat(filepath.Join(term.dir, name))
	return err == nil
}

// A job is a program that was started. The end of the test stops it.
type job struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr output
	ended          chan struct{}
}

type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}

func (term terminal) exec(program string, args ...string) *job {
	term.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	j := &job{t: term.t, cmd: exec.CommandContext(ctx, program, args...), ended: make(chan struct{})}
	j.cmd.Dir, j.cmd.Env, j.cmd.Stdout, j.cmd.Stderr = term.dir, term.env, &j.stdout, &j.stderr
	j.cmd.WaitDelay = 10 * time.Second
	term.t.Cleanup(cancel)
	if err := j.cmd.Start(); err != nil {
		term.t.Fatal(err)
	}
	go func() {
		_ = j.cmd.Wait() // ends reads the status
		close(j.ended)
	}()
	term.t.Cleanup(func() { cancel(); <-j.ended })
	return j
}

func (term terminal) yaogate(args ...string) *job {
	term.t.Helper()
	return term.exec(servertest.Binary(term.t), args...)
}

// ends waits for the job, checks its exit status and that it printed each of
// want, and returns its standard output.
func (j *job) ends(status int, want ...string) string {
	j.t.Helper()
	<-j.ended
	all := j.stdout.String() + j.stderr.String()
	if got := j.cmd.ProcessState.ExitCode(); got != status {
		j.t.Fatalf("%q: exit status %d, want %d\n%s", j.cmd.Args[1:], got, status, all)
	}
	for _, text := range want {
		if !strings.Contains(all, text) {
			j.t.Errorf("%q: no %q in\n%s", j.cmd.Args[1:], text, all)
		}
	}
	return j.stdout.String()
}

// prints checks that the job succeeds with exactly this standard output.
func (j *job) prints(want string) {
	j.t.Helper()
	if got := j.ends(0); got != want {
		j.t.Errorf("%q: printed %q, want %q", j.cmd.Args[1:], got, want)
	}
}

// await waits until the running job has printed text.
func (j *job) await(text string) {
	j.t.Helper()
	for ended := false; !strings.Contains(j.stdout.String()+j.stderr.String(), text); {
		if ended {
			j.t.Fatalf("%q ended without printing %q\n%s%s", j.cmd.Args[1:], text, &j.stdout, &j.stderr)
		}
		select {
		case <-j.ended:
			ended = true
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (j *job) signal(s syscall.Signal) {
	j.t.Helper()
	if err := j.cmd.Process.Signal(s); err != nil {
		j.t.Fatal(err)
	}
}

// find returns the group of a pattern's first match in the standard output.
func (j *job) find(pattern string) string {
	j.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(j.stdout.String())
	if match == nil {
		j.t.Fatalf("no %s in\n%s", pattern, &j.stdout)
	}
	return match[1]
}

func (j *job) grpcAddr() string { return j.find(`gRPC +(\S+)`) }

// serve starts a gateway on free ports and waits until it has announced itself.
func (term terminal) serve(args ...string) *job {
	term.t.Helper()
	j := term.yaogate(append([]string{"serve", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"}, args...)...)
	j.await(" system.Info\n")
	return j
}

// bothWays runs a test of client commands with no server, and with one.
func bothWays(t *testing.T, test func(*testing.T, terminal)) {
	t.Parallel()
	t.Run("no server", func(t *testing.T) {
		t.Parallel()
		test(t, newDemo(t))
	})
	t.Run("server", func(t *testing.T) {
		t.Parallel()
		term := newDemo(t)
		addr := term.serve().grpcAddr()
		term.yaogate("run", "system.Info").ends(0, "at "+addr)
		test(t, term)
	})
}
