package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"runtime/debug"
	"strconv"

	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/grpc/pb"
)

// floorVariable makes this program the floor, which needs a process of its own
// for its CPU to be told from the callers'.
const floorVariable = "BENCH_SERVE_FLOOR"

// floor is the least that a tuned grpc-go server can do for an echo, a stream or a heartbeat:
// it checks no token and parses no JSON.
type floor struct{ pb.UnimplementedYaoServer }

func (floor) Run(_ context.Context, req *pb.RunRequest) (*pb.RunResponse, error) {
	return &pb.RunResponse{Data: bytes.Trim(req.Args, "[]")}, nil
}

func (floor) Stream(req *pb.RunRequest, stream grpc.ServerStreamingServer[pb.Chunk]) error {
	values, err := strconv.Atoi(string(bytes.Trim(req.Args, "[]")))
	for n := 0; err == nil && n < values; n++ {
		err = stream.Send(&pb.Chunk{Data: appendValue(make([]byte, 0, 16), n)})
	}
	if err != nil {
		return err
	}
	return stream.Send(&pb.Chunk{Data: []byte("null"), Done: true})
}

func (floor) Heartbeat(context.Context, *pb.HeartbeatRequest) (*pb.HeartbeatResponse, error) {
	return &pb.HeartbeatResponse{Action: "ok"}, nil
}

func serveFloor() error {
	debug.SetGCPercent(400)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	srv := grpc.NewServer(grpc.NumStreamWorkers(64))
	pb.RegisterYaoServer(srv, floor{})
	fmt.Println(listener.Addr())
	return srv.Serve(listener)
}
