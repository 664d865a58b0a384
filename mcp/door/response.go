package door

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

// A fault is a JSON-RPC error.
type fault struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitzero"`
}

func (f *fault) Error() string { return f.Message }

func faultf(code int, format string, args ...any) *fault {
	// Errorf bounds the text, which may quote the request.
	return &fault{Code: code, Message: process.Errorf(process.InvalidArgument, format, args...).Message}
}

func (f *fault) with(data map[string]any) *fault {
	f.Data = data
	return f
}

func (x *exchange) fail(status int, f *fault) {
	detail, _ := process.Marshal(f) // its data is plain
	x.respond(status, "error", detail)
}

// succeed sends a result, with what 2026-07-28 adds to it.
func (x *exchange) succeed(result json.RawMessage, cacheable bool) {
	if x.modern {
		o := rawjson.Parse(result)
		o = o.With("_meta", rawjson.Parse(o.Get("_meta")).With(wire.MetaKeyServerInfo, x.info).Encode())
		if x.inputRequired {
			o = o.With("resultType", rawjson.Quote("input_required"))
		} else if o = o.With("resultType", rawjson.Quote("complete")); cacheable {
			// It depends on the token, and a reload may change it at any time.
			o = o.With("ttlMs", []byte("0")).With("cacheScope", rawjson.Quote("private"))
		}
		result = o.Encode()
	}
	x.respond(http.StatusOK, "result", result)
}

func (x *exchange) respond(status int, member string, value json.RawMessage) {
	id := []byte("null")
	if x.hasID() {
		id = x.ID
	}
	body := slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"`+member+`":`), value, []byte("}\n"))
	if !x.out.close(body) {
		x.out.w.Header().Set("Content-Type", "application/json")
		web.Write(x.out.w, status, body)
	}
}

// report sends a fault of the message as a JSON-RPC error, and returns one of
// the token or the URL for HTTP to report, unless it is too late for that.
func (x *exchange) report(err error) error {
	f, isFault := errors.AsType[*fault](err)
	if !isFault {
		e := process.AsError(err)
		refusal := x.catalog.Check(x.caller, x.server)
		if e.Refused && e.Code == process.ResourceExhausted {
			refusal = cmp.Or(refusal, err)
		}
		if refusal != nil && x.out.giveUp() {
			return refusal
		}
		switch f = faultf(wire.INTERNAL_ERROR, "%v", e); {
		case e.Code == process.NotFound && x.Params.URI != "":
			if f.with(map[string]any{"uri": x.Params.URI}).Code = wire.RESOURCE_NOT_FOUND; x.modern {
				f.Code = wire.INVALID_PARAMS
			}
		case e.Code == process.NotFound, e.Code == process.InvalidArgument:
			f.Code = wire.INVALID_PARAMS
		}
	}
	// The older era reads an error only from a response with status 200.
	switch {
	case !x.modern, f.Code == wire.INTERNAL_ERROR:
		x.fail(http.StatusOK, f)
	case f.Code == wire.METHOD_NOT_FOUND:
		x.fail(http.StatusNotFound, f)
	default:
		x.fail(http.StatusBadRequest, f)
	}
	return nil
}
