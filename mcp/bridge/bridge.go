// Package bridge carries MCP between a client that speaks stdio and a gateway's
// HTTP endpoint. Messages pass unchanged, in either era.
package bridge

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"
)

const (
	// maxLine is only a backstop: the gateway has its own, lower limit.
	maxLine = 256 << 20
	// maxInFlight bounds the messages being carried at once.
	maxInFlight = 1024
	// lastAnswers is how long requests may take to finish once the input has ended.
	lastAnswers = 10 * time.Second
)

// A Gateway is the far end of a bridge.
type Gateway interface {
	// Do sends a request to the MCP endpoint, with a token. It returns ErrAway
	// if nothing was sent, and the same request may work later.
	Do(ctx context.Context, method string, header http.Header, body []byte) (*http.Response, error)
	// Missed says that a client's request has waited so long for the gateway.
	Missed(waited time.Duration) error
}

type bridge struct {
	gateway Gateway
	log     *slog.Logger
	// requests end by themselves, and streams only with their context.
	requests, streams sync.WaitGroup
	places            chan struct{}
	cancels           sync.Map // of requests, by id
	schemas           sync.Map // of tools, by name

	writing sync.Mutex
	out     io.Writer

	// The rest is a session of the older era.
	mu               sync.Mutex
	session, version string
	// settings are the requests whose effect a restarted gateway has forgotten.
	settings map[string]*message
	hangUp   context.CancelFunc
}

// A message is what the bridge needs to know of a line.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *struct {
		Code int `json:"code"`
	} `json:"error"`
	line []byte
}

type params struct {
	Name      string          `json:"name"`
	URI       string          `json:"uri"`
	RequestID json.RawMessage `json:"requestId"`
	Meta      json.RawMessage `json:"_meta"`
}

// parse leaves it to the receiver to say what is wrong with a line.
func parse(line []byte) *message {
	m := &message{line: bytes.Clone(line)}
	_ = json.Unmarshal(line, m)
	return m
}

func (m *message) params() (p params) {
	_ = json.Unmarshal(m.Params, &p) // as in parse
	return p
}

func (m *message) isRequest() bool { return m.Method != "" && m.ID != nil }

// Run carries messages until in or ctx ends. It writes nothing else to out.
func Run(ctx context.Context, in io.Reader, out io.Writer, gateway Gateway, log *slog.Logger) error {
	b := &bridge{gateway: gateway, log: log, out: out, places: make(chan struct{}, maxInFlight), hangUp: func() {}}
	ctx, cancel := context.WithCancel(ctx)
	defer b.endSession(context.WithoutCancel(ctx))
	defer b.streams.Wait()
	defer b.requests.Wait()
	defer cancel()

	// Nothing interrupts a read of standard input, so it is left behind.
	lines, input := make(chan *message), bufio.NewScanner(in)
	input.Buffer(nil, maxLine)
	go func() {
		defer close(lines)
		for input.Scan() {
			if line := bytes.TrimSpace(bytes.TrimPrefix(input.Bytes(), []byte("\uFEFF"))); len(line) > 0 {
				select {
				case lines <- parse(line):
				case <-ctx.Done():
					return
				}
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return nil
		case m, more := <-lines:
			if !more {
				defer time.AfterFunc(lastAnswers, cancel).Stop()
				b.requests.Wait()
				return input.Err()
			}
			b.take(ctx, m)
		}
	}
}

// take starts m on its way.
func (b *bridge) take(ctx context.Context, m *message) {
	switch m.Method {
	case "initialize": // what follows needs its session
		b.carry(ctx, m)
		return
	case "notifications/cancelled": // leaving a request cancels it in both eras
		if cancel, ok := b.cancels.Load(string(m.params().RequestID)); ok {
			(*cancel.(*context.CancelFunc))()
		}
		return
	case "notifications/initialized":
		b.openStream(ctx)
	}
	group, work := &b.requests, b.carry
	if !m.isRequest() {
		// An answer takes no place, as the requests that fill them may wait for it.
		group.Go(func() { work(ctx, m) })
		return
	}
	if m.Method == "subscriptions/listen" {
		group, work = &b.streams, b.listen
	}
	select {
	case b.places <- struct{}{}:
	default:
		b.fail(m, fmt.Errorf("%d requests are in flight, which is the limit: try again later", maxInFlight))
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	b.cancels.Store(string(m.ID), &cancel)
	group.Go(func() {
		defer func() { cancel(); b.cancels.CompareAndDelete(string(m.ID), &cancel); <-b.places }()
		work(ctx, m)
	})
}

// carry sends m, and writes all that comes back.
func (b *bridge) carry(ctx context.Context, m *message) {
	answer, err := b.exchange(ctx, m, b.write)
	if err == nil && answer != nil && answer.Error != nil && answer.Error.Code == wire.HEADER_MISMATCH && m.Method == "tools/call" {
		// The tool wants arguments mirrored in headers, of which stdio knows nothing.
		if err = b.learnSchemas(ctx, m); err == nil {
			answer, err = b.exchange(ctx, m, b.write)
		}
	}
	switch {
	case ctx.Err() != nil:
	case err != nil:
		b.fail(m, err)
	case answer != nil:
		b.remember(m, answer)
		b.write(answer)
	}
}

func (b *bridge) fail(m *message, err error) {
	b.log.Warn("a message was not carried", "method", m.Method, "error", err)
	if m.isRequest() {
		b.write(compose(map[string]any{"id": m.ID, "error": map[string]any{"code": wire.INTERNAL_ERROR, "message": "yaogate: " + err.Error()}}))
	}
}

func compose(members map[string]any) *message {
	members["jsonrpc"] = wire.JSONRPC_VERSION
	line, _ := json.Marshal(members) // what is raw in it has been parsed
	return parse(line)
}

// write sends one line. In JSON a line break can only be white space.
func (b *bridge) write(m *message) {
	line := bytes.ReplaceAll(bytes.ReplaceAll(m.line, []byte("\n"), nil), []byte("\r"), nil)
	b.writing.Lock()
	defer b.writing.Unlock()
	_, _ = b.out.Write(append(line, '\n')) // a client that is gone has closed our input too
}
