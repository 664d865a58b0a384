package upstream_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// The test binary is also the stdio server. MOCK lists its quirks.
func TestMain(m *testing.M) {
	quirks, isMock := os.LookupEnv("MOCK")
	if !isMock {
		os.Exit(m.Run())
	}
	k := newMock(quirks)
	switch {
	case k.has("usage"):
		fmt.Fprintln(os.Stderr, "usage: mock FOLDER\nwith the key", os.Getenv("API_KEY"))
		syscall.Exit(64)
	case k.has("stubborn"):
		signal.Ignore(syscall.SIGTERM)
		defer time.Sleep(5 * time.Minute)
	case k.has("slow"):
		time.Sleep(4 * time.Second) // past the probe
	}
	if file := os.Getenv("STARTS"); file != "" {
		appendLine(file, fmt.Sprint(time.Now().UnixMilli()))
	}
	var writing sync.Mutex
	k.broadcast = func(message string) {
		writing.Lock()
		defer writing.Unlock()
		if k.has("chatty") {
			fmt.Print("debug: about to answer\n{\"level\":\"info\"}\n[1/3] no line end ")
		}
		fmt.Println(message)
	}
	in := bufio.NewScanner(os.Stdin)
	for in.Buffer(nil, 64<<20); in.Scan() && !k.has("crash"); {
		m := k.read(in.Bytes())
		go k.handle(m, k.broadcast)
	}
	if !k.has("stubborn") {
		syscall.Exit(0)
	}
}

func appendLine(file, line string) {
	if f, err := os.OpenFile(file, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprintln(f, line)
		f.Close()
	}
}

const fancy = `{"name":"fancy","title":"Fancy","description":"d","inputSchema":{"type":"object","$defs":{"n":{"const":9007199254740993}},` +
	`"properties":{"n":{"oneOf":[{"$ref":"#/$defs/n"},{"type":"string"}]}}},"outputSchema":{"type":"object","x-z":1,"x-a":2},` +
	`"annotations":{"readOnlyHint":true,"x":1},"x-unknown":[1.50],"_meta":{"a/b":1}}`

// A mock is an MCP server that writes its JSON by hand, on any transport.
type mock struct {
	quirks    []string
	broadcast func(string)

	mu      sync.Mutex
	tools   []string
	seen    []string // each message, after its HTTP headers
	replies map[string]chan string
	waiting int
	late    string // is logged during the next call
	gate    chan struct{}
}

func newMock(quirks string) *mock {
	k := &mock{quirks: strings.Fields(quirks), replies: map[string]chan string{}, gate: make(chan struct{}), tools: []string{
		fancy,
		`{"name":"unsound","inputSchema":{"type":"object","properties":{"a":{"$ref":"other.json"}}}}`,
		`{"name":"regional","inputSchema":{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}}`,
	}}
	for _, name := range []string{"do", "search", "Search", "fs.read", "ns:tool", "resources.list", strings.Repeat("long", 150)} {
		k.tools = append(k.tools, `{"name":"`+name+`","inputSchema":{"type":"object"}}`)
	}
	return k
}

func (k *mock) has(quirk string) bool { return slices.Contains(k.quirks, quirk) }

type rpc struct {
	raw    string
	ID     json.RawMessage
	Method string
	Params struct {
		Name, Cursor, URI, RequestState string
		InputResponses                  json.RawMessage
		Meta                            map[string]json.RawMessage `json:"_meta"`
		// Arguments say what any tool does.
		Arguments struct {
			Op, Text string
			Meet     int // wait until so many calls are here
			Result   json.RawMessage
		}
	}
}

func (k *mock) read(raw []byte) (m rpc) {
	m.raw = string(raw)
	if err := json.Unmarshal(raw, &m); err != nil {
		panic(err)
	}
	k.note(m.raw)
	return m
}

func (k *mock) note(text string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.seen = append(k.seen, text)
}

func (k *mock) log() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return strings.Join(k.seen, "\n")
}

