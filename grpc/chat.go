package grpc

import (
	"context"
	"encoding/json"

	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/process"
)

// Models is what is behind the chat RPCs.
type Models interface {
	Complete(ctx context.Context, c process.Caller, connector string, messages, options []byte, sink process.Sink) (json.RawMessage, error)
}

func (r *rpc) ChatCompletions(ctx context.Context, req *pb.ChatRequest) (*pb.ChatResponse, error) {
	data, err := r.Models.Complete(ctx, r.caller, req.GetConnector(), req.GetMessages(), req.GetOptions(), nil)
	return &pb.ChatResponse{Data: data}, err
}

func (r *rpc) ChatCompletionsStream(req *pb.ChatRequest, stream grpc.ServerStreamingServer[pb.ChatChunk]) error {
	_, err := r.Models.Complete(stream.Context(), r.caller, req.GetConnector(), req.GetMessages(), req.GetOptions(),
		func(ctx context.Context, chunk json.RawMessage) error {
			return r.out.send(ctx, &pb.ChatChunk{Data: chunk})
		})
	if err != nil {
		return err
	}
	return r.out.send(stream.Context(), &pb.ChatChunk{Done: true})
}
