package gateway_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

type seenEvent struct {
	RunID   string `json:"run_id"`
	Seq     int
	Kind    string
	Payload struct {
		Status, Text string
		ApprovalID   string `json:"approval_id"`
	}
}

// streamUntil returns a stream's events up to the first with that kind or status, and then drops it.
func streamUntil(t *testing.T, srv *servertest.Server, token, name, args, last string) (events []seenEvent) {
	t.Helper()
	ctx, drop := context.WithCancel(t.Context())
	defer drop()
	stream, err := srv.Client.Stream(servertest.Auth(ctx, token), &pb.RunRequest{Process: name, Args: []byte(args)})
	for err == nil {
		var chunk *pb.Chunk
		if chunk, err = stream.Recv(); err == nil {
			var e seenEvent
			err = json.Unmarshal(chunk.GetData(), &e)
			if events = append(events, e); e.Kind == last || e.Payload.Status == last {
				return events
			}
		}
	}
	t.Fatalf("%s gave %+v and then %v", name, events, err)
	return nil
}

func TestARunOutlivesItsClientAndTheGateway(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		hungUp := make(chan struct{})
		model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			var req struct {
				Messages []struct{ Role, Content string }
				Tools    []struct{ Function struct{ Name string } }
			}
			_ = json.Unmarshal(body, &req)
			last := req.Messages[len(req.Messages)-1].Content
			delta := fmt.Sprintf(`{"content":%q}`, fmt.Sprint(req.Messages))
			if last == "pay" {
				delta = fmt.Sprintf(`{"tool_calls":[{"index":0,"id":"c","type":"function","function":{"name":%q,"arguments":"{}"}}]}`, req.Tools[0].Function.Name)
			}
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":%s}]}\n\n", delta)
			if last == "hang" {
				w.(http.Flusher).Flush()
				<-r.Context().Done()
				close(hungUp)
				return
			}
			fmt.Fprint(w, "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n")
		}))
		t.Cleanup(model.Close)
		srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}, Files: map[string]string{
			"app.yao":                  `{"approvals": [{"process": "scripts.t.Pay"}]}`,
			"connectors/m.conn.yao":    `{"type": "openai", "options": {"model": "m", "host": "` + model.URL + `"}}`,
			"assistants/a/package.yao": `{"name": "A", "connector": "m", "tools": ["scripts.t.Pay"]}`,
			"scripts/t.js":             `function Pay() { return "paid" }`,
		}})
		token := srv.Token(t, "grpc:agent")
		call := func(name, args, want string) {
			t.Helper()
			if got, err := srv.Run(t, token, "gateway."+name, args); !strings.Contains(got, want) {
				t.Fatalf("%s gave %s, %v; want %s in it", name, got, err, want)
			}
		}

		seen := streamUntil(t, srv, token, "gateway.RunStream", `{"agent_id":"a","session_key":"k","text":"pay"}`, "tool_approval_request")
		asked := seen[len(seen)-1]
		run := fmt.Sprintf(`{"run_id":%q`, asked.RunID)
		call("SendInput", run+`,"text":"thanks"}`, "seq")
		srv.Restart(t)
		call("GetRun", run+"}", "waiting_approval")
		srv.MustRun(t, "approvals.Decide", `{"approval_id":"`+asked.Payload.ApprovalID+`","decision":"allow"}`)
		seen = append(seen, streamUntil(t, srv, token, "gateway.WatchRun", fmt.Sprintf(`%s,"after_seq":%d}`, run, asked.Seq), "succeeded")...)
		var kinds []string
		for i, e := range seen {
			if e.Seq != i+1 {
				t.Fatalf("event %d is %+v", i+1, e)
			}
			if e.Kind != "status" && e.Kind != "message" {
				kinds = append(kinds, e.Kind)
			}
		}
		if want := []string{"tool_proposal", "tool_approval_request", "tool_decision", "tool_result", "model_token"}; !slices.Equal(kinds, want) {
			t.Errorf("kinds are %v, want %v", kinds, want)
		}
		call("GetRun", run+"}", "{user pay} {assistant } {tool paid} {user thanks}]")

		hanging := streamUntil(t, srv, token, "gateway.RunStream", `{"agent_id":"a","session_key":"k","text":"hang"}`, "model_token")
		if text := hanging[len(hanging)-1].Payload.Text; !strings.HasPrefix(text, "[{user pay} {assistant } {tool paid} {user thanks} {assistant") {
			t.Errorf("the next run was given %s", text)
		}
		call("AbortRun", fmt.Sprintf(`{"run_id":%q}`, hanging[0].RunID), `"state":"cancelled"`)
		<-hungUp
		call("VerifyJournal", `{"session_key":"k"}`, `"ok":true`)
	})
}

func TestARunIsSteeredFromAnotherReplicaAndMovesThere(t *testing.T) {
	t.Parallel()
	var asked atomic.Bool
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var req struct {
			Messages []struct{ Role, Content string }
		}
		_ = json.Unmarshal(body, &req)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":%q}}]}\n\n", fmt.Sprint(req.Messages))
		if !asked.Swap(true) {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
			return
		}
		fmt.Fprint(w, "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n")
	}))
	t.Cleanup(model.Close)
	replicas := servertest.Replicas(t, 2, servertest.Config{Files: map[string]string{
		"app.yao":               `{"channels": {"chat": {}}}`,
		"connectors/m.conn.yao": `{"type": "openai", "options": {"model": "m", "host": "` + model.URL + `"}}`,
	}})
	a, b := replicas[0], replicas[1]
	token := a.Token(t, "admin")
	call := func(srv *servertest.Server, name, args, want string) (out seenEvent) {
		t.Helper()
		got, err := srv.Run(t, token, "gateway."+name, args)
		if !strings.Contains(got, want) || json.Unmarshal([]byte(got), &out) != nil {
			t.Fatalf("%s gave %s, %v; want %s in it", name, got, err, want)
		}
		return out
	}
	call(b, "CreateAgent", `{"agent_id":"made","connector":"m"}`, "created")
	call(b, "BindAgentForContext", `{"agent_id":"made"}`, "binding_id")
	const message = `{"channel":"chat","conversation_id":"c","sender":"s","message_id":"1","is_direct_message":true,"text":"hi"`
	id := call(a, "RouteMessage", message+`,"wait_seconds":0}`, `"agent_id":"made"`).RunID
	run := `{"run_id":"` + id + `"`
	streamUntil(t, b, token, "gateway.WatchRun", run+"}", "model_token")
	call(b, "SendInput", run+`,"text":"more"}`, "seq")
	a.Stop()
	if again := call(b, "RouteMessage", message+"}", "{user hi} {user more}]").RunID; again != id {
		t.Errorf("the repeat got the run %s, not %s", again, id)
	}
	call(b, "VerifyJournal", `{"session_key":"channel:chat:c"}`, `"ok":true`)
}
