package grpc_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"connectrpc.com/connect"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

// A dialect is one way to speak to the HTTP port.
type dialect struct {
	http *http.Client
	opts []connect.ClientOption
}

func httpClient(t *testing.T, h2 bool) *http.Client {
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetHTTP1(!h2)
	transport.Protocols.SetUnencryptedHTTP2(h2)
	t.Cleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport}
}

func eachDialect(t *testing.T, test func(*testing.T, dialect)) {
	for name, opts := range map[string][]connect.ClientOption{
		"connect proto": nil, "connect json": {connect.WithProtoJSON()}, "connect gzip": {connect.WithSendGzip()},
		"web proto": {connect.WithGRPCWeb()}, "web json gzip": {connect.WithGRPCWeb(), connect.WithProtoJSON(), connect.WithSendGzip()},
	} {
		for _, h2 := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " h2=", h2), func(t *testing.T) {
				t.Parallel()
				test(t, dialect{httpClient(t, h2), opts})
			})
		}
	}
}

func request[T any](msg *T, headers ...string) *connect.Request[T] {
	req := connect.NewRequest(msg)
	for i := 0; i < len(headers); i += 2 {
		req.Header().Set(headers[i], headers[i+1])
	}
	return req
}

func (d dialect) run(ctx context.Context, url, name, args string, headers ...string) (*connect.Response[pb.RunResponse], error) {
	return connect.NewClient[pb.RunRequest, pb.RunResponse](d.http, url+"/yao.Yao/Run", d.opts...).
		CallUnary(ctx, request(&pb.RunRequest{Process: name, Args: []byte(args)}, headers...))
}

func (d dialect) stream(ctx context.Context, url, name, args string, headers ...string) *connect.ServerStreamForClient[pb.Chunk] {
	return must(connect.NewClient[pb.RunRequest, pb.Chunk](d.http, url+"/yao.Yao/Stream", d.opts...).
		CallServerStream(ctx, request(&pb.RunRequest{Process: name, Args: []byte(args)}, headers...)))
}

func chunksOf(stream *connect.ServerStreamForClient[pb.Chunk]) (text string, err error) {
	defer stream.Close()
	for stream.Receive() {
		text += fmt.Sprintf("%.20s %v;", stream.Msg().GetData(), stream.Msg().GetDone())
	}
	return text, stream.Err()
}

func wantCode(t *testing.T, err error, code connect.Code, part string) {
	t.Helper()
	if connect.CodeOf(err) != code || !strings.Contains(fmt.Sprint(err), part) {
		t.Errorf("got %.300v, want %v containing %q", err, code, part)
	}
}

func TestConnect(t *testing.T) {
	t.Parallel()
	srv := start(t)
	admin := []string{"authorization", "Bearer " + srv.Admin}
	eachDialect(t, func(t *testing.T, d dialect) {
		ctx := t.Context()
		if res, err := connect.NewClient[pb.Empty, pb.HealthzResponse](d.http, srv.HTTPURL+"/yao.Yao/Healthz", d.opts...).CallUnary(ctx, request(&pb.Empty{})); err != nil || res.Msg.GetStatus() != "ok" {
			t.Errorf("Healthz: %v", err)
		}
		largest := `["` + strings.Repeat("é", 32766) + `"]`
		if res, err := d.run(ctx, srv.HTTPURL, "scripts.a.Echo", largest, admin...); err != nil || string(res.Msg.GetData()) != largest {
			t.Errorf("the largest message: %v", err)
		}
		for _, tt := range []struct {
			name, args string
			headers    []string
			code       connect.Code
			want       string
		}{
			{"scripts.a.Echo", "", nil, connect.CodeUnauthenticated, "token"},
			{"scripts.a.Echo", "", append([]string{"x-protocol-version", "2"}, admin...), connect.CodeFailedPrecondition, "major version 1"},
			{"scripts.a.é 100%+", "", admin, connect.CodeNotFound, "é 100%+"},
			{"scripts.a.Echo", largest + " ", admin, connect.CodeResourceExhausted, "65536"},
			{"scripts.a.Echo", strings.Repeat(" ", 1200<<10), admin, connect.CodeResourceExhausted, "--max-message"},
		} {
			_, err := d.run(ctx, srv.HTTPURL, tt.name, tt.args, tt.headers...)
			wantCode(t, err, tt.code, tt.want)
			_, err = chunksOf(d.stream(ctx, srv.HTTPURL, tt.name, tt.args, tt.headers...))
			wantCode(t, err, tt.code, tt.want)
		}
		if got, err := chunksOf(d.stream(ctx, srv.HTTPURL, "scripts.a.Count", "[2]", admin...)); err != nil || got != `1 false;2 false;"end" true;` {
			t.Errorf("Count: %s, %v", got, err)
		}
		got, err := chunksOf(d.stream(ctx, srv.HTTPURL, "scripts.a.Fail", "", admin...))
		if wantCode(t, err, connect.CodeNotFound, "gone"); got != "1 false;" {
			t.Errorf("Fail sent %s", got)
		}
		res, err := connect.NewClient[pb.APIRequest, pb.APIResponse](d.http, srv.HTTPURL+"/yao.Yao/API", d.opts...).CallUnary(ctx, request(&pb.APIRequest{
			Method: "POST", Path: "/yao.Yao/API", Headers: map[string]string{"content-type": "application/json"}, Body: []byte(`{"method":"GET","path":"/healthz"}`),
		}, admin...))
		if err != nil || res.Msg.GetStatus() != http.StatusNotFound {
			t.Errorf("API calling itself: %v, %v", res, err)
		}
	})
}

