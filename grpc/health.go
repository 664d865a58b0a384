package grpc

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
)

func (*rpc) Healthz(context.Context, *pb.Empty) (*pb.HealthzResponse, error) {
	return &pb.HealthzResponse{Status: "ok"}, nil
}

// health is gRPC's health service. The stock one never ends a Watch, so each
// watcher would make a shutdown wait out its whole deadline.
type health struct {
	healthpb.UnimplementedHealthServer
	draining <-chan struct{}
}

func (h health) of(service string) *healthpb.HealthCheckResponse {
	if service != "" && service != pb.Yao_ServiceDesc.ServiceName {
		return &healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_SERVICE_UNKNOWN}
	}
	select {
	case <-h.draining:
		return &healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_NOT_SERVING}
	default:
		return &healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_SERVING}
	}
}

func (h health) Check(_ context.Context, req *healthpb.HealthCheckRequest) (*healthpb.HealthCheckResponse, error) {
	res := h.of(req.GetService())
	if res.GetStatus() == healthpb.HealthCheckResponse_SERVICE_UNKNOWN {
		return nil, status.Error(codes.NotFound, "unknown service: ask for yao.Yao, or leave the name empty")
	}
	return res, nil
}

func (h health) List(context.Context, *healthpb.HealthListRequest) (*healthpb.HealthListResponse, error) {
	res := h.of("")
	return &healthpb.HealthListResponse{Statuses: map[string]*healthpb.HealthCheckResponse{"": res, pb.Yao_ServiceDesc.ServiceName: res}}, nil
}

func (h health) Watch(req *healthpb.HealthCheckRequest, stream grpc.ServerStreamingServer[healthpb.HealthCheckResponse]) error {
	if err := stream.Send(h.of(req.GetService())); err != nil {
		return err
	}
	select {
	case <-stream.Context().Done():
		return stream.Context().Err()
	case <-h.draining:
	}
	if err := stream.Send(h.of(req.GetService())); err != nil {
		return err
	}
	return status.Error(codes.Unavailable, "the gateway is shutting down")
}
