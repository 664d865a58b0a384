package door

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/process"
)

// writeTimeout frees a response that its client does not read.
const writeTimeout = 5 * time.Minute

// A message is the part of a JSON-RPC message that the door acts on.
type message struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Method  wire.MCPMethod `json:"method"`
	Params  struct {
		Name      string         `json:"name"`
		Arguments jsontext.Value `json:"arguments"`
		Cursor    string         `json:"cursor"`
		RequestID jsontext.Value `json:"requestId"`
		Meta      struct {
			Version      string         `json:"io.modelcontextprotocol/protocolVersion"`
			Capabilities jsontext.Value `json:"io.modelcontextprotocol/clientCapabilities"`
		} `json:"_meta"`
	} `json:"params"`
}

// parse reads body into m, or says what is wrong with it, with a JSON-RPC code.
func (m *message) parse(body []byte) (code int, problem string) {
	err := jsonv2.Unmarshal(body, m, jsontext.AllowInvalidUTF8(true))
	if e, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		if e.JSONPointer == "" {
			return wire.INVALID_REQUEST, "the body must be one JSON-RPC message: send a batch as separate requests"
		}
		code = wire.INVALID_REQUEST
		if jsontext.Pointer("/params").Contains(e.JSONPointer) {
			code = wire.INVALID_PARAMS
		}
		return code, fmt.Sprintf("%s has the wrong type", e.JSONPointer)
	}
	if err != nil {
		return wire.PARSE_ERROR, fmt.Sprintf("the body is not valid JSON: %v", err)
	}
	return 0, ""
}

func (m *message) hasID() bool { return m.ID.Kind() == '"' || m.ID.Kind() == '0' }

// modern reports whether m belongs to the era that has no handshake.
func (m *message) modern() bool {
	return m.Params.Meta.Version != "" && wire.IsModernProtocol(m.Params.Meta.Version)
}

// conforms reports whether x is a request as its revision of MCP defines one.
func (x *exchange) conforms() bool {
	header, meta := x.r.Header, x.Params.Meta
	version := header.Get(wire.HeaderProtocolVersion)
	known := func(v string) bool { return v == "" || wire.IsValidProtocolVersion(v) }
	switch {
	case x.JSONRPC != wire.JSONRPC_VERSION, !x.hasID(), !known(version), !known(meta.Version), !isJSON(header.Get("Content-Type")):
		return false
	case !x.modern():
		return !wire.IsModernProtocol(version)
	}
	name := func() (string, bool) { return x.Params.Name, true }
	return version == meta.Version && meta.Capabilities.Kind() == '{' && header.Get(wire.HeaderLastEventID) == "" &&
		wire.ValidateStandardHeadersFunc(header.Get, version, x.Method, name) == nil
}

func isJSON(contentType string) bool {
	if contentType != "application/json" {
		contentType, _, _ = mime.ParseMediaType(contentType)
	}
	return contentType == "application/json"
}

// modernFields returns object members, each followed by a comma.
func modernFields(version string) []byte {
	info, _ := json.Marshal(wire.Implementation{Name: serverName, Version: version})
	return fmt.Appendf(nil, `"resultType":%q,"_meta":{%q:%s},`, wire.ResultTypeComplete, wire.MetaKeyServerInfo, info)
}

// fail sends a JSON-RPC error.
func (x *exchange) fail(status, code int, text string) {
	// Errorf bounds the text, which may quote the request.
	detail, _ := json.Marshal(wire.JSONRPCErrorDetails{Code: code, Message: process.Errorf(process.InvalidArgument, "%s", text).Message})
	x.respond(status, []byte(`"error":`), detail)
}

// respond sends a JSON-RPC response whose last member is made of parts.
func (x *exchange) respond(status int, parts ...[]byte) {
	id := []byte("null")
	if x.hasID() {
		id = x.ID
	}
	head := [][]byte{[]byte(`{"jsonrpc":"2.0","id":`), id, []byte(",")}
	body := bytes.Join(append(append(head, parts...), []byte("}\n")), nil)
	_ = http.NewResponseController(x.w).SetWriteDeadline(time.Now().Add(writeTimeout))
	x.w.Header().Set("Content-Type", "application/json")
	x.w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	x.w.WriteHeader(status)
	_, _ = x.w.Write(body) // a client that has left needs no answer
}

// refuse sends the JSON-RPC error of a request that was the client's mistake.
// The older era reads an error only from a response with status 200.
func (x *exchange) refuse(code int, text string) {
	status := http.StatusOK
	if x.modern() {
		status = http.StatusBadRequest
	}
	x.fail(status, code, text)
}
