package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox"
)

func startShell(t *testing.T) *servertest.Server {
	return servertest.Start(t, servertest.Config{
		Files:    map[string]string{"sub/file": "in sub", "bin/plain": "echo plain"},
		Settings: map[string]string{"shell-user": strconv.Itoa(os.Geteuid())},
		Env:      []string{"API_KEY=secret", "TZ=UTC", "PATH=" + os.Getenv("PATH")},
	})
}

func checkShell(t *testing.T, srv *servertest.Server, token, input string, code codes.Code, want string) {
	t.Helper()
	got, err := srv.Run(t, token, "shell.Run", input)
	if st := status.Convert(err); st.Code() != code || !strings.Contains(got+st.Message(), want) {
		t.Errorf("%.100s: got %s %v, want %v containing %q", input, got, err, code, want)
	}
}

func TestShellRun(t *testing.T) {
	t.Parallel()
	srv := startShell(t)
	if err := os.Symlink("/bin/sh", filepath.Join(srv.Dir, "bin/mine")); err != nil {
		t.Fatal(err)
	}
	checkShell(t, srv, srv.Admin, `{"command":"bin/plain"}`, codes.PermissionDenied, "executable")
	if err := os.Chmod(filepath.Join(srv.Dir, "bin/plain"), 0o755); err != nil {
		t.Fatal(err)
	}
	tests := []struct {
		input string
		code  codes.Code
		want  string
	}{
		{`{"command":"echo","args":["é"]}`, codes.OK, `{"stdout":"é\n","stderr":"","exit_code":0,"truncated":false}`},
		{`{"command":"printf","args":["a\\377"]}`, codes.OK, `"stdout":"a` + "\uFFFD" + `","stderr":"","stdout_base64":"Yf8="`},
		{`{"command":"cat","stdin":"fed"}`, codes.OK, `"stdout":"fed"`},
		{`{"command":"cat"}`, codes.OK, `"stdout":""`},
		{`{"command":"true","stdin":"` + strings.Repeat("unread", 100_000) + `"}`, codes.OK, `"exit_code":0`},
		{`{"command":"cat","args":["file"],"cwd":"sub"}`, codes.OK, `"stdout":"in sub"`},
		{`{"command":"sh","args":["-c","echo $TZ-$API_KEY-$GOMAXPROCS"]}`, codes.OK, `"stdout":"UTC--\n"`},
		{`{"command":"sh","args":["-c","true <&3 || true >&4 || echo closed"]}`, codes.OK, `"stdout":"closed\n"`},
		{`{"command":"mine","args":["-c","echo found"],"cwd":"sub","env":{"PATH":"/nowhere:../bin"}}`, codes.OK, `found`},
		{`{"command":"echo","env":{"PATH":"/nowhere"}}`, codes.NotFound, "PATH"},
		{`{"command":"ls -l"}`, codes.NotFound, "put its arguments in args"},
		{`{"command":"./missing"}`, codes.NotFound, "missing"},
		{`{"command":"bin/plain"}`, codes.InvalidArgument, "#!"},
		{`{"command":"true","cwd":"sub/file"}`, codes.NotFound, "no directory"},
		{`{"command":"true","args":["a\u0000"]}`, codes.InvalidArgument, "NUL"},
		{`{"command":"true","env":{"A=B":""}}`, codes.InvalidArgument, "A=B"},
		{`{"command":"true","timeout_seconds":-1}`, codes.InvalidArgument, "negative"},
		{`{"command":"true","timeout_seconds":1e-12}`, codes.DeadlineExceeded, "did not finish"},
		{`{"command":"true","args":["` + strings.Repeat("x", 3<<20) + `"]}`, codes.ResourceExhausted, "stdin"},
		{`{"command":"sh","args":["-c","kill -9 $PPID; sleep 300"]}`, codes.Aborted, "supervisor"},
	}
	for _, tt := range tests {
		checkShell(t, srv, srv.Admin, tt.input, tt.code, tt.want)
	}

	var box struct{ Token string }
	if err := json.Unmarshal([]byte(srv.MustRun(t, "sandbox.Register", `{"scopes":["grpc:shell"]}`)), &box); err != nil {
		t.Fatal(err)
	}
	checkShell(t, srv, box.Token, `{"command":"true"}`, codes.FailedPrecondition, "sandbox")
}

func TestShellStreamKeepsRunesWhole(t *testing.T) {
	t.Parallel()
	srv := startShell(t)
	text := strings.Repeat("€", 200_000) // no pipe's size is a multiple of three
	var got struct{ Stdout, Stderr string }
	_, err := shellClient(t, srv.GRPCAddr, srv.Admin).Stream(t.Context(), "shell.Run", func(chunk json.RawMessage) error {
		var c struct{ Stdout, Stderr string }
		err := json.Unmarshal(chunk, &c)
		got.Stdout, got.Stderr = got.Stdout+c.Stdout, got.Stderr+c.Stderr
		return err
	}, map[string]any{"command": "sh", "args": []string{"-c", "cat; echo err >&2"}, "stdin": text})
	if err != nil || got.Stdout != text || got.Stderr != "err\n" {
		t.Errorf("got %d of %d bytes, stderr %q, %v", len(got.Stdout), len(text), got.Stderr, err)
	}
}

