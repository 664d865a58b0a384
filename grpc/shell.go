package grpc

import (
	"context"
	"encoding/json"
	"fmt"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/grpc/pb"
)

const cutNotice = "\nyaogate: the output was cut at the message limit; ShellStream sends all of it\n"

// shellOutput is a result or a chunk of shell.Run.
type shellOutput struct {
	Stdout      string `json:"stdout"`
	Stderr      string `json:"stderr"`
	StdoutBytes []byte `json:"stdout_base64"`
	StderrBytes []byte `json:"stderr_base64"`
	ExitCode    int32  `json:"exit_code"`
	Truncated   bool   `json:"truncated"`
}

// exact returns what the program wrote. Its bytes come apart only when the text
// could not hold them.
func exact(text string, raw []byte) []byte {
	if raw != nil {
		return raw
	}
	return []byte(text)
}

func shellInput(req *pb.ShellRequest) map[string]any {
	return map[string]any{"command": req.GetCommand(), "args": req.GetArgs(), "env": req.GetEnv(), "timeout_seconds": req.GetTimeout()}
}

func (r *rpc) Shell(ctx context.Context, req *pb.ShellRequest) (*pb.ShellResponse, error) {
	var out shellOutput
	if err := r.call(ctx, "shell.Run", shellInput(req), &out, nil); err != nil {
		return nil, err
	}
	res := &pb.ShellResponse{Stdout: exact(out.Stdout, out.StdoutBytes), Stderr: exact(out.Stderr, out.StderrBytes), ExitCode: out.ExitCode}
	if !out.Truncated {
		return res, nil
	}
	// The response has no field for this: programs get a trailer, people a line.
	res.Stderr = append(res.Stderr, cutNotice...)
	return res, grpc.SetTrailer(ctx, metadata.Pairs("x-truncated", "true"))
}

func (r *rpc) ShellStream(req *pb.ShellRequest, stream grpc.ServerStreamingServer[pb.Chunk]) error {
	var res shellOutput
	err := r.call(stream.Context(), "shell.Run", shellInput(req), &res, func(ctx context.Context, chunk json.RawMessage) error {
		var c shellOutput
		if err := json.Unmarshal(chunk, &c); err != nil {
			return err
		}
		return r.out.send(ctx, &pb.Chunk{Data: append(exact(c.Stdout, c.StdoutBytes), exact(c.Stderr, c.StderrBytes)...)})
	})
	if err != nil {
		return err
	}
	return r.out.send(stream.Context(), &pb.Chunk{Data: fmt.Appendf(nil, `{"exit_code":%d}`, res.ExitCode), Done: true})
}
