package browser_test

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"testing"

	"google.golang.org/grpc/codes"
)

func unbase64(t *testing.T, text string) []byte {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestScreenshotsAndPDFsShowThePageWithinTheBudget(t *testing.T) {
	url := site(t, map[string]any{
		"/":     `<body style="margin:0"><div style="height:1000px;background:#f00"></div><div style="height:1000px;background:#00f"></div>`,
		"/long": `<body style="margin:0;height:1000000px">`,
		// Noise, of which a JPEG is far smaller than a PNG.
		"/noise": `<canvas id=c width=400 height=400></canvas><script>
			const g = c.getContext('2d'), d = g.createImageData(400, 400)
			for (let i = 0, x = 1; i < d.data.length; i++) d.data[i] = i % 4 == 3 ? 255 : (x = x * 48271 % 2147483647) & 255
			g.putImageData(d, 0, 0)</script>`,
	})
	c := newSession(t, args{"budget": args{"max_screenshot_bytes": 300_000, "max_response_bytes": 100_000}})
	shoot := func(in args, format string, height int) (image.Image, reply) {
		t.Helper()
		out := c.must("Screenshot", in)
		img, got, err := image.Decode(bytes.NewReader(unbase64(t, out.get("image_base64"))))
		if err != nil || got != format || out.get("mime_type") != "image/"+format || img.Bounds().Dy() != height {
			t.Fatalf("%v: got a %s, %v, in %.100s; want a %s that is %d high", in, got, err, out, format, height)
		}
		return img, out
	}
	c.visit(url)
	window, _ := shoot(nil, "png", 720)
	whole, _ := shoot(args{"full_page": true, "format": "jpeg"}, "jpeg", 2000)
	if r, _, b, _ := window.At(9, 9).RGBA(); r != 0xffff || b != 0 {
		t.Errorf("the top is %v, want red", window.At(9, 9))
	}
	if r, _, b, _ := whole.At(9, 1990).RGBA(); r > 0x1000 || b < 0xf000 {
		t.Errorf("the bottom is %v, want blue", whole.At(9, 1990))
	}
	for ranges, want := range map[string]int{"": 3, "2": 1} {
		pdf := unbase64(t, c.must("ExportPdf", args{"page_ranges": ranges}).get("pdf_base64"))
		if pages := bytes.Count(pdf, []byte("/Type /Page\n")); !bytes.HasPrefix(pdf, []byte("%PDF")) || !bytes.Contains(pdf, []byte("%%EOF")) || pages != want {
			t.Errorf("pages %q: got %d in %.20q, want %d", ranges, pages, pdf, want)
		}
	}
	c.fails("ExportPdf", args{"page_ranges": "9"}, codes.InvalidArgument, "page_ranges")
	c.fails("ExportPdf", args{"page_ranges": "first"}, codes.InvalidArgument, "page_ranges")

	c.visit(url + "/long")
	if _, out := shoot(args{"full_page": true, "format": "jpeg"}, "jpeg", 8192); out.get("truncated") != "true" {
		t.Error("a page that was cut does not say so")
	}
	c.visit(url + "/noise")
	shoot(nil, "jpeg", 720)
	c.fails("Screenshot", args{"format": "png"}, codes.ResourceExhausted, "max_screenshot_bytes")
	c.fails("ExportPdf", nil, codes.ResourceExhausted, "max_response_bytes")
}

func TestNoPictureIsTakenOfATypedSecret(t *testing.T) {
	url := site(t, map[string]any{"/": `<input id=p type=password><input id=q><p id=out></p>
		<button id=show onclick="q.value = p.value">Show</button>
		<button id=echo onclick="q.value = ''; out.innerHTML = [...p.value].map(c => '<b>' + c + '</b>').join('')">Echo</button>`})
	c := newSession(t, nil)
	c.srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"pictured","value":"plum-pudding-7","origins":["`+url+`"]}`)
	c.visit(url)
	c.must("Type", args{"selector": "#p", "text": "{{vault:global/pictured}}"})
	c.must("Screenshot", nil)
	for _, button := range []string{"#show", "#echo"} {
		c.must("Click", args{"selector": button})
		c.fails("Screenshot", nil, codes.FailedPrecondition, "secret")
		c.fails("ExportPdf", nil, codes.FailedPrecondition, "secret")
	}
	c.visit(url)
	c.must("ExportPdf", nil)
}
