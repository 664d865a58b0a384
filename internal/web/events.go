package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	eventStream = "text/event-stream"
	// keepAliveEvery is well inside the minute after which proxies drop a quiet response.
	keepAliveEvery = 15 * time.Second
	// errorGrace is how long a reader has to catch up once its call has failed.
	errorGrace = 5 * time.Second
)

func acceptsEvents(r *http.Request) bool {
	for _, header := range r.Header.Values("Accept") {
		for item := range strings.SplitSeq(header, ",") {
			if kind, params, err := mime.ParseMediaType(item); err == nil && kind == eventStream {
				q, err := strconv.ParseFloat(params["q"], 64)
				return err != nil || q > 0
			}
		}
	}
	return false
}

// stream answers a call with server-sent events.
func (rn runner) stream(w http.ResponseWriter, r *http.Request, req process.Request) {
	out := &events{w: w}
	res, err := out.relay(func(sink process.Sink) (process.Result, error) {
		req.Sink = sink
		return rn.pipeline.Call(r.Context(), req)
	})
	switch {
	case err == nil:
		out.write("event: done\ndata: ", res.JSON)
	case out.started:
		out.write("event: error\ndata: ", errorJSON(process.AsError(err)))
	default:
		WriteError(w, err)
	}
}

// events writes a response's events, and its header before the first.
type events struct {
	w       http.ResponseWriter
	started bool
}

// relay writes call's chunks from another goroutine, so that a reader who has
// stalled blocks that one, and the call can still end when it must.
func (e *events) relay(call func(process.Sink) (process.Result, error)) (_ process.Result, err error) {
	chunks, finished := make(chan json.RawMessage), make(chan struct{})
	go func() {
		defer close(finished)
		e.pump(chunks)
	}()
	defer func() {
		if err != nil {
			boundDownload(e.w, errorGrace)
		} else {
			boundDownload(e.w, transferTimeout)
		}
		close(chunks)
		<-finished
	}()
	return call(func(ctx context.Context, chunk json.RawMessage) error {
		select {
		case chunks <- chunk:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	})
}

func (e *events) pump(chunks <-chan json.RawMessage) {
	for quiet := time.NewTimer(keepAliveEvery); ; quiet.Reset(keepAliveEvery) {
		select {
		case chunk, ok := <-chunks:
			if !ok {
				return
			}
			e.write("data: ", chunk)
		case <-quiet.C:
			e.write(": keep-alive", nil)
		}
	}
}

// write drops errors: net/http cancels the request, and so the call, on the first.
func (e *events) write(prefix string, data json.RawMessage) {
	if !e.started {
		e.started = true
		e.w.Header().Set("Content-Type", eventStream)
		e.w.Header().Set("Cache-Control", "no-store")
		e.w.Header().Set("X-Accel-Buffering", "no") // nginx would hold events back
	}
	// In JSON a line break can only be white space; in an event it would end the data.
	for _, lineBreak := range []byte("\r\n") {
		if bytes.IndexByte(data, lineBreak) >= 0 {
			data = bytes.ReplaceAll(data, []byte{lineBreak}, nil)
		}
	}
	_, _ = io.WriteString(e.w, prefix)
	_, _ = e.w.Write(data)
	_, _ = io.WriteString(e.w, "\n\n")
	_ = http.NewResponseController(e.w).Flush()
}
