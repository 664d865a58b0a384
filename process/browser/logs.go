package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process"
)

const (
	// maxInFlight is far more than Chromium lets a page have.
	maxInFlight  = 8192
	tunnelFailed = "net::ERR_TUNNEL_CONNECTION_FAILED"
)

// A ring keeps the latest entries of a log. They are numbered from 1.
type ring[E any] struct {
	entries []E
	last    int64
}

func (r *ring[E]) add(entry E, keep int64) {
	r.last++
	r.entries = append(r.entries[max(0, int64(len(r.entries))+1-keep):], entry)
}

// newest returns what show makes of the latest entries that fit, and how many were left out for room.
func newest[E, Out any](r *ring[E], in logInput, room int64, show func(E) (Out, bool)) (shown []Out, dropped int64) {
	lost := r.last - int64(len(r.entries))
	dropped = max(0, lost-max(0, in.Since))
	for _, entry := range slices.Backward(r.entries[min(max(in.Since, lost), r.last)-lost:]) {
		out, wanted := show(entry)
		if !wanted {
			continue
		}
		text, _ := process.Marshal(out) // it has only strings and numbers
		if room -= int64(len(text)) + 1; room < 0 || in.Limit > 0 && len(shown) >= in.Limit {
			dropped++
			continue
		}
		shown = append(shown, out)
	}
	slices.Reverse(shown)
	return shown, dropped
}

type logInput struct {
	Since int64 `json:"since,omitzero" jsonschema:"only entries after this seq"`
	Limit int   `json:"limit,omitzero" jsonschema:"most entries to return, the newest"`
	sessionInput
}

type request struct {
	Seq        int64  `json:"seq"`
	Time       int64  `json:"time_unix_ms"`
	TabID      string `json:"tab_id,omitzero"`
	Method     string `json:"method"`
	URL        string `json:"url"`
	Type       string `json:"type"`
	Status     int64  `json:"status_code,omitzero"`
	Bytes      int64  `json:"bytes,omitzero"`
	DurationMS int64  `json:"duration_ms,omitzero"`
	Error      string `json:"error,omitzero"`

	began   time.Time
	address string
	link    *link
	// failure is why the gateway stopped it.
	failure *process.Error
}

type networkOutput struct {
	Entries []request `json:"entries"`
	Dropped int64     `json:"dropped,omitzero" jsonschema:"how many older entries were cut"`
	Refused []refusal `json:"refused,omitzero" jsonschema:"the latest addresses that the session was kept from"`
}

func networkLog(_ context.Context, s *session, in logInput) (out networkOutput, _ error) {
	s.net.mu.Lock()
	defer s.net.mu.Unlock()
	out.Entries, out.Dropped = newest(&s.net.requests, in, s.budget.MaxNetworkLogBytes, func(r *request) (request, bool) { return *r, true })
	out.Refused = s.net.gate.refused()
	return out, nil
}

func (r *request) fail(err *process.Error) { r.failure, r.Error = err, err.Message }

// watchRequests logs a target's requests. One may start in a page, and end in its frame or worker.
func (s *session) watchRequests(t *tab, l *link) {
	n := &s.net
	begin := func(id network.RequestID, method, url string, kind network.ResourceType, main bool) {
		now := time.Now()
		r := &request{Time: now.UnixMilli(), began: now, Method: s.label(method), URL: s.label(url), Type: strings.ToLower(string(kind)), address: addressOf(url), link: l}
		if t != nil {
			r.TabID = t.name
		}
		n.mu.Lock()
		defer n.mu.Unlock()
		if r.address == "" || hasEnded(l) { // data: and blob: are no traffic
			return
		}
		r.Seq = n.requests.last + 1
		n.requests.add(r, s.budget.MaxNetworkLogEntries)
		if len(n.inFlight) >= maxInFlight { // those of pages that were left, which never end
			maps.DeleteFunc(n.inFlight, func(_ network.RequestID, old *request) bool { return old.Seq < r.Seq-maxInFlight/2 })
		}
		if n.inFlight[id] = r; main {
			n.documents[t] = r
		}
	}
	update := func(id network.RequestID, ends bool, change func(*request)) {
		n.mu.Lock()
		defer n.mu.Unlock()
		if r := n.inFlight[id]; r != nil {
			change(r)
			if r.DurationMS = time.Since(r.began).Milliseconds(); ends {
				delete(n.inFlight, id)
			}
		}
	}
	context.AfterFunc(l.life, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		maps.DeleteFunc(n.inFlight, func(_ network.RequestID, r *request) bool { return r.link == l })
		maps.DeleteFunc(n.documents, func(_ *tab, r *request) bool { return r.link == l })
		maps.DeleteFunc(n.frames, func(_ cdp.FrameID, of *link) bool { return of == l })
	})

	on(l, network.RequestWillBeSent, func(e network.EventRequestWillBeSent) {
		if e.RedirectResponse != nil {
			update(e.RequestID, true, func(r *request) { r.Status = e.RedirectResponse.Status })
		}
		begin(e.RequestID, e.Request.Method, e.Request.URL, e.Type, t != nil && e.FrameID == t.mainFrame() && e.Type == network.ResourceTypeDocument)
	})
	on(l, network.ResponseReceived, func(e network.EventResponseReceived) {
		update(e.RequestID, false, func(r *request) {
			if r.Status = e.Response.Status; e.Response.Headers[outbound.ProxyHeader] != nil {
				r.fail(n.gate.why(r.address, int(r.Status)))
			}
		})
	})
	on(l, network.DataReceived, func(e network.EventDataReceived) {
		update(e.RequestID, false, func(r *request) {
			if r.Bytes += e.DataLength; r.Bytes > s.budget.MaxResponseBytes && r.failure == nil {
				r.fail(n.gate.tooLarge(r.address))
				n.gate.cut(r.address)
			}
		})
	})
	on(l, network.LoadingFinished, func(e network.EventLoadingFinished) { update(e.RequestID, true, func(*request) {}) })
	on(l, network.LoadingFailed, func(e network.EventLoadingFailed) {
		update(e.RequestID, true, func(r *request) {
			if r.Error = cmp.Or(r.Error, e.ErrorText, string(e.BlockedReason)); r.Error == tunnelFailed {
				r.fail(n.gate.why(r.address, 0))
			}
		})
	})
	on(l, network.WebSocketCreated, func(e network.EventWebSocketCreated) {
		begin(e.RequestID, "GET", e.URL, network.ResourceTypeWebSocket, false)
	})
	on(l, network.WebSocketHandshakeResponseReceived, func(e network.EventWebSocketHandshakeResponseReceived) {
		update(e.RequestID, true, func(r *request) { r.Status = e.Response.Status })
	})
	on(l, network.WebSocketFrameError, func(e network.EventWebSocketFrameError) {
		text := s.label(e.ErrorMessage)
		update(e.RequestID, true, func(r *request) { r.Error = text })
	})
}

