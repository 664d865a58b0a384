package grpc_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

func sh(script string) *pb.ShellRequest {
	return &pb.ShellRequest{Command: "sh", Args: []string{"-c", script}}
}

func TestShellRPCs(t *testing.T) {
	t.Parallel()
	binary := make([]byte, 100_000)
	must(rand.NewChaCha8([32]byte{}).Read(binary))
	srv := servertest.Start(t, servertest.Config{
		Files:    map[string]string{"binary": string(binary)},
		Settings: map[string]string{"shell-user": strconv.Itoa(os.Geteuid()), "max-message": "1048576"},
	})
	ctx := servertest.Auth(t.Context(), srv.Token(t, "grpc:shell"))
	tests := []struct {
		name           string
		req            *pb.ShellRequest
		stdout, stderr string
		exit           int32
		code           codes.Code
	}{
		{name: "no shell between", req: &pb.ShellRequest{Command: "echo", Args: []string{"$HOME;", "*"}}, stdout: "$HOME; *\n"},
		{name: "env", req: &pb.ShellRequest{Command: "printenv", Args: []string{"A"}, Env: map[string]string{"A": "b=c"}}, stdout: "b=c\n"},
		{name: "stderr and exit", req: sh("echo no >&2; exit 42"), stderr: "no\n", exit: 42},
		{name: "signal", req: sh("kill -TERM 0"), exit: 143},
		{name: "binary stdout", req: sh("cat binary"), stdout: string(binary)},
		{name: "binary stderr", req: sh("cat binary >&2"), stderr: string(binary)},
		{name: "half a rune at the end", req: sh(`printf 'a\342\202'`), stdout: "a\xe2\x82"},
		{name: "timeout 9999", req: &pb.ShellRequest{Command: "true", Timeout: 9999}},
		{name: "empty", req: &pb.ShellRequest{}, code: codes.InvalidArgument},
		{name: "unknown", req: &pb.ShellRequest{Command: "no-such-program"}, code: codes.NotFound},
		{name: "overrun", req: &pb.ShellRequest{Command: "sleep", Args: []string{"300"}, Timeout: 1}, code: codes.DeadlineExceeded},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			res, err := srv.Client.Shell(ctx, tt.req)
			if status.Code(err) != tt.code || string(res.GetStdout()) != tt.stdout || string(res.GetStderr()) != tt.stderr || res.GetExitCode() != tt.exit {
				t.Errorf("Shell: got %.200s, %v", res, err)
			}
			chunks, done, err := drain(t, must(srv.Client.ShellStream(ctx, tt.req)))
			if status.Code(err) != tt.code || strings.Join(chunks, "") != tt.stdout+tt.stderr || err == nil && done != `{"exit_code":`+strconv.Itoa(int(tt.exit))+`}` {
				t.Errorf("ShellStream: got %.50q, %q, %v", chunks, done, err)
			}
		})
	}
	t.Run("more than a message holds", func(t *testing.T) {
		t.Parallel()
		flood := sh("head -c 3000000 /dev/zero; echo why >&2; exit 3")
		var trailer metadata.MD
		res := must(srv.Client.Shell(ctx, flood, grpc.Trailer(&trailer)))
		if n := len(res.GetStdout()); n < 50_000 || n > 1<<20 || res.GetExitCode() != 3 || len(trailer["x-truncated"]) != 1 ||
			!bytes.HasPrefix(res.GetStderr(), []byte("why\n\nyaogate: the output was cut")) {
			t.Errorf("got %d bytes, stderr %q, exit %d, trailer %v", n, res.GetStderr(), res.GetExitCode(), trailer)
		}
		chunks, _, err := drain(t, must(srv.Client.ShellStream(ctx, flood)))
		if n := len(strings.Join(chunks, "")); n != 3000004 || err != nil {
			t.Errorf("streamed %d bytes, %v", n, err)
		}
	})
}
