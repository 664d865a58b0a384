package dialect

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

func sse(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }

func chunkOf(delta string) string {
	return `{"id":"c","model":"m","choices":[{"index":0,"delta":` + delta + `}]}`
}

func finishOf(reason string) string {
	return `{"choices":[{"index":0,"delta":{},"finish_reason":"` + reason + `"}]}`
}

func blockOf(index int, start string, deltas ...string) []string {
	events := []string{fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, index, start)}
	for _, d := range deltas {
		events = append(events, fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":%s}`, index, d))
	}
	return append(events, fmt.Sprintf(`{"type":"content_block_stop","index":%d}`, index))
}

func messageOf(stop string, blocks ...[]string) string {
	events := []string{`{"type":"message_start","message":{"id":"m1","model":"m","usage":{"input_tokens":10,"cache_read_input_tokens":90,"output_tokens":1}}}`}
	for _, b := range blocks {
		events = append(events, b...)
	}
	return sse(append(events,
		`{"type":"message_delta","delta":{},"usage":{"output_tokens":3,"input_tokens":null}}`,
		`{"type":"message_delta","delta":{"stop_reason":"`+stop+`"},"usage":{"output_tokens":7,"cache_creation_input_tokens":5}}`,
		`{"type":"message_stop"}`)...)
}

// play returns the events that a caller would get, a line each, and then the result.
func play(from, to API, r io.Reader) (string, *Answer, error) {
	a, events := NewAnswer(from, to, nil), NewEventReader(r, 1<<16)
	var b strings.Builder
	for done := false; !done; {
		event, err := events.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return b.String(), a, err
		}
		out, last, err := a.Event(event)
		for _, chunk := range out {
			fmt.Fprintf(&b, "%s\n", chunk)
		}
		if done = last; err != nil {
			return b.String(), a, err
		}
	}
	out, result, err := a.End()
	for _, chunk := range append(out, result) {
		fmt.Fprintf(&b, "%s\n", chunk)
	}
	return b.String(), a, err
}

var (
	unindexed = sse(
		chunkOf(`{"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{\"x\""},"extra_content":{"sig":"S"}}]}`),
		chunkOf(`{"tool_calls":[{"function":{"arguments":":1}"}}]}`),
		chunkOf(`{"tool_calls":[{"id":"b","function":{"name":"g","arguments":""}}]}`), finishOf("stop"), "[DONE]")
	interleaved = sse(chunkOf(`{"reasoning_content":"hm"}`), chunkOf(`{"content":"é"}`),
		chunkOf(`{"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{"}},{"index":1,"id":"b","function":{"name":"g","arguments":"{\"y\""}}]}`),
		chunkOf(`{"tool_calls":[{"index":1,"function":{"arguments":":2}"}},{"index":0,"function":{"arguments":"}"}}]}`),
		finishOf("tool_calls"), `{"choices":[],"usage":{"prompt_tokens":100,"completion_tokens":7,"prompt_tokens_details":{"cached_tokens":90}}}`)
	thinkingAndTools = messageOf("tool_use",
		blockOf(0, `{"type":"thinking","thinking":""}`, `{"type":"thinking_delta","thinking":"hm"}`, `{"type":"signature_delta","signature":"SIG"}`),
		blockOf(1, `{"type":"tool_use","id":"a","name":"f","input":{}}`, `{"type":"input_json_delta","partial_json":""}`),
		blockOf(2, `{"type":"redacted_thinking","data":"D"}`),
		blockOf(3, `{"type":"tool_use","id":"b","name":"g","input":{}}`, `{"type":"input_json_delta","partial_json":"{\"x\":"}`, `{"type":"input_json_delta","partial_json":"1}"}`))
)

