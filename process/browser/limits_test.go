package browser_test

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
)

func TestInputsJustPastTheirLimits(t *testing.T) {
	t.Parallel()
	c := newSession(t, nil)
	long := func(start string, size int) string { return start + strings.Repeat("a", size-len(start)) }
	for _, tt := range []struct {
		name string
		in   args
		want string
	}{
		{"Click", args{"selector": "a", "click_count": 4}, "1 to 3"},
		{"Click", args{"selector": long("", 4097)}, "4096 bytes"},
		{"Select", args{"selector": "a", "values": make([]string, 257)}, "256 values"},
		{"Scroll", args{"delta_y": 1_000_001}, "1000000 pixels"},
		{"Scroll", args{"delta_x": -1_000_001}, "1000000 pixels"},
		{"Highlight", args{"selector": "a", "duration_ms": 60_001}, "60000"},
		{"Observe", args{"offset": 8<<20 + 1}, "8388608"},
		{"Observe", args{"max_bytes": 3}, "at least 4"},
		{"Evaluate", args{"expression": long("", 256<<10+1)}, "256 KiB"},
		{"Navigate", args{"url": long(site(t, nil)+"/", 64<<10+1)}, "65536 bytes"},
		{"UploadFile", args{"selector": "a", "file_name": long("", 256), "content_base64": ""}, "255 bytes"},
	} {
		c.fails(tt.name, tt.in, codes.InvalidArgument, tt.want)
	}
	c.fails("Click", args{"selector": "a", "timeout_ms": 30_001}, codes.ResourceExhausted, "max_action_timeout_ms")
	c.fails("WaitFor", args{"text": long("", 4097)}, codes.ResourceExhausted, "max_type_input_bytes")
	c.fails("Observe", args{"max_bytes": 64<<10 + 1}, codes.ResourceExhausted, "max_observe_snapshot_bytes")
	c.id = ""
	c.fails("CreateSession", args{"idle_ttl_ms": 600_001}, codes.InvalidArgument, "1 to 600000")
	c.fails("CreateSession", args{"allowed_domains": strings.Fields(strings.Repeat("a.test ", 257))}, codes.InvalidArgument, "256 hosts")
}

func TestPagesJustPastTheLimits(t *testing.T) {
	t.Parallel()
	numbered := func(format string, n int) (html string) {
		for i := range n {
			html += fmt.Sprintf(format, i+1)
		}
		return html
	}
	url := site(t, map[string]any{
		"/frames": numbered(`<iframe srcdoc="frame %d."></iframe>`, 65),
		"/roots":  numbered(`<div><template shadowrootmode=closed>root %d.</template></div>`, 257),
		"/levels": numbered(`<div>level %d.`, 401),
		"/keys":   `<body style="margin:0;width:4097px;height:10px"><input onkeydown="document.title = +document.title + 1">`,
	})
	c := newSession(t, nil)
	for path, want := range map[string][2]string{
		"/frames": {"frame 64.", "frame 65."}, "/roots": {"root 256.", "root 257."}, "/levels": {"level 399.", "level 401."},
	} {
		c.must("Navigate", args{"url": url + path, "snapshot": false})
		if tree := c.must("Observe", nil).get("accessibility_tree"); !strings.Contains(tree, want[0]) || strings.Contains(tree, want[1]) {
			t.Errorf("want %s and not %s, but the tree ends in %s", want[0], want[1], tree[max(0, len(tree)-200):])
		}
	}
	c.visit(url + "/keys")
	if keys := c.must("Type", args{"selector": "input", "text": strings.Repeat("a", 33)}).get("title"); keys != "32" {
		t.Errorf("%s keystrokes, want 32", keys)
	}
	shot := c.must("Screenshot", args{"full_page": true})
	if size, err := png.DecodeConfig(bytes.NewReader(unbase64(t, shot.get("image_base64")))); size.Width != 4096 || shot.get("truncated") != "true" {
		t.Errorf("a wide page is %d pixels wide, %v; want it cut at 4096", size.Width, err)
	}
}
