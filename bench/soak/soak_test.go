package main

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

func TestOnlyAFaultOrADropExcusesAnError(t *testing.T) {
	unavailable := status.Error(codes.Unavailable, "")
	tests := []struct {
		name              string
		err               error
		dropped, inOutage bool
		want              outcome
	}{
		{"answered", nil, true, true, right},
		{"unavailable in an outage", step("a.B", unavailable), false, true, explained},
		{"unavailable for no reason", unavailable, false, false, failed},
		{"another code", status.Error(codes.NotFound, ""), false, true, failed},
		{"uncoded", io.ErrUnexpectedEOF, false, true, failed},
		{"dropped", io.ErrUnexpectedEOF, true, false, dropped},
		{"internal", step("a.B", status.Error(codes.Internal, "")), true, true, failed},
		{"wrong", errWrong, true, true, failed},
		{"hung", errors.Join(errHung, unavailable), true, true, failed},
	}
	for _, tt := range tests {
		if got := judge(tt.err, tt.dropped, tt.inOutage); got != tt.want {
			t.Errorf("%s: got outcome %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestAnOutageExplainsOnlyItsOwnFailures(t *testing.T) {
	var o outages
	early, late := time.Now(), time.Now().Add(time.Hour)
	if err := o.during(worker, func() error { return errNoVictim }); err == nil || o.explain(worker, early) {
		t.Error("a fault that found no victim explains a failure")
	}
	_ = o.during(worker, func() error { return nil })
	o.succeeded(worker, early)
	o.succeeded(model, late)
	if !o.explain(worker|model, late) || o.explain(model, late) {
		t.Error("it should last, and explain only the calls that need a worker")
	}
	o.succeeded(worker, late)
	if !o.explain(worker, early) || o.explain(worker, late) {
		t.Error("once it is over, it should explain only the calls that began before")
	}
}

// Each HTTP door is put before a gateway that gives one answer to everything.
func TestDoorsRefuseWhatIsNotTheirAnswer(t *testing.T) {
	tests := []struct {
		name   string
		status int
		body   string
	}{
		{"another call's", http.StatusOK, `{"id":"other","result":"[other]"}`},
		{"none", http.StatusOK, ""},
		{"internal", http.StatusInternalServerError, ""},
		{"internal in a stream", http.StatusOK, "event: error\ndata: {\"code\":500}\n\n"},
	}
	for _, tt := range tests {
		gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(tt.status)
			_, _ = io.WriteString(w, tt.body)
		}))
		defer gateway.Close()
		l := &load{rig: &rig{web: gateway.Client()}}
		l.rig.HTTPAddr = gateway.Listener.Addr().String()
		_ = l.outages.during(^part(0), func() error { return nil })
		for _, d := range doors {
			if strings.HasPrefix(d.name, "http ") || d.name == "mcp script" {
				l.doors = append(l.doors, &tally{door: d})
			}
		}
		for _, door := range l.doors {
			if got := l.call(t.Context(), door, false); got != failed {
				t.Errorf("%s, %s: got outcome %d", tt.name, door.name, got)
			}
		}
		if err := l.report(io.Discard); err == nil || !strings.Contains(err.Error(), "http run never answered") {
			t.Errorf("%s: the report says %v", tt.name, err)
		}
	}
}

func TestGrowthPastItsSlackIsAMiss(t *testing.T) {
	before := footprint{}
	for _, m := range measures {
		before[m.name] = 100
	}
	for _, m := range measures {
		after := maps.Clone(before)
		if after[m.name] += m.slack; compare(io.Discard, before, after) != nil {
			t.Errorf("%s: its slack is a miss", m.name)
		}
		after[m.name]++
		if err := compare(io.Discard, before, after); err == nil || !strings.Contains(err.Error(), m.name) {
			t.Errorf("%s: got %v", m.name, err)
		}
		if after[tokens] = 1000; (compare(io.Discard, before, after) == nil) != (m.name == liveHeap || m.name == memory) {
			t.Errorf("%s: ended tokens should excuse memory, and nothing else", m.name)
		}
	}
}

func TestTheGatewaysRecordsAreRead(t *testing.T) {
	for line, bad := range map[string]bool{
		`level=WARN msg="a script worker died"`:                                        false,
		`level=ERROR msg="app.yao:8:1" serving="its last good version, if it had one"`: false,
		`level=ERROR msg="a call failed"`:                                              true,
		`http: panic serving 127.0.0.1:1`:                                              true,
	} {
		if err := checkLog("level=INFO\n" + line + "\n"); (err != nil) != bad {
			t.Errorf("%s: got %v", line, err)
		}
	}
	const quiet metrics = "# HELP yaogate_browser_sessions Up to 64\nyaogate_calls_in_flight 1\nyaogate_calls_total{code=\"Unavailable\"} 7\n"
	if err := errors.Join(quiet.idle(), quiet.checkCodes()); err != nil {
		t.Error(err)
	}
	if quiet.complete() == nil {
		t.Error("a page that lacks metrics passes")
	}
	if (quiet + "yaogate_approvals{state=\"pending\"} 1\n").idle() == nil {
		t.Error("an approval that was left behind passes")
	}
	if (quiet + "yaogate_calls_total{code=\"Internal\"} 1\n").checkCodes() == nil {
		t.Error("an uncoded error passes")
	}
}
