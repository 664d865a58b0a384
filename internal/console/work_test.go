package console_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
)

// hostileMarkup leaves an element behind if a page takes it for HTML.
const hostileMarkup = "<img id=planted src=x>"

// shopModel calls the tool that the user names in "call|TOOL|ARGS", and then repeats
// its result. To "hang" it never finishes its answer.
func shopModel(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Messages []struct{ Role, Content string }
	}
	_ = json.NewDecoder(r.Body).Decode(&req)
	last := req.Messages[len(req.Messages)-1]
	delta := map[string]any{"content": "**Heard:** " + last.Content}
	if words := strings.SplitN(last.Content, "|", 3); words[0] == "call" {
		delta = map[string]any{"tool_calls": []any{map[string]any{"index": 0, "type": "function", "function": map[string]string{"name": words[1], "arguments": words[2]}}}}
	}
	text, _ := json.Marshal(delta)
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, `data: {"choices":[{"index":0,"delta":%s}]}`+"\n\n", text)
	if last.Content == "hang" {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
		return
	}
	fmt.Fprint(w, `data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":60,"completion_tokens":40}}`+"\n\ndata: [DONE]\n\n")
}

func TestWorkPages(t *testing.T) {
	t.Parallel()
	model := httptest.NewServer(http.HandlerFunc(shopModel))
	t.Cleanup(model.Close)
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"app.yao":                      `{"approvals":[{"process":"scripts.shop.Refund","risk":"high"}]}`,
		"connectors/m.conn.yao":        `{"type":"openai","prices":{"m":{"input":100,"output":100}},"options":{"host":"` + model.URL + `","model":"m"}}`,
		"assistants/clerk/package.yao": `{"name":"Clerk","tools":["scripts.shop.*"]}`,
		"scripts/shop.js": `function Refund({ order }) { return "refunded " + order }
			function* Count({ to, label, loud }) { for (let i = 1; i <= to; i++) yield label + i; return { loud } }
			Count.tool = { description: "Counts up. ` + hostileMarkup + `", input: { type: "object", required: ["to"], properties: {
				to: { type: "integer", description: "where to stop" }, label: { type: "string" }, loud: { type: "boolean" } } } }
			function* Forever() { for (;;) { yield "tick"; Process("utils.time.Sleep", 50) } }`,
	}})
	p := consoletest.Open(t, srv, "/console/approvals")
	approveInInbox(t, srv, p)
	runFromForms(p)
	chatWithAgent(t, srv, p)
	if got := p.Eval(everyFormBuilds); got != "" {
		t.Errorf("no form for %s", got)
	}
	if got := p.Eval(jsonTextAgrees); got != "" {
		t.Errorf("jsontext.js disagrees with JSON.stringify on %s", got)
	}
}

// everyFormBuilds names the processes whose schemas give no form, or invalid arguments.
const everyFormBuilds = `(async () => {
	const [{ all }, { argumentsForm, reference }] = [await import("/console/static/api.js"), await import("/console/static/schema.js")]
	return (await all("system.ListProcesses", "processes")).filter((p) => {
		try {
			reference(p.input_schema), reference(p.output_schema), JSON.parse(argumentsForm(p).read())
		} catch { return true }
	}).map((p) => p.name)
})()`

// jsonTextAgrees returns the first of 2,000 seeded values that is laid out or split wrongly.
const jsonTextAgrees = `(async () => {
	const { indent, member, parts } = await import("/console/static/jsontext.js")
	let seed = 1
	const below = (n) => (seed = seed * 48271 % 2147483647) % n
	const some = (make) => Array.from({ length: below(4) }, make)
	const text = () => some(() => '"\\{}[],: a\né'[below(12)]).join("")
	const value = (depth) => [text, () => below(99) - 9.5, () => null, () => some(() => value(depth + 1)),
		() => Object.fromEntries(some(() => [text(), value(depth + 1)]))][below(depth > 4 ? 3 : 5)]()
	for (let i = 0; i < 2000; i++) {
		const list = some(() => value(0)), json = JSON.stringify({ a: "b", b: list }, null, i % 2)
		const items = parts(member(json, "b")).map((part) => JSON.parse(part))
		if (indent(json) !== JSON.stringify(JSON.parse(json), null, 2) || JSON.stringify(items) !== JSON.stringify(list)) return json
	}
	return ""
})()`

// seeAsText waits for texts, and checks that no markup in them has become an element.
func seeAsText(p *consoletest.Page, texts ...string) {
	p.See(texts...)
	p.Wait(`!document.querySelector("#planted")`)
}

