package dialect

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

func translate(t *testing.T, to API, request string) string {
	t.Helper()
	in, err := ParseObject([]byte(request))
	if err == nil && to == Messages {
		in, err = ChatAsMessages(in, "")
	} else if err == nil {
		in, err = MessagesAsChat(in, true)
	}
	if err != nil {
		return err.Error()
	}
	return string(in.JSON())
}

func TestRequests(t *testing.T) {
	for _, tt := range []struct {
		to       API
		in, want string
	}{
		{Messages, `{"temperature":2,"stop":"x","seed":1,"max_completion_tokens":9,"messages":[{"role":"developer","content":"s","cache_control":{"type":"ephemeral"}},{"role":"user","content":"u"}]}`,
			`{"max_tokens":9,"temperature":1,"stop_sequences":["x"],"system":[{"type":"text","text":"s","cache_control":{"type":"ephemeral"}}],"messages":[{"role":"user","content":[{"type":"text","text":"u"}]}]}`},
		{Messages, `{"messages":[{"role":"assistant","content":"","tool_calls":[{"id":"a.1","function":{"name":"f","arguments":""}},{"id":"b","function":{"name":"f","arguments":"{\"n\":9007199254740993}"}}]},{"role":"tool","tool_call_id":"a.1","content":""},{"role":"tool","tool_call_id":"b","content":"2"}]}`,
			`[{"type":"tool_use","id":"a_1","name":"f","input":{}},{"type":"tool_use","id":"b","name":"f","input":{"n":9007199254740993}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"a_1"},{"type":"tool_result","tool_use_id":"b","content":[{"type":"text","text":"2"}]}]}]`},
		{Messages, `{"messages":[{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:image/png;base64,AA"}},{"type":"image_url","image_url":{"url":"https://a/b"}}]}]}`,
			`{"type":"base64","media_type":"image/png","data":"AA"}},{"type":"image","source":{"type":"url","url":"https://a/b"}`},
		{Messages, `{"tools":[{"type":"function","function":{"name":"f"}}],"tool_choice":"required","parallel_tool_calls":false}`,
			`"tools":[{"name":"f","input_schema":{"type":"object"}}],"tool_choice":{"type":"any","disable_parallel_tool_use":true}`},
		{Messages, `{"reasoning_effort":"high","max_tokens":4000,"response_format":{"type":"json_schema","json_schema":{"schema":{"type":"object"}}}}`,
			`"thinking":{"type":"enabled","budget_tokens":16384},"output_config":{"format":{"type":"json_schema","schema":{"type":"object"}}}`},
		{Messages, `{"messages":[{"role":"user","content":[{"type":"input_audio"}]}]}`, `cannot take content of type "input_audio"`},
		{Messages, `{"messages":[{"role":"assistant","content":"\n\n","tool_calls":[{"id":"a","function":{"name":"f"},"extra_content":{},"caller":{}}]}]}`,
			`"content":[{"type":"tool_use","id":"a","name":"f","input":{},"caller":{}}]`},
		{Chat, `{"messages":[{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"f","input":{},"caller":{"type":"direct"}}]}]}`, `"arguments":"{}"}}]`},
		{Messages, `{"a":0,"b":0,"c":0,"d":0,"e":0,"f":0,"g":0,"h":0,"i":0,"j":0,"k":0,"l":0,"m":0,"n":0,"o":0,"p":0,"stream":0,"ſtream":0}`, `is repeated`},
		{Messages, `{"n":2}`, `one choice`},
		{Messages, `{"model":"a","Model":"b"}`, `"Model" is repeated`},

		{Chat, `{"max_tokens":9,"thinking":{"type":"enabled","budget_tokens":1024},"system":[{"type":"text","text":"s","cache_control":{}}],"messages":[{"role":"user","content":"u"}]}`,
			`{"max_completion_tokens":9,"reasoning_effort":"low","messages":[{"role":"system","content":"s"},{"role":"user","content":"u"}]}`},
		{Chat, `{"messages":[{"role":"assistant","content":[{"type":"thinking","thinking":"hm","signature":""},{"type":"tool_use","id":"a","name":"f","input":{"x":1},"extra_content":{"sig":"S"}}]}]}`,
			`{"role":"assistant","content":null,"reasoning_content":"hm","tool_calls":[{"id":"a","type":"function","function":{"name":"f","arguments":"{\"x\":1}"},"extra_content":{"sig":"S"}}]}`},
		{Chat, `{"messages":[{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","is_error":true,"content":[{"type":"text","text":"no"},{"type":"image","source":{"type":"base64","media_type":"image/png","data":"AA"}}]},{"type":"tool_result","tool_use_id":"b"}]}]}`,
			`[{"role":"tool","tool_call_id":"a","content":"Error: no"},{"role":"tool","tool_call_id":"b","content":""},{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:image/png;base64,AA"}}]}]`},
		{Chat, `{"tools":[{"name":"f","input_schema":{"type":"object"}}],"tool_choice":{"type":"tool","name":"f"},"output_config":{"format":{"schema":{}}}}`,
			`"json_schema":{"name":"output","schema":{}}},"messages":[],"tools":[{"type":"function","function":{"name":"f","parameters":{"type":"object"}}}],"tool_choice":{"type":"function","function":{"name":"f"}}`},
		{Chat, `{"tools":[{"type":"web_search_20250305"}]}`, `cannot run Anthropic's own tool`},
	} {
		if got := translate(t, tt.to, tt.in); !strings.Contains(got, tt.want) {
			t.Errorf("%s\n got %s\nwant %s", tt.in, got, tt.want)
		}
	}
}

