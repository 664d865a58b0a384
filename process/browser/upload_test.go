package browser_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
)

func TestUploadFile(t *testing.T) {
	url := site(t, map[string]any{
		"/": `<form method=post action=/take enctype=multipart/form-data><input type=file name=f hidden onchange="form.submit()">
			<button type=button onclick="form.f.click()">Choose</button></form><p>Text</p>`,
		"/take": func(w http.ResponseWriter, r *http.Request) {
			if file, header, err := r.FormFile("f"); err == nil {
				content, _ := io.ReadAll(file)
				fmt.Fprintf(w, "<title>%s %s %x</title>", header.Filename, header.Header.Get("Content-Type"), content)
			}
		},
	})
	upload := func(selector, name string, content []byte) args {
		return args{"selector": selector, "file_name": name, "content_base64": base64.StdEncoding.EncodeToString(content)}
	}
	c := newSession(t, args{"budget": args{"max_response_bytes": 1000}})
	for _, selector := range []string{"input", "button"} {
		c.visit(url)
		c.must("UploadFile", upload(selector, "my table.csv", []byte{0, 0xff, 'a'}))
		c.shows("GetTitle", nil, "my table.csv text/csv 00ff61")
	}
	c.visit(url)
	c.fails("UploadFile", upload("input", "../a.txt", nil), codes.InvalidArgument, "file_name")
	c.fails("UploadFile", upload("input", "a.txt", make([]byte, 999)), codes.ResourceExhausted, "max_response_bytes")
	c.fails("UploadFile", args{"selector": "input", "file_name": "a.txt", "content_base64": "?"}, codes.InvalidArgument, "base64")
}

func TestObserveGivesAHiddenFileInputARef(t *testing.T) {
	t.Parallel()
	c := newSession(t, nil)
	c.visit(site(t, map[string]any{"/": `<body onchange="document.title = event.target.id + ' ' + event.target.files[0].name">
		<label>Choose<input type=file id=Photo aria-label=Photo hidden></label>
		<input type=file id=Scan title=Scan style="visibility:hidden"><input type=file id=Song title=Song aria-hidden=true>
		<input hidden><div hidden><input type=file></div><div style="visibility:hidden"><input type=file></div>`}))
	page := c.must("Observe", nil).shows(t, `clickable "Choose" []
 file "Photo" [] hidden
file "Scan" [] hidden
file "Song" [] hidden`)
	if tree := page.get("accessibility_tree"); strings.Count(tree, "[e") != 4 {
		t.Errorf("other hidden inputs are listed: %s", tree)
	}
	for _, name := range []string{"Photo", "Scan", "Song"} {
		c.must("UploadFile", args{"ref": page.ref(t, name), "file_name": "a.txt", "content_base64": "YQ=="})
		c.shows("GetTitle", nil, name+" a.txt")
	}
}
