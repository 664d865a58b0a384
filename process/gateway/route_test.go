package gateway_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

// A desk is a gateway with the assistants a and b. Its model answers with the
// system prompt, the tools and every user message that it was sent.
type desk struct {
	*servertest.Server
	t     *testing.T
	asked atomic.Int32
	// release lets the model answer the messages that say "slow".
	release func()
}

func newDesk(t *testing.T, db, manifest string) *desk {
	released := make(chan struct{})
	d := &desk{t: t, release: sync.OnceFunc(func() { close(released) })}
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req struct {
			Messages []struct{ Role, Content string }
			Tools    []struct{ Function struct{ Name string } }
		}
		if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
			return
		}
		d.asked.Add(1)
		var seen []string
		for _, tool := range req.Tools {
			seen = append(seen, tool.Function.Name[strings.LastIndexByte(tool.Function.Name, '_')+1:])
		}
		for _, m := range req.Messages {
			if m.Role != "assistant" {
				seen = append(seen, m.Content)
			}
		}
		switch seen[len(seen)-1] {
		case "bad":
			http.Error(w, `{"error":{"message":"will not"}}`, http.StatusBadRequest)
			return
		case "slow":
			select {
			case <-released:
			case <-r.Context().Done():
				return
			}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":%q},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n", strings.Join(seen, " "))
	}))
	t.Cleanup(model.Close)
	d.Server = servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}, Env: []string{"WORD=expanded"}, Files: map[string]string{
		"app.yao":                  manifest,
		"connectors/m.conn.yao":    `{"type": "openai", "options": {"model": "m", "host": "` + model.URL + `"}}`,
		"assistants/a/package.yao": `{"name": "A", "connector": "m"}`,
		"assistants/a/prompts.yml": `[{role: system, content: A}]`,
		"assistants/b/package.yao": `{"name": "B", "connector": "m"}`,
		"assistants/b/prompts.yml": `[{role: system, content: B}]`,
		"scripts/t.js":             `function One() {} function Two() {} function Three() {}`,
	}})
	return d
}

// expect calls gateway.<name>, and checks that its answer or its error has each of want.
func (d *desk) expect(token, name, args string, want ...string) string {
	d.t.Helper()
	got, err := d.Run(d.t, token, "gateway."+name, args)
	if err != nil {
		if got = err.Error(); len(want) == 0 {
			d.t.Errorf("%s %s: %v", name, args, err)
		}
	}
	for _, text := range want {
		if !strings.Contains(got, text) {
			d.t.Errorf("%s %.200s: got %s, want %s", name, args, got, text)
		}
	}
	return got
}

func (d *desk) field(answer, key string) string {
	d.t.Helper()
	var fields map[string]any
	_ = json.Unmarshal([]byte(answer), &fields) // an error has no fields
	value, ok := fields[key].(string)
	if !ok {
		d.t.Fatalf("no %s in %s", key, answer)
	}
	return value
}

func delivery(channel, conversation, sender, id, text, more string) string {
	return fmt.Sprintf(`{"channel":%q,"conversation_id":%q,"sender":%q,"message_id":%q,"text":%q%s}`, channel, conversation, sender, id, text, more)
}

const (
	anyChannel = `{"channels": {"*": {"agent": "a"}}}`
	atOnce     = `,"wait_seconds":0`
)

func TestFiftyDeliveriesMakeOneRun(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		d := newDesk(t, db, anyChannel)
		answers := make([]string, 50)
		var wg sync.WaitGroup
		for i := range answers {
			wg.Go(func() {
				answers[i] = d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", "m", "hi", ""), `"outputs":["A hi"]`)
			})
		}
		wg.Wait()
		d.Restart(t)
		answers = append(answers, d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", "m", "edited", "")))
		for _, answer := range answers {
			if answer != answers[0] {
				t.Fatalf("got both %s and %s", answers[0], answer)
			}
		}
		if runs := strings.Count(d.expect(d.Admin, "ListRuns", `{}`), `"run_id"`); runs != 1 || d.asked.Load() != 1 {
			t.Errorf("%d runs asked the model %d times", runs, d.asked.Load())
		}

		// The same id is another message in another conversation, channel or subject.
		d.expect(d.Admin, "RouteMessage", delivery("c", "2", "ada", "m", "two", ""), `["A two"]`)
		d.expect(d.Admin, "RouteMessage", delivery("e", "1", "ada", "m", "three", ""), `["A three"]`)
		d.expect(d.Token(t, "grpc:agent", "process:gateway.RouteMessage"), "RouteMessage", delivery("c", "1", "ada", "m", "four", ""), `["A four"]`)
		// Nor do parts run together.
		d.expect(d.Admin, "RouteMessage", delivery("x:y", "z", "ada", "m", "five", ""), `["A five"]`)
		d.expect(d.Admin, "RouteMessage", delivery("x", "y:z", "ada", "m", "six", ""), `["A six"]`)

		for range 2 {
			d.expect(d.Admin, "RouteMessage", delivery("c", "3", "ada", "m", "bad", ""), "will not")
		}
		if d.asked.Load() != 7 {
			t.Errorf("the model was asked %d times, so a failed message ran again", d.asked.Load())
		}
	})
}

func TestAConversationIsAnsweredInOrderAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		d := newDesk(t, db, `{"channels": {"c": {"agent": "a", "queue_depth": 5}}}`)
		for _, text := range []string{"slow", "2", "3", "4", "5"} {
			d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", text, text, atOnce), `"accepted":true`, `"outputs":[]`)
		}
		d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", "6", "6", ""), `"accepted":false`, "queue_full")
		d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", "5", "5", `,"wait_seconds":0.01`), `"state":"queued"`)
		d.expect(d.Admin, "RouteMessage", delivery("c", "2", "bob", "1", "other", ""), `["A other"]`)
		d.Restart(t)
		d.release()
		d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", "5", "5", ""), `["A slow 2 3 4 5"]`)
		d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", "6", "6", ""), `["A slow 2 3 4 5 6"]`)
	})
}

func TestABurstDoesNotOverfillAQueue(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "", anyChannel)
	var accepted atomic.Int32
	var wg sync.WaitGroup
	for i := range 20 {
		wg.Go(func() {
			if strings.Contains(d.expect(d.Admin, "RouteMessage", delivery("c", "1", "ada", fmt.Sprint(i), "slow", atOnce)), `"accepted":true`) {
				accepted.Add(1)
			}
		})
	}
	if wg.Wait(); accepted.Load() != 16 {
		t.Errorf("%d were accepted", accepted.Load())
	}
}

func TestHooksLearnWhoSentAMessage(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"assistants/only/package.yao":  `{"name": "Only"}`,
		"assistants/only/src/index.js": `function Create(ctx) { ctx.Send(ctx.metadata.sender + " in " + ctx.chat_id) }`,
	}})
	if got := srv.MustRun(t, "gateway.RouteMessage", delivery("c", "a:b", "ada", "m", "hi", "")); !strings.Contains(got, `["ada in channel:c:a%3Ab"]`) {
		t.Error(got)
	}
}

func TestChannelRules(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "", `{"channels": {
		"staff": {"agent": "a", "allowed_senders": ["ada"]},
		"room":  {"agent": "b", "require_mention": ["@bot"]},
		"apart": {"agent": "a", "session_per_sender": true},
		"lost":  {"agent": "gone"}}}`)
	for i, tt := range []struct{ channel, sender, text, more, want string }{
		{"Staff", "eve", "x", "", "unknown_channel"},
		{"staff", "eve", "x", `,"is_direct_message":true`, "sender_not_allowed"},
		{"staff", "ada", "1", "", `["A 1"]`},
		{"room", "ada", "x", "", "mention_required"},
		{"room", "ada", "@bot", "", `["B @bot"]`},
		{"room", "bob", "2", `,"is_direct_message":true`, `["B @bot 2"]`},
		{"apart", "ada", "3", "", `["A 3"]`},
		{"apart", "bob", "4", "", `["A 4"]`},
		{"apart", "ada", "5", "", `["A 3 5"]`},
		{"apart", strings.Repeat(":", 512), "6", "", `["A 6"]`},
		{"lost", "ada", "x", "", "NotFound"},
		{"apart", "", "x", "", "InvalidArgument"},
		{"apart", "ada", "", "", "InvalidArgument"},
		{"apart", strings.Repeat("a", 513), "x", "", "InvalidArgument"},
		{"apart", "ada", "x", `,"wait_seconds":-1`, "InvalidArgument"},
	} {
		d.expect(d.Admin, "RouteMessage", delivery(tt.channel, "1", tt.sender, fmt.Sprint(i), tt.text, tt.more), tt.want)
	}
	d.expect(d.Token(t, "process:gateway.RouteMessage"), "RouteMessage", delivery("apart", "1", "ada", "m", "x", ""), "may not call agent.a.Run")
	if d.asked.Load() != 7 {
		t.Errorf("the model was asked %d times", d.asked.Load())
	}
}
