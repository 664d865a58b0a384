package llm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/process"
)

func TestLimits(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	keyed := func(key string) string {
		return strings.Replace(p.connector("openai", "echoes", ""), "$ENV.KEY", key, 1)
	}
	srv := start(t, map[string]string{"max-message": fmt.Sprint(maxMessage>>10, "KiB")}, map[string]string{
		"ok": p.connector("openai", "ok", `"retries": 10,`), "eager": p.connector("openai", "ok", `"retries": 11,`),
		"wait31": p.connector("openai", "wait31", ""), "wait3": p.connector("openai", "wait3", `"fallback": ["ok"],`),
		"huge": p.connector("openai", "huge", ""), "endless": p.connector("openai", "endless", ""),
		"mute":  p.connector("openai", "mute", `"timeouts": {"total": "100ms"},`),
		"seven": keyed("sevenby"), "eight": keyed("eightbyt"),
	})
	keys := func(n int) (members string) {
		for i := range n - len([]string{"model", "messages"}) {
			members += fmt.Sprintf(`"k%d":0,`, i)
		}
		return members
	}
	const stream, tooLong = `"stream":true,`, "over the message limit"
	for _, tt := range [][]string{
		{"eager", "", "HTTP 412", "from 0 to 10"},
		{"wait31", "", "HTTP 429", "Retry-After:[31]"},
		{"wait3", "", "HTTP 200"},
		{"mute", stream, "HTTP 504"},
		{"ok", keys(1000), "HTTP 200"},
		{"ok", keys(1001), "HTTP 400", "1000 keys"},
		{"ok", `"user":"` + strings.Repeat("x", maxMessage) + `",`, "HTTP 413"},
		{"huge", "", "HTTP 413", tooLong},
		{"huge", stream, "HTTP 413", tooLong},
		{"endless", stream, "HTTP 200", tooLong},
		{"seven", "", "Bearer sevenby"},
		{"eight", "", "[redacted]", "!eightbyt"},
	} {
		has(t, chat(t, srv, srv.Admin, tt[0], tt[1]), tt[2:]...)
	}
	if n := len(p.requests("wait31")) + len(p.requests("wait3")); n != 2 {
		t.Errorf("two providers that asked for too long a wait got %d requests", n)
	}
	_, err := srv.Run(t, srv.Admin, "llm.ok.Chat", `{"model":"`+strings.Repeat("x", process.MaxNameBytes+1)+`",`+hi+`}`)
	has(t, fmt.Sprint(err), "InvalidArgument", "name is over the limit")
}
