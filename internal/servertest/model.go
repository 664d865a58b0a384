package servertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// Model starts the simplest OpenAI provider, and returns its URL. It calls the first
// tool that it is offered, with no arguments, and otherwise says "Done."
func Model(t testing.TB) string {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req struct {
			Stream   bool
			Messages []struct{ Role string }
			Tools    []struct{ Function struct{ Name string } }
		}
		if json.NewDecoder(r.Body).Decode(&req) != nil || len(req.Messages) == 0 {
			http.Error(w, `{"error": {"message": "that is no chat"}}`, http.StatusBadRequest)
			return
		}
		if strings.HasSuffix(r.URL.Path, "/responses") && req.Stream {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "event: response.completed\ndata: "+`{"type":"response.completed","response":{"output":[]}}`+"\n\n")
			return
		}
		message, finish := `{"role":"assistant","content":"Done."}`, "stop"
		if len(req.Tools) > 0 && req.Messages[len(req.Messages)-1].Role != "tool" {
			name, _ := json.Marshal(req.Tools[0].Function.Name) // strings always encode
			message = fmt.Sprintf(`{"role":"assistant","tool_calls":[{"index":0,"id":"call_1","type":"function","function":{"name":%s,"arguments":"{}"}}]}`, name)
			finish = "tool_calls"
		}
		const answer = `{"id":"chat_1","model":"fake","choices":[{"index":0,%q:%s,"finish_reason":%q}],"usage":{"prompt_tokens":10,"completion_tokens":2,"total_tokens":12}}`
		if req.Stream {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprintf(w, "data: "+answer+"\n\ndata: [DONE]\n\n", "delta", message, finish)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, answer, "message", message, finish)
	}))
	t.Cleanup(provider.Close)
	return provider.URL
}
