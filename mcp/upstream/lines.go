package upstream

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// edge is how much is kept of each end of a line that is too long.
const edge = 128

// A lineWriter splits what is written to it into lines, in bounded memory.
type lineWriter struct {
	max int
	// line owns text. If that was over max, it is only the line's two ends.
	line func(text []byte, over bool)

	buf  []byte
	over bool
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for rest, ended := data, true; ended; {
		var part []byte
		part, rest, ended = bytes.Cut(rest, []byte("\n"))
		if w.buf = append(w.buf, part...); len(w.buf) > w.max {
			w.over = true
		}
		if w.over && len(w.buf) > 2*edge {
			w.buf = slices.Concat(w.buf[:edge], w.buf[len(w.buf)-edge:])
		}
		if ended {
			w.end()
		}
	}
	return len(data), nil
}

func (w *lineWriter) end() {
	w.line(bytes.TrimSuffix(w.buf, []byte("\r")), w.over)
	w.buf, w.over = nil, false
}

// flush gives out a last line that has no end.
func (w *lineWriter) flush() {
	if len(w.buf) > 0 {
		w.end()
	}
}

// An event is one of a text/event-stream. If data was over the limit, it is only its ends.
type event struct {
	name, id string
	data     []byte
	over     bool
}

// eventWriter splits a text/event-stream into events. An id carries over to later ones.
func eventWriter(maxBytes int, each func(event)) *lineWriter {
	var e event
	return &lineWriter{max: maxBytes, line: func(text []byte, over bool) {
		field, value, _ := bytes.Cut(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte(":"))
		switch value = bytes.TrimPrefix(value, []byte(" ")); {
		case len(text) == 0:
			each(e)
			e = event{id: e.id}
		case string(field) == "event":
			e.name = strings.TrimSpace(string(value))
		case string(field) == "id":
			e.id = string(value)
		case string(field) != "data":
		case e.data == nil:
			e.data, e.over = value, over
		case over || e.over || len(e.data)+len(value) > maxBytes:
			e.over = true
		default:
			e.data = append(append(e.data, '\n'), value...)
		}
	}}
}

// Each SDK writes a response's id at one end or the other.
var idAtEdge = regexp.MustCompile(`^\{\s*(?:"jsonrpc":\s*"2.0",\s*)?"id":\s*(\d+)\s*,\s*(?:"jsonrpc":\s*"2.0",\s*)?"(?:result|error)"|"id":\s*(\d+)\s*(?:,\s*"jsonrpc":\s*"2.0"\s*)?\}\s*$`)

// oversized fails the request that a message was too long to answer, if its ends tell which.
func (c *conn) oversized(ends []byte, origin *request) {
	failure := &message{err: c.server.tooLarge()}
	c.server.log.Warn("dropped a message", "error", failure.err)
	if origin != nil {
		c.settle(origin.id, failure)
	} else if m := idAtEdge.FindSubmatch(ends); m != nil {
		c.settle(numberOf(slices.Concat(m[1], m[2])), failure)
	}
}
