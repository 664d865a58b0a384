package main

import (
	"bufio"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/bench/internal/provider"
	"github.com/yaogate/yaogate/grpc/pb"
)

// A door is a way in, or a family behind one. use goes through it once, and checks the answer.
type door struct {
	name    string
	callers int
	needs   part
	use     func(*call)
}

var doors = []door{
	{"grpc built-in", 8, 0, func(c *call) { c.want(c.run("utils.str.Concat", c.id, "!"), c.id+"!") }},
	{"grpc script", 8, worker, script("Echo")},
	{"grpc stream", 8, worker, func(c *call) { c.want(c.stream("scripts.soak.Count", c.input()), counted(c)) }},
	{"grpc shell", 2, 0, shell},
	{"grpc api", 4, worker, apiRPC},
	{"grpc mcp", 4, worker | program, mcpRPCs},
	{"grpc chat", 4, model, chatRPCs},
	{"grpc agent", 4, worker | model, agentRPC},
	{"grpc heartbeat", 4, 0, heartbeat},
	{"http run", 8, worker, func(c *call) { c.want(c.post("/v1/run/scripts.soak.Slow", c.input()), c.echo()) }},
	{"http stream", 8, worker, httpStream},
	{"http route", 8, worker, func(c *call) { c.want(c.post("/api/soak/echo", c.input()), c.echo()) }},
	{"http connect", 4, worker, connect},
	{"http openai", 8, model, openAI},
	{"http anthropic", 8, model, anthropic},
	{"http agent", 4, worker | model, agentAsModel},
	{"mcp script", 8, worker, mcpTool("soak__Slow")},
	{"mcp program", 4, program, mcpTool("program__echo")},
	{"mcp remote", 4, remote, mcpTool("remote__echo")},
	{"mcp bridge", 2, worker, bridge},
	{"script nested", 4, worker, script("Nested")},
	{"script fetch", 4, worker, script("Fetch")},
	{"script data", 4, worker, script("Keep")},
	{"script errors", 1, worker, scriptErrors},
	{"code mode", 2, worker, func(c *call) { c.want(c.run("code.Run", object{"source": `return "[" + "` + c.id + `]"`}), c.echo()) }},
	{"parser", 1, 0, func(c *call) { c.want(c.run("encoding.yaml.Decode", "id: x"+c.id), `{"id":"x`+c.id+`"}`) }},
	{"sessions", 4, worker | model, session},
	{"approvals", 4, worker, approval},
	{"vault", 4, 0, vault},
	{"canvas", 4, 0, canvas},
	{"jobs", 4, worker, job},
	{"sandbox", 2, 0, sandbox},
	{"browser", 2, chromium, browser},
}

// makeTokens are called once a turn by each caller: the memory of many ended tokens would hide a leak.
var makeTokens = []string{"grpc heartbeat", "approvals", "sandbox", "browser"}

func script(name string) func(*call) {
	return func(c *call) { c.want(c.run("scripts.soak."+name, c.input()), c.echo()) }
}

// counted is all that the function Count sends, a line each.
func counted(c *call) string {
	var lines strings.Builder
	for i := range 50 {
		fmt.Fprintf(&lines, "\"%s:%d\"\n", c.id, i)
	}
	return lines.String() + `"` + c.echo() + `"`
}

func scriptErrors(c *call) {
	c.run("scripts.soak.Throw", c.input())
	c.wantError(codes.NotFound, c.echo())
	c.run("scripts.soak.Spin")
	c.wantError(codes.DeadlineExceeded, "")
}

// wantError takes the last step's error for the right answer.
func (c *call) wantError(code codes.Code, part string) {
	if err := c.err; err == nil || status.Code(err) == code {
		c.err = nil
		c.want(fmt.Sprint(status.Code(err), err), code.String(), part)
	}
}

// The command leaves a child behind, for the gateway to end.
const command = `sleep 600 & echo "[$0]"; sleep 0.01`

func shell(c *call) {
	req := &pb.ShellRequest{Command: "sh", Args: []string{"-c", command, c.id}}
	res, err := c.rpc.Raw().Shell(c.authorized(), req)
	c.ok(err)
	c.want(string(res.GetStdout()), c.echo())
	stream, err := c.rpc.Raw().ShellStream(c.authorized(), req)
	c.want(strings.Join(receive(c, stream, err), ""), c.echo()+"\n"+`{"exit_code":0}`)
}

func apiRPC(c *call) {
	res, err := c.rpc.Raw().API(c.authorized(), &pb.APIRequest{Method: "POST", Path: "/v1/run/scripts.soak.Slow", Body: encode(c.input())})
	c.ok(err)
	c.want(c.checkHTTP(int(res.GetStatus()), string(res.GetBody())), c.echo())
}

func httpStream(c *call) {
	got := c.post("/v1/run/scripts.soak.Count", c.input(), "Accept", "text/event-stream")
	c.want(strings.Join(events(got), "\n"), counted(c))
}

func connect(c *call) {
	got := c.post("/yao.Yao/Run", object{"process": "scripts.soak.Slow", "args": encode(c.input())})
	data, err := base64.StdEncoding.DecodeString(field(got, "data"))
	c.ok(err)
	c.want(string(data), c.echo())
}

