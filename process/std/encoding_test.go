package std_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestJSON(t *testing.T) {
	t.Parallel()
	const value, schema = `{"z":9007199254740993,"a":["<é>",null]}`, `{"type":"object","required":["n"],"properties":{"n":{"type":"integer"}}}`
	rows := []row{
		{"json.Validate", `[{"n":1},` + schema + `]`, codes.OK, `null`},
		{"json.Validate", `[{"n":"1"},` + schema + `]`, codes.OK, `"n: got string, want integer"`},
		{"json.Validate", `[{},` + quote(schema) + `]`, codes.OK, `"missing property 'n'"`},
		{"json.Validate", `[1,"{"]`, codes.OK, `"the schema is not valid: the text ends too early"`},
	}
	for _, family := range []string{"json.", "encoding.json."} {
		rows = append(rows, []row{
			{family + "Encode", `[{"z": 9007199254740993, "a": ["<é>", null]}]`, codes.OK, `"{\"z\":9007199254740993,\"a\":[\"<é>\",null]}"`},
			{family + "Encode", `[null]`, codes.OK, `"null"`},
			{family + "Decode", text("\uFEFF " + value + "\r\n"), codes.OK, value},
			{family + "Decode", text(`{"a":1,}`), codes.InvalidArgument, "at byte"},
			{family + "Decode", text(`1 2`), codes.InvalidArgument, "more follows"},
			{family + "Decode", text(``), codes.InvalidArgument, "empty"},
			{family + "Parse", text(value), codes.OK, value},
			{family + "Parse", text(`["a, b,", "x/y.txt\n", /* c */ ] // d`), codes.OK, `["a, b,","x/y.txt\n"]`},
			{family + "Parse", text("```json\n{z: 'x', a: [9007199254740993, True\n```"), codes.OK, `{"z":"x","a":[9007199254740993,true]}`},
			{family + "Parse", text("Here's one:\n```json\n[\"```, a,\"]\n```\nAnything else?"), codes.OK, "[\"```, a,\"]"},
			{family + "Parse", text(`{"a": "cut`), codes.OK, `{"a":"cut"}`},
			{family + "Parse", text(`{:}`), codes.InvalidArgument, "repair"},
			{family + "Parse", text(strings.Repeat("[", 1001)), codes.InvalidArgument, "nested deeper"},
			{family + "Parse", text("x(" + strings.Repeat("[", 1001)), codes.InvalidArgument, "nested deeper"},
		}...)
	}
	asStranger(t, rows)
}

func TestSchemaReadsNoFile(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"s.json": `{"const":"private"}`}})
	if out := srv.MustRun(t, "json.Validate", `[1,{"$ref":"file://`+srv.Dir+`/s.json"}]`); !strings.HasPrefix(out, `"the schema is not valid`) {
		t.Errorf("got %s", out)
	}
}

func TestYAML(t *testing.T) {
	t.Parallel()
	bomb, merges := "a0: &a0 [x]\n", "a0: &a0 {}\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
		merges += fmt.Sprintf("a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i+1, i)
	}
	const decode = "encoding.yaml.Decode"
	asStranger(t, []row{
		{"encoding.yaml.Encode", `[{"z":123456789012345678901234567890,"a":["yes","1",null,true,1.5],"t":"x\ny\n","e":{}}]`, codes.OK,
			`"z: 123456789012345678901234567890\na:\n  - \"yes\"\n  - '1'\n  - null\n  - true\n  - 1.5\nt: |\n  x\n  y\ne: {}\n"`},
		{"encoding.yaml.Encode", `[{"a":1,"a":2}]`, codes.InvalidArgument, "duplicate"},
		{decode, text("\uFEFF# c\r\nz: 123456789012345678901234567890\r\n1: [yes, ~, 0x1f, 1_000, +1.5, 2031-04-09, True, '7']\r\n"), codes.OK,
			`{"z":123456789012345678901234567890,"1":["yes",null,31,1000,1.5,"2031-04-09",true,"7"]}`},
		{decode, text("- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {w: 3, <<: [*a, *b], x: 3}\n- *a"), codes.OK,
			`[{"x":1,"y":1},{"y":2,"z":2},{"w":3,"y":1,"z":2,"x":3},{"x":1,"y":1}]`},
		{decode, text("# nothing"), codes.OK, `null`},
		{decode, text("---\n"), codes.OK, `null`},
		{decode, text("a: 1\nb: [\n"), codes.InvalidArgument, "not valid YAML"},
		{decode, text("a: 1\na: 2"), codes.InvalidArgument, `line 2 of the YAML: the key "a" is repeated`},
		{decode, text("a: 1\n---\nb: 2"), codes.InvalidArgument, "second document"},
		{decode, text("[a]: 1"), codes.InvalidArgument, "plain text"},
		{decode, text("a: .inf"), codes.InvalidArgument, "no number .inf"},
		{decode, text("a: !!int x"), codes.InvalidArgument, "not a valid !!int"},
		{decode, text("&a [*a]"), codes.InvalidArgument, "alias"},
		{decode, text("&a {<<: *a}"), codes.InvalidArgument, "alias"},
		{decode, text(bomb), codes.ResourceExhausted, "aliases"},
		{decode, text(merges), codes.ResourceExhausted, "aliases"},
		{decode, text("- &a " + strings.Repeat("x", 1<<20) + strings.Repeat("\n- *a", 10_000)), codes.ResourceExhausted, "limit"},
	})
}

func TestParsersAreStopped(t *testing.T) {
	t.Parallel()
	// Each level doubles the work, and each failure is kept.
	bomb := func(leaf string) string {
		defs := []string{`"d0":` + leaf}
		for i := range 60 {
			defs = append(defs, fmt.Sprintf(`"d%d":{"allOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]}`, i+1, i))
		}
		return `[1,{"$ref":"#/$defs/d60","$defs":{` + strings.Join(defs, ",") + `}}]`
	}
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/s.js": `function Parse() { return Process("json.Parse", "[1") }`}})
	token := srv.Token(t, "grpc:run")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	_, err := srv.Client.Run(servertest.Auth(ctx, token), &pb.RunRequest{Process: "json.Validate", Args: []byte(bomb("true"))})
	if cancel(); status.Code(err) != codes.DeadlineExceeded {
		t.Errorf("got %v, want the deadline", err)
	}
	run(t, srv, token, []row{
		{"json.Validate", bomb("false"), codes.ResourceExhausted, "10s or 512 MiB"},
		{"json.Parse", text(strings.Repeat("f(", 1<<19)), codes.ResourceExhausted, "10s or 512 MiB"},
		{"json.Validate", `[1,true]`, codes.OK, `null`},
		{"scripts.s.Parse", ``, codes.OK, `[1]`},
	})
}
