package bridge

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/background"
)

const (
	// patience is how long a message waits for a gateway that is restarting.
	patience   = 30 * time.Second
	retryEvery = 200 * time.Millisecond
)

// ErrAway says that the gateway could not be reached, so nothing has been sent.
var ErrAway = errors.New("cannot reach the gateway")

var errCutOff = errors.New("the gateway went away before it answered, and the request may have taken effect")

// exchange posts m and returns its answer, if it has one. What the gateway sends
// before that goes to aside. A message that may have arrived is never sent again.
func (b *bridge) exchange(ctx context.Context, m *message, aside func(*message)) (*message, error) {
	for began := time.Now(); ; {
		answer, err := b.try(ctx, http.MethodPost, m, aside)
		if !errors.Is(err, ErrAway) || time.Since(began) > patience {
			return answer, err
		}
		if err := b.gateway.Missed(time.Since(began)); err != nil {
			return nil, err
		}
		if !background.Sleep(ctx, retryEvery) {
			return nil, ctx.Err()
		}
	}
}

// try is one attempt at an exchange. aside is told of an event stream's start by nil, on a GET.
func (b *bridge) try(ctx context.Context, method string, m *message, aside func(*message)) (*message, error) {
	res, err := b.gateway.Do(ctx, method, b.headers(m), m.line)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	if m.Method == "initialize" && res.StatusCode == http.StatusOK {
		b.startSession(res.Header.Get(wire.HeaderSessionID))
	}
	if strings.HasPrefix(res.Header.Get("Content-Type"), "text/event-stream") {
		if method == http.MethodGet {
			aside(nil)
		}
		return readEvents(res.Body, aside)
	}
	body, err := io.ReadAll(io.LimitReader(res.Body, maxLine))
	switch answer := parse(body); {
	case err != nil:
		return nil, errCutOff
	case json.Valid(body) && answer.ID != nil:
		return answer, nil
	case res.StatusCode < 300 && !m.isRequest():
		return nil, nil
	}
	refusal := struct{ Message string }{"is that the gateway's URL?"}
	_ = json.Unmarshal(body, &refusal) // a proxy's page says nothing
	return nil, fmt.Errorf("HTTP %s: %s", res.Status, refusal.Message)
}

// readEvents relies on the gateway putting each message on one line.
func readEvents(body io.Reader, aside func(*message)) (*message, error) {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
		if data = bytes.TrimSpace(data); !isData || !json.Valid(data) {
			continue
		}
		m := parse(data)
		if m.Method == "" {
			return m, nil
		}
		aside(m)
	}
	return nil, errCutOff
}

// headers are those that HTTP requires for m in its era.
func (b *bridge) headers(m *message) http.Header {
	h := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	set := func(values map[string]string) {
		for name, value := range values {
			h.Set(name, value)
		}
	}
	var meta struct {
		Version string `json:"io.modelcontextprotocol/protocolVersion"`
	}
	p := m.params()
	if json.Unmarshal(p.Meta, &meta) == nil && meta.Version != "" {
		h.Set(wire.HeaderProtocolVersion, meta.Version)
		set(wire.StandardHeaders(meta.Version, wire.MCPMethod(m.Method), m.Params))
		if schema, ok := b.schemas.Load(p.Name); ok && m.Method == "tools/call" {
			set(wire.GenerateParamHeaders(&wire.Tool{RawInputSchema: schema.(json.RawMessage)}, m.Params))
		}
		return h
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.session != "" && m.Method != "initialize" {
		set(map[string]string{wire.HeaderSessionID: b.session, wire.HeaderProtocolVersion: b.version})
	}
	return h
}

// learnSchemas lists the tools in the name of call's client.
func (b *bridge) learnSchemas(ctx context.Context, call *message) error {
	list := compose(map[string]any{"id": call.ID, "method": "tools/list", "params": map[string]any{"_meta": call.params().Meta}})
	answer, err := b.exchange(ctx, list, b.write)
	if err != nil {
		return err
	}
	var result struct {
		Tools []struct {
			Name        string
			InputSchema json.RawMessage
		}
	}
	_ = json.Unmarshal(answer.Result, &result) // with no list, the call is refused again
	for _, t := range result.Tools {
		b.schemas.Store(t.Name, t.InputSchema)
	}
	return nil
}
