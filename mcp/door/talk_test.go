package door_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/process"
)

var talkative = map[string]string{
	"app.yao":          `{"approvals":[{"process":"mcp.s.Gated"}]}`,
	"stores/n.lru.yao": `{}`,
	"scripts/s.ts": `
export function Report() { MCP.log("debug", "quiet"); MCP.progress(1, 2); MCP.progress(1); MCP.log("error", { loud: 1 }); return "done" }
export function Count() { return new Store("n").Incr("runs") + " " + MCP.elicit({ message: "Sure?" }).action }
export function Quick() { return MCP.elicit({ message: "Sure?" }).action }
export function Link() { return MCP.elicit({ mode: "url", message: "Go.", url: "https://example.com" }) }
export function Touch({ uri }) { new MCP("docs").ResourceUpdated(uri) }
export function Gated() { return "approved" }
export function Denied() { throw new Exception("not yours", 401) }
Quick.timeout = "2s"
for (const fn of [Report, Count, Quick, Link, Touch, Gated]) fn.tool = { description: "Test." }`,
	"mcps/docs.mcp.yao":                     `{"transport":"process","resources":{"r":"scripts.s.Denied"},"prompts":{"p":""}}`,
	"mcps/mapping/docs/resources/r.res.yao": `{"uri":"d://{id}"}`,
	"mcps/mapping/docs/prompts/p.pmt.yao":   `{"template":"x"}`,
}

// A talker is a client that sends JSON as written, and reads messages one by one.
type talker struct {
	*testing.T
	srv            *servertest.Server
	token, session string
	// meta is set for the newer era: members of _meta after the version.
	meta string
}

type response struct {
	*testing.T
	*http.Response
	lines *bufio.Scanner
}

