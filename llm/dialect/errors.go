package dialect

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// errorTypes are Anthropic's, by status. OpenAI's clients go by the status alone.
var errorTypes = map[int]string{
	400: "invalid_request_error", 401: "authentication_error", 402: "billing_error", 403: "permission_error",
	404: "not_found_error", 413: "request_too_large", 429: "rate_limit_error", 500: "api_error",
	504: "timeout_error", 529: "overloaded_error",
}

// ProviderError turns a provider's error body or event into a coded error that
// keeps its message and its own code. status is 0 for an event.
func ProviderError(status int, body []byte) *process.Error {
	// Gemini wraps the object in a list.
	top, _ := ParseObject(bytes.TrimLeft(body, "[ \r\n\t"))
	inner := Field[Object](top, "error")
	if inner == nil {
		inner = top
	}
	message := cmp.Or(inner.Text("message"), top.Text("error"), top.Text("detail"), strings.Join(strings.Fields(string(body)), " "), http.StatusText(status))
	for known, name := range errorTypes {
		if status == 0 && name == inner.Text("type") {
			status = known
		}
	}
	if status = cmp.Or(status, Field[int](inner, "code")); status < 400 || status > 599 {
		status = http.StatusBadGateway
	}
	e := process.StatusError(status, message)
	if e.Reason = cmp.Or(inner.Text("code"), inner.Text("type")); e.Code == process.Internal {
		e.Code = process.Unavailable // the fault is not the gateway's
	}
	return e
}

func brokenAnswer(why string) *process.Error {
	return process.StatusError(http.StatusBadGateway, why)
}

// ErrorBody writes an error as a body or an event of api.
func ErrorBody(api API, e *process.Error) []byte {
	kind := cmp.Or(errorTypes[e.Status], errorTypes[e.Status/100*100])
	switch api {
	case Messages, CountTokens:
		return Pairs("type", "error", "error", Pairs("type", kind, "message", e.Message)).JSON()
	default:
		var code any
		if e.Reason != "" {
			code = e.Reason
		}
		return Pairs("error", Pairs("message", e.Message, "type", kind, "param", nil, "code", code)).JSON()
	}
}