func TestConnectRefresh(t *testing.T) {
	t.Parallel()
	srv := start(t)
	var pair struct {
		Token   string
		Refresh string `json:"refresh_token"`
	}
	if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.Create", `{"scopes":["grpc:run","grpc:stream"],"refresh":true,"ttl_seconds":1}`)), &pair); err != nil {
		t.Fatal(err)
	}
	servertest.Eventually(t, "the token expires", func() bool { _, err := srv.Run(t, pair.Token, "scripts.a.Echo", ""); return err != nil })
	headers := []string{"authorization", pair.Token, "x-refresh-token", pair.Refresh}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	// The stream sends no chunk, so its headers must come by themselves.
	d := dialect{http: httpClient(t, false)}
	h := d.stream(ctx, srv.HTTPURL, "scripts.a.Wait", "", headers...).ResponseHeader()
	if got, err := chunksOf(d.stream(ctx, srv.HTTPURL, "scripts.a.Count", "[1]", headers...)); err != nil || got != `1 false;"end" true;` {
		t.Errorf("a stream that renews: %s, %v", got, err)
	}
	_, err := d.run(ctx, srv.HTTPURL, "scripts.a.Missing", "", headers...)
	wantCode(t, err, connect.CodeNotFound, "Missing")
	failed, _ := errors.AsType[*connect.Error](err)
	for _, h := range []http.Header{h, failed.Meta()} {
		if h.Get("x-access-token") == "" || h.Get("x-refresh-token") == "" {
			t.Errorf("no new pair in %v", h)
		}
	}
}

