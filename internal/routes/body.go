package routes

import (
	"bytes"
	"encoding/json"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/yaogate/yaogate/internal/template"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

const (
	jsonType      = "application/json"
	multipartForm = "multipart/form-data"
	encodedForm   = "application/x-www-form-urlencoded"

	// Anyone may send a body to a guarded route, so those in memory at one time
	// are limited together: to this many of the largest, or to minBuffered.
	maxBufferedBodies = 8
	minBuffered       = 64 << 20
	// smallBody is always taken, or a few stalled uploads would shut out every request.
	smallBody = 64 << 10
)

// A body is read, and each form of it parsed, when a guard or binding first needs that.
type body struct {
	meter   *meter
	data    []byte
	payload json.RawMessage
	fields  map[string]json.RawMessage
	form    *multipart.Form
	uploads []string // under the data root
	// binary says that a guard was shown no text of it, as it is not UTF-8.
	binary bool
}

// A meter counts what it reads into a shared total, and stops at a limit on that.
type meter struct {
	io.ReadCloser
	total       *atomic.Int64
	read, limit int64
	full        bool
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.ReadCloser.Read(p)
	m.read += int64(n)
	if m.total.Add(int64(n)) > m.limit && n > 0 && m.read > smallBody {
		m.full = true
		return n, io.ErrShortBuffer
	}
	return n, err
}

func (x *exchange) readBody() (_ []byte, err error) {
	b, limit := &x.body, x.cfg.Pipeline.MaxBytes()
	if b.meter != nil {
		return b.data, nil
	}
	b.meter = &meter{ReadCloser: x.r.Body, total: &x.buffered, limit: max(maxBufferedBodies*int64(limit), minBuffered)}
	metered := *x.r
	metered.Body = b.meter
	if b.data, err = web.ReadBody(x.w, &metered, limit); b.meter.full {
		return nil, process.Errorf(process.ResourceExhausted, "the gateway is receiving too many large bodies: send this one again shortly")
	}
	return b.data, err
}

// readText is readBody for a binding. One stray byte must not carry to the process
// what a guard would have refused.
func (x *exchange) readText() ([]byte, error) {
	if x.body.binary {
		return nil, process.Errorf(process.InvalidArgument, "the body is not UTF-8: send it in that encoding")
	}
	return x.readBody()
}

func (x *exchange) release() {
	x.removeUploads()
	if m := x.body.meter; m != nil {
		x.buffered.Add(-m.read)
	}
}

func (x *exchange) mediaType() string { return mediaType(x.r.Header.Get("Content-Type")) }

func (x *exchange) isJSON() bool { return isJSONType(x.mediaType()) }

func mediaType(contentType string) string {
	kind, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(kind))
}

func isJSONType(kind string) bool { return kind == jsonType || strings.HasSuffix(kind, "+json") }

// jsonValue returns data without a byte order mark or space around it.
func jsonValue(data []byte) (value json.RawMessage, valid bool) {
	value = bytes.Trim(bytes.TrimPrefix(data, []byte("\uFEFF")), " \t\r\n")
	return value, json.Valid(value)
}

func isObject(value json.RawMessage) bool { return len(value) > 0 && value[0] == '{' }

func asString(value json.RawMessage) (text string, ok bool) {
	ok = len(value) > 0 && value[0] == '"' && json.Unmarshal(value, &text) == nil
	return text, ok
}

// payload returns a body that is a JSON object, untouched, and {} for any other.
func (x *exchange) payload() (json.RawMessage, error) {
	if x.body.payload != nil {
		return x.body.payload, nil
	}
	x.body.payload = json.RawMessage("{}")
	if !x.isJSON() {
		return x.body.payload, nil
	}
	data, err := x.readText()
	switch value, valid := jsonValue(data); {
	case err != nil:
		return nil, err
	case !valid && len(value) > 0:
		return nil, process.Errorf(process.InvalidArgument, "the body is not valid JSON: %v", json.Unmarshal(value, new(json.RawMessage)))
	case isObject(value):
		x.body.payload = value
	}
	return x.body.payload, nil
}

func (x *exchange) payloadField(name string) (any, error) {
	payload, err := x.payload()
	if x.body.fields == nil {
		x.body.fields = template.Members(payload)
	}
	if value, ok := x.body.fields[name]; ok {
		return value, err
	}
	return "", err
}

// form returns the text fields of either kind of form, and none for another body.
func (x *exchange) form() (url.Values, error) {
	if x.body.form != nil {
		return x.body.form.Value, nil
	}
	form := &multipart.Form{}
	if kind := x.mediaType(); kind == encodedForm || kind == multipartForm {
		read := x.readBody
		if kind == encodedForm {
			read = x.readText
		}
		data, err := read()
		if err != nil {
			return nil, err
		}
		if kind == encodedForm {
			form.Value, err = url.ParseQuery(string(data))
		} else {
			_, params, _ := mime.ParseMediaType(x.r.Header.Get("Content-Type")) // ReadForm reports a missing boundary
			// With room for all of it, nothing spills into the system's temporary folder.
			form, err = multipart.NewReader(bytes.NewReader(data), params["boundary"]).ReadForm(int64(len(data)))
		}
		if err != nil {
			return nil, process.Errorf(process.InvalidArgument, "the body is not valid %s, or has too many fields: %.200v", kind, err)
		}
	}
	x.body.form = form
	return form.Value, nil
}
