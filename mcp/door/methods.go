package door

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/process"
)

// A method returns a request's result, a JSON object with at least one member.
type method func(context.Context, *exchange) (json.RawMessage, error)

// answer runs a method of the catalog, or returns an error for HTTP to report.
func (h *Handler) answer(x *exchange, run method) error {
	if !x.conforms() {
		// mcp-go has no tools to run, and words each refusal as its era wants.
		return h.delegate(x.r.Context(), x)
	}
	ctx, done := h.calls.start(x.r.Context(), x.callKey(x.ID))
	defer done()
	result, err := run(ctx, x)
	switch {
	case ctx.Err() != nil:
		// A cancelled request gets no response, which over HTTP is an empty stream.
		x.w.Header().Set("Content-Type", "text/event-stream")
	case err != nil:
		return h.report(x, err)
	case x.modern():
		x.respond(http.StatusOK, []byte(`"result":{`), h.modernFields, result[1:])
	default:
		x.respond(http.StatusOK, []byte(`"result":`), result)
	}
	return nil
}

// report sends a fault of the message as a JSON-RPC error, and returns one of
// the token or the URL.
func (h *Handler) report(x *exchange, err error) error {
	if _, ok := errors.AsType[wire.HeaderMismatchError](err); ok {
		x.refuse(wire.HEADER_MISMATCH, err.Error())
		return nil
	}
	switch process.CodeOf(err) {
	case process.Unauthenticated, process.PermissionDenied, process.ResourceExhausted:
		return err
	case process.NotFound, process.InvalidArgument:
		if err := h.catalog.Check(x.caller, x.server); err != nil {
			return err
		}
		x.refuse(wire.INVALID_PARAMS, err.Error())
	default:
		x.fail(http.StatusOK, wire.INTERNAL_ERROR, err.Error())
	}
	return nil
}

func (h *Handler) listTools(ctx context.Context, x *exchange) (json.RawMessage, error) {
	if x.Params.Cursor != "" {
		return nil, process.Errorf(process.InvalidArgument, "the list is one page: ask again without a cursor")
	}
	tools, err := h.catalog.ListTools(ctx, x.caller, x.server)
	if err != nil {
		return nil, err
	}
	end := "}"
	if x.modern() {
		// A list depends on the token, and a reload may change it at any time.
		end = `,"ttlMs":0,"cacheScope":"private"}`
	}
	return slices.Concat([]byte(`{"tools":`), tools, []byte(end)), nil
}

func (h *Handler) callTool(ctx context.Context, x *exchange) (json.RawMessage, error) {
	if x.modern() {
		if err := checkParamHeaders(x, h.catalog.InputSchema(x.caller, x.server, x.Params.Name)); err != nil {
			return nil, err
		}
	}
	return h.catalog.CallTool(ctx, x.caller, x.server, x.Params.Name, x.Params.Arguments)
}

// checkParamHeaders compares the arguments that schema mirrors in headers, on
// which a proxy may have acted, with those in the body.
func checkParamHeaders(x *exchange, schema json.RawMessage) error {
	if !bytes.Contains(schema, []byte(`"x-mcp-header"`)) {
		return nil
	}
	params := []byte("{}")
	if x.Params.Arguments != nil {
		params = slices.Concat([]byte(`{"arguments":`), x.Params.Arguments, []byte("}"))
	}
	lookup := func(name string) (string, bool) { return x.r.Header.Get(name), len(x.r.Header.Values(name)) > 0 }
	return wire.ValidateParamHeadersLookup(lookup, &wire.Tool{RawInputSchema: schema}, params)
}