func TestConnectByHand(t *testing.T) {
	t.Parallel()
	srv := start(t)
	var zipped bytes.Buffer
	zw := gzip.NewWriter(&zipped)
	must(zw.Write(make([]byte, 3<<20)))
	zw.Close()
	for _, tt := range []struct {
		method, rpc, body, header, value string
		status                           int
		want                             string // in the headers or the body
	}{
		{"POST", "Run", `{"process":"scripts.a.Echo"}`, "Origin", "https://example.com", 200, `"W10="`},
		{"OPTIONS", "Run", "", "Access-Control-Request-Method", "POST", 204, "Access-Control-Allow-Headers:[Authorization, *]"},
		{"POST", "Run", `{"args":[1]}`, "Accept", "*/*", 400, "base64"},
		{"POST", "Run", "", "Accept", "*/*", 400, "at least {}"},
		{"POST", "Run", "\xff", "Content-Type", "application/proto", 400, "yao.proto"},
		{"POST", "Run", zipped.String(), "Content-Encoding", "gzip", 429, "--max-message"},
		{"POST", "Run", "{}", "Content-Encoding", "gzip", 400, "not valid gzip"},
		{"POST", "Run", `{"process":"scripts.a.Wait"}`, "Connect-Timeout-Ms", "50", 504, "deadline_exceeded"},
		{"POST", "Stream", "\x00\x00\x00\x00\x09{}", "Content-Type", "application/connect+json", 200, "invalid_argument"},
		{"POST", "Nope", "{}", "Accept", "*/*", 404, "/yao.Yao/Run"},
		{"GET", "Run", "", "Accept", "*/*", 405, "use POST"},
	} {
		req := must(http.NewRequestWithContext(t.Context(), tt.method, srv.HTTPURL+"/yao.Yao/"+tt.rpc, strings.NewReader(tt.body)))
		req.Header = http.Header{"Authorization": {srv.Admin}, "Content-Type": {"application/json"}}
		req.Header.Set(tt.header, tt.value)
		res, err := httpClient(t, false).Do(req)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(res.Header, string(must(io.ReadAll(res.Body))))
		res.Body.Close()
		if res.StatusCode != tt.status || !strings.Contains(got, tt.want) ||
			res.Header.Get("Access-Control-Allow-Origin") != "*" || res.Header.Get("Access-Control-Expose-Headers") != "*" {
			t.Errorf("%s %s %.40q: got %d %s, want %d with %s", tt.method, tt.rpc, tt.body, res.StatusCode, got, tt.status, tt.want)
		}
	}

	t.Run("the console's cookie", func(t *testing.T) {
		rec := httptest.NewRecorder()
		key := web.SetCookie(rec, httptest.NewRequest("GET", "/", nil), srv.Admin, time.Hour)
		cookie, _, _ := strings.Cut(rec.Header().Get("Set-Cookie"), ";")
		_, err := dialect{http: httpClient(t, false)}.run(t.Context(), srv.HTTPURL, "scripts.a.Echo", "", "Cookie", cookie, "X-Yaogate-Console", key)
		wantCode(t, err, connect.CodeUnauthenticated, "token")
	})
	t.Run("no body is awaited without a token", func(t *testing.T) {
		for rpc, want := range map[string]string{"Run": "401", "Healthz": "200"} {
			conn := must(net.Dial("tcp", strings.TrimPrefix(srv.HTTPURL, "http://")))
			defer conn.Close()
			fmt.Fprintf(conn, "POST /yao.Yao/%s HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 1000000\r\n\r\n", rpc)
			_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
			if line, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(line, want) {
				t.Errorf("%s: got %q, %v", rpc, line, err)
			}
		}
	})
}

func TestConnectStalledReader(t *testing.T) {
	t.Parallel()
	for _, code := range []connect.Code{connect.CodeUnauthenticated, connect.CodeCanceled} {
		for _, h2 := range []bool{false, true} {
			t.Run(fmt.Sprint(code, " h2=", h2), func(t *testing.T) {
				t.Parallel()
				const flood = 500 // chunks: far more than the sockets hold
				var sent atomic.Int32
				ended := make(chan error, 1)
				r := newRig(t, nil, func(ctx context.Context, _ *process.Call) (_ process.Result, err error) {
					for ; err == nil && sent.Load() < flood; sent.Add(1) {
						err = process.Emit(ctx, strings.Repeat("x", 200<<10))
					}
					ended <- err
					return process.Result{}, err
				})
				site := httptest.NewUnstartedServer(r.server.Connect(nil))
				d := dialect{http: httpClient(t, h2)}
				site.Config.Protocols = d.http.Transport.(*http.Transport).Protocols
				site.Start()
				defer site.Close()
				stream := d.stream(t.Context(), site.URL, "test.Call", "")
				stream.Receive()
				for seen := int32(-1); seen != sent.Load(); time.Sleep(100 * time.Millisecond) {
					seen = sent.Load()
				}
				if code == connect.CodeCanceled {
					site.CloseClientConnections()
				} else {
					r.revoke(process.Errorf(process.Unauthenticated, "revoked"))
				}
				if err := await(t, "the call to end", ended); connect.Code(process.CodeOf(err)) != code {
					t.Errorf("the producer ended with %v after %d chunks, want %v", err, sent.Load(), code)
				}
				if _, err := chunksOf(stream); err == nil {
					t.Error("the stream ended well")
				}
			})
		}
	}
}

func TestConnectOutlastsShutdown(t *testing.T) {
	t.Parallel()
	for _, h2 := range []bool{false, true} {
		srv := servertest.Start(t, servertest.Config{Files: map[string]string{
			"scripts/a.ts": `export async function* Slow() { yield 1; await new Promise((r) => setTimeout(r, 300)); return 2 }`,
		}})
		stream := dialect{http: httpClient(t, h2)}.stream(t.Context(), srv.HTTPURL, "scripts.a.Slow", "", "authorization", srv.Admin)
		stream.Receive()
		srv.Stop()
		if got, err := chunksOf(stream); err != nil || got != "2 true;" {
			t.Errorf("h2=%v: got %s, %v", h2, got, err)
		}
	}
}
