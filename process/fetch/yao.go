package fetch

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

const (
	jsonType = "application/json; charset=utf-8"
	textType = "text/plain"
)

// target, payload and extras are the runs of arguments that Yao's calls share.
type target struct {
	URL string `json:"url" jsonschema:"an http or https URL"`
}

type payload struct {
	Body json.RawMessage `json:"body,omitzero" jsonschema:"what to send, encoded as the Content-Type says"`
}

type extras struct {
	Query   json.RawMessage `json:"query,omitzero" jsonschema:"added to the URL's: an object, text such as a=1&b=2, or a list of those"`
	Headers json.RawMessage `json:"headers,omitzero" jsonschema:"an object, or a list of objects"`
}

type getInput struct {
	target
	extras
}

type postInput struct {
	target
	payload
	Files map[string]string `json:"files,omitzero" jsonschema:"files to upload: paths under the data root, by field name"`
	extras
}

type verbInput struct {
	target
	payload
	extras
}

type sendInput struct {
	Method string `json:"method" jsonschema:"such as GET or POST"`
	verbInput
}

type reply struct {
	Status  int             `json:"status" jsonschema:"the HTTP status, or 0 if the request failed"`
	Code    int             `json:"code" jsonschema:"the same as status"`
	Data    json.RawMessage `json:"data" jsonschema:"the body: parsed if it is application/json, otherwise base64, and null if empty"`
	Headers http.Header     `json:"headers" jsonschema:"lists of values by name"`
	Message string          `json:"message" jsonschema:"why the request failed, or the message in a JSON body"`
}

func (c *client) get(ctx context.Context, in getInput) (reply, error) {
	return c.call(ctx, http.MethodGet, jsonType, postInput{target: in.target, extras: in.extras})
}

func (c *client) post(ctx context.Context, in postInput) (reply, error) {
	return c.call(ctx, http.MethodPost, jsonType, in)
}

func (c *client) verb(method string) func(context.Context, verbInput) (reply, error) {
	return func(ctx context.Context, in verbInput) (reply, error) {
		return c.call(ctx, method, jsonType, postInput{in.target, in.payload, nil, in.extras})
	}
}

func (c *client) anyMethod(ctx context.Context, in sendInput) (reply, error) {
	return c.call(ctx, in.Method, textType, postInput{in.target, in.payload, nil, in.extras})
}

func (c *client) call(ctx context.Context, method, contentType string, in postInput) (reply, error) {
	r, res, err := c.open(ctx, method, contentType, in)
	if err != nil {
		return failure(ctx, err)
	}
	defer res.Body.Close()
	out := headOf(res)
	body, err := r.read(ctx, res, out)
	if err != nil {
		return failure(ctx, err)
	}
	if len(body) == 0 {
		return out, nil
	}
	if hasType(res.Header, "application/json") {
		text := bytes.ToValidUTF8(bytes.TrimPrefix(body, []byte("\uFEFF")), []byte("\uFFFD"))
		if len(text) <= room(ctx, out) && json.Valid(text) {
			out.Data = text
			for name, value := range rawjson.Each(text) {
				if rawjson.Text(name) == "message" && value[0] == '"' && len(value)*2 <= room(ctx, headOf(res))-len(text) {
					out.Message = rawjson.Plain(value)
				}
			}
			return out, nil
		}
	}
	out.Data, err = process.Marshal(body)
	return out, err
}

func (c *client) open(ctx context.Context, method, contentType string, in postInput) (*request, *http.Response, error) {
	r, err := newRequest(ctx, method, contentType, in)
	if err != nil {
		return nil, nil, err
	}
	res, err := c.send(ctx, r)
	return r, res, err
}

func headOf(res *http.Response) reply {
	return reply{Status: res.StatusCode, Code: res.StatusCode, Headers: res.Header}
}

// failure reports err in the result, as Yao does. A refusal stays an error, so
// that no caller takes it for a fault that a retry could mend.
func failure(ctx context.Context, err error) (reply, error) {
	if ctx.Err() != nil || process.CodeOf(err) == process.PermissionDenied {
		return reply{}, err
	}
	return reply{Message: err.Error()}, nil
}

func hasType(header http.Header, prefix string) bool {
	return strings.HasPrefix(strings.ToLower(header.Get("Content-Type")), prefix)
}
