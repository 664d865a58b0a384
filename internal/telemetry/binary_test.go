package telemetry_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/statedir"
)

// A binary is the real program, serving with a log in JSON.
type binary struct {
	url, admin string
	conn       *grpc.ClientConn
	terminate  func()
	log        *json.Decoder
}

func startBinary(t *testing.T, flags ...string) *binary {
	t.Helper()
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), servertest.Binary(t),
		append([]string{"serve", dir, "--log-format", "json", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"}, flags...)...)
	out, err := cmd.StdoutPipe()
	cmd.Stderr, cmd.Env = cmd.Stdout, []string{"PATH=" + os.Getenv("PATH")}
	if err := errors.Join(err, os.Mkdir(filepath.Join(dir, "scripts"), 0o755),
		os.WriteFile(filepath.Join(dir, "scripts", "a.ts"), []byte(`export function Log() { console.warn("a warning") }`), 0o644), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	b := &binary{log: json.NewDecoder(out), terminate: func() { _ = cmd.Process.Signal(syscall.SIGTERM) }}
	serving := b.awaitLine(t, "serving")
	admin, err := os.ReadFile(statedir.AdminTokenPath(filepath.Join(dir, ".yaogate")))
	if err != nil {
		t.Fatal(err)
	}
	b.url, b.admin = "http://"+serving["http_addr"].(string), strings.TrimSpace(string(admin))
	if b.conn, err = grpc.NewClient(serving["grpc_addr"].(string), grpc.WithTransportCredentials(insecure.NewCredentials())); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.conn.Close() })
	return b
}

// awaitLine fails at any output that is not JSON.
func (b *binary) awaitLine(t *testing.T, message string) (line map[string]any) {
	t.Helper()
	for line["msg"] != message {
		if line = nil; b.log.Decode(&line) != nil {
			t.Fatalf("the log ended, or was not JSON, before %q", message)
		}
	}
	return line
}
