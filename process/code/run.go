package code

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts"
)

const (
	maxSource = 1 << 20
	maxResult = 64 << 10
	// A failure's own message and its logs share the 2 KiB of an error.
	maxFailure, maxFailureLogs = 1000, 900
)

type runInput struct {
	Source string `json:"source" jsonschema:"the body of an async function, in JavaScript or TypeScript"`
}

type runOutput struct {
	Result json.RawMessage `json:"result"`
	Logs   []string        `json:"logs"`
	Cut    string          `json:"cut,omitzero" jsonschema:"set if the result was too large, and is only the start of its JSON"`
}

type runner struct {
	engine *scripts.Engine
	slots  *slots
}

func (r *runner) run(ctx context.Context, in runInput) (out runOutput, err error) {
	switch {
	case strings.TrimSpace(in.Source) == "":
		return out, process.Errorf(process.InvalidArgument, "the source is empty: send code such as `return 1 + 1`")
	case len(in.Source) > maxSource:
		return out, process.Errorf(process.InvalidArgument, "the source is %d bytes, over the limit of %d: split the work", len(in.Source), maxSource)
	}
	h := &host{call: process.CallFrom(ctx)}
	release, err := r.slots.take(ctx, h.call.Caller)
	if err != nil {
		return out, err
	}
	defer release()
	res, err := r.engine.RunSent(ctx, in.Source, h)
	if err != nil {
		return out, errors.Join(h.explain(err), err)
	}
	out = runOutput{Result: res.JSON, Logs: h.newest(maxLogs)}
	if len(res.JSON) > maxResult {
		out.Cut = fmt.Sprintf("the result is %d bytes, over the limit of %d, so this is only the start of its JSON: return less", len(res.JSON), maxResult)
		// Redaction would miss a secret that has been cut in two.
		out.Result, err = process.Marshal(shorten(string(h.call.Redactor().JSON(res.JSON)), maxResult))
	}
	return out, err
}

// A host is what one run has of the outside.
type host struct {
	console
	call      *process.Call
	succeeded atomic.Int64
}

func (h *host) Log(level, line string) {
	if level == "warn" || level == "error" {
		line = level + ": " + line
	}
	h.add(h.call.Redactor().Text(line))
}

func (h *host) Call(ctx context.Context, req process.Request) (process.Result, error) {
	// The pipeline charges only a door's calls, but a loop here is the caller's own.
	if admit := req.Caller.Admit; admit != nil {
		if err := admit(); err != nil {
			return process.Result{}, err
		}
	}
	pl := h.call.Pipeline()
	res, err := pl.Call(ctx, req)
	p, _ := pl.Registry().Lookup(req.Name) // after the call, which waits for a server that is starting
	if err == nil && p != nil && p.Tool != nil && p.Tool.Method == "" {
		if p.Tool.Raw {
			res.JSON, err = plain(req.Name, res.JSON)
		} else if wrapped, _ := mcp.Verbatim(res.JSON, "content"); wrapped != nil {
			res.JSON, err = plain(req.Name, wrapped)
		}
	}
	if err == nil {
		h.succeeded.Add(1)
	}
	return res, err
}

// explain adds what the caller needs before it tries again.
func (h *host) explain(err error) error {
	e := *process.AsError(err)
	if len(e.Message) > maxFailure { // the line is at the end
		e.Message = strings.ToValidUTF8(e.Message[:maxFailure/2]+" … "+e.Message[len(e.Message)-maxFailure/2:], "")
	}
	if n := h.succeeded.Load(); n > 0 {
		e.Message += fmt.Sprintf("\nCalls that had succeeded, and are not undone: %d", n)
	}
	if logs := h.newest(maxFailureLogs); len(logs) > 0 {
		e.Message += "\nLogs:\n" + strings.Join(logs, "\n")
	}
	return &e
}

// plain turns an MCP tool result into the value that it stands for, so that all
// tools look alike to the code and no failure passes as data.
func plain(name string, result json.RawMessage) (json.RawMessage, error) {
	var r struct {
		Content    json.RawMessage `json:"content"`
		Structured json.RawMessage `json:"structuredContent"`
		IsError    bool            `json:"isError"`
	}
	var blocks []struct{ Type, Text string }
	if json.Unmarshal(result, &r) != nil || r.Content != nil && json.Unmarshal(r.Content, &blocks) != nil {
		return result, nil // it is no tool result, so the code gets it as it is
	}
	var texts []string
	for _, b := range blocks {
		if b.Type == "text" {
			texts = append(texts, b.Text)
		}
	}
	text := strings.Join(texts, "\n")
	switch trimmed := bytes.TrimSpace([]byte(text)); {
	case r.IsError:
		return nil, process.Errorf(process.Internal, "%s failed: %s", name, text)
	case r.Structured != nil && string(r.Structured) != "null":
		return r.Structured, nil
	case len(texts) < len(blocks):
		return r.Content, nil
	case json.Valid(trimmed) && (trimmed[0] == '{' || trimmed[0] == '['):
		return trimmed, nil
	}
	return process.Marshal(text)
}