func mcpRPCs(c *call) {
	tools, err := c.rpc.Raw().MCPListTools(c.authorized(), &pb.MCPListRequest{})
	c.ok(err)
	c.want(string(tools.GetTools()), "soak__Echo")
	res, err := c.rpc.Raw().MCPCallTool(c.authorized(), &pb.MCPCallRequest{Tool: "soak__Echo", Arguments: encode(c.input())})
	c.ok(err)
	c.wantToolResult(string(res.GetResult()))
	read, err := c.rpc.Raw().MCPReadResource(c.authorized(), &pb.MCPResourceRequest{SessionId: "program", Uri: "soak://" + c.id})
	c.ok(err)
	c.want(string(read.GetContents()), "Read soak://"+c.id)
}

func (c *call) wantToolResult(result string) {
	if find(result, "isError") == true {
		c.failUncoded(result)
	}
	c.want(result, c.echo())
}

// wantToolAnswer checks the JSON-RPC answer to toolCall.
func (c *call) wantToolAnswer(message string) {
	if find(message, "error") != nil {
		c.ok(errors.New(message))
	}
	c.want(field(message, "id"), c.id)
	c.wantToolResult(string(encode(find(message, "result"))))
}

func toolCall(c *call, tool string) object {
	return object{"jsonrpc": "2.0", "id": c.id, "method": "tools/call",
		"params": object{"name": tool, "arguments": c.input(), "_meta": object{"progressToken": 1}}}
}

func mcpTool(name string) func(*call) {
	return func(c *call) {
		answer := c.post("/mcp", toolCall(c, name), "Accept", "application/json, text/event-stream")
		if all := events(answer); len(all) > 0 {
			answer = all[len(all)-1]
		}
		c.wantToolAnswer(answer)
	}
}

func bridge(c *call) {
	cmd := child.Command(c.ctx, []string{"YAO_TOKEN=" + c.token}, c.rig.binary, "mcp", "stdio", "--url", "http://"+c.rig.HTTPAddr)
	cmd.Stderr = nil
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if !c.ok(errors.Join(inErr, outErr)) || !c.ok(cmd.Start()) {
		return
	}
	lines := bufio.NewScanner(out)
	ask := func(request object) string {
		fmt.Fprintf(in, "%s\n", encode(request))
		for lines.Scan() {
			if field(lines.Text(), "id") == request["id"] {
				return lines.Text()
			}
		}
		c.ok(io.ErrUnexpectedEOF)
		return ""
	}
	ask(object{"jsonrpc": "2.0", "id": "hello", "method": "initialize",
		"params": object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "soak", "version": "1"}}})
	fmt.Fprintln(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	c.wantToolAnswer(ask(toolCall(c, "soak__Slow")))
	in.Close()
	c.ok(cmd.Wait())
}

// ticket has the model pause between tokens, so that faults find its streams open.
func ticket(c *call) string { return provider.PacedPrefix + c.id }
func reply(c *call) string  { return strings.Join(provider.ReplyTo(ticket(c)), "") }

func userSays(text string) []object { return []object{{"role": "user", "content": text}} }
func question(c *call) []object     { return userSays(provider.TicketMark + ticket(c) + ".") }

func chatRPCs(c *call) {
	req := &pb.ChatRequest{Connector: "chat", Messages: encode(question(c))}
	res, err := c.rpc.Raw().ChatCompletions(c.authorized(), req)
	c.ok(err)
	c.want(string(res.GetData()), reply(c))
	stream, err := c.rpc.Raw().ChatCompletionsStream(c.authorized(), req)
	c.want(joined(receive(c, stream, err), "choices", "delta", "content"), reply(c))
}

func openAI(c *call) {
	c.want(c.post("/v1/chat/completions", object{"model": "chat", "messages": question(c)}), reply(c))
	got := c.post("/v1/chat/completions", object{"model": "chat", "messages": question(c), "stream": true})
	c.want(joined(events(got), "choices", "delta", "content"), reply(c))
}

func anthropic(c *call) {
	c.want(c.post("/v1/messages", object{"model": "chat", "max_tokens": 99, "messages": question(c)}), reply(c))
	got := c.post("/v1/messages", object{"model": "chat", "max_tokens": 99, "messages": question(c), "stream": true})
	c.want(joined(events(got), "delta", "text"), reply(c))
}

// wantAgentReply checks a run's answer. A tool's failure is told to the model, which then answers with no ticket.
func (c *call) wantAgentReply(text string) {
	if text == strings.Join(provider.ReplyTo(""), "") {
		c.failUncoded("the agent's tool failed")
	}
	c.want(text, reply(c))
}

func agentRPC(c *call) {
	stream, err := c.rpc.Raw().AgentStream(c.authorized(), &pb.AgentRequest{
		AssistantId: "support", Messages: encode(userSays(ticket(c))), Options: []byte(`{"accept":"standard"}`),
	})
	c.wantAgentReply(joined(events(strings.Join(receive(c, stream, err), "")), "choices", "delta", "content"))
}

