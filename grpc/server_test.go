package grpc_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

const script = `
export function Echo(...args) { return args }
export function* Count(n) { for (let i = 1; i <= n; i++) yield i; return "end" }
export function* Fail() { yield 1; throw new Exception("gone", 404) }
export function Wait() { return new Promise((r) => setTimeout(r, 60000)) }
`

func start(t *testing.T) *servertest.Server {
	return servertest.Start(t, servertest.Config{
		Files:    map[string]string{"scripts/a.ts": script},
		Settings: map[string]string{"max-message": "65536"},
	})
}

// invoke calls any RPC with an empty request, which is the same bytes for all.
func invoke(ctx context.Context, conn *grpc.ClientConn, method string) error {
	stream := must(conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, "/yao.Yao/"+method))
	_ = stream.SendMsg(&pb.Empty{}) // a refusal shows in RecvMsg
	return stream.RecvMsg(&pb.Empty{})
}

func TestEveryRPCAuthenticates(t *testing.T) {
	t.Parallel()
	srv := start(t)
	if res, err := srv.Client.Healthz(t.Context(), &pb.Empty{}); res.GetStatus() != "ok" {
		t.Errorf("Healthz: %v, %v", res, err)
	}
	methods := pb.File_yao_proto.Services().Get(0).Methods()
	for i := range methods.Len() {
		name := string(methods.Get(i).Name())
		if name == "Healthz" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			wantError(t, invoke(t.Context(), srv.Conn, name), codes.Unauthenticated, "token")
			wantError(t, invoke(servertest.Auth(t.Context(), "garbage"), srv.Conn, name), codes.Unauthenticated, "token")
			err := invoke(servertest.Auth(t.Context(), srv.Admin), srv.Conn, name)
			if code := status.Code(err); code == codes.Unimplemented || code == codes.Unauthenticated || code == codes.Internal {
				t.Errorf("as admin: %v", err)
			}
		})
	}
	narrow := servertest.Auth(t.Context(), srv.Token(t, "grpc:llm"))
	for name, scope := range map[string]string{"Shell": "grpc:shell", "ShellStream": "grpc:shell", "Heartbeat": "grpc:mcp"} {
		wantError(t, invoke(narrow, srv.Conn, name), codes.PermissionDenied, scope)
	}
}

func TestRunAndStream(t *testing.T) {
	t.Parallel()
	srv := start(t)
	const echo = "scripts.a.Echo"
	tests := []struct {
		name, process, args string
		timeout             int32
		md                  []string
		code                codes.Code
		want                string // in the result or the message
	}{
		{name: "built-in", process: "system.Info", want: `"protocol_major_version":1`},
		{name: "built-in with args and timeout", process: "system.ListProcesses", args: `[{"pattern":"shell.*"}]`, timeout: 20, want: "shell.Run"},
		{name: "script", process: echo, args: `[1,"é"]`, want: `[1,"é"]`},
		{name: "bare object", process: echo, args: `{"a":1}`, want: `[{"a":1}]`},
		{name: "empty name", code: codes.InvalidArgument, want: "empty"},
		{name: "unknown", process: "scripts.a.Ecko", code: codes.NotFound, want: "did you mean " + echo},
		{name: "malformed", process: echo, args: `[1,`, code: codes.InvalidArgument, want: "not valid JSON"},
		{name: "deep", process: echo, args: strings.Repeat("[", 2000) + strings.Repeat("]", 2000), code: codes.InvalidArgument, want: "nested too deeply"},
		{name: "oversized", process: echo, args: strings.Repeat(" ", 65537), code: codes.ResourceExhausted, want: "limit of 65536"},
		{name: "far oversized", process: echo, args: strings.Repeat(" ", 2<<20), code: codes.ResourceExhausted, want: "larger than max"},
		{name: "negative timeout", process: echo, timeout: -1, code: codes.InvalidArgument, want: "negative"},
		{name: "overrun", process: "scripts.a.Wait", timeout: 1, code: codes.DeadlineExceeded, want: "1s"},
		{name: "version 1", process: echo, md: []string{"x-protocol-version", "1.4"}, want: "[]"},
		{name: "version 10", process: echo, md: []string{"x-protocol-version", "10"}, code: codes.FailedPrecondition, want: "major version 1"},
		{name: "long session", process: echo, md: []string{"x-session-id", strings.Repeat("s", 257)}, code: codes.InvalidArgument, want: "256 bytes"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			ctx := metadata.AppendToOutgoingContext(servertest.Auth(t.Context(), srv.Admin), tt.md...)
			req := &pb.RunRequest{Process: tt.process, Args: []byte(tt.args), Timeout: tt.timeout}
			check := func(rpc, result string, err error) {
				if st := status.Convert(err); st.Code() != tt.code || !strings.Contains(result+st.Message(), tt.want) {
					t.Errorf("%s: got %s %v, want %v containing %q", rpc, result, err, tt.code, tt.want)
				}
			}
			res, err := srv.Client.Run(ctx, req)
			check("Run", string(res.GetData()), err)
			_, done, err := drain(t, must(srv.Client.Stream(ctx, req)))
			check("Stream", done, err)
		})
	}
}

