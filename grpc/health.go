package grpc

import (
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
)

func (*rpc) Healthz(context.Context, *pb.Empty) (*pb.HealthzResponse, error) {
	return &pb.HealthzResponse{Status: "ok"}, nil
}

// watchPeriod is how often a watcher's readiness is looked at again.
const watchPeriod = 500 * time.Millisecond

// health is gRPC's health service, and tells readiness. The stock one never ends a
// Watch, so each watcher would make a shutdown wait out its whole deadline.
type health struct {
	healthpb.UnimplementedHealthServer
	draining <-chan struct{}
	ready    func(context.Context) error
}

func (h health) of(ctx context.Context, service string) *healthpb.HealthCheckResponse {
	if service != "" && service != pb.Yao_ServiceDesc.ServiceName {
		return &healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_SERVICE_UNKNOWN}
	}
	select {
	case <-h.draining:
	default:
		if h.ready == nil || h.ready(ctx) == nil {
			return &healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_SERVING}
		}
	}
	return &healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_NOT_SERVING}
}

func (h health) Check(ctx context.Context, req *healthpb.HealthCheckRequest) (*healthpb.HealthCheckResponse, error) {
	res := h.of(ctx, req.GetService())
	if res.GetStatus() == healthpb.HealthCheckResponse_SERVICE_UNKNOWN {
		return nil, status.Error(codes.NotFound, "unknown service: ask for yao.Yao, or leave the name empty")
	}
	return res, nil
}

func (h health) List(ctx context.Context, _ *healthpb.HealthListRequest) (*healthpb.HealthListResponse, error) {
	res := h.of(ctx, "")
	return &healthpb.HealthListResponse{Statuses: map[string]*healthpb.HealthCheckResponse{"": res, pb.Yao_ServiceDesc.ServiceName: res}}, nil
}

func (h health) Watch(req *healthpb.HealthCheckRequest, stream grpc.ServerStreamingServer[healthpb.HealthCheckResponse]) error {
	ctx, tick, sent := stream.Context(), time.Tick(watchPeriod), healthpb.HealthCheckResponse_UNKNOWN
	for last := false; ; {
		if res := h.of(ctx, req.GetService()); res.GetStatus() != sent {
			if err := stream.Send(res); err != nil {
				return err
			}
			sent = res.GetStatus()
		}
		if last {
			return status.Error(codes.Unavailable, "the gateway is shutting down")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-h.draining:
			last = true
		case <-tick:
		}
	}
}
