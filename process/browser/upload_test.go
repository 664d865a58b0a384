package browser_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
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