func (k *mock) handle(m rpc, send func(string)) {
	answer := func(result string) {
		if k.has("modern") && !strings.Contains(result, "resultType") {
			result = strings.Replace(result, "{", `{"resultType":"complete","_meta":{"io.modelcontextprotocol/serverInfo":{"name":"mock","version":"2"}},`, 1)
		}
		send(`{"result":` + result + `,"jsonrpc":"2.0","id":` + string(m.ID) + `}`)
	}
	refuse := func(code int, text string) {
		send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`, m.ID, code, text))
	}
	const capabilities = `"capabilities":{"tools":{"listChanged":true},"resources":{"subscribe":true},"prompts":{},"completions":{}}`
	switch modern := m.Params.Meta["io.modelcontextprotocol/protocolVersion"] != nil; {
	case m.Method == "":
		k.mu.Lock()
		k.replies[string(m.ID)] <- m.raw
		k.mu.Unlock()
	case m.ID == nil, k.has("mute"), modern && k.has("ignores"):
	case modern && k.has("dies"):
		syscall.Exit(1)
	case modern != k.has("modern"):
		refuse(-32602, "the wrong _meta")
	case m.Method == "server/discover":
		answer(`{"supportedVersions":["2026-07-28"],` + capabilities + `}`)
	case m.Method == "initialize":
		answer(`{"protocolVersion":"2025-03-26","serverInfo":{"name":"mock","version":"1"},` + capabilities + `}`)
	case m.Method == "subscriptions/listen":
		send(`{"jsonrpc":"2.0","method":"notifications/subscriptions/acknowledged","params":{}}`)
	case m.Method == "tools/list":
		k.mu.Lock()
		from := len(m.Params.Cursor)
		page, next := strings.Join(k.tools[from:min(from+3, len(k.tools))], ","), ""
		if from+3 < len(k.tools) {
			next = `,"nextCursor":"` + strings.Repeat("x", from+3) + `"`
		}
		k.mu.Unlock()
		answer(`{"tools":[` + page + `]` + next + `}`)
	case m.Method == "resources/list" && m.Params.Cursor == "":
		answer(`{"resources":[{"uri":"mock://a","name":"a"}],"nextCursor":"b"}`)
	case m.Method == "resources/list":
		answer(`{"resources":[{"uri":"mock://b","name":"b"}]}`)
	case m.Method == "resources/read" && m.Params.URI != "mock://a":
		refuse(-32002, "no such resource")
	case m.Method == "resources/read":
		answer(`{"contents":[{"uri":"mock://a","text":"A"}]}`)
	case m.Method == "resources/subscribe":
		answer(`{}`)
	case m.Method == "tools/call":
		if result := k.call(m, send); result != "" {
			answer(result)
		}
	default:
		refuse(-32601, "no such method")
	}
}

func textResult(text string) string {
	quoted, _ := json.Marshal(text)
	return `{"content":[{"type":"text","text":` + string(quoted) + `}]}`
}

// meet returns when n calls have come to it.
func (k *mock) meet(n int) {
	k.mu.Lock()
	gate := k.gate
	if k.waiting++; k.waiting >= n {
		close(gate)
		k.gate, k.waiting = make(chan struct{}), 0
	}
	k.mu.Unlock()
	<-gate
}

func (k *mock) call(m rpc, send func(string)) string {
	args := m.Params.Arguments
	if args.Meet > 0 {
		k.meet(args.Meet)
		defer k.meet(args.Meet)
	}
	k.mu.Lock()
	late := k.late
	if k.late = ""; args.Op == "log later" {
		k.late = args.Text
	}
	k.mu.Unlock()
	if late != "" {
		send(`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"error","data":"done with ` + late + `"}}`)
	}
	switch args.Op {
	case "return":
		return string(args.Result)
	case "pid":
		return textResult(fmt.Sprint(os.Getpid()))
	case "env":
		dir, _ := os.Getwd()
		fmt.Fprintln(os.Stderr, "my key is", os.Getenv("API_KEY"))
		return textResult(strings.Join(append(os.Environ(), "cwd="+dir, "args="+strings.Join(os.Args[1:], "|")), "\n"))
	case "log":
		return textResult(k.log())
	case "big":
		return textResult(strings.Repeat("x", 1<<20))
	case "hang":
		return ""
	case "await":
		for _, err := os.Stat(args.Text); err != nil; _, err = os.Stat(args.Text) {
			time.Sleep(10 * time.Millisecond)
		}
	case "die":
		appendLine(args.Text, "ran")
		fmt.Fprintln(os.Stderr, "out of cheese")
		syscall.Exit(3)
	case "fork":
		child := exec.Command("sleep", "300")
		if err := child.Start(); err != nil {
			panic(err)
		}
		return textResult(fmt.Sprint(child.Process.Pid))
	case "add":
		k.mu.Lock()
		k.tools = append(k.tools, `{"name":"`+args.Text+`","inputSchema":{"type":"object"}}`)
		k.mu.Unlock()
		k.broadcast(`{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`)
	case "update":
		k.broadcast(`{"jsonrpc":"2.0","method":"notifications/resources/updated","params":{"uri":"mock://a"}}`)
	case "progress":
		send(`{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":` + string(m.Params.Meta["progressToken"]) + `,"progress":1,"message":"` + args.Text + `"}}`)
		send(`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"error","data":"log of ` + args.Text + `"}}`)
	case "ask":
		request := `"method":"sampling/createMessage","params":{"maxTokens":1,"messages":[{"role":"user","content":{"type":"text","text":"` + args.Text + `"}}]}`
		if k.has("modern") && m.Params.RequestState == "" {
			return `{"resultType":"input_required","requestState":"s","inputRequests":{"q":{` + request + `}}}`
		} else if k.has("modern") {
			return textResult(string(m.Params.InputResponses))
		}
		id, reply := `"ask-`+args.Text+`"`, make(chan string, 1)
		k.mu.Lock()
		k.replies[id] = reply
		k.mu.Unlock()
		send(`{"jsonrpc":"2.0","id":` + id + `,` + request + `}`)
		return textResult(<-reply)
	}
	return `{"content":[],"structuredContent":` + m.raw + `}`
}

