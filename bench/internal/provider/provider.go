// Package provider is a model provider whose answers can be checked.
package provider

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	Model = "gpt-4o-mini"
	// The mock's answer is ReplyWords tokens, and ends with the number after TicketMark in the request.
	ReplyWords, TicketMark = 20, "Ticket #"
	PromptTokens           = 250
	// HeldTicket's stream pauses after its first token, and that of a ticket with PacedPrefix after each.
	HeldTicket, PacedPrefix = "held", "paced-"
	pace                    = 5 * time.Millisecond
)

// Key is as long as an OpenAI project key, since the gateway looks for it in every answer.
var Key = "sk-proj-" + strings.Repeat("Zq7xW2mK9vB4", 13)

// ReplyTo returns the tokens of the answer to a ticket.
func ReplyTo(ticket string) []string {
	words := strings.SplitAfter("Thank you for writing. Your order left our warehouse this morning and should reach you by Friday. Your ticket: ", " ")
	return append(words[:ReplyWords-1], ticket)
}

// A Mock is an OpenAI server that answers at once.
type Mock struct {
	// Held is locked for as long as HeldTicket's streams must wait.
	Held sync.RWMutex
}

func (p *Mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+Key {
		http.Error(w, "the mock takes only chats, with its key", http.StatusBadRequest)
		return
	}
	_, rest, _ := bytes.Cut(body, []byte(TicketMark))
	ticket, _, _ := bytes.Cut(rest, []byte("."))
	words := ReplyTo(string(ticket))
	const head = `{"id":"chatcmpl-B9MBs8CjcvOU2jLn4n570S5qMJKcT","created":1767225600,"model":"` + Model + `","system_fingerprint":"fp_44709d6fcb",`
	usage := fmt.Sprintf(`"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d}}`, PromptTokens, ReplyWords, PromptTokens+ReplyWords)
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
		if role = ""; i == 0 && string(ticket) == HeldTicket {
			p.Held.RLock()
			defer p.Held.RUnlock()
		}
		if bytes.HasPrefix(ticket, []byte(PacedPrefix)) {
			time.Sleep(pace)
		}
	}
	send(`"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`)
	send(`"choices":[],%s`, usage)
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// An Agent is a Mock that has the request's first tool find the ticket.
type Agent struct {
	Mock
	// Waiting counts the requests that have reached it with HeldTicket.
	Waiting atomic.Int64
}

// ServeHTTP answers a user's ticket with a call of the tool, and the tool's result with text.
func (a *Agent) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	var body struct {
		Messages []struct{ Role, Content string }
		Tools    []struct{ Function struct{ Name string } }
	}
	if err := json.NewDecoder(req.Body).Decode(&body); err != nil || len(body.Messages) == 0 {
		http.Error(w, "the mock takes only chats", http.StatusBadRequest)
		return
	}
	last := body.Messages[len(body.Messages)-1]
	if last.Role == "user" && len(body.Tools) > 0 {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, `data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_%s","type":"function","function":{"name":%q,"arguments":%q}}]},"finish_reason":"tool_calls"}],`+
			`"usage":{"prompt_tokens":%d,"completion_tokens":%d}}`+"\n\ndata: [DONE]\n\n",
			rand.Text(), body.Tools[0].Function.Name, `{"ticket":"`+last.Content+`"}`, PromptTokens, ReplyWords)
		return
	}
	if strings.Contains(last.Content, TicketMark+HeldTicket) {
		a.Waiting.Add(1)
	}
	req.Body = io.NopCloser(strings.NewReader(last.Content + `"stream_options"`))
	a.Mock.ServeHTTP(w, req)
}
