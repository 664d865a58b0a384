package web

import (
	"bytes"
	"context"
	"encoding/json"
	"mime"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	// EventStream is the media type of server-sent events.
	EventStream = "text/event-stream"
	// keepAliveEvery is well inside the minute after which proxies drop a quiet response.
	keepAliveEvery = 15 * time.Second
	// maxWaiting is how many chunks a producer may be ahead, to go out in one write.
	maxWaiting = 16
	// errorGrace is how long a reader has to catch up once its call has failed.
	errorGrace = 5 * time.Second
)

// AcceptsEvents reports whether r names EventStream among what it accepts.
func AcceptsEvents(r *http.Request) bool {
	for _, header := range r.Header.Values("Accept") {
		for item := range strings.SplitSeq(header, ",") {
			if kind, params, err := mime.ParseMediaType(item); err == nil && kind == EventStream {
				q, err := strconv.ParseFloat(params["q"], 64)
				return err != nil || q > 0
			}
		}
	}
	return false
}

// stream answers a call with server-sent events.
func (rn runner) stream(w http.ResponseWriter, r *http.Request, req process.Request) {
	out := NewEvents(w, func(chunk json.RawMessage) []byte { return JSONEvent("data: ", chunk) })
	res, err := out.Relay(r.Context(), rn.pipeline, req)
	switch {
	case err == nil:
		out.Write(JSONEvent("event: done\ndata: ", res.JSON))
	case out.Started():
		out.Write(JSONEvent("event: error\ndata: ", errorJSON(process.AsError(err))))
	default:
		WriteError(w, err)
	}
}

// JSONEvent makes an event of data. It drops line breaks: in JSON one can only be
// white space, but in an event it would end the data.
func JSONEvent(prefix string, data json.RawMessage) []byte {
	for _, lineBreak := range []byte("\r\n") {
		if bytes.IndexByte(data, lineBreak) >= 0 {
			data = bytes.ReplaceAll(data, []byte{lineBreak}, nil)
		}
	}
	return slices.Concat([]byte(prefix), data, []byte("\n\n"))
}

// Events writes a response's server-sent events, and its header before the first.
type Events struct {
	w       http.ResponseWriter
	format  func(chunk json.RawMessage) []byte
	started bool
}

// NewEvents returns a writer that makes each chunk an event with format.
func NewEvents(w http.ResponseWriter, format func(chunk json.RawMessage) []byte) *Events {
	return &Events{w: w, format: format}
}

// Started reports whether the header has gone, so that it is too late for WriteError.
func (e *Events) Started() bool { return e.started }

// Relay streams a call.
func (e *Events) Relay(ctx context.Context, pl *process.Pipeline, req process.Request) (res process.Result, err error) {
	err = e.Pipe(func(sink process.Sink) (err error) {
		req.Sink = sink
		res, err = pl.Call(ctx, req)
		return err
	})
	return res, err
}

// Pipe streams what produce sends. It writes the chunks from another goroutine, so that
// a reader who has stalled blocks that one, and the call can still end when it must.
func (e *Events) Pipe(produce func(process.Sink) error) (err error) {
	chunks, finished := make(chan json.RawMessage, maxWaiting), make(chan struct{})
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
	return produce(func(ctx context.Context, chunk json.RawMessage) error {
		select {
		case chunks <- chunk:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	})
}

func (e *Events) pump(chunks <-chan json.RawMessage) {
	for quiet := time.NewTimer(keepAliveEvery); ; quiet.Reset(keepAliveEvery) {
		select {
		case chunk, ok := <-chunks:
			if !ok {
				return
			}
			e.buffer(e.format(chunk))
			if len(chunks) == 0 {
				runtime.Gosched() // the producer may have more at hand
			}
			if len(chunks) == 0 {
				e.Write(nil)
			}
		case <-quiet.C:
			e.Write([]byte(": keep-alive\n\n"))
		}
	}
}

// Write sends whole events. It drops errors: net/http cancels the request, and so
// the call, on the first.
func (e *Events) Write(events []byte) {
	e.buffer(events)
	_ = http.NewResponseController(e.w).Flush()
}

func (e *Events) buffer(events []byte) {
	if !e.started {
		e.started = true
		e.w.Header().Set("Content-Type", EventStream)
		e.w.Header().Set("Cache-Control", "no-store")
		e.w.Header().Set("X-Accel-Buffering", "no") // nginx would hold events back
	}
	_, _ = e.w.Write(events)
}
