package template_test

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/yaogate/yaogate/internal/template"
)

func TestBind(t *testing.T) {
	t.Parallel()
	data := template.Members([]byte(`{
		"$in": ["Ada", 9007199254740993, {"z":1,"a":[true,null]}],
		"$res": {"用户": {"e-mail": "a\"b@c"}, "v1.2": {"ok": 1}, "twice": 1, "twice": 2},
		"$res.forged": 1, "$in.0": "forged",
		"sly": "{{$in.0}} ?:$in.0", "half": "\ud83d", "file": {"mime": "text/csv"}
	}`))
	for _, tt := range []struct{ tmpl, want string }{
		{`"{{$in[0]}}"`, `"Ada"`},
		{`"{{ $in.1 }}"`, `9007199254740993`},
		{`"?:$in[2]"`, `{"z":1,"a":[true,null]}`},
		{`"?:$in.2.a[0]"`, `true`},
		{`"{{file.mime}}; charset=utf-8"`, `"text/csv; charset=utf-8"`},
		{`"{{$in.0}}{{$in.1}}"`, `"Ada9007199254740993"`},
		{`"%?:$in.0% or ?:$in.0. {{$in.0}}"`, `"%Ada% or Ada. Ada"`},
		{`"(?:$in.0)"`, `"(Ada)"`},
		{`"got {{$in.2}}"`, `"got {\"z\":1,\"a\":[true,null]}"`},
		{`"<{{$res.用户.e-mail}}> ?:$res.用户.e-mail"`, `"<a\"b@c> a\"b@c"`},
		{`["{{$res.v1.2.ok}}","{{$res[v1.2].ok}}","{{$res.twice}}"]`, `[1,1,2]`},
		{`["{{nope}}","{{$in.9}}","{{$in.0.x}}","{{$in[}}","{{$in.}}","{{$res.forged}}"]`, `[null,null,null,null,null,null]`},
		{`"a{{nope}}b{{$in.2.a.1}}c"`, `"abc"`},
		{`["{{sly}}","-{{sly}}"]`, `["{{$in.0}} ?:$in.0","-{{$in.0}} ?:$in.0"]`},
		{`"-{{half}}"`, `"-\ud83d"`},
		{`{ "z": 1.50, "{{$in.0}}" : ["\u007b{$in.0}}"], "a": "\u00e9" }`, `{"z":1.50,"{{$in.0}}":["Ada"],"a":"\u00e9"}`},
		{`["^(?:a|b)$","{{}}","{{a b}}","why?: no","{{open"]`, `["^(?:a|b)$","{{}}","{{a b}}","why?: no","{{open"]`},
		{`null`, `null`},
		{``, ``},
	} {
		if got := template.Bind([]byte(tt.tmpl), data); string(got) != tt.want {
			t.Errorf("Bind(%s) = %s, want %s", tt.tmpl, got, tt.want)
		}
	}
}

func FuzzBind(f *testing.F) {
	f.Add(`{"k":["{{a.b[0]}} ?:a.c","{{a}}"]}`, `{"b":["{{a}}"],"c":{"d":"\""}}`)
	f.Add(`"?:a[0]"`, ` [ "?:a" ] `)
	f.Add(`"{{a[]}}{{[}}"`, `"{{a}}\\"`)
	f.Fuzz(func(t *testing.T, tmpl, value string) {
		if utf8.ValidString(value) {
			// Whatever text a value holds comes out as that text.
			quoted, _ := json.Marshal(value)
			var got []string
			out := template.Bind([]byte(`["{{a}}","<?:a>{{a}}"]`), map[string]json.RawMessage{"a": quoted})
			if err := json.Unmarshal(out, &got); err != nil || got[0] != value || got[1] != "<"+value+">"+value {
				t.Fatalf("%q became %s (%v)", value, out, err)
			}
		}
		if !json.Valid([]byte(value)) {
			value = ""
		}
		out := template.Bind([]byte(tmpl), map[string]json.RawMessage{"a": []byte(value)})
		if json.Valid(out) != json.Valid([]byte(tmpl)) {
			t.Fatalf("%s with %s became %s", tmpl, value, out)
		}
	})
}
