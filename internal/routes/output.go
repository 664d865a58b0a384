package routes

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/template"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

// An output is a route's "out".
type output struct {
	Status  int                        `json:"status"`
	Type    string                     `json:"type"`
	Headers map[string]json.RawMessage `json:"headers"`
	Body    json.RawMessage            `json:"body"`
	// Base64 says that the body is base64 text to send as bytes, which an object cannot hold.
	Base64   bool `json:"base64"`
	Redirect *struct {
		Code     int    `json:"code"`
		Location string `json:"location"`
	} `json:"redirect"`
	Stream  app.Ignored `json:"stream"`
	Unknown unknownKeys `json:",embed"` //nolint:staticcheck // an option of JSON v2
}

func (o *output) streams() bool { return o.Redirect == nil && mediaType(o.Type) == web.EventStream }

func (o *output) status() int {
	if o.Redirect != nil {
		return cmp.Or(o.Redirect.Code, http.StatusMovedPermanently)
	}
	return cmp.Or(o.Status, http.StatusOK)
}

func (o *output) hasBody() bool { return len(o.Body) > 0 && string(o.Body) != "null" }

func (x *exchange) respond(res process.Result) error {
	out, h := &x.route.out, x.w.Header()
	var members map[string]json.RawMessage
	value, templated := res.JSON, isObject(res.JSON) && (out.hasBody() || out.Headers != nil || out.Redirect != nil)
	if templated {
		if members = template.Members(value); out.hasBody() {
			value = template.Bind(out.Body, members)
		}
	}
	text, isText := asString(value)
	isBytes := isText && (res.Bytes || out.Base64)
	var data []byte
	if isBytes {
		var err error
		if data, err = base64.StdEncoding.DecodeString(text); err != nil {
			return process.Errorf(process.Internal, `the route has "base64": true, but its body is not base64: %v`, err)
		}
	}
	// Nothing fails from here on, so no error goes out under the route's headers.
	if out.Type != "" {
		addHeader(h, "Content-Type", out.Type)
	}
	if templated {
		for name, tmpl := range out.Headers {
			addHeaders(h, name, template.Bind(tmpl, members))
		}
	}

	status, kind := out.status(), "text/plain; charset=utf-8"
	switch {
	case out.Redirect != nil:
		data = nil
		location, _ := process.Marshal(out.Redirect.Location) // a string always encodes
		addHeaders(h, "Location", template.Bind(location, members))
	case status == http.StatusNoContent, status == http.StatusNotModified:
	case string(value) == "null":
		status = http.StatusOK
	case isBytes:
		kind = "application/octet-stream"
	case isText && !isJSONType(mediaType(h.Get("Content-Type"))):
		data = []byte(text)
	case value[0] == '{', value[0] == '[':
		data, kind = value, jsonType
	default:
		data = value
	}
	if h.Get("Content-Type") == "" {
		h.Set("Content-Type", kind)
	}
	web.Write(x.w, status, data)
	return nil
}

// addHeaders adds a header once for each item of a list, and not at all for null.
func addHeaders(h http.Header, name string, value json.RawMessage) {
	values := []json.RawMessage{value}
	if value[0] == '[' {
		values = process.SplitArgs(value)
	}
	for _, v := range values {
		if string(v) != "null" {
			addHeader(h, name, asText(v))
		}
	}
}

// asText gives a string as it is, and any other value as JSON.
func asText(value json.RawMessage) string {
	if text, ok := asString(value); ok {
		return text
	}
	return string(value)
}