func approveInInbox(t *testing.T, srv *servertest.Server, p *consoletest.Page) {
	outcome := make(chan string, 1)
	ask := func(token, args string) {
		go func() {
			out, err := srv.Run(t, token, "scripts.shop.Refund", args)
			outcome <- fmt.Sprint(out, err)
		}()
	}
	expect := func(want string) {
		t.Helper()
		if got := <-outcome; !strings.Contains(got, want) {
			t.Fatalf("the caller got %s, want %s", got, want)
		}
		p.Wait(`!document.querySelector("#inbox article")`)
	}
	p.See("Nothing is waiting")
	token := srv.Token(t, "grpc:run")

	ask(token, `{"order":"A-1","cents":9007199254740993,"2":[],"note":"`+hostileMarkup+"\u202e"+`"}`)
	seeAsText(p, `"cents": 9007199254740993,`+"\n"+`    "2": [],`, hostileMarkup+`\u202e`, "high risk")
	p.Shots("approvals")
	p.Click("Allow once")
	expect("refunded A-1")

	// A hidden tab has no stream, and catches up on what was decided and asked meanwhile.
	hide := func(hidden bool) {
		p.Eval(fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %t, configurable: true}).dispatchEvent(new Event("visibilitychange"))`, hidden))
	}
	ask(token, `{"order":"A-3","אב":"גד"}`)
	p.Wait(`((key, value) => key.getBoundingClientRect().x < value.getBoundingClientRect().x)(...document.querySelectorAll("#inbox bdi"))`)
	id := p.Eval(`document.querySelector("#inbox h2 a").href.split("/").pop()`)
	hide(true)
	srv.MustRun(t, "approvals.Decide", `{"approval_id":"`+id+`","decision":"allow"}`)
	<-outcome
	ask(token, `{"order":"A-0","order":"A-2"}`)
	p.See("A-3")
	hide(false)
	p.See(`"order": "A-0",` + "\n" + `    "order": "A-2"`)
	p.Wait(`document.querySelectorAll("#inbox article").length === 1`)
	p.Click("Deny")
	p.Fill("[name=reason]", "too much")
	p.Click("Deny")
	expect("too much")

	for _, c := range []struct {
		scope  string
		clicks []string
	}{{"session", []string{"For the session"}}, {"timeboxed", []string{"For a time", "Allow"}}} {
		token = srv.Token(t, "grpc:run")
		ask(token, `{"order":"B-1"}`)
		for _, label := range c.clicks {
			p.Click(label)
		}
		expect("refunded B-1")
		if got := srv.MustRun(t, "approvals.ListApprovals", `{"limit":1}`); !strings.Contains(got, `"decision_scope":"`+c.scope) {
			t.Fatalf("got %s, want the scope %s", got, c.scope)
		}
		ask(token, `{"order":"B-2"}`)
		expect("refunded B-2")
	}

	var list struct {
		Approvals []struct {
			URL string `json:"console_url"`
		}
	}
	ask(srv.Token(t, "grpc:run"), `{"order":"C-1"}`)
	p.See("C-1")
	if err := json.Unmarshal([]byte(srv.MustRun(t, "approvals.ListApprovals", `{"decision":"pending"}`)), &list); err != nil {
		t.Fatal(err)
	}
	p.Go(list.Approvals[0].URL)
	p.Click("For the session")
	expect("refunded C-1")
	p.Click("Withdraw")
	p.Click("Withdraw")
	p.See("Withdrawn by")
	p.Shots("approval")
	p.Click("All approvals")
	p.See("Nothing is waiting", "denied", "withdrawn")
}

func runFromForms(p *consoletest.Page) {
	open := func(search, name string) {
		p.Click("Processes")
		p.Fill("[type=search]", search)
		p.Click(name)
		p.See("Not run yet")
	}
	p.Click("Processes")
	p.See("approvals.Decide")
	p.Fill("[type=search]", "shop")
	seeAsText(p, hostileMarkup)
	p.Shots("processes")

	open("counts up", "scripts.shop.Count")
	p.Fill("[name=to]", "three")
	p.Click("Run")
	p.See("to must be a number")
	p.Fill("[name=to]", "3")
	p.Fill("[name=label]", hostileMarkup)
	p.Fill("[name=loud]", "true")
	p.Click("Run")
	seeAsText(p, hostileMarkup+"3", "3 chunks", `"loud": true`, "where to stop")
	p.Shots("process")

	open("str concat", "utils.str.Concat")
	p.Fill("[name=first]", "n=")
	p.Fill("[name=second]", "1")
	p.Fill("[name=more]", `["x", "y"]`)
	p.Click("Run")
	p.See(`"n=1xy"`)

	open("forever", "scripts.shop.Forever")
	p.Click("Run")
	p.See("tick")
	p.Click("Stop")
	p.See("stopped")

	open("refund", "scripts.shop.Refund")
	p.Fill("[name=json]", `{"order":"D-0"}`)
	p.Click("Run")
	p.See("Allow once")
	p.Click("Stop")
	p.See("stopped")
	p.Fill("[name=json]", `{"order":"D-1"}`)
	p.Click("Run")
	p.Wait(`document.querySelector(".approval")?.innerText.includes("D-1")`)
	p.Click("Allow once")
	p.See("refunded D-1")
}

func chatWithAgent(t *testing.T, srv *servertest.Server, p *consoletest.Page) {
	say := func(text string) {
		p.Wait(`document.querySelector("[name=text]")?.value === ""`)
		p.Fill("[name=text]", text)
		p.Click("Send")
	}
	p.Click("Sessions")
	p.See("No sessions yet")
	p.Click("New chat")
	say(`call|scripts_shop__Refund|{"order":"E-1"}`)
	p.See("waiting for approval", "Allow once")
	p.Shots("chat-waiting")
	p.Click("Allow once")
	p.See("Heard: refunded E-1", "succeeded", "200 tokens · $0.0200")

	say("call|" + hostileMarkup + "|{}")
	seeAsText(p, "Tool "+hostileMarkup+" error")
	p.Wait(`document.querySelectorAll(".run [role=status] .ok").length === 2`)

	say("hang")
	p.See("**Heard:** hang")
	say("one more thing")
	p.See("For the next step: one more thing")
	p.Click("Stop")
	p.See("cancelled", "stopped in the console")

	srv.MustRun(t, "gateway.RunStream", `{"session_key":"ticket-7","text":"`+hostileMarkup+`"}`)
	p.Shots("chat")
	p.Click("All sessions")
	p.See("ticket-7")
	p.Shots("sessions")
	p.Click("ticket-7")
	seeAsText(p, "Heard: "+hostileMarkup, "100 tokens")
}
