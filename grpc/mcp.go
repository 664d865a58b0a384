package grpc

import (
	"context"
	"encoding/json"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/process"
)

// MCP is the catalogue behind the four MCP RPCs. An empty server means all that
// the caller may use.
type MCP interface {
	ListTools(ctx context.Context, c process.Caller, server string) (json.RawMessage, error)
	CallTool(ctx context.Context, c process.Caller, server, tool string, args []byte) (json.RawMessage, error)
	ListResources(ctx context.Context, c process.Caller, server string) (json.RawMessage, error)
	ReadResource(ctx context.Context, c process.Caller, server, uri string) (json.RawMessage, error)
}

func (r *rpc) MCPListTools(ctx context.Context, req *pb.MCPListRequest) (*pb.MCPListResponse, error) {
	tools, err := r.MCP.ListTools(ctx, r.caller, req.GetSessionId())
	return &pb.MCPListResponse{Tools: tools}, err
}

func (r *rpc) MCPCallTool(ctx context.Context, req *pb.MCPCallRequest) (*pb.MCPCallResponse, error) {
	result, err := r.MCP.CallTool(ctx, r.caller, req.GetSessionId(), req.GetTool(), req.GetArguments())
	return &pb.MCPCallResponse{Result: result}, err
}

func (r *rpc) MCPListResources(ctx context.Context, req *pb.MCPListRequest) (*pb.MCPResourcesResponse, error) {
	resources, err := r.MCP.ListResources(ctx, r.caller, req.GetSessionId())
	return &pb.MCPResourcesResponse{Resources: resources}, err
}

func (r *rpc) MCPReadResource(ctx context.Context, req *pb.MCPResourceRequest) (*pb.MCPResourceResponse, error) {
	contents, err := r.MCP.ReadResource(ctx, r.caller, req.GetSessionId(), req.GetUri())
	return &pb.MCPResourceResponse{Contents: contents}, err
}
