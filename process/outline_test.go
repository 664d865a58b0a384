package process

import "testing"

const outlined = `{"type":"object","required":["a"],"additionalProperties":false,"properties":{
	"a":{"type":"integer","minimum":0,"maximum":9},"s":{"enum":["x","y\\z"]},"n":{"enum":[]},"any":true,"none":false,
	"l":{"type":["null","array"],"items":{"type":["number","boolean"]}},
	"m":{"additionalProperties":{"type":"string"}},"p":{"type":"string","pattern":"^a"}}}`

var outlineCases = map[string]bool{
	`{"a":1}`: true, `{"a":9.0,"s":"x","l":null}`: true, `{"a":0,"l":[1.5,true],"m":{"k":"\n"},"any":[{"b":[]}]}`: true,
	`{}`: false, `[]`: false, `{"a":10}`: false, `{"a":-1}`: false, `{"a":1.5}`: false, `{"a":"1"}`: false, `{"a":1,"a":1}`: false,
	`{"a":1,"b":1}`: false, `{"a":1,"s":"z"}`: false, `{"a":1,"s":1}`: false, `{"a":1,"n":""}`: false, `{"a":1,"none":1}`: false,
	`{"a":1,"l":[null]}`: false, `{"a":1,"m":{"k":1}}`: false, `{"a":1,"any":1e999}`: false, `{"a":1,"any":{"b":1,"b":1}}`: false,
	`{"a":1} 1`: false, `{"a":1`: false, `{"a":1,"l":[1`: false, `{"a":1,"p":"b"}`: false, `{"a":1,"p":"a"}`: false, `{"\u0061":1}`: false,
}

func TestAnOutlinePassesPlainValues(t *testing.T) {
	schema, err := CompileSchema([]byte(outlined))
	if err != nil {
		t.Fatal(err)
	}
	for value, want := range outlineCases {
		if got := schema.outline.passes([]byte(value)); got != want {
			t.Errorf("%s: got %v, want %v", value, got, want)
		}
	}
}

func FuzzAnOutlinePassesNothingThatTheValidatorRefuses(f *testing.F) {
	for value := range outlineCases {
		f.Add(outlined, value)
	}
	f.Add(`{"$schema":"http://json-schema.org/draft-04/schema#","minimum":1,"exclusiveMinimum":true}`, `1`)
	f.Fuzz(func(t *testing.T, raw, value string) {
		if schema, err := CompileSchema([]byte(raw)); err == nil && schema.outline.passes([]byte(value)) {
			if err := (&Schema{compiled: schema.compiled}).Check([]byte(value)); err != nil {
				t.Errorf("%s passed %s: %v", raw, value, err)
			}
		}
	})
}

func TestABoundSaysWhichWayItHolds(t *testing.T) {
	schema, _ := CompileSchema([]byte(`{"exclusiveMinimum":0,"maxLength":1}`))
	for value, want := range map[string]string{`0`: "exclusiveMinimum: got 0, want more than 0", `"ab"`: "maxLength: got 2, want at most 1"} {
		if err := schema.Check([]byte(value)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", value, err, want)
		}
	}
}