func TestShellUser(t *testing.T) {
	t.Parallel()
	register := func(name string) error {
		return sandbox.RegisterShell(process.NewRegistry(), sandbox.ShellConfig{User: name})
	}
	if err := register("no-such-user"); err == nil || !strings.Contains(err.Error(), "no-such-user") {
		t.Errorf("an unknown user gave %v", err)
	}
	unset := servertest.Start(t, servertest.Config{})
	if os.Geteuid() != 0 {
		checkShell(t, unset, unset.Admin, `{"command":"true"}`, codes.OK, `"exit_code":0`)
		if err := register("root"); err == nil || !strings.Contains(err.Error(), "only root") {
			t.Errorf("another user gave %v", err)
		}
		return
	}
	checkShell(t, unset, unset.Admin, `{"command":"true"}`, codes.PermissionDenied, "--shell-user")
	u, err := user.Lookup("nobody")
	if err != nil {
		t.Fatal(err)
	}
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"shell-user": "nobody"}})
	checkShell(t, srv, srv.Admin, `{"command":"sh","args":["-c","echo $(id -u) $(id -G) $HOME"]}`, codes.OK, fmt.Sprintf(`"%s %s %s\n"`, u.Uid, u.Gid, u.HomeDir))
}

func shellClient(t *testing.T, addr, token string) *client.Client {
	c, err := client.New(addr, client.WithToken(token))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

// startTree runs a shell with a child and, on Linux, a daemon, and then the script
// in rest. It returns a wait for the end of them all.
func startTree(ctx context.Context, t *testing.T, yao pb.YaoClient, rest string, timeout int32) (grpc.ServerStreamingClient[pb.Chunk], func()) {
	script := `trap '' TERM; sleep 300 & pids="$$ $!"; `
	if runtime.GOOS == "linux" {
		script += `pids="$pids $(setsid sh -c 'sleep 300 >&2 & echo $!')"; `
	}
	stream, err := yao.ShellStream(ctx, &pb.ShellRequest{Command: "sh", Args: []string{"-c", script + "echo $pids; " + rest}, Timeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	first, err := stream.Recv()
	if err != nil {
		t.Fatal(err)
	}
	line, _, _ := strings.Cut(string(first.GetData()), "\n")
	return stream, func() {
		for word := range strings.FieldsSeq(line) {
			pid, err := strconv.Atoi(word)
			if err != nil {
				t.Fatalf("the first chunk is %q", line)
			}
			servertest.Eventually(t, "the end of process "+word, func() bool { return syscall.Kill(pid, 0) != nil })
		}
	}
}

func TestShellTreeEnds(t *testing.T) {
	t.Parallel()
	srv := startShell(t)
	yao := shellClient(t, srv.GRPCAddr, srv.Admin).Raw()
	t.Run("exit", func(t *testing.T) {
		t.Parallel()
		stream, gone := startTree(t.Context(), t, yao, "", 200)
		gone()
		if last, err := stream.Recv(); string(last.GetData()) != `{"exit_code":0}` {
			t.Errorf("got %v, %v", last, err)
		}
	})
	t.Run("timeout", func(t *testing.T) {
		t.Parallel()
		stream, gone := startTree(t.Context(), t, yao, "sleep 300", 3)
		if _, err := stream.Recv(); status.Code(err) != codes.DeadlineExceeded {
			t.Errorf("got %v", err)
		}
		gone()
	})
	t.Run("timeout with a stalled reader", func(t *testing.T) {
		t.Parallel()
		_, gone := startTree(t.Context(), t, yao, "head -c 100000000 /dev/zero; touch unhindered", 3)
		gone()
		if _, err := os.Stat(filepath.Join(srv.Dir, "unhindered")); err == nil {
			t.Error("the program wrote all its output though nobody read it")
		}
	})
	t.Run("cancel", func(t *testing.T) {
		t.Parallel()
		ctx, cancel := context.WithCancel(t.Context())
		_, gone := startTree(ctx, t, yao, "sleep 300", 200)
		cancel()
		gone()
	})
}

func TestShellTreeEndsWithAKilledGateway(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	gateway := exec.Command(servertest.Binary(t), "serve", dir,
		"--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0", "--shell-user", strconv.Itoa(os.Geteuid()))
	gateway.Env = []string{"PATH=" + os.Getenv("PATH")}
	if err := gateway.Start(); err != nil {
		t.Fatal(err)
	}
	kill := func() {
		_ = gateway.Process.Kill()
		_ = gateway.Wait()
	}
	defer kill()
	var yao pb.YaoClient
	servertest.Eventually(t, "the gateway", func() bool {
		at, token, running := statedir.Find(filepath.Join(dir, ".yaogate"))
		if running {
			yao = shellClient(t, at.GRPCAddr, token).Raw()
		}
		return running
	})
	_, gone := startTree(t.Context(), t, yao, "sleep 300", 200)
	kill()
	gone()
}