func (c talker) do(method, body string, header headers) response {
	c.Helper()
	ctx, cancel := context.WithTimeout(c.Context(), time.Minute)
	c.Cleanup(cancel)
	req, _ := http.NewRequestWithContext(ctx, method, c.srv.HTTPURL+"/mcp", strings.NewReader(body))
	req.Header = http.Header{
		"Authorization": {"Bearer " + c.token}, "Mcp-Session-Id": {c.session},
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	for name, value := range header {
		req.Header.Set(name, value)
	}
	res, err := http.DefaultClient.Do(req) //nolint:bodyclose // the end of ctx closes it
	if err != nil {
		c.Fatal(err)
	}
	return response{c.T, res, bufio.NewScanner(res.Body)}
}

func (c talker) send(method, params string) response {
	c.Helper()
	var header headers
	if c.meta != "" {
		header = modern(method, rawjson.Text(rawjson.Find([]byte("{"+params+"}"), "name")))
		params += `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` + c.meta + `}`
	}
	return c.do("POST", fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":{%s}}`, method, params), header)
}

// next returns the next message, which must hold want.
func (r response) next(want string) json.RawMessage {
	r.Helper()
	for r.lines.Scan() {
		if line := strings.TrimPrefix(r.lines.Text(), "data: "); strings.HasPrefix(line, "{") {
			if !strings.Contains(line, want) {
				r.Fatalf("got %s, want %s", line, want)
			}
			return json.RawMessage(line)
		}
	}
	r.Fatalf("got status %d and no message (%v), want %s", r.StatusCode, r.lines.Err(), want)
	return nil
}

const canElicit = `"io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}`

func talkers(t *testing.T) (older, newer talker) {
	t.Helper()
	srv := servertest.Start(t, servertest.Config{Files: talkative})
	older = talker{T: t, srv: srv, token: srv.Token(t, "grpc:mcp")}
	newer = older
	newer.meta, older.session = canElicit, older.send("initialize", `"capabilities":{"elicitation":{}}`).Header.Get("Mcp-Session-Id")
	return older, newer
}

func TestProgressAndLogs(t *testing.T) {
	t.Parallel()
	older, newer := talkers(t)
	res := older.send("tools/call", `"name":"s__Report","_meta":{"progressToken":"mine"}`)
	for _, want := range []string{"quiet", `{"progress":1,"total":2,"progressToken":"mine"}`, `"progress":1.001`, `"data":{"loud":1}`, "done"} {
		res.next(want)
	}
	res = older.send("tools/call", `"name":"s__Report","_meta":{"progressToken":null}`)
	res.next("quiet")
	res.next("loud")
	older.send("logging/setLevel", `"level":"loud"`).next("unknown log level")
	older.send("logging/setLevel", `"level":"warning"`).next(`"result":{}`)
	older.send("tools/call", `"name":"s__Report"`).next("loud")
	older.do("DELETE", "", nil)
	older.send("tools/call", `"name":"s__Report"`).next("quiet")

	if res = newer.send("tools/call", `"name":"s__Report"`); res.Header.Get("Content-Type") != "application/json" {
		t.Errorf("a call with nothing to send came as %s", res.Header.Get("Content-Type"))
	}
	newer.meta += `,"io.modelcontextprotocol/logLevel":"info"`
	newer.send("tools/call", `"name":"s__Report"`).next("loud")
}

func TestWaitingForApprovalIsProgress(t *testing.T) {
	t.Parallel()
	older, _ := talkers(t)
	res := older.send("tools/call", `"name":"s__Gated","_meta":{"progressToken":7}`)
	res.next(`"progressToken":7`)
	id := rawjson.Find(process.SplitArgs(rawjson.Find([]byte(older.srv.MustRun(t, "approvals.ListApprovals", `{}`)), "approvals"))[0], "approval_id")
	older.srv.MustRun(t, "approvals.Decide", `{"approval_id":`+string(id)+`,"decision":"allow"}`)
	for res.lines.Scan() {
		if strings.Contains(res.lines.Text(), `"text":"approved"`) {
			return
		}
	}
	t.Error("the approved call gave no result")
}

func TestQuestionsInTheOlderEra(t *testing.T) {
	t.Parallel()
	c, _ := talkers(t)
	c.srv.Restart(t) // the session id still says what the client can do
	stranger := c
	stranger.token = c.srv.Token(t, "grpc:mcp")
	reply := func(c talker, question json.RawMessage, member string) {
		c.do("POST", fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,%s}`, rawjson.Find(question, "id"), member), nil)
	}
	res := c.send("tools/call", `"name":"s__Quick"`)
	question := res.next(`"method":"elicitation/create"`)
	reply(stranger, question, `"result":{"action":"decline"}`)
	time.Sleep(2100 * time.Millisecond) // past the tool's deadline, which must stand still
	reply(c, question, `"result":{"action":"accept"}`)
	res.next(`"text":"accept"`)

	res = c.send("tools/call", `"name":"s__Count"`)
	reply(c, res.next("Sure?"), `"error":{"code":-1,"message":"not today"}`)
	res.next("not today")

	c.send("tools/call", `"name":"s__Link"`).next(`has not declared the capability {\"elicitation\":{\"url\":{}}}`)
	if _, err := c.srv.Run(t, c.token, "mcp.s.Count", `{}`); err == nil || !strings.Contains(err.Error(), "no MCP client") {
		t.Errorf("with no client, got %v", err)
	}

	res = c.send("tools/call", `"name":"s__Count"`)
	res.next("Sure?")
	c.srv.Stop()
	res.next("notifications/cancelled")
	res.next("the gateway is stopping")
}

func TestRoundTripsInTheNewerEra(t *testing.T) {
	t.Parallel()
	_, c := talkers(t)
	stranger := c
	stranger.token = c.srv.Token(t, "grpc:mcp")
	retry := func(asked json.RawMessage, tool string, answer bool) string {
		name := "other"
		if answer {
			name = rawjson.Parse(rawjson.Find(asked, "result", "inputRequests"))[0].Name
		}
		return fmt.Sprintf(`"name":%q,"requestState":%s,"inputResponses":{%q:{"action":"accept"}}`, tool, rawjson.Find(asked, "result", "requestState"), name)
	}
	const refused, required = "call again without it", `"resultType":"input_required"`
	first := c.send("tools/call", `"name":"s__Count"`).next(required)
	stranger.send("tools/call", retry(first, "s__Count", true)).next(refused)
	c.send("tools/call", retry(first, "s__Quick", true)).next(refused)
	second := c.send("tools/call", retry(first, "s__Count", false)).next(required)
	c.send("tools/call", retry(first, "s__Count", true)).next(refused)
	c.send("tools/call", retry(second, "s__Count", true)).next(`"text":"1 accept"`) // it began once
	c.send("tools/call", `"name":"s__Link"`).next(`"requiredCapabilities":{"elicitation":{"url":{}}}`)

	for range 256 {
		c.send("tools/call", `"name":"s__Count"`).next(required)
	}
	c.send("tools/call", `"name":"s__Count"`).next("which is the limit")
	stranger.send("tools/call", `"name":"s__Count"`).next(required)
}

func TestSubscriptionsAndListChanges(t *testing.T) {
	t.Parallel()
	older, newer := talkers(t)
	touch := func(uri string) { older.srv.MustRun(t, "scripts.s.Touch", `{"uri":"`+uri+`"}`) }
	narrow := newer
	narrow.token = older.srv.Token(t, "process:mcp.s.*")
	const listen = `"notifications":{"promptsListChanged":true,"toolsListChanged":true,"resourceSubscriptions":["d://2"]}`
	get, heard, blind := older.do("GET", "", nil), newer.send("subscriptions/listen", listen), narrow.send("subscriptions/listen", listen)
	heard.next(`"resourceSubscriptions":["d://2"]`)
	if ack := blind.next("acknowledged"); strings.Contains(string(ack), "d://2") {
		t.Errorf("a token that may not read subscribed: %s", ack)
	}

	older.send("resources/subscribe", `"uri":"d://1"`).next(`"result":{}`)
	touch("d://2")
	touch("d://1")
	get.next(`"method":"notifications/resources/updated","params":{"uri":"d://1"}`)
	heard.next(`{"uri":"d://2","_meta":{"io.modelcontextprotocol/subscriptionId":1}}`)
	older.send("resources/unsubscribe", `"uri":"d://1"`).next(`"result":{}`)
	touch("d://1")

	// Each stream's next message shows that it got nothing else.
	older.srv.Write(t, "mcps/mapping/docs/prompts/p.pmt.yao", `{"template":"x","description":"New."}`)
	get.next("prompts/list_changed")
	heard.next("prompts/list_changed")
	older.srv.Write(t, "scripts/s.ts", cart)
	for _, stream := range []response{get, heard, blind} {
		stream.next("tools/list_changed")
	}
}

func TestSessionsAreBounded(t *testing.T) {
	t.Parallel()
	c, _ := talkers(t)
	for i := range 256 {
		c.send("resources/subscribe", fmt.Sprintf(`"uri":"d://%d"`, i)).next(`"result":{}`)
	}
	c.send("resources/subscribe", `"uri":"d://more"`).next("limit of 256")
	other := c
	for i := range 256 {
		other.session = fmt.Sprint(i)
		other.send("logging/setLevel", `"level":"error"`).next(`"result":{}`)
	}
	c.send("resources/subscribe", `"uri":"d://more"`).next(`"result":{}`) // the oldest was forgotten
	other.send("tools/call", `"name":"s__Report"`).next("loud")
}

func TestAResourceThatThrows401DoesNotSignTheClientOut(t *testing.T) {
	t.Parallel()
	c, _ := talkers(t)
	res := c.send("resources/read", `"uri":"d://1"`)
	if res.next("not yours"); res.StatusCode != http.StatusOK {
		t.Errorf("got status %d", res.StatusCode)
	}
}

func TestAnUpstreamTalksThroughUs(t *testing.T) {
	t.Parallel()
	far, _ := talkers(t)
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"mcps/far.mcp.yao": fmt.Sprintf(`{"transport":"http","url":"%s/mcp/s","authorization_token":"Bearer %s"}`, far.srv.HTTPURL, far.token),
	}})
	servertest.Eventually(t, "the upstream connects", func() bool { _, err := srv.Run(t, srv.Admin, "mcp.far.Report", `{}`); return err == nil })
	older, newer := talker{T: t, srv: srv, token: srv.Admin}, talker{T: t, srv: srv, token: srv.Admin, meta: canElicit}
	older.session = older.send("initialize", `"capabilities":{"elicitation":{}}`).Header.Get("Mcp-Session-Id")

	res := older.send("tools/call", `"name":"far__Count"`)
	older.do("POST", fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":{"action":"decline"}}`, rawjson.Find(res.next("Sure?"), "id")), nil)
	res.next(`"text":"1 decline"`)

	asked := rawjson.Find(newer.send("tools/call", `"name":"far__Count"`).next("Sure?"), "result")
	newer.send("tools/call", fmt.Sprintf(`"name":"far__Count","requestState":%s,"inputResponses":{%q:{"action":"accept"}}`,
		rawjson.Find(asked, "requestState"), rawjson.Parse(rawjson.Find(asked, "inputRequests"))[0].Name)).next(`"text":"2 accept"`)

	newer.meta += `,"progressToken":"near"`
	newer.send("tools/call", `"name":"far__Report"`).next(`"progressToken":"near"`)
}

func TestSecretsAreRedactedFromWhatTheClientIsSent(t *testing.T) {
	t.Parallel()
	const secret = "a-long-enough-secret"
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/s.ts": `
export function Leak() { const s = Process("vault.GetSecret", { scope: "global", key: "k" }); MCP.log("info", s); MCP.elicit({ message: JSON.stringify(s) }) }
Leak.tool = { description: "Leak." }`}})
	srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"k","value":"`+secret+`"}`)
	c := talker{T: t, srv: srv, token: srv.Admin, meta: canElicit + `,"io.modelcontextprotocol/logLevel":"info"`}
	res := c.send("tools/call", `"name":"s__Leak"`)
	for _, want := range []string{"notifications/message", "input_required"} {
		if got := string(res.next(want)); strings.Contains(got, secret) {
			t.Errorf("sent %s", got)
		}
	}
}
