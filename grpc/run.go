package grpc

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/process"
)

func (r *rpc) Run(ctx context.Context, req *pb.RunRequest) (*pb.RunResponse, error) {
	res, err := r.Pipeline.Call(ctx, r.request(ctx, req, nil))
	if err != nil {
		return nil, err
	}
	return &pb.RunResponse{Data: res.JSON}, nil
}

func (r *rpc) Stream(req *pb.RunRequest, stream grpc.ServerStreamingServer[pb.Chunk]) error {
	res, err := r.Pipeline.Call(stream.Context(), r.request(stream.Context(), req, func(ctx context.Context, chunk json.RawMessage) error {
		return r.out.send(ctx, &pb.Chunk{Data: chunk})
	}))
	if err != nil {
		return err
	}
	return r.out.send(stream.Context(), &pb.Chunk{Data: res.JSON, Done: true})
}

func (r *rpc) request(ctx context.Context, req *pb.RunRequest, sink process.Sink) process.Request {
	return process.Request{
		Caller: r.caller, Name: req.GetProcess(), Args: req.GetArgs(),
		Timeout: time.Duration(req.GetTimeout()) * time.Second, Sink: sink,
		// Headers go out only once, so the client hears the first notice.
		Notice: func(text string) { headers{ctx}.Send("x-notice-bin", text) },
	}
}

func (r *rpc) Heartbeat(ctx context.Context, req *pb.HeartbeatRequest) (*pb.HeartbeatResponse, error) {
	var out struct {
		Action string `json:"action"`
	}
	err := r.call(ctx, "sandbox.Heartbeat", struct {
		SandboxID    string `json:"sandbox_id"`
		CPUPercent   int32  `json:"cpu_percent"`
		MemBytes     int64  `json:"mem_bytes"`
		RunningProcs int32  `json:"running_procs"`
	}{
		cmp.Or(req.GetSandboxId(), headers{ctx}.Get("x-sandbox-id"), r.caller.SandboxID),
		req.GetCpuPercent(), req.GetMemBytes(), req.GetRunningProcs(),
	}, &out, nil)
	return &pb.HeartbeatResponse{Action: out.Action}, err
}

// call runs a built-in that takes one object, and decodes its result into out.
func (r *rpc) call(ctx context.Context, name string, in, out any, sink process.Sink) error {
	args, err := process.Marshal(in)
	if err != nil {
		return err
	}
	res, err := r.Pipeline.Call(ctx, process.Request{Caller: r.caller, Name: name, Args: args, Sink: sink})
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(res.JSON, out, jsontext.AllowInvalidUTF8(true))
}
