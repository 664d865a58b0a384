package agent

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// Outline is a Message without what changes from run to run.
func Outline(raw []byte) string {
	var m Message
	var props struct {
		Event string
		Data  struct{ Extra struct{ Content string } }
	}
	_ = json.Unmarshal(raw, &m)
	if _ = json.Unmarshal(m.Props, &props); m.Type == typeEvent {
		return strings.TrimSpace(props.Event + " " + props.Data.Extra.Content)
	}
	return strings.Join(strings.Fields(fmt.Sprintln(m.ChunkID, m.MessageID, m.BlockID, m.Type, m.DeltaAction, m.DeltaPath, string(m.Props))), " ")
}

func TestMessagesOfAModel(t *testing.T) {
	t.Parallel()
	var got []string
	w := newMessageWriter(func(m json.RawMessage) error { got = append(got, Outline(m)); return nil })
	w.Text("hm", true)
	w.Text("a", false)
	w.Text("b", false)
	w.Call(0, "c", "f", "{}")
	w.End(Usage{}, nil)
	w.Text("late", false)
	want := `message_start|C1 M1 thinking {"content":"hm"}|message_end hm|` +
		`message_start|C2 M2 text {"content":"a"}|C3 M2 text {"content":"b"}|message_end ab|` +
		`message_start|C4 M3 tool_call merge {"id":"c","index":0,"name":"f"}|C5 M3 tool_call append arguments {"arguments":"{}","index":0}|message_end {}|stream_end`
	if all := strings.Join(got, "|"); all != want {
		t.Errorf("got  %s\nwant %s", all, want)
	}
}

func TestWhatHooksShowIsLimited(t *testing.T) {
	t.Parallel()
	for count, message := range map[int]string{10_000: `"x"`, 32: `"` + strings.Repeat("x", 1<<20-2) + `"`} {
		w := newMessageWriter(nil)
		for n := 1; n <= count+1; n++ {
			if _, err := w.output(outputInput{Action: "send", Message: []byte(message)}); (err != nil) != (n > count) {
				t.Fatalf("message %d of %d bytes: %v", n, len(message), err)
			}
		}
	}
}
