package clients

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/grpc/pb"
)

type call struct {
	Process string
	Args    []any
}

type vector struct {
	call
	Name, Call, Server, Tool string
	As                       *call
	Expired                  bool
	Times                    int
	Chunks                   []any
	Result                   any
	ResultLength             int `json:"result_length"`
	Error                    struct {
		Code    codes.Code
		Message string
	}
}

type holder struct {
	Token   string
	Refresh string `json:"refresh_token"`
	Sandbox string `json:"sandbox_id"`
}

func TestGo(t *testing.T) {
	t.Parallel()
	env := serve(t)
	connect := func(t *testing.T, h holder) *client.Client {
		c, err := client.New(env["YAO_GRPC_ADDR"], client.WithToken(h.Token), client.WithRefreshToken(h.Refresh), client.WithSandboxID(h.Sandbox))
		check(t, err)
		t.Cleanup(func() { c.Close() })
		return c
	}
	admin := connect(t, holder{Token: env["YAO_TOKEN"]})
	var vectors []vector
	data, err := os.ReadFile("vectors.json")
	check(t, errors.Join(err, json.Unmarshal(data, &vectors)))
	for _, v := range vectors {
		t.Run(v.Name, func(t *testing.T) {
			t.Parallel()
			c, h := admin, holder{}
			if v.As != nil {
				made, err := admin.Run(t.Context(), v.As.Process, v.As.Args...)
				check(t, errors.Join(err, json.Unmarshal(made, &h)))
				c = connect(t, h)
			}
			if v.Expired {
				time.Sleep(1100 * time.Millisecond)
			}
			var calls sync.WaitGroup
			for range max(v.Times, 1) {
				calls.Go(func() { v.try(t, c, admin, h) })
			}
			calls.Wait()
			if token, refresh := c.Tokens(); v.Expired && (token == h.Token || refresh == h.Refresh) {
				t.Error("the client kept its old tokens")
			}
		})
	}
}

func decode(data []byte) (value any) {
	_ = json.Unmarshal(data, &value) // nothing is nil
	return value
}

func (v vector) try(t *testing.T, c, admin *client.Client, h holder) {
	var chunks []any
	var data []byte
	var err error
	switch ctx := t.Context(); v.Call {
	case "run":
		data, err = c.Run(ctx, v.Process, v.Args...)
	case "stream":
		data, err = c.Stream(ctx, v.Process, func(chunk json.RawMessage) error { chunks = append(chunks, decode(chunk)); return nil }, v.Args...)
	case "mcp":
		args, _ := json.Marshal(v.Args[0])
		var res *pb.MCPCallResponse
		res, err = c.Raw().MCPCallTool(ctx, &pb.MCPCallRequest{SessionId: v.Server, Tool: v.Tool, Arguments: args})
		data = res.GetResult()
	case "heartbeat":
		figure := func(name string) float64 { n, _ := v.Result.(map[string]any)[name].(float64); return n }
		usage := client.Usage{CPUPercent: int32(figure("cpu_percent")), MemBytes: int64(figure("mem_bytes")), RunningProcs: int32(figure("running_procs"))}
		ended := make(chan error, 1)
		go func() { ended <- c.Heartbeat(ctx, 50*time.Millisecond, func() client.Usage { return usage }) }()
		if data, err = admin.Run(ctx, v.Process, h.Sandbox); err == nil && !errors.Is(<-ended, client.ErrShutdown) {
			t.Error("the loop did not end with a shutdown")
		}
	default:
		t.Errorf("unknown call %q", v.Call)
	}
	if got := status.Convert(err); got.Code() != v.Error.Code || !strings.Contains(got.Message(), v.Error.Message) {
		t.Errorf("got %v, want %v", err, v.Error)
	}
	result := decode(data)
	if text, _ := result.(string); v.ResultLength > 0 && len(text) == v.ResultLength {
		return
	}
	if v.ResultLength > 0 || !reflect.DeepEqual(result, v.Result) || !reflect.DeepEqual(chunks, v.Chunks) {
		t.Errorf("got %v and %.200v, want %v and %v", chunks, result, v.Chunks, v.Result)
	}
}
