package upstream

import (
	"reflect"
	"testing"
)

// However a stream is cut into writes, the same events come out, within the limit.
func FuzzEvents(f *testing.F) {
	f.Add([]byte("\uFEFFid: 1\r\nevent: message\r\ndata: {\"jsonrpc\":\"2.0\",\r\ndata: \"id\":1,\"result\":{}}\r\n\r\n: ping\n\ndata\n\n"), 7)
	f.Add([]byte(`data:{"jsonrpc":"2.0","id":"1","error":7}`+"\n\n"), 1)
	f.Fuzz(func(t *testing.T, stream []byte, step int) {
		const limit = 4 * edge
		read := func(step int) (events []event) {
			w := eventWriter(limit, func(e event) { events = append(events, e) })
			for at := 0; at < len(stream); at += step {
				_, _ = w.Write(stream[at:min(at+step, len(stream))])
			}
			return events
		}
		whole, cut := read(len(stream)+1), read(int(uint(step)%64)+1)
		if !reflect.DeepEqual(whole, cut) {
			t.Fatalf("whole: %+v\ncut: %+v", whole, cut)
		}
		for _, e := range whole {
			if m := parseMessage(e.data); len(e.data) > limit+1 || m != nil && m.method == "" && m.err == nil && len(m.result) == 0 {
				t.Fatalf("%+v", e)
			}
		}
	})
}
