package grpc

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"
	"google.golang.org/grpc/peer"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/entry"
	"github.com/yaogate/yaogate/process"
)

const (
	// apiTimeout is a backstop: a call's own deadline comes first.
	apiTimeout = time.Hour
	// apiStreamTimeout is short, as nobody sees a stream's events until it ends.
	apiStreamTimeout = time.Minute
)

func (r *rpc) API(ctx context.Context, in *pb.APIRequest) (*pb.APIResponse, error) {
	if err := r.caller.Ended(); err != nil {
		return nil, err
	}
	// The identity goes along instead of the token, which a refresh may just have replaced.
	ctx, cancel := context.WithCancelCause(entry.Carry(ctx, r.caller.Identity))
	defer cancel(nil)
	req, err := r.httpRequest(ctx, in)
	if err != nil {
		return nil, err
	}
	w := &recorder{header: http.Header{}, limit: r.Pipeline.MaxBytes(), cancel: cancel}
	w.deadline = time.AfterFunc(apiTimeout, func() {
		cancel(process.Errorf(process.DeadlineExceeded,
			"the response did not end within the API RPC's limit of %v, or %v for a stream: use HTTP, or the Stream RPC", apiTimeout, apiStreamTimeout))
	})
	defer w.deadline.Stop()
	r.HTTP.ServeHTTP(w, req)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return w.response(req.Method), nil
}

func (r *rpc) httpRequest(ctx context.Context, in *pb.APIRequest) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, strings.ToUpper(in.GetMethod()), "http://localhost", bytes.NewReader(in.GetBody()))
	if err != nil || in.GetMethod() == "" {
		return nil, process.Errorf(process.InvalidArgument, "method is %.32q: give an HTTP method, such as GET", in.GetMethod())
	}
	req.RequestURI = in.GetPath()
	if req.URL, err = url.ParseRequestURI(req.RequestURI); err != nil || req.RequestURI[0] != '/' {
		return nil, process.Errorf(process.InvalidArgument, "path is %.200q: give a URL's path and query, such as /api/shop/items?page=2", req.RequestURI)
	}
	if r.caller.SessionID != "" {
		req.Header.Set("X-Session-Id", r.caller.SessionID)
	}
	r.caller.Trace.Inject(req.Header.Set)
	size := len(req.RequestURI)
	for name, value := range in.GetHeaders() {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, process.Errorf(process.InvalidArgument, "the header %.64q has a character that HTTP does not allow there: remove it", name)
		}
		size += len(name) + len(value)
		req.Header.Set(name, value)
	}
	if size > maxHeaderBytes {
		return nil, process.Errorf(process.InvalidArgument, "the path and headers are over the limit of %d bytes: put large values in the body", maxHeaderBytes)
	}
	if host := req.Header.Get("Host"); host != "" {
		req.Host = host
	}
	if p, ok := peer.FromContext(ctx); ok {
		req.RemoteAddr = p.Addr.String()
	}
	return req, nil
}

// A recorder buffers a response, and cancels its request at a limit.
type recorder struct {
	header   http.Header
	limit    int
	cancel   context.CancelCauseFunc
	deadline *time.Timer

	mu       sync.Mutex
	res      pb.APIResponse
	streamed bool
}

func (w *recorder) Header() http.Header { return w.header }

func (w *recorder) WriteHeader(status int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.res.Status != 0 {
		return
	}
	w.res.Status, w.res.Headers = int32(status), map[string]string{}
	for name, values := range w.header {
		if len(values) > 0 {
			w.res.Headers[name] = strings.ToValidUTF8(values[0], "\uFFFD")
		}
	}
}

func (w *recorder) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.res.Body)+len(p) > w.limit {
		err := process.Errorf(process.ResourceExhausted, "the response is over the limit of %d bytes: use HTTP, or raise --max-message", w.limit)
		w.cancel(err)
		return 0, err
	}
	w.res.Body = append(w.res.Body, p...)
	return len(p), nil
}

// Flush is how a stream gives itself away.
func (w *recorder) Flush() {
	w.WriteHeader(http.StatusOK)
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.streamed {
		w.streamed = true
		w.deadline.Reset(apiStreamTimeout)
	}
}

func (w *recorder) response(method string) *pb.APIResponse {
	w.WriteHeader(http.StatusOK)
	w.mu.Lock()
	defer w.mu.Unlock()
	res := &pb.APIResponse{Status: w.res.Status, Headers: w.res.Headers}
	if method != http.MethodHead {
		res.Body = w.res.Body
	}
	return res
}
