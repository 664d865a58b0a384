package agent

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/llm/dialect"
)

func TestTrimmingKeepsCallsWithTheirResults(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		text := func() string { return strings.Repeat("x", rng.IntN(600)) }
		var c conversation
		var question json.RawMessage
		c.add(textMessage("system", "rules"), toolMessage("orphan", "lost"))
		for turn := range 1 + rng.IntN(6) {
			question = textMessage("user", fmt.Sprint(turn, text()))
			c.add(question)
			for range rng.IntN(3) {
				c.add(json.RawMessage(`{"role":"assistant","tool_calls":[{"id":"a"},{"id":"b"}]}`), toolMessage("b", text()))
				if rng.IntN(4) > 0 {
					c.add(toolMessage("a", text()))
				}
			}
			c.add(textMessage("assistant", text()))
		}
		room := rng.Int64N(2500)
		kept := c.trimmed(room)
		got := kept.messages()
		var open []string
		for _, message := range got {
			o, _ := dialect.ParseObject(message)
			switch {
			case o.Text("role") == "tool" && len(open) > 0 && open[0] == o.Text("tool_call_id"):
				open = open[1:]
			case o.Text("role") == "tool", len(open) > 0:
				t.Fatalf("seed %d: a call and its result are parted in %s", seed, got)
			case o.Get("tool_calls") != nil:
				open = []string{"a", "b"}
			}
		}
		switch {
		case kept[0].role != "system" || kept[1].role != "user":
			t.Fatalf("seed %d: it starts with %s and %s", seed, kept[0].role, kept[1].role)
		case !slices.ContainsFunc(got, func(m json.RawMessage) bool { return slices.Equal(m, question) }):
			t.Fatalf("seed %d: the question is gone", seed)
		case estimate(got...) > room && len(kept) > 3:
			t.Fatalf("seed %d: %d tokens in a room of %d", seed, estimate(got...), room)
		case estimate(c.messages()...) <= room && len(kept) != len(c):
			t.Fatalf("seed %d: what fits was trimmed", seed)
		}
	}
}

func TestAnInlinedImageIsNotCountedAsText(t *testing.T) {
	t.Parallel()
	if got := estimate(textMessage("user", "data:image/png;base64,"+strings.Repeat("QUJD", 1<<18))); got > 2000 {
		t.Errorf("estimated %d tokens", got)
	}
}
