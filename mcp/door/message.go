package door

import (
	"bytes"
	"encoding/json"
	"errors"
	"mime"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
)

const cancelled = "notifications/cancelled"

// A message is the part of a JSON-RPC message that the door acts on.
type message struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Method  string         `json:"method"`
	Result  jsontext.Value `json:"result"`
	Error   jsontext.Value `json:"error"`
	Params  struct {
		Name      string                    `json:"name"`
		URI       string                    `json:"uri"`
		Arguments jsontext.Value            `json:"arguments"`
		Cursor    string                    `json:"cursor"`
		RequestID jsontext.Value            `json:"requestId"`
		State     string                    `json:"requestState"`
		Answers   map[string]jsontext.Value `json:"inputResponses"`
		Listen    *wire.SubscriptionFilter  `json:"notifications"`
		Meta      struct {
			Version      string         `json:"io.modelcontextprotocol/protocolVersion"`
			Capabilities jsontext.Value `json:"io.modelcontextprotocol/clientCapabilities"`
			Level        mcp.Level      `json:"io.modelcontextprotocol/logLevel"`
			Progress     jsontext.Value `json:"progressToken"`
			TraceParent  jsontext.Value `json:"traceparent"`
			TraceState   jsontext.Value `json:"tracestate"`
		} `json:"_meta"`
	} `json:"params"`
}

func (m *message) hasID() bool { return isID(m.ID) }

// isID reports whether v can be a request's id or progress token.
func isID(v jsontext.Value) bool { return v.Kind() == '"' || v.Kind() == '0' }

// param returns a parameter that message has no field for.
func (x *exchange) param(name string) json.RawMessage { return rawjson.Find(x.body, "params", name) }

// read parses x's body, and checks it as its revision of MCP defines.
func (x *exchange) read() *fault {
	err := jsonv2.Unmarshal(x.body, &x.message, jsontext.AllowInvalidUTF8(true))
	switch e, wrongType := errors.AsType[*jsonv2.SemanticError](err); {
	case wrongType && e.JSONPointer == "":
		return faultf(wire.INVALID_REQUEST, "the body must be one JSON-RPC message: send a batch as separate requests")
	case wrongType && jsontext.Pointer("/params").Contains(e.JSONPointer):
		return faultf(wire.INVALID_PARAMS, "%s has the wrong type", e.JSONPointer)
	case wrongType:
		return faultf(wire.INVALID_REQUEST, "%s has the wrong type", e.JSONPointer)
	case err != nil:
		return faultf(wire.PARSE_ERROR, "the body is not valid JSON: %v", err)
	case x.JSONRPC != wire.JSONRPC_VERSION, x.Method == "" && x.Result == nil && x.Error == nil, x.Method != "" && x.ID != nil && !x.hasID():
		return faultf(wire.INVALID_REQUEST, `a request needs "jsonrpc":"2.0", a method, and a string or a number as its id`)
	}

	header, meta := x.r.Header, &x.Params.Meta
	version := header.Get(wire.HeaderProtocolVersion)
	newer := func(v string) bool {
		return v != "" && (v >= wire.ProtocolVersion20260728 || !wire.IsValidProtocolVersion(v))
	}
	switch x.modern = newer(version) || newer(meta.Version); {
	case !x.modern, x.Method == "", x.ID == nil:
		return nil
	case meta.Version != "" && meta.Version != version:
		return faultf(wire.HEADER_MISMATCH, "the header %s must be %s, as in _meta", wire.HeaderProtocolVersion, meta.Version)
	case !wire.IsValidProtocolVersion(version):
		return faultf(wire.UNSUPPORTED_PROTOCOL_VERSION, "unsupported protocol version %q", version).
			with(map[string]any{"supported": wire.ValidProtocolVersions, "requested": version})
	case meta.Version == "", meta.Capabilities.Kind() != '{':
		return faultf(wire.INVALID_PARAMS, "_meta needs %s and %s", wire.MetaKeyProtocolVersion, wire.MetaKeyClientCapabilities)
	case meta.Level != "" && meta.Level.Rank() < 0:
		return unknownLevel(meta.Level)
	}
	name := func() (string, bool) { return x.subject(), true }
	if err := wire.ValidateStandardHeadersFunc(header.Get, version, wire.MCPMethod(x.Method), name); err != nil {
		return faultf(wire.HEADER_MISMATCH, "%v", err)
	}
	return nil
}

// subject is the resource, tool or prompt that a request is about.
func (m *message) subject() string {
	if m.Method == mcp.ReadResource {
		return m.Params.URI
	}
	return m.Params.Name
}

func unknownLevel(l mcp.Level) *fault {
	return faultf(wire.INVALID_PARAMS, "unknown log level %q: use one of %v", l, l.Values())
}

func isJSON(contentType string) bool {
	if contentType != "application/json" {
		contentType, _, _ = mime.ParseMediaType(contentType)
	}
	return contentType == "application/json"
}

// checkParamHeaders compares the arguments that a tool's schema mirrors in
// headers, on which a proxy may have acted, with those in the body.
func (x *exchange) checkParamHeaders() error {
	schema := x.catalog.InputSchema(x.caller, x.server, x.Params.Name)
	if !bytes.Contains(schema, []byte(`"x-mcp-header"`)) {
		return nil
	}
	lookup := func(name string) (string, bool) { return x.r.Header.Get(name), len(x.r.Header.Values(name)) > 0 }
	if err := wire.ValidateParamHeadersLookup(lookup, &wire.Tool{RawInputSchema: schema}, rawjson.Find(x.body, "params")); err != nil {
		return faultf(wire.HEADER_MISMATCH, "%v", err)
	}
	return nil
}
