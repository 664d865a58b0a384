package grpc

import (
	"context"
	"encoding/json"

	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/process"
)

// Agents is what is behind AgentStream.
type Agents interface {
	Stream(ctx context.Context, c process.Caller, id string, messages, options []byte, sink process.Sink) error
}

func (r *rpc) AgentStream(req *pb.AgentRequest, stream grpc.ServerStreamingServer[pb.AgentChunk]) error {
	err := r.Agents.Stream(stream.Context(), r.caller, req.GetAssistantId(), req.GetMessages(), req.GetOptions(),
		func(ctx context.Context, chunk json.RawMessage) error {
			return r.out.send(ctx, &pb.AgentChunk{Data: chunk})
		})
	if err != nil {
		return err
	}
	return r.out.send(stream.Context(), &pb.AgentChunk{Done: true})
}
