package routes_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/template"
)

func TestOpenAPI(t *testing.T) {
	srv := start(t, map[string]string{
		"app.yao": `{"name": "Shop", "version": "2.0"}`,
		"scripts/é.js": `function $Tree() {}
			$Tree.tool = { description: "A tree.", input: { properties: { n: { $ref: "#/$defs/n" }, up: { $ref: "#" } }, $defs: { n: { type: "integer" } } } }`,
		"apis/a.http.yao": api("",
			entry("GET /:id", "Echo", `"label": "Read", "in": ["$param.id", "$query.q", "$query.q"]`),
			entry("PUT /:name", "First", `"in": ["$file.f"], "out": {"status": 201}`),
			entry("ANY /jwt", "Who", `"guard": "query-jwt,cross-origin", "in": ["$payload.n"]`),
			entry("GET /orm", "Echo", open+`"in": [":params"]`),
		),
	})
	check(t, srv, row{request: "GET /openapi.json", status: 401, want: "~token"}, row{request: "POST /openapi.json", status: 405, want: "~GET"})
	// find follows a path of keys, or gives "".
	find := func(doc string, keys ...string) string {
		for _, key := range keys {
			doc = string(template.Members(json.RawMessage(doc))[key])
		}
		return doc
	}
	all := row{request: "GET /openapi.json", headers: bearer(srv.Admin)}.send(t, srv).body
	narrow := row{request: "GET /openapi.json", headers: bearer(srv.Token(t, "process:scripts.s.Echo"))}.send(t, srv).body
	for _, tt := range []struct{ doc, keys, want string }{
		{all, "openapi", `"3.1.0"`},
		{all, "info title", `"Shop"`},
		{all, "paths /api/a/{id} get parameters", `[{"in":"path","name":"id","required":true,"schema":{"type":"string"}},{"in":"query","name":"q","schema":{"type":"string"}}]`},
		{all, "paths /api/a/{id} put requestBody content multipart/form-data schema properties f format", `"binary"`},
		{all, "paths /api/a/{id} put responses 201 description", `"Created"`},
		{all, "paths /api/a/orm", ""},
		{all, "paths /v1/run/scripts.%C3%A9.$Tree post summary", `"A tree."`},
		{all, "paths /v1/run/scripts.s._Hidden", ""},
		{narrow, "paths /api/a/{id} get summary", `"Read"`},
		{narrow, "paths /api/a/{id} put", ""},
		{narrow, "paths /api/a/jwt patch security", `[{"query-jwt":[]}]`},
		{narrow, "paths /v1/run/scripts.s.Echo post operationId", `"scripts.s.Echo"`},
		{narrow, "paths /v1/run/scripts.s.First", ""},
	} {
		if got := find(tt.doc, strings.Fields(tt.keys)...); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.keys, got, tt.want)
		}
	}
	for _, ref := range regexp.MustCompile(`"\$ref":"#/?([^"]*)"`).FindAllStringSubmatch(all, -1) {
		if find(all, strings.Split(ref[1], "/")...) == "" {
			t.Errorf("%s leads nowhere", ref[0])
		}
	}
	for name, schema := range template.Members(json.RawMessage(find(all, "components", "schemas"))) {
		if schema[0] != '{' {
			t.Errorf("the schema %s is %s, not an object", name, schema)
		}
	}
	if strings.Contains(narrow, "tokens.") || strings.Contains(narrow, "scripts.s.Who") {
		t.Errorf("a narrow token sees too much: %s", narrow)
	}
}
