package browser_test

import (
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
)

func TestRelayActionOpensCapturesAndSnapshots(t *testing.T) {
	url := site(t, map[string]any{
		"/":      `<title>Notes</title><p id=a>Unselected</p><iframe src="/inner"></iframe>`,
		"/inner": `<p id=b>Chosen wörds</p><script>getSelection().selectAllChildren(b)</script>`,
		"/long":  `<p id=b>` + strings.Repeat("é", 50_000) + `</p><script>getSelection().selectAllChildren(b)</script>`,
	})
	c := newSession(t, args{"budget": args{"max_visible_text_bytes": 101}})
	for _, step := range []struct {
		in         args
		path, want string
	}{
		{args{"action": "open_tab", "url": url}, "tab_id", "t2"},
		{args{"action": "capture_selection"}, "selected_text", "Chosen wörds"},
		{args{"action": "capture_selection", "selector": "#a"}, "selected_text", "Unselected"},
		{args{"action": "send_page_snapshot"}, "visible_text", "Unselected\nChosen wörds"},
		{args{"action": "open_tab", "url": url + "/long"}, "url", url + "/long"},
		{args{"action": "capture_selection"}, "selected_text", strings.Repeat("é", 50)},
		{args{"action": "capture_selection"}, "truncated.0", "selected_text"},
	} {
		if out := c.must("RelayAction", step.in); out.get(step.path) != step.want {
			t.Errorf("%v: got %.400s, want %s to be %q", step.in, out, step.path, step.want)
		}
	}
	c.fails("RelayAction", args{"action": "open_tab", "url": "about:version"}, codes.InvalidArgument, "http")
	c.fails("RelayAction", args{"action": "capture_selection", "url": url}, codes.InvalidArgument, "open_tab takes a url")
	c.fails("RelayAction", args{"action": "dance"}, codes.InvalidArgument, "send_page_snapshot")
}
