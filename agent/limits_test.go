package agent_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhatAModelIsSentIsLimited(t *testing.T) {
	t.Parallel()
	var functions strings.Builder
	for i := range 128 {
		fmt.Fprintf(&functions, "function F%d() {}\n", i)
	}
	files := map[string]string{"scripts/many.js": functions.String(), "scripts/one.js": "function F() {}"}
	for id, tools := range map[string]string{"a": ``, "most": `"scripts.many.*"`, "over": `"scripts.*"`} {
		files["assistants/"+id+"/package.yao"] = `{"name":"n","tools":[` + tools + `]}`
		files["assistants/"+id+"/prompts.yml"] = "- {role: system, content: s}"
	}
	srv := startFolder(t, files)
	numbered := func(n int, chat string) string {
		messages := make([]string, n)
		for i := range messages {
			messages[i] = fmt.Sprintf(`{"role":"user","content":"m%d"}`, i)
		}
		return `{"options":{"chat_id":"` + chat + `"},"messages":[` + strings.Join(messages, ",") + `]}`
	}
	after := func(bytes int) string {
		return `{"messages":[{"role":"user","content":"` + strings.Repeat("x", bytes) + `"}],"text":"q"}`
	}
	const first = `"outputs":\["\[\{system s\} \{user `
	for _, tt := range [][3]string{
		{"most", `{"text":"hi"}`, `tools=128`},
		{"over", `{"text":"hi"}`, `FailedPrecondition.*129 tools`},
		{"a", numbered(2000, ""), `m1999`},
		{"a", numbered(2001, ""), `InvalidArgument.*2000 messages`},
		{"a", numbered(20, "k"), first + `m0\}`},
		{"a", numbered(1, "k"), first + `m1\}`}, // with its answer, there were 21
		{"a", after(3*128_000 - 200), first + `x`},
		{"a", after(3 * 128_000), first + `q`},
	} {
		got := answerOf(t, srv, tt[0], tt[1])
		wantMatch(t, got[:min(len(got), 50_000)], tt[2])
	}
}

func TestWhatAModelAsksForIsLimited(t *testing.T) {
	b := startRig(t)
	const call = `t__Add {"a":1}`
	wantMatch(t, b.say(t, b.Admin, "a", "", call+strings.Repeat("; "+call, 32)), `"(<{\\"sum\\":2}>){32}<Error: it has not run[^>]*>"`)
	wantMatch(t, b.say(t, b.Admin, "a", "", "again"), `ResourceExhausted.* 10 model turns`)
}