func TestStreams(t *testing.T) {
	tests := []struct {
		name     string
		from, to API
		stream   string
		// want are found in this order.
		want []string
	}{
		{"calls with no index are two", Chat, Chat, unindexed, []string{`"index":0}]`, `"index":0}]`, `"index":1}]`,
			`"tool_calls":[{"id":"a","type":"function","function":{"name":"f","arguments":"{\"x\":1}"},"extra_content":{"sig":"S"}},{"id":"b","type":"function","function":{"name":"g","arguments":"{}"}}]},"finish_reason":"tool_calls"`}},
		{"calls with one index are two", Chat, Chat, strings.ReplaceAll(unindexed, `"tool_calls":[{`, `"tool_calls":[{"index":0,`), []string{`{"index":1,"id":"b"`}},
		{"and two blocks", Chat, Messages, unindexed, []string{`"id":"a","name":"f","input":{},"extra_content":{"sig":"S"}`, `"index":1,"content_block":{"type":"tool_use","id":"b"`, `"stop_reason":"tool_use"`}},
		{"mixed calls come one block at a time", Chat, Messages, interleaved, []string{
			`"message_start"`, `"thinking":"hm"`, `"text":"é"`, `"index":2,"content_block":{"type":"tool_use","id":"a"`, `"partial_json":"{"`, `"partial_json":"}"`,
			`"content_block_stop","index":2`, `"id":"b"`, `"partial_json":"{\"y\":2}"`, `"content_block_stop","index":3`,
			`"usage":{"input_tokens":10,"output_tokens":7,"cache_read_input_tokens":90`, `"message_stop"`}},
		{"no argument text, and no stray braces", Messages, Chat, thinkingAndTools, []string{
			`"thinking_blocks":[{"type":"thinking","thinking":"hm","signature":"SIG","index":0},{"type":"redacted_thinking","data":"D","index":2}]},"finish_reason":"tool_calls"`,
			`"name":"f","arguments":"{}"`, `"name":"g","arguments":"{\"x\":1}"`,
			`"usage":{"prompt_tokens":105,"completion_tokens":7,"total_tokens":112,"prompt_tokens_details":{"cached_tokens":90,"cache_write_tokens":5}`}},
		{"the limit is a true finish reason", Messages, Chat, messageOf("max_tokens"), []string{`"finish_reason":"length"`}},
		{"unknown events pass", Messages, Messages, messageOf("end_turn", []string{`{"type": "new", "n": 9007199254740993}`}), []string{`{"type": "new", "n": 9007199254740993}`}},
		{"unknown fields pass", Chat, Chat, sse(chunkOf(`{"content":[1], "x":1.0}`), finishOf("stop")), []string{chunkOf(`{"content":[1], "x":1.0}`)}},
		{"all that the standard allows", Chat, Chat,
			"\ufeff: hi\r\rretry: 1\r\nid\nevent: other\n\ndata:{\"choices\":\r\n: in between\rdata: [{\"delta\":{\"content\":\"a\"},\"finish_reason\":\"stop\"}]}\r\n\r\ndata\n\ndata: {cut",
			[]string{`"content":"a"},"finish_reason":"stop"}]}` + "\n" + `{"id"`}},
		{"a response", Responses, Responses, sse(`{"type":"response.completed","response":{"usage":{"input_tokens":1}}}`), []string{"\n" + `{"usage":{"input_tokens":1}}`}},

		{"an error event", Messages, Chat, sse(`{"type":"ping"}`, `{"type":"error","error":{"type":"overloaded_error","message":"Busy"}}`), []string{"Unavailable 529 Busy"}},
		{"an error chunk", Chat, Messages, sse(chunkOf(`{"content":"a"}`), `{"error":{"message":"Slow down","code":429}}`), []string{`"text":"a"`, "ResourceExhausted 429 Slow down"}},
		{"no finish reason", Chat, Chat, sse(chunkOf(`{"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{"}}]}`), "[DONE]"), []string{"Unavailable 502 the stream ended before"}},
		{"no stop reason", Messages, Messages, sse(`{"type":"message_start"}`, `{"type":"message_stop"}`), []string{`"message_start"}` + "\n\nUnavailable 502"}},
		{"not JSON", Chat, Chat, sse("<html>"), []string{"Unavailable 502"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, _, err := play(tt.from, tt.to, strings.NewReader(tt.stream))
			if err != nil {
				e := process.AsError(err)
				got += fmt.Sprint(e.Code, " ", e.Status, " ", e.Message)
			}
			rest := got
			for _, want := range tt.want {
				var found bool
				if _, rest, found = strings.Cut(rest, want); !found {
					t.Fatalf("missing %s in\n%s", want, got)
				}
			}
		})
	}
}

// However a stream's bytes are split, it means the same, and what comes out is JSON.
func FuzzStream(f *testing.F) {
	for _, stream := range []string{unindexed, interleaved, thinkingAndTools} {
		for pairing := range uint8(4) {
			f.Add(stream, pairing)
			f.Add(strings.ReplaceAll(stream, "\n", "\r\n"), pairing)
			f.Add(strings.ReplaceAll(stream, "\n", "\r"), pairing)
		}
	}
	varying := regexp.MustCompile(`"created":\d+|call_[A-Z2-7]{26}`)
	f.Fuzz(func(t *testing.T, stream string, pairing uint8) {
		from, to := []API{Chat, Messages}[pairing&1], []API{Chat, Messages}[pairing>>1&1]
		whole, a, err := play(from, to, strings.NewReader(stream))
		split, b, splitErr := play(from, to, iotest.OneByteReader(strings.NewReader(stream)))
		if varying.ReplaceAllString(whole, "") != varying.ReplaceAllString(split, "") || fmt.Sprint(err) != fmt.Sprint(splitErr) || a.Usage != b.Usage {
			t.Fatalf("whole: %s %v\nsplit: %s %v", whole, err, split, splitErr)
		}
		for dec := jsontext.NewDecoder(strings.NewReader(whole), lenient); ; {
			if _, err := dec.ReadValue(); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatalf("%v in %s", err, whole)
			}
		}
	})
}
