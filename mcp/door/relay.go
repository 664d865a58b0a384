package door

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

// relayErrand carries a whole HTTP request to another replica: a line with its head,
// and then its body. The first chunk that comes back is the head of the response.
const relayErrand = "mcp request"

type head struct {
	Method, Server string `json:",omitzero"`
	Status         int    `json:",omitzero"`
	Header         http.Header
}

// request leaves out the credentials, and all else that the door does not read.
func (x *exchange) request() process.Forwarded {
	header := http.Header{}
	for name, values := range x.r.Header {
		if name == "Accept" || name == "Content-Type" || strings.HasPrefix(name, "Mcp-") {
			header[name] = values
		}
	}
	line, _ := json.Marshal(head{Method: x.r.Method, Server: x.server, Header: header}) // it is plain
	return process.Forwarded{Caller: x.caller, Name: relayErrand, Args: append(append(line, '\n'), x.body...)}
}

// relay has another replica answer x.
func (x *exchange) relay(replica string) error {
	w, started := x.out.w, false
	_, err := x.pipeline.Send(x.r.Context(), replica, x.request(), func(_ context.Context, chunk json.RawMessage) error {
		if started {
			control := http.NewResponseController(w)
			_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
			_, err := w.Write(chunk)
			_ = control.Flush() // the next write tells
			return err
		}
		var h head
		if err := json.Unmarshal(chunk, &h); err != nil {
			return err
		}
		for name, values := range h.Header {
			if w.Header().Get(name) == "" { // a renewed token must stay uncached
				w.Header()[name] = values
			}
		}
		started = true
		w.WriteHeader(h.Status)
		return nil
	})
	if !started {
		return err
	}
	if err != nil && x.hasID() && w.Header().Get("Content-Type") == web.EventStream {
		x.out.send(nil, false) // the response is a stream already
		x.fail(http.StatusOK, faultf(wire.INTERNAL_ERROR, "%v", err))
	}
	return nil
}

// receive answers what another replica relays.
func (h *Handler) receive(ctx context.Context, f process.Forwarded, sink process.Sink) (json.RawMessage, error) {
	line, body, _ := bytes.Cut(f.Args, []byte("\n"))
	var in head
	if err := json.Unmarshal(line, &in); err != nil {
		return nil, err
	}
	w := &chunkWriter{header: http.Header{}, send: func(chunk []byte) error {
		if sink == nil {
			return nil
		}
		return sink(ctx, bytes.Clone(chunk))
	}}
	r := (&http.Request{Method: in.Method, URL: &url.URL{}, Header: in.Header}).WithContext(ctx)
	x := &exchange{Handler: h, r: r, out: outbox{w: w}, caller: f.Caller, server: in.Server, session: r.Header.Get(headerSession), body: body, relayed: true}
	if err := x.route(); err != nil {
		return nil, err
	}
	w.WriteHeader(http.StatusOK)
	return json.RawMessage("null"), nil
}

// A chunkWriter sends a response as chunks.
type chunkWriter struct {
	header  http.Header
	send    func([]byte) error
	started bool
}

func (w *chunkWriter) Header() http.Header { return w.header }

func (w *chunkWriter) WriteHeader(status int) {
	if !w.started {
		w.started = true
		line, _ := json.Marshal(head{Status: status, Header: w.header}) // it is plain
		_ = w.send(line)                                                // the request's context ends too
	}
}

func (w *chunkWriter) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return len(p), w.send(p)
}
