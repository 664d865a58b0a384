package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// newRequest encodes the arguments of one of Yao's calls.
func newRequest(ctx context.Context, method, contentType string, in postInput) (*request, error) {
	u, err := parseURL(in.URL, "")
	if err != nil {
		return nil, err
	}
	query, err := formOf("query", in.Query)
	if err != nil {
		return nil, err
	}
	if query != "" {
		if u.RawQuery != "" {
			u.RawQuery += "&"
		}
		u.RawQuery += strings.ReplaceAll(strings.TrimPrefix(query, "?"), "#", "%23")
		if u, err = parseURL(u.String(), ""); err != nil {
			return nil, err
		}
	}
	r := &request{method: strings.ToUpper(method), url: u, header: http.Header{}}
	for _, item := range listOf(in.Headers) {
		if item[0] != '{' {
			return nil, process.Errorf(process.InvalidArgument, "the headers must be an object, or a list of objects")
		}
		for name, value := range fields(item) {
			r.header.Add(name, value)
		}
	}
	return r, r.setBody(ctx, contentType, in.Body, in.Files)
}

func (r *request) setBody(ctx context.Context, contentType string, body json.RawMessage, files map[string]string) error {
	// JSON has no bytes, so the http global wraps them.
	var wrapped struct {
		Bytes []byte `json:"__bytes"`
	}
	if bytes.HasPrefix(body, []byte(`{"__bytes":`)) && json.Unmarshal(body, &wrapped) == nil {
		contentType = "application/octet-stream"
	}
	bodiless := r.method == http.MethodGet || r.method == http.MethodHead
	if r.header.Get("Content-Type") == "" && (!bodiless || contentType == jsonType) {
		r.header.Set("Content-Type", contentType)
	}
	switch {
	case bodiless, len(body) == 0 && len(files) == 0:
	case wrapped.Bytes != nil && len(files) == 0:
		r.body = wrapped.Bytes
	case len(files) > 0, hasType(r.header, "multipart/form-data") && !strings.Contains(r.header.Get("Content-Type"), "boundary="):
		return r.setMultipart(ctx, body, files)
	case hasType(r.header, "application/json"):
		r.body = body
	case hasType(r.header, "application/x-www-form-urlencoded"):
		form, err := formOf("body of a form", body)
		r.body = []byte(form)
		return err
	default:
		r.body = []byte(rawjson.Plain(body))
	}
	return nil
}

// setMultipart takes a body that is text for the path of one more file, as Yao does.
func (r *request) setMultipart(ctx context.Context, body json.RawMessage, files map[string]string) error {
	switch {
	case len(body) == 0, body[0] == '{':
	case body[0] == '"':
		paths := map[string]string{"file": rawjson.Plain(body)}
		maps.Copy(paths, files)
		files = paths
	default:
		return process.Errorf(process.InvalidArgument, "a multipart body must be an object of fields")
	}
	var buf bytes.Buffer // its writes cannot fail
	form := multipart.NewWriter(&buf)
	for name, value := range fields(body) {
		_ = form.WriteField(name, value)
	}
	limit := process.CallFrom(ctx).Pipeline().MaxBytes()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content, err := readFile(ctx, files[name])
		if err != nil {
			return err
		}
		if buf.Len()+len(content) > limit {
			return process.Errorf(process.ResourceExhausted, "the upload is over the limit of %d bytes: send fewer files at once, or raise --max-message", limit)
		}
		part, _ := form.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition(name, path.Base(files[name]))},
			"Content-Type":        {cmp.Or(mime.TypeByExtension(path.Ext(files[name])), "application/octet-stream")},
		})
		_, _ = part.Write(content)
	}
	form.Close()
	r.header.Set("Content-Type", form.FormDataContentType())
	r.body = buf.Bytes()
	return nil
}

// readFile has only the caller's authority, or the right to post would be the right to read.
func readFile(ctx context.Context, name string) (content []byte, err error) {
	res, err := callWith(ctx, "fs.data.ReadFileBuffer", name)
	if err == nil {
		err = json.Unmarshal(res.JSON, &content)
	}
	return content, err
}

// callWith calls a process as the caller of ctx, with one argument.
func callWith(ctx context.Context, name, text string) (process.Result, error) {
	call := process.CallFrom(ctx)
	arg, _ := process.Marshal(text) // a string always encodes
	return call.Pipeline().Call(ctx, process.Request{Caller: call.Caller, Name: name, Args: process.JoinArgs(arg)})
}

// formOf URL-encodes an object, text that is encoded already, or a list of those.
func formOf(what string, v json.RawMessage) (string, error) {
	var pairs []string
	for _, item := range listOf(v) {
		switch item[0] {
		case '"':
			pairs = append(pairs, rawjson.Plain(item))
		case '{':
			for name, value := range fields(item) {
				pairs = append(pairs, url.QueryEscape(name)+"="+url.QueryEscape(value))
			}
		default:
			return "", process.Errorf(process.InvalidArgument, "the %s must be an object, text such as a=1&b=2, or a list of those", what)
		}
	}
	return strings.Join(pairs, "&"), nil
}

// fields yields an object's members as text: once for each item of a list, and never for null.
func fields(object json.RawMessage) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for name, value := range rawjson.Each(object) {
			for _, item := range listOf(value) {
				if !yield(rawjson.Text(name), rawjson.Plain(item)) {
					return
				}
			}
		}
	}
}

// listOf returns the items of a list, or else the value alone, without any null.
func listOf(v json.RawMessage) []json.RawMessage {
	items := []json.RawMessage{v}
	if bytes.HasPrefix(v, []byte("[")) {
		items = process.SplitArgs(v)
	}
	return slices.DeleteFunc(items, func(item json.RawMessage) bool { return len(item) == 0 || item[0] == 'n' })
}
