package routes

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/template"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

// streamTimeout is a generator's default. A function that calls ssEvent needs it
// too, though nothing marks it as one that streams.
const streamTimeout = 10 * time.Minute

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// stream sends a call's chunks as events. Its result is dropped, as in Yao.
func (x *exchange) stream(req process.Request) error {
	if p, ok := x.cfg.Pipeline.Registry().Lookup(req.Name); ok && p.Timeout == 0 {
		req.Timeout = streamTimeout
	}
	events := web.NewEvents(x.w, formatEvent)
	_, err := events.Relay(x.r.Context(), x.cfg.Pipeline, req)
	switch {
	case err == nil:
		events.Write(nil)
	case !events.Started():
		return err
	case x.r.Context().Err() == nil:
		x.logFailure(err)
	}
	return nil
}

// formatEvent writes ssEvent's {event, data} as a named event, and any other chunk
// as a plain one. No line break in either can start a field of its own.
func formatEvent(chunk json.RawMessage) (event []byte) {
	field := func(name, value string) {
		if event = append(event, name...); strings.HasPrefix(value, " ") {
			event = append(event, ' ') // a reader drops the first space
		}
		event = append(append(event, value...), '\n')
	}
	var members map[string]json.RawMessage
	if isObject(chunk) {
		members = template.Members(chunk)
	}
	data, hasData := members["data"]
	if name, ok := asString(members["event"]); ok && (len(members) == 1 || len(members) == 2 && hasData) {
		field("event:", strings.ReplaceAll(lineBreaks.Replace(name), "\n", " "))
		chunk = data
	}
	for line := range strings.SplitSeq(lineBreaks.Replace(asText(chunk)), "\n") {
		field("data:", line)
	}
	return append(event, '\n')
}
