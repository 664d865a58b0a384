// Package clients runs each language's client against the real binary.
package clients

import (
	"bufio"
	"context"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

var languages = flag.String("clients", "", "the folders whose clients to test besides Go's, with commas between")

func command(t *testing.T, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 15*time.Second
	return cmd
}

// serve runs the binary until the test ends, and returns the variables that reach it.
func serve(t *testing.T) map[string]string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata")))
	cmd := command(t, servertest.Binary(t), "serve", dir, "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")
	cmd.Env, cmd.Stderr = []string{}, t.Output()
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended, which stops it
	address, found := regexp.MustCompile(`(gRPC|HTTP) +(\S+:\d+)`), map[string]string{}
	for lines := bufio.NewScanner(stdout); len(found) < 2 && lines.Scan(); {
		if m := address.FindStringSubmatch(lines.Text()); m != nil {
			found[m[1]] = m[2]
		}
	}
	go io.Copy(io.Discard, stdout) //nolint:errcheck // it ends when the server does
	token, err := os.ReadFile(filepath.Join(dir, ".yaogate", "admin.token"))
	check(t, err)
	return map[string]string{"YAO_GRPC_ADDR": found["gRPC"], "YAO_HTTP_URL": found["HTTP"], "YAO_TOKEN": strings.TrimSpace(string(token))}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOtherLanguages(t *testing.T) {
	t.Parallel()
	if *languages == "" {
		t.Skip("make check-clients runs these")
	}
	for language := range strings.SplitSeq(*languages, ",") {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			cmd := command(t, "make", "-C", language, "test")
			cmd.Env = os.Environ()
			for name, value := range serve(t) {
				cmd.Env = append(cmd.Env, name+"="+value)
			}
			cmd.Stdout = t.Output()
			cmd.Stderr = cmd.Stdout
			check(t, cmd.Run())
		})
	}
}
