package cli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// newShop has an assistant whose model asks for a refund, and then repeats the result.
func newShop(t *testing.T) terminal {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Messages []struct{ Role, Content string }
			Tools    []struct{ Function struct{ Name string } }
		}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		n := len(request.Messages)
		last := request.Messages[n-1]
		delta := object{"content": fmt.Sprintf("\x1bheard %d: %s", n, last.Content)}
		if last.Content == "refund" {
			delta = object{"tool_calls": []object{{"id": fmt.Sprint("call", n), "function": object{
				"name": request.Tools[0].Function.Name, "arguments": fmt.Sprintf("{\"order\":\"%d\u202e\"}", n),
			}}}}
		}
		if last.Content == "both" {
			call := func(i int) object {
				return object{"index": i, "id": fmt.Sprint("call", i), "function": object{"name": request.Tools[0].Function.Name, "arguments": fmt.Sprintf(`{"order":%d}`, i)}}
			}
			delta = object{"tool_calls": []object{call(0), call(1)}}
		}
		chunk, _ := json.Marshal(object{"choices": []object{{"delta": delta, "finish_reason": "stop"}}})
		fmt.Fprintf(w, "data: %s\n\n", chunk)
	}))
	t.Cleanup(provider.Close)
	return newTerminal(t, map[string]string{
		"app.yao":                       `{"approvals": [{"process": "scripts.pay.Refund", "risk": "high"}]}`,
		"connectors/m.conn.yao":         `{"type": "openai", "options": {"model": "m", "key": "sk-for-the-test", "host": "` + provider.URL + `"}}`,
		"scripts/pay.ts":                `export function Refund() { return "refunded" }; Refund.tool = { description: "Refund.", input: { type: "object" } }`,
		"assistants/shop/package.yao":   `{"name": "Shop", "connector": "m", "tools": ["scripts.pay.Refund"]}`,
		"assistants/shop/prompts.yml":   `[{role: system, content: Help.}]`,
		"assistants/hooks/package.yao":  `{"name": "Hooks", "connector": "m"}`,
		"assistants/hooks/prompts.yml":  `[{role: system, content: Help.}]`,
		"assistants/hooks/src/index.ts": `export function Create(ctx) { ctx.Send("from a hook") }`,
	})
}

func (term terminal) chat(input string, args ...string) *job {
	term.t.Helper()
	return term.exec("sh", append([]string{"-c", `printf "$0" | "$@"`, input, servertest.Binary(term.t), "chat"}, args...)...)
}

func TestChatWithAnAgent(t *testing.T) {
	t.Parallel()
	for _, serving := range []bool{false, true} {
		t.Run(fmt.Sprint("serving ", serving), func(t *testing.T) {
			t.Parallel()
			term := newShop(t)
			if serving {
				term.serve()
			}
			term.chat(`one\n\ntwo\n`, "--agent", "shop", "--session", "ada").prints("heard 2: one\nheard 4: two\n")
			term.chat(``, "--agent", "shop", "--session", "ada", "three").prints("heard 6: three\n")
			term.chat(``, "--agent", "hooks", "hello").prints("from a hook\nheard 2: hello\n")
			term.chat(``, "--agent", "agent/shop", "hi").prints("heard 2: hi\n")
			term.chat(``, "shop", "hi").ends(1, "--agent shop")
			term.chat(``, "--agent", "shoe", "hello").ends(1, "NotFound")

			// After "always", the third refund is not asked about, so "bye" is a turn.
			j := term.chat(`refund\ntoo late\nrefund\n\na\nrefund\nbye\n`, "--agent", "shop")
			out := j.ends(0, `(high risk): scripts.pay.Refund [{"order":"2\u202e"}]`, "-> ", `2\u202e"}]: deny`, "}]: allow", "ok: ")
			if strings.Count(out, "too late") != 1 || strings.Count(out, "refunded") != 2 || !strings.HasSuffix(out, ": bye\n") {
				t.Errorf("got\n%s%s", out, &j.stderr)
			}
			term.chat(`y\n`, "--agent", "shop", "refund").ends(0, "Allow?", "refunded")

			j = term.chat(`both\na\nbye\n`, "--agent", "shop")
			if j.ends(0, `[{"order":0}]: allow`, `[{"order":1}]: allow`, ": bye\n"); strings.Count(j.stderr.String(), "Allow?") != 1 {
				t.Errorf("always did not cover the second call:\n%s", &j.stderr)
			}
		})
	}
}

func TestChatLeavesAnApprovalToOthersAndAborts(t *testing.T) {
	t.Parallel()
	term := newShop(t)
	term.serve()
	ada := term.with("YAO_TOKEN=" + strings.TrimSpace(term.yaogate("token", "create", "--subject", "ada", "--scope", "grpc:agent").ends(0)))
	j := ada.chat(`y\n`, "--agent", "shop", "refund")
	j.await("approvals allow ")
	_, rest, _ := strings.Cut(j.stderr.String(), "approvals allow ")
	term.yaogate("approvals", "allow", strings.Fields(rest)[0]).ends(0)
	j.ends(0, "refunded")

	j = term.yaogate("chat", "--agent", "shop", "refund")
	j.await("approvals allow ")
	j.signal(syscall.SIGINT)
	j.ends(1, "aborted")
	servertest.Eventually(t, "the run has ended", func() bool {
		return strings.Contains(term.yaogate("run", "gateway.ListRuns").ends(0), `"cancelled"`)
	})

	term.yaogate("chat").ends(2, "--agent")
	term.yaogate("chat", "--session", "a", "m").ends(2, "--session needs --agent")
	term.yaogate("chat", "--agent", "shop", "--system", "x").ends(2, "own prompts")
}
