package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

const (
	benchModel = "gpt-4o-mini"
	// The mock's answer is replyWords tokens, and ends with the number after ticketMark in the request.
	replyWords, ticketMark = 20, "Ticket #"
	promptTokens           = 250
	// heldTicket's stream pauses after its first token, and that of a ticket with pacedPrefix after each.
	heldTicket, pacedPrefix = "held", "paced-"
	pace                    = 5 * time.Millisecond
)

// providerKey is as long as an OpenAI project key, since the gateway looks for it in every answer.
var providerKey = "sk-proj-" + strings.Repeat("Zq7xW2mK9vB4", 13)

func replyTo(ticket string) []string {
	words := strings.SplitAfter("Thank you for writing. Your order left our warehouse this morning and should reach you by Friday. Your ticket: ", " ")
	return append(words[:replyWords-1], ticket)
}

// A provider is an OpenAI server that answers at once.
type provider struct {
	// held is locked for as long as heldTicket's streams must wait.
	held sync.RWMutex
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+providerKey {
		http.Error(w, "the mock takes only chats, with its key", http.StatusBadRequest)
		return
	}
	_, rest, _ := bytes.Cut(body, []byte(ticketMark))
	ticket, _, _ := bytes.Cut(rest, []byte("."))
	words := replyTo(string(ticket))
	const head = `{"id":"chatcmpl-B9MBs8CjcvOU2jLn4n570S5qMJKcT","created":1767225600,"model":"` + benchModel + `","system_fingerprint":"fp_44709d6fcb",`
	usage := fmt.Sprintf(`"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d}}`, promptTokens, replyWords, promptTokens+replyWords)
	if !bytes.Contains(body, []byte(`"stream_options"`)) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, head+`"object":"chat.completion","choices":[{"index":0,"message":{"role":"assistant","content":%q},"finish_reason":"stop"}],%s`,
			strings.Join(words, ""), usage)
		return
	}

	w.Header().Set("Content-Type", "text/event-stream")
	send := func(format string, args ...any) {
		fmt.Fprintf(w, "data: "+head+`"object":"chat.completion.chunk",`+format+"\n\n", args...)
		_ = http.NewResponseController(w).Flush() // the caller reports a broken stream
	}
	role := `"role":"assistant",`
	for i, word := range words {
		send(`"choices":[{"index":0,"delta":{%s"content":%q},"finish_reason":null}]}`, role, word)
		if role = ""; i == 0 && string(ticket) == heldTicket {
			p.held.RLock()
			defer p.held.RUnlock()
		}
		if bytes.HasPrefix(ticket, []byte(pacedPrefix)) {
			time.Sleep(pace)
		}
	}
	send(`"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`)
	send(`"choices":[],%s`, usage)
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// proxyVariable makes this program a bare reverse proxy to the URL that it holds.
const proxyVariable = "BENCH_PROXY_TO"

// serveProxy is the least that stands between a caller and a provider: it checks
// no token and parses no JSON.
func serveProxy(to string) error {
	debug.SetGCPercent(400)
	upstream, err := url.Parse(to)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	proxy := &httputil.ReverseProxy{
		Rewrite:    func(r *httputil.ProxyRequest) { r.SetURL(upstream) },
		Transport:  pooledTransport(),
		BufferPool: &bufferPool{},
	}
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Otherwise an instant answer closes the request's body while the transport still reads it.
		_ = http.NewResponseController(w).EnableFullDuplex() // HTTP/1 servers all can
		proxy.ServeHTTP(w, r)
	}))
}

// pooledTransport keeps a connection for every caller, where Go's default keeps two.
func pooledTransport() *http.Transport {
	return &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}
}

type (
	bufferPool struct{ pool sync.Pool }
	copyBuffer [32 << 10]byte
)

func (p *bufferPool) Put(b []byte) { p.pool.Put((*copyBuffer)(b)) }

func (p *bufferPool) Get() []byte {
	if b, ok := p.pool.Get().(*copyBuffer); ok {
		return b[:]
	}
	return new(copyBuffer)[:]
}