func TestStreamChunksAndScopes(t *testing.T) {
	t.Parallel()
	srv := start(t)
	runner, streamer := srv.Token(t, "grpc:run"), srv.Token(t, "grpc:stream")
	stream := func(token, name string) ([]string, string, error) {
		return drain(t, must(srv.Client.Stream(servertest.Auth(t.Context(), token), &pb.RunRequest{Process: name, Args: []byte("[3]")})))
	}
	if chunks, done, err := stream(streamer, "scripts.a.Count"); !slices.Equal(chunks, []string{"1", "2", "3"}) || done != `"end"` {
		t.Errorf("got %q, %q, %v", chunks, done, err)
	}
	chunks, _, err := stream(streamer, "scripts.a.Fail")
	if wantError(t, err, codes.NotFound, "gone"); !slices.Equal(chunks, []string{"1"}) {
		t.Errorf("before the failure came %q", chunks)
	}
	_, _, err = stream(runner, "scripts.a.Count")
	wantError(t, err, codes.PermissionDenied, "grpc:stream")
	_, err = srv.Run(t, streamer, "scripts.a.Echo", "")
	wantError(t, err, codes.PermissionDenied, "grpc:run")
}

func TestRenewedPairComesBack(t *testing.T) {
	t.Parallel()
	srv := start(t)
	var old struct {
		Token   string `json:"token"`
		Refresh string `json:"refresh_token"`
	}
	if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.Create", `{"scopes":["grpc:run","grpc:stream"],"ttl_seconds":2,"refresh":true}`)), &old); err != nil {
		t.Fatal(err)
	}
	servertest.Eventually(t, "the token to expire", func() bool {
		_, err := srv.Run(t, old.Token, "system.Info", "")
		return status.Code(err) == codes.Unauthenticated
	})
	ctx := metadata.AppendToOutgoingContext(t.Context(), "authorization", old.Token, "x-refresh-token", old.Refresh)
	var onFailure metadata.MD
	_, err := srv.Client.Run(ctx, &pb.RunRequest{Process: "nothing"}, grpc.Header(&onFailure))
	wantError(t, err, codes.NotFound, "nothing")
	onQuietStream := must(must(srv.Client.Stream(ctx, &pb.RunRequest{Process: "scripts.a.Wait"})).Header())
	for _, md := range []metadata.MD{onFailure, onQuietStream} {
		if token := md["x-access-token"]; len(token) != 1 || token[0] == old.Token || len(md["x-refresh-token"]) != 1 {
			t.Errorf("the headers are %v", md)
		}
	}
}

func TestHealthAndReflectionNeedNoToken(t *testing.T) {
	t.Parallel()
	srv := start(t)
	health := healthpb.NewHealthClient(srv.Conn)
	for _, service := range []string{"", "yao.Yao"} {
		if res, err := health.Check(t.Context(), &healthpb.HealthCheckRequest{Service: service}); res.GetStatus() != healthpb.HealthCheckResponse_SERVING {
			t.Errorf("health of %q: %v, %v", service, res, err)
		}
	}
	_, err := health.Check(t.Context(), &healthpb.HealthCheckRequest{Service: "other"})
	wantError(t, err, codes.NotFound, "yao.Yao")

	stream := must(reflectionpb.NewServerReflectionClient(srv.Conn).ServerReflectionInfo(t.Context()))
	if err := stream.Send(&reflectionpb.ServerReflectionRequest{
		MessageRequest: &reflectionpb.ServerReflectionRequest_FileContainingSymbol{FileContainingSymbol: "yao.Yao"},
	}); err != nil {
		t.Fatal(err)
	}
	if res := must(stream.Recv()); !strings.Contains(res.String(), "ShellStream") {
		t.Errorf("reflection gave %v", res)
	}
}
