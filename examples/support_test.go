package examples

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// supportModel calls the tool that a message asks for, and then repeats its result.
func supportModel(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Messages []struct{ Role, Content string }
		Tools    []struct{ Function struct{ Name string } }
	}
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	last := req.Messages[len(req.Messages)-1]
	want, args := "Lookup", `{"order":1}`
	if strings.Contains(last.Content, "refund") {
		want, args = "Refund", `{"order":1,"reason":"broken"}`
	}
	delta, reason := fmt.Sprintf(`{"content":%q}`, last.Content), "stop"
	for _, tool := range req.Tools {
		if name := tool.Function.Name; last.Role == "user" && strings.HasSuffix(name, want) {
			delta, reason = fmt.Sprintf(`{"tool_calls":[{"index":0,"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}]}`, want, name, args), "tool_calls"
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":%s,\"finish_reason\":%q}]}\n\ndata: [DONE]\n\n", delta, reason)
}

func TestCheckFindsAMisspeltAgentOfAChannel(t *testing.T) {
	t.Parallel()
	support := copyExample(t, "support", "support", func(name, text string) (string, string) {
		return name, strings.Replace(text, `"agent": "support"`, `"agent": "suport"`, 1)
	})
	support.sh("yaogate check", 0, "app.yao:", "warning", "did you mean agent.support.Run?", "1 warning")
}

func TestSupportFollowsItsReadmeAcrossACrash(t *testing.T) {
	t.Parallel()
	model := httptest.NewServer(http.HandlerFunc(supportModel))
	t.Cleanup(model.Close)
	// The webhook does not sit out its wait for the refund: follow delivers again instead.
	support := copyExample(t, "support", "support", func(name, text string) (string, string) {
		return name, strings.Replace(text, "wait_seconds: 10", "wait_seconds: 0.1", 1)
	})
	support.env = append(support.env, "MODEL_URL="+model.URL)
	blocks := shellBlocks(t, "support/README.md", 4)
	start := strings.Replace(blocks[0], "sk-…", "provider-key", 1)
	gateway := support.start(start, checksClean, "2 passed, 0 failed, 0 skipped")

	servertest.Need(t, "curl", "install it with your package manager")
	deliver := groups(`(?ms)^(deliver\(\).*?^}\n)`, blocks[1])[0]
	follow := func(script, unsettled string) {
		patient := `curl() {
			for try in $(seq 600); do
				answer=$(command curl "$@")
				printf %s "$answer" | grep -qE '"status":"(` + unsettled + `)"' || break
			done
			printf '%s\n' "$answer"
		}
		`
		support.follow(patient + gateway.local(script))
	}
	follow(blocks[1], "queued|running")
	check(t, gateway.Process.Kill())
	_ = gateway.Wait() // it was killed
	gateway = support.start(start)
	follow(deliver+blocks[2], "queued|running|waiting_approval")
	support.follow(blocks[3])
	support.sh(`yaogate run -s scripts.orders.Lookup '::{"order":1}'`, 0, "refunded")
	support.sh("curl -s http://"+gateway.http+"/api/support/messages -d '{}'", 0, `"code":401`)
}