// A webMock is a mock on Streamable HTTP or, with the quirk sse, on the older transport.
type webMock struct {
	*mock
	*httptest.Server
	// intercept may answer a request instead.
	intercept func(w http.ResponseWriter, r *http.Request) bool
	sessions  sync.Map
	streams   sync.Map // of chan string
	held      sync.Map // answers by event id
}

func startWeb(t *testing.T, quirks string, intercept func(http.ResponseWriter, *http.Request) bool) *webMock {
	k := &webMock{mock: newMock(quirks), intercept: intercept}
	k.broadcast = func(message string) {
		for stream := range k.streams.Range {
			stream.(chan string) <- message
		}
	}
	k.Server = httptest.NewServer(k)
	t.Cleanup(k.Close)
	return k
}

func (k *webMock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	k.note(fmt.Sprint(r.Method, " ", r.URL, " ", r.Header))
	if k.intercept != nil && k.intercept(w, r) {
		return
	}
	emit := func(event string) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, event, "\r\n\r\n")
		w.(http.Flusher).Flush()
	}
	send := func(message string) { emit("event: message\r\ndata: " + strings.ReplaceAll(message, "\n", "\ndata: ")) }
	stream := func(first func()) {
		messages := make(chan string, 64)
		k.streams.Store(messages, true)
		defer k.streams.Delete(messages)
		for first(); r.Context().Err() == nil; {
			select {
			case message := <-messages:
				send(message)
			case <-r.Context().Done():
			}
		}
	}
	var m rpc
	if body, _ := io.ReadAll(r.Body); len(body) > 0 {
		m = k.read(body)
	}
	session := r.Header.Get("Mcp-Session-Id")
	owner, known := k.sessions.Load(session)
	if m.Method == "initialize" {
		session = fmt.Sprint("s", time.Now().UnixNano())
		k.sessions.Store(session, whose(r))
		w.Header().Set("Mcp-Session-Id", session)
	}
	switch {
	case k.has("sse") && r.URL.Path == "/messages":
		go k.handle(m, k.broadcast)
		w.WriteHeader(http.StatusAccepted)
	case k.has("sse") && r.Method == http.MethodGet:
		stream(func() { emit("event: endpoint\ndata: /messages?session=1") })
	case k.has("sse"), k.has("json") && r.Method == http.MethodGet:
		w.WriteHeader(http.StatusMethodNotAllowed)
	case k.has("modern") && r.Header.Get("Mcp-Method") != m.Method:
		w.WriteHeader(http.StatusBadRequest)
	case !k.has("modern") && session == "":
		http.Error(w, "no session", http.StatusBadRequest)
	case !k.has("modern") && !known && m.Method != "initialize":
		w.WriteHeader(http.StatusNotFound)
	case known && owner != whose(r):
		w.WriteHeader(http.StatusForbidden)
	case r.Method == http.MethodDelete:
		k.sessions.Delete(session)
	case r.Header.Get("Last-Event-ID") != "":
		answer, _ := k.held.Load(r.Header.Get("Last-Event-ID"))
		send(answer.(string))
	case r.Method == http.MethodGet:
		stream(func() { emit(": hello") })
	case m.ID == nil || m.Method == "":
		k.handle(m, nil)
		w.WriteHeader(http.StatusAccepted)
	case m.Method == "subscriptions/listen":
		stream(func() { k.handle(m, send) })
	case m.Params.Arguments.Op == "hang":
		<-r.Context().Done()
		k.note("hung up")
	case m.Params.Arguments.Op == "resume":
		k.handle(m, func(answer string) { k.held.Store("e1", answer) })
		emit("id: e1\ndata:")
	case k.has("json"):
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		k.handle(m, func(answer string) { fmt.Fprintln(w, answer) })
	default:
		k.handle(m, send)
	}
}

// whose returns the account of a request: its key up to the first dash.
func whose(r *http.Request) string {
	account, _, _ := strings.Cut(r.Header.Get("Authorization"), "-")
	return cmp.Or(account, "nobody")
}
