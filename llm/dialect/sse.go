package dialect

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
)

// An Event is one server-sent event. Name is "" unless the server gave one.
type Event struct {
	Name string
	Data []byte
}

// An EventReader parses server-sent events as the HTML standard says.
type EventReader struct {
	lines   *bufio.Scanner
	limit   int
	begun   bool
	afterCR bool
	// searched is how much of the line so far is known to hold no end.
	searched int
}

// NewEventReader reads events of up to limit bytes from r.
func NewEventReader(r io.Reader, limit int) *EventReader {
	e := &EventReader{lines: bufio.NewScanner(r), limit: limit}
	e.lines.Buffer(nil, limit)
	e.lines.Split(e.splitLine)
	return e
}

// splitLine ends a line at a \r at once, as the next byte may be long in coming.
func (e *EventReader) splitLine(data []byte, _ bool) (int, []byte, error) {
	start := 0
	if e.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	from := max(start, e.searched)
	n := bytes.IndexAny(data[from:], "\r\n")
	if n < 0 {
		e.searched = len(data)
		return 0, nil, nil
	}
	end := from + n
	e.afterCR, e.searched = data[end] == '\r', 0
	return end + 1, data[start:end], nil
}

// Next returns the next event, or io.EOF. One that the stream ends in the middle of is dropped.
func (e *EventReader) Next() (event Event, err error) {
	for e.lines.Scan() {
		line := e.lines.Bytes()
		if !e.begun {
			line, e.begun = bytes.TrimPrefix(line, []byte("\uFEFF")), true
		}
		field, value, _ := bytes.Cut(line, []byte(":"))
		switch value = bytes.TrimPrefix(value, []byte(" ")); {
		case len(line) == 0 && event.Data != nil:
			event.Data = event.Data[:len(event.Data)-1]
			return event, nil
		case len(line) == 0:
			event.Name = ""
		case string(field) == "event":
			event.Name = string(value)
		case string(field) == "data":
			if event.Data = append(append(event.Data, value...), '\n'); len(event.Data) > e.limit {
				return Event{}, bufio.ErrTooLong
			}
		}
	}
	return Event{}, cmp.Or(e.lines.Err(), io.EOF)
}