type level string

func (level) Values() []string { return []string{"debug", "info", "warning", "error"} }

func (l level) rank() int { return slices.Index(l.Values(), string(l)) }

type consoleInput struct {
	MinLevel level `json:"min_level,omitzero" jsonschema:"leave out what is less severe"`
	logInput
}

type consoleEntry struct {
	Seq    int64  `json:"seq"`
	Time   int64  `json:"time_unix_ms"`
	TabID  string `json:"tab_id,omitzero"`
	Level  level  `json:"level"`
	Text   string `json:"text"`
	Source string `json:"source,omitzero" jsonschema:"the script's URL and line"`
}

type consoleOutput struct {
	Entries []consoleEntry `json:"entries"`
	Dropped int64          `json:"dropped,omitzero" jsonschema:"how many older entries were cut"`
}

func consoleLog(_ context.Context, s *session, in consoleInput) (out consoleOutput, _ error) {
	s.net.mu.Lock()
	defer s.net.mu.Unlock()
	out.Entries, out.Dropped = newest(&s.net.console, in.logInput, s.budget.MaxNetworkLogBytes, func(e consoleEntry) (consoleEntry, bool) {
		return e, e.Level.rank() >= in.MinLevel.rank()
	})
	return out, nil
}

func (s *session) watchConsole(t *tab, l *link) {
	add := func(severity level, text string, stack *runtime.StackTrace, values ...*runtime.RemoteObject) {
		for _, value := range values {
			if value != nil {
				text += " " + describeValue(value)
			}
		}
		if slices.ContainsFunc(values, func(v *runtime.RemoteObject) bool { return v != nil && v.ObjectID != "" }) {
			// Or the page would keep all that it has ever logged.
			send(l, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: "console"})
		}
		entry := consoleEntry{Time: time.Now().UnixMilli(), Level: severity, Text: s.label(strings.TrimPrefix(text, " "))}
		if t != nil {
			entry.TabID = t.name
		}
		if stack != nil && len(stack.CallFrames) > 0 && stack.CallFrames[0].URL != "" {
			entry.Source = fmt.Sprint(s.label(stack.CallFrames[0].URL), ":", stack.CallFrames[0].LineNumber+1)
		}
		s.net.mu.Lock()
		defer s.net.mu.Unlock()
		entry.Seq = s.net.console.last + 1
		s.net.console.add(entry, s.budget.MaxNetworkLogEntries)
	}
	on(l, runtime.ConsoleAPICalled, func(e runtime.EventConsoleAPICalled) {
		severity := map[runtime.ConsoleAPICalledType]level{"debug": "debug", "warning": "warning", "error": "error", "assert": "error"}[e.Type]
		add(cmp.Or(severity, "info"), "", e.StackTrace, e.Args...)
	})
	on(l, runtime.ExceptionThrown, func(e runtime.EventExceptionThrown) {
		add("error", e.ExceptionDetails.Text, e.ExceptionDetails.StackTrace, e.ExceptionDetails.Exception)
	})
	send(l, runtime.Enable, cdp.Empty{})
}

// describeValue writes a value as a console does, one level deep.
func describeValue(v *runtime.RemoteObject) string {
	var text string
	switch {
	case v.Type == runtime.RemoteObjectTypeString && json.Unmarshal(v.Value, &text) == nil:
		return text
	case v.Preview == nil || v.Subtype != "" && v.Subtype != runtime.RemoteObjectSubtypeArray:
		return cmp.Or(v.Description, string(v.Value), string(v.Type))
	}
	var parts []string
	for _, p := range v.Preview.Properties {
		value := p.Value
		if strings.Contains(value, "…") { // Chromium cut it, perhaps within a secret
			value = "…"
		}
		if v.Subtype == "" {
			value = p.Name + ": " + value
		}
		parts = append(parts, value)
	}
	if v.Preview.Overflow {
		parts = append(parts, "…")
	}
	if text = strings.Join(parts, ", "); v.Subtype == "" {
		return "{" + text + "}"
	}
	return "[" + text + "]"
}
