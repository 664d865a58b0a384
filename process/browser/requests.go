package browser

import (
	"cmp"
	"context"
	"maps"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process"
)

const (
	// maxInFlight is far more than Chromium lets a page have.
	maxInFlight  = 8192
	tunnelFailed = "net::ERR_TUNNEL_CONNECTION_FAILED"
)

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

// documentSince returns the main frame's latest request, or a zero one if that began before started.
func (t *tab) documentSince(started time.Time) request {
	n := &t.s.net
	n.mu.Lock()
	defer n.mu.Unlock()
	if r := n.documents[t]; r != nil && !r.began.Before(started) {
		return *r
	}
	return request{}
}