func agentAsModel(c *call) {
	got := c.post("/v1/chat/completions", object{"model": "agent/support", "messages": userSays(ticket(c)), "stream": true})
	c.wantAgentReply(joined(events(got), "choices", "delta", "content"))
}

func session(c *call) {
	key := object{"session_key": c.id}
	lines := c.stream("gateway.RunStream", object{"agent_id": "support", "session_key": c.id, "text": ticket(c)})
	c.wantAgentReply(joined(strings.Split(lines, "\n"), "payload", "text"))
	c.want(c.run("gateway.VerifyJournal", key), `"ok":true`)
	c.run("gateway.CleanupSession", key)
}

func approval(c *call) {
	c.ownToken()
	stream, err := c.rpc.Raw().Stream(c.authorized(), &pb.RunRequest{Process: "scripts.soak.Gated", Args: encode(c.input())})
	if !c.ok(err) {
		return
	}
	header, _ := stream.Header() // Recv has the error
	if id := approvalID.FindStringSubmatch(strings.Join(header.Get("x-notice-bin"), "")); id != nil {
		c.run("approvals.Decide", object{"approval_id": id[1], "decision": "allow"})
	}
	c.want(strings.Join(receive(c, stream, nil), ""), c.echo())
}

var approvalID = regexp.MustCompile(`approvals allow (\w+)`)

func vault(c *call) {
	name := object{"scope": "global", "key": c.id}
	c.surely("vault.PutSecret", object{"scope": "global", "key": c.id, "value": "value-" + c.id})
	c.finally("vault.DeleteSecret", name)
	c.want(c.run("vault.GetSecret", name), "value-"+c.id)
}

func canvas(c *call) {
	form := json.RawMessage(`{"components":[{"id":"f","type":"form","props":{"fields":[{"id":"note","type":"text"}]}}]}`)
	created := c.surely("canvas.CreateCanvas", object{"state": form})
	id := object{"canvas_id": field(created, "canvas_id")}
	c.finally("canvas.CloseCanvas", id)
	c.post(strings.TrimPrefix(field(created, "frame_url"), "http://"+c.rig.HTTPAddr)+"/events", object{"component_id": "f", "values": object{"note": c.echo()}})
	c.want(c.run("canvas.WaitForEvent", id), c.echo())
	c.run("canvas.UpdateCanvas", object{"canvas_id": id["canvas_id"], "patch": []object{{"op": "add", "path": "/note", "value": c.echo()}}})
	stream, err := c.rpc.Raw().Stream(c.authorized(), &pb.RunRequest{Process: "canvas.SubscribeCanvasUpdates", Args: encode(id)})
	c.run("canvas.CloseCanvas", id)
	c.want(strings.Join(receive(c, stream, err), ""), c.echo(), `"closed":true`)
}

func job(c *call) {
	started := c.run("jobs.Start", object{"process": "scripts.soak.Count", "args": c.input()})
	lines := strings.Split(c.stream("jobs.Watch", object{"job_id": field(started, "job_id")}), "\n")
	ended := lines[len(lines)-1]
	if code, ok := find(ended, "error", "code").(float64); ok {
		c.failWithStatus(int(code), ended)
	}
	c.want(field(ended, "result"), c.echo())
}

func heartbeat(c *call) {
	box := c.surely("sandbox.Register", object{})
	id := object{"sandbox_id": field(box, "sandbox_id")}
	c.finally("sandbox.Remove", id)
	beat := func(want string) {
		res, err := c.rpc.Raw().Heartbeat(withToken(c.ctx, field(box, "token")), &pb.HeartbeatRequest{})
		c.ok(err)
		c.want(res.GetAction(), want)
	}
	beat("ok")
	c.run("sandbox.Stop", id)
	beat("shutdown")
}

func sandbox(c *call) {
	c.ownToken()
	id := field(c.run("sandbox.Create", object{"scopes": []string{"grpc:run"}}), "sandbox_id")
	if id != "" {
		c.finally("sandbox.Remove", object{"sandbox_id": id})
	}
	// The command calls back, through the sandbox's own port.
	got := c.run("sandbox.Exec", object{"sandbox_id": id, "command": "sh", "args": []string{"-c", `sleep 600 & yaogate run utils.str.Concat "[$0" "]"`, c.id}})
	if code, _ := find(got, "exit_code").(float64); code != 0 {
		c.ok(errors.New(got))
	}
	c.want(got, c.echo())
}

func browser(c *call) {
	c.ownToken()
	id := field(c.run("browser.CreateSession", object{}), "session_id")
	act := func(name string, in object, want string) {
		in["session_id"] = id
		got := c.run(name, in)
		// An action that was carried out is a success, whatever befell its page.
		if notice := field(got, "notice"); strings.Contains(notice, "crashed") {
			c.failUncoded(notice)
		}
		c.want(got, want)
	}
	act("browser.Navigate", object{"url": c.rig.site.URL + "/?id=first" + c.id}, "Page first"+c.id)
	act("browser.Type", object{"selector": "input", "text": c.id, "submit": true}, "Page "+c.id)
	c.run("browser.CloseSession", object{"session_id": id})
}
