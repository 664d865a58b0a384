package process

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
)

type colour string

func (colour) Values() []string { return []string{"red", "green"} }

type paintInput struct {
	Colour colour          `json:"colour" jsonschema:"what to paint with"`
	Coats  int             `json:"coats,omitzero"`
	Note   json.RawMessage `json:"note,omitzero"`
}

func callerWith(t testing.TB, scopes ...string) Caller {
	t.Helper()
	s, err := ParseScopes(scopes...)
	if err != nil {
		t.Fatal(err)
	}
	return Caller{Identity: &Identity{Subject: "ada", Scopes: s}}
}

func testPipeline(t testing.TB) *Pipeline {
	t.Helper()
	r := NewRegistry()
	err := errors.Join(
		Register(r, Spec{Name: "wall.Paint"}, func(_ context.Context, in paintInput) (paintInput, error) { return in, nil }),
		Register(r, Spec{Name: "wall.Panic"}, func(context.Context, struct{}) (int, error) { panic("boom") }),
		Register(r, Spec{Name: "wall.Leak"}, func(context.Context, struct{}) (int, error) { return 0, errors.New("/secret/path") }),
		Register(r, Spec{Name: "wall.Dry", Timeout: 20 * time.Millisecond}, func(ctx context.Context, _ struct{}) (int, error) {
			<-ctx.Done()
			return 0, ctx.Err()
		}),
	)
	echo, _ := New(Spec{Name: "scripts.a.Echo"}, func(_ context.Context, c *Call) (Result, error) { return Result{JSON: c.Args}, nil })
	if err := errors.Join(err, r.Add(echo)); err != nil {
		t.Fatal(err)
	}
	pl := NewPipeline(slog.New(slog.DiscardHandler), 1<<16)
	pl.Swap(r)
	return pl
}

func TestCall(t *testing.T) {
	pl := testPipeline(t)
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	tests := []struct {
		name, args string
		code       Code
		want       string
	}{
		{"WALL.paint", `{"colour":"red","note":{"z":9007199254740993,"a":1.0}}`, 0, `"note":{"z":9007199254740993,"a":1.0}`},
		{"wall.Paint", `[{"colour":"red"}]`, 0, `{"colour":"red"}`},
		{"wall.Paint", ``, InvalidArgument, `missing property 'colour'`},
		{"wall.Paint", `{"colour":"blue"}`, InvalidArgument, `colour: value must be one of 'red', 'green'`},
		{"wall.Paint", `{"colour":"red","Coats":1}`, InvalidArgument, `unknown key "Coats" (did you mean "coats"?)`},
		{"wall.Paint", `{"colour":"red","colour":"green"}`, InvalidArgument, `"colour" is repeated`},
		{"wall.Paint", `{"colour":"red","coats":"2"}`, InvalidArgument, `coats: got string, want integer`},
		{"wall.Paint", `{"colour":"red","coats":1e30}`, InvalidArgument, `coats`},
		{"wall.Paint", `[{"colour":"red"},2]`, InvalidArgument, `one object`},
		{"wall.Pain", ``, NotFound, `did you mean wall.Paint?`},
		{"", ``, InvalidArgument, `empty`},
		{strings.Repeat("n", MaxNameBytes+1), ``, InvalidArgument, `512 bytes`},
		{"wall.Panic", ``, Internal, `see the gateway's log`},
		{"wall.Leak", ``, Internal, `see the gateway's log`},
		{"wall.Dry", ``, DeadlineExceeded, `deadline of 20ms`},
		{"scripts.a.Echo", "\ufeff { \"b\":1, \"b\":\"\\ud800\" }\r\n", 0, `[{ "b":1, "b":"\ud800" }]`},
		{"scripts.a.Echo", `null`, 0, `[]`},
		{"scripts.a.Echo", `"a"`, InvalidArgument, `array or object`},
		{"scripts.a.Echo", `[1,]`, InvalidArgument, `at byte`},
		{"scripts.a.Echo", `[1`, InvalidArgument, `ends too early`},
		{"scripts.a.Echo", `{},{}`, InvalidArgument, `more text follows`},
		{"scripts.a.Echo", "[\"\xff\"]", InvalidArgument, `UTF-8`},
		{"scripts.a.Echo", nested(MaxDepth + 1), 0, `[[[`},
		{"scripts.a.Echo", nested(MaxDepth + 2), InvalidArgument, `1000 levels`},
		{"scripts.a.Echo", `["` + strings.Repeat("a", 1<<16) + `"]`, ResourceExhausted, `limit of 65536`},
	}
	for _, tt := range tests {
		res, err := pl.Call(t.Context(), Request{Caller: callerWith(t, "admin"), Name: tt.name, Args: []byte(tt.args), Timeout: time.Hour})
		got := string(res.JSON)
		if err != nil {
			got = err.Error()
		}
		if CodeOf(err) != tt.code || !strings.Contains(got, tt.want) {
			t.Errorf("%.30s %.50s: got %v %.200s, want %v %s", tt.name, tt.args, CodeOf(err), got, tt.code, tt.want)
		}
	}
}

func TestRefusalsRevealOnlyWhatTheCallerMayUse(t *testing.T) {
	pl := testPipeline(t)
	sink := func(context.Context, json.RawMessage) error { return nil }
	run := callerWith(t, "grpc:run")
	if _, err := pl.Call(t.Context(), Request{Caller: run, Name: "wall.Pain"}); CodeOf(err) != NotFound || strings.Contains(err.Error(), "Paint") {
		t.Errorf("got %v", err)
	}
	if _, err := pl.Call(t.Context(), Request{Caller: run, Name: "scripts.a.Echo", Sink: sink}); CodeOf(err) != PermissionDenied || !strings.Contains(err.Error(), "grpc:stream") {
		t.Errorf("got %v", err)
	}
}

