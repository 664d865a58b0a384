package grpc

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/process"
)

const (
	framePrefix = 5 // a flag byte and a length
	// How long a client has to read a result, and the rest of a call that failed.
	resultTimeout = 5 * time.Minute
	errorGrace    = 5 * time.Second
)

// exchanges answers the gRPC requests that vanguard makes, with the handlers of the
// gRPC port. grpc.Server.ServeHTTP would not do: it reads a body before the token is
// checked, races with vanguard while it does, and cuts its calls at GracefulStop.
func (s *Server) exchanges() http.Handler {
	desc, handlers := s.service(), map[string]func(*exchange) error{}
	for _, m := range desc.Methods {
		handlers[servicePath+m.MethodName] = func(x *exchange) error {
			res, err := m.Handler(nil, x.ctx, x.RecvMsg, nil)
			if err != nil {
				return err
			}
			return x.SendMsg(res)
		}
	}
	for _, m := range desc.Streams {
		handlers[servicePath+m.StreamName] = func(x *exchange) error { return m.Handler(nil, x) }
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := callContext(r)
		defer cancel()
		x := &exchange{w: w, r: r, limit: int64(s.cfg.maxRequest())}
		x.ctx = grpc.NewContextWithServerTransportStream(ctx, transportStream{x})
		w.Header().Set("Content-Type", "application/grpc+proto")
		x.end(handlers[r.URL.Path](x)) // vanguard lets only the service's methods through
	})
}

var timeoutUnits = map[string]string{"H": "h", "M": "m", "S": "s", "m": "ms", "u": "us", "n": "ns"}

// callContext has what gRPC would give a handler: metadata, peer and deadline.
func callContext(r *http.Request) (context.Context, context.CancelFunc) {
	md := metadata.MD{}
	for name, values := range r.Header {
		md.Set(name, values...)
	}
	addr, _ := netip.ParseAddrPort(r.RemoteAddr) // the listeners are TCP
	ctx := peer.NewContext(context.WithValue(r.Context(), headersKey{}, md), &peer.Peer{Addr: net.TCPAddrFromAddrPort(addr)})
	if text := r.Header.Get("Grpc-Timeout"); text != "" {
		// Vanguard has checked its form, so an error means centuries.
		if timeout, err := time.ParseDuration(text[:len(text)-1] + timeoutUnits[text[len(text)-1:]]); err == nil {
			return context.WithTimeout(ctx, timeout)
		}
	}
	return context.WithCancel(ctx)
}

// An exchange is a grpc.ServerStream on one HTTP request.
type exchange struct {
	ctx   context.Context
	r     *http.Request
	limit int64

	started atomic.Bool
	// mu guards the rest against a send that was given up on.
	mu    sync.Mutex
	w     http.ResponseWriter
	ended bool
	// A header is held until the request is received, as on HTTP/1.1 sending it discards the body.
	held, received bool
}

func (x *exchange) Context() context.Context { return x.ctx }

// RecvMsg reads the whole body, as only then does net/http notice a client that leaves.
func (x *exchange) RecvMsg(msg any) error {
	if _, ok := msg.(*pb.Empty); ok {
		return nil // Healthz needs no token, so it must not buffer a body
	}
	body, err := io.ReadAll(io.LimitReader(x.r.Body, framePrefix+x.limit+1))
	switch {
	case int64(len(body)) > framePrefix+x.limit, connect.CodeOf(err) == connect.CodeResourceExhausted:
		return tooLarge(x.limit)
	case err != nil:
		return process.Errorf(process.InvalidArgument, "the request could not be read (%v): send it again", err)
	case len(body) < framePrefix || body[0] != 0 || int(binary.BigEndian.Uint32(body[1:])) != len(body)-framePrefix:
		return process.Errorf(process.InvalidArgument, "the body must be one whole message: in JSON, at least {}")
	}
	if err := proto.Unmarshal(body[framePrefix:], msg.(proto.Message)); err != nil {
		return process.Errorf(process.InvalidArgument, "the request is not this RPC's message (%v): see yao.proto", err)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.received = true
	x.release()
	return nil
}

func (x *exchange) SendMsg(msg any) error {
	frame, err := proto.MarshalOptions{}.MarshalAppend(make([]byte, framePrefix), msg.(proto.Message))
	if err != nil {
		return err
	}
	binary.BigEndian.PutUint32(frame[1:], uint32(len(frame)-framePrefix))
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.ended {
		return io.ErrClosedPipe
	}
	if chunk, ok := msg.(interface{ GetDone() bool }); !ok || chunk.GetDone() {
		x.boundWrites(resultTimeout)
	}
	x.started.Store(true)
	if _, err := x.w.Write(frame); err != nil {
		return err
	}
	return http.NewResponseController(x.w).Flush()
}

func (x *exchange) SendHeader(md metadata.MD) error {
	if x.started.Load() {
		return io.ErrClosedPipe // without waiting for a send that has stalled
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.started.Load() {
		return io.ErrClosedPipe
	}
	for name, values := range md {
		for _, value := range values {
			if strings.HasSuffix(name, "-bin") {
				value = base64.RawStdEncoding.EncodeToString([]byte(value))
			}
			x.w.Header().Add(name, value)
		}
	}
	x.held = true
	x.release()
	return nil
}

func (x *exchange) release() {
	if x.held && x.received {
		x.started.Store(true)
		x.w.WriteHeader(http.StatusOK)
	}
}

// end sends the status.
func (x *exchange) end(err error) {
	if err != nil {
		x.boundWrites(errorGrace) // which also frees a send that has stalled
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.ended = true
	st, prefix := status.Convert(toStatus(err)), ""
	if x.started.Swap(true) {
		prefix = http.TrailerPrefix
	}
	x.w.Header().Set(prefix+"Grpc-Status", strconv.Itoa(int(st.Code())))
	x.w.Header().Set(prefix+"Grpc-Message", url.PathEscape(st.Message()))
}

func (x *exchange) boundWrites(d time.Duration) {
	_ = http.NewResponseController(x.w).SetWriteDeadline(time.Now().Add(d)) // fails only if the client has left
}

// No RPC defers a header, or sets a trailer on its stream.

func (*exchange) SetHeader(metadata.MD) error { return errors.ErrUnsupported }
func (*exchange) SetTrailer(metadata.MD)      {}

// transportStream is how grpc.SendHeader finds an exchange.
type transportStream struct{ *exchange }

func (t transportStream) Method() string { return t.r.URL.Path }

// SetTrailer is for a call that was refused, so it sets headers, where HTTP clients look.
func (t transportStream) SetTrailer(md metadata.MD) error {
	if t.started.Load() {
		return io.ErrClosedPipe // without waiting for a send that has stalled
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, values := range md {
		t.w.Header()[http.CanonicalHeaderKey(name)] = values
	}
	return nil
}