func TestThinkingGoesBackUnchangedAndInOrder(t *testing.T) {
	const content = `[{"type":"thinking","thinking":"hm","signature":"SIG"},{"type":"tool_use","id":"a","name":"f","input":{}},{"type":"redacted_thinking","data":"D"},{"type":"tool_use","id":"b","name":"g","input":{"x":1}}]`
	whole, err := NewAnswer(Messages, Chat, nil).Whole([]byte(`{"stop_reason":"tool_use","content":` + content + `}`))
	streamed, _, streamErr := play(Messages, Chat, strings.NewReader(thinkingAndTools))
	if err != nil || streamErr != nil {
		t.Fatal(err, streamErr)
	}
	lines := strings.Split(strings.TrimSpace(streamed), "\n")
	for _, completion := range []string{string(whole), lines[len(lines)-1]} {
		o, _ := ParseObject([]byte(completion))
		message := Field[[]Object](o, "choices")[0].Get("message")
		if got := translate(t, Messages, `{"messages":[`+string(message)+`]}`); !strings.Contains(got, content) {
			t.Errorf("got %s", got)
		}
	}
}

// Work that grew with the square of these would outlast the bound.
func TestWorkIsLinear(t *testing.T) {
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	var keys strings.Builder
	for i := range maxMembers {
		fmt.Fprintf(&keys, `,"%s%d":0`, strings.Repeat("é", 8000), i)
	}
	for name, work := range map[string]func() bool{
		"long keys": func() bool {
			o, _ := ParseObject([]byte("{" + keys.String()[1:] + "}"))
			return len(o) == maxMembers
		},
		"thinking": func() bool {
			return strings.HasPrefix(translate(t, Messages, `{"messages":[{"role":"assistant","tool_calls":`+list("{}", 50_000)+`,"thinking_blocks":`+list("{}", 400_000)+`}]}`), "{")
		},
		"a long line": func() bool {
			event, _ := NewEventReader(iotest.OneByteReader(strings.NewReader(sse(strings.Repeat("x", 1<<20)))), 2<<20).Next()
			return len(event.Data) == 1<<20
		},
		"many parts": func() bool {
			return strings.Contains(translate(t, Chat, `{"messages":`+list("{}", 600_000)+`}`), "too many parts")
		},
	} {
		done := make(chan bool, 1)
		go func() { done <- work() }()
		select {
		case ok := <-done:
			if !ok {
				t.Errorf("%s: a wrong result", name)
			}
		case <-time.After(time.Minute):
			t.Errorf("%s: too slow", name)
		}
	}
}

func TestReasoningLeftOutOfTheCompletionIsCounted(t *testing.T) {
	var m Meter
	if m.Read(Chat, []byte(`{"prompt_tokens":10,"completion_tokens":5,"total_tokens":915}`)); m.Output != 905 {
		t.Errorf("got %+v", m)
	}
}