func TestScopes(t *testing.T) {
	for _, tt := range []struct {
		scope, name string
		want        bool
	}{
		{"process:*", "browser.Click", true},
		{"process:*", "vault.GetSecret", false},
		{"process:*.Run", "shell.Run", false},
		{"process:sh*", "shell.Run", false},
		{"process:shell*", "shell.Run", false},
		{"process:SHELL.r*", "shell.Run", true},
		{"process:mcp.github.get_*", "mcp.github.get_issue", true},
		{"process:mcp.github.get_*", "mcp.github.set_issue", false},
		{"grpc:run", "utils.env.Get", false},
		{"grpc:mcp", "sandbox.Register", false},
		{"admin", "tokens.Create", true},
	} {
		p, _ := New(Spec{Name: tt.name}, nil)
		if got := callerWith(t, tt.scope).May(p); got != tt.want {
			t.Errorf("%s grants %s: got %v", tt.scope, tt.name, got)
		}
	}
	for _, bad := range []string{"", "grpc:all", "process:", "Admin", "process: a"} {
		if _, err := ParseScopes(bad); CodeOf(err) != InvalidArgument {
			t.Errorf("scope %q: %v", bad, err)
		}
	}
}

// A token that Covers another must never lack a right that the other has.
func TestCoversNeverWidens(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	word := func(parts ...string) string {
		var s strings.Builder
		for range 1 + r.IntN(4) {
			s.WriteString(parts[r.IntN(len(parts))])
		}
		return s.String()
	}
	covered := 0
	for range 20000 {
		parent := callerWith(t, "process:"+word("shell", "a", "A", ".", "*", "*"))
		child := callerWith(t, "process:"+word("shell", "a", "A", ".", "*"))
		if !parent.Scopes.Covers(child.Scopes) {
			continue
		}
		covered++
		for range 20 {
			p, _ := New(Spec{Name: word("shell", "a", "A") + "." + word("a", "A", "shell"), CaseSensitive: r.IntN(2) == 0}, nil)
			if child.May(p) && !parent.May(p) {
				t.Fatalf("%v covers %v, but lacks %s", parent.Scopes.Names(), child.Scopes.Names(), p.Name)
			}
		}
	}
	if covered < 1000 {
		t.Errorf("only %d pairs were covered", covered)
	}
}

func FuzzGlob(f *testing.F) {
	f.Add("a*b*", "aXbbc")
	f.Add("*.*a", "a.b.c")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		re, err := regexp.Compile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, `.*`) + `$`)
		if err == nil && !strings.ContainsRune(pattern+name, '\uFFFD') && re.MatchString(name) != glob(pattern, name, 0) {
			t.Errorf("%q on %q: glob and regexp differ", pattern, name)
		}
	})
}

func FuzzArgs(f *testing.F) {
	for _, seed := range []string{`[1, "a", {"b": []}]`, `{}`, `[,]`, ` [ ] `} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		args, err := normalizeArgs(raw)
		if err != nil {
			return
		}
		var want []json.RawMessage
		if err := json.Unmarshal(args, &want); err != nil {
			t.Fatalf("%q was accepted: %v", raw, err)
		}
		if got := JoinArgs(SplitArgs(args)...); string(got) != string(JoinArgs(want...)) {
			t.Errorf("%q split into %s", raw, got)
		}
	})
}

func TestNamesThatCollide(t *testing.T) {
	r := NewRegistry()
	for i, name := range []string{"a.Run", "A.run"} {
		p, _ := New(Spec{Name: name}, nil)
		if err := r.Add(p); (err != nil) != (i > 0) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOwns(t *testing.T) {
	ada := callerWith(t, "grpc:run")
	for subject, want := range map[string]bool{"ada": true, "ada/box": true, "adam": false, "bob/ada": false, "": false} {
		if ada.Owns(subject) != want || !callerWith(t, "admin").Owns(subject) {
			t.Errorf("ada owns %q: want %v", subject, want)
		}
	}
}

func TestPositional(t *testing.T) {
	type input struct {
		Text  string   `json:"text"`
		Count int      `json:"count,omitzero"`
		More  []string `json:"more" rest:""`
	}
	r := NewRegistry()
	if err := Register(r, Spec{Name: "a.B", Positional: true}, func(_ context.Context, in input) (input, error) { return in, nil }); err != nil {
		t.Fatal(err)
	}
	pl := NewPipeline(slog.New(slog.DiscardHandler), 1<<10)
	pl.Swap(r)
	for args, want := range map[string]string{
		`["a"]`:                       `{"text":"a","more":[]}`,
		`[9007199254740993,"2",1,""]`: `{"text":"9007199254740993","count":2,"more":["1",""]}`,
		`["a",null]`:                  `{"text":"a","more":[]}`,
		`[]`:                          `argument 1 is missing: it takes (text, count?, ...more)`,
		`[null]`:                      `argument 1 (text) must be a string, not null`,
		`["a","two"]`:                 `argument 2 (count) must be a whole number`,
		`["a",1,{}]`:                  `argument 3 (more) must be a string`,
	} {
		res, err := pl.Call(t.Context(), Request{Caller: callerWith(t, "admin"), Name: "a.B", Args: []byte(args)})
		if string(res.JSON) != want && (CodeOf(err) != InvalidArgument || !strings.HasSuffix(err.Error(), want)) {
			t.Errorf("%s: got %s, %v, want %s", args, res.JSON, err, want)
		}
	}
}
