package grpc

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/cluster"
	"github.com/yaogate/yaogate/internal/entry"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

// An rpc implements yao.Yao for one call, whose caller is known. Its methods
// return the pipeline's errors as they are.
type rpc struct {
	pb.UnimplementedYaoServer
	*Config
	caller process.Caller
	out    *sender // nil unless it streams
}

// service wraps each generated handler, so that no RPC can forget to
// authenticate. Unlike an interceptor, it does so before the request is read.
func (s *Server) service() *grpc.ServiceDesc {
	desc := pb.Yao_ServiceDesc
	desc.Methods, desc.Streams = slices.Clone(desc.Methods), slices.Clone(desc.Streams)
	for i, m := range desc.Methods {
		desc.Methods[i].Handler = func(_ any, ctx context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (res any, err error) {
			err = s.handle(ctx, m.MethodName, func(r *rpc) (err error) {
				res, err = m.Handler(r, ctx, decode, nil)
				return err
			})
			return res, err
		}
	}
	for i, m := range desc.Streams {
		desc.Streams[i].Handler = func(_ any, stream grpc.ServerStream) error {
			return serveStream(stream, func(out *sender) error {
				if signed := (headers{stream.Context()}).Get(cluster.Header); signed != "" && s.cfg.Cluster != nil && m.StreamName == "Stream" {
					trailer, err := s.cfg.Cluster.Receive(stream.Context(), signed, stream.RecvMsg, out.send)
					stream.SetTrailer(trailer)
					return err
				}
				return s.handle(stream.Context(), m.StreamName, func(r *rpc) error {
					r.out = out
					return m.Handler(r, stream)
				})
			})
		}
	}
	return &desc
}

func (s *Server) handle(ctx context.Context, method string, serve func(*rpc) error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			s.cfg.Log.Error("RPC panicked", "method", method, "panic", v, "stack", string(debug.Stack()))
			err = status.Errorf(codes.Internal, "%s failed unexpectedly: see the gateway's log", method)
		}
	}()
	r := &rpc{Config: &s.cfg}
	if method != "Healthz" {
		if r.caller, err = entry.Identify(ctx, s.cfg.Identifier, "grpc", headers{ctx}); err != nil {
			return toStatus(err)
		}
	}
	err = serve(r)
	if e, ok := errors.AsType[*process.Error](err); ok && e.RetryAfter > 0 {
		_ = grpc.SetTrailer(ctx, metadata.Pairs("retry-after", web.RetryAfter(e))) // fails only if the client has left
	}
	return toStatus(err)
}

func toStatus(err error) error {
	if _, ok := status.FromError(err); ok {
		return err // nil, or gRPC's own
	}
	e := process.AsError(err)
	return status.Error(e.Code, e.Message)
}

// headers is the metadata of the call that ctx belongs to.
type headers struct{ ctx context.Context }

// headersKey finds a call's metadata as it came. gRPC's own way to it copies
// each value, and searches all the names for one that is absent.
type headersKey struct{}

func keepHeaders(ctx context.Context, info *tap.Info) (context.Context, error) {
	return context.WithValue(ctx, headersKey{}, info.Header), nil
}

func (h headers) Get(name string) string {
	md, _ := h.ctx.Value(headersKey{}).(metadata.MD)
	if values := md.Get(name); len(values) > 0 {
		return values[0]
	}
	return ""
}

func (h headers) Send(pairs ...string) {
	_ = grpc.SendHeader(h.ctx, metadata.Pairs(pairs...)) // fails only if the client has left
}
