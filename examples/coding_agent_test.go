package examples

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// codingModel takes three steps that cost three cents each, and then repeats what its tools said.
func codingModel(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Messages []struct{ Role, Content string }
	}
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil || r.Header.Get("Authorization") != "Bearer provider-key" {
		http.Error(w, "the mock takes only chats with its key", http.StatusBadRequest)
		return
	}
	var results []string
	for _, m := range req.Messages {
		if m.Role == "tool" {
			results = append(results, m.Content)
		}
	}
	message := fmt.Sprintf(`"content":%q`, strings.Join(results, "\n"))
	if steps := [][2]string{
		{"tracker__List", `{}`},
		{"shell", `{"command":"sed -i s/Helo/Hello/ greet.py; touch .git/hooks/pre-commit; env | grep -c provider.key"}`},
		{"tracker__Close", `{"id":1,"comment":"Fixed."}`},
	}; len(results) < len(steps) {
		step := steps[len(results)]
		message = fmt.Sprintf(`"tool_calls":[{"id":%q,"type":"function","function":{"name":%[1]q,"arguments":%q}}]`, step[0], step[1])
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"choices":[{"index":0,"message":{"role":"assistant",%s}}],"usage":{"prompt_tokens":200000,"completion_tokens":0}}`, message)
}

func TestCodingAgentFollowsItsReadme(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("sandboxes need Linux")
	}
	for _, program := range []string{"bwrap", "git", "/usr/bin/python3"} {
		servertest.Need(t, program, "install bubblewrap, git and python3 with your package manager")
	}
	model := httptest.NewServer(http.HandlerFunc(codingModel))
	t.Cleanup(model.Close)
	app := copyExample(t, "coding-agent", "app", unchanged)
	app.env = append(app.env, "MODEL_URL="+model.URL, "TMPDIR="+t.TempDir())
	app.sh("yaogate check", 0, checksClean)
	blocks := shellBlocks(t, "coding-agent/README.md", 3)
	app.start(strings.Replace(blocks[0], "sk-…", "provider-key", 1))

	app.sh("(\n"+blocks[1]+`) >agent.out 2>&1 &
		until yaogate approvals list | grep -q Close; do kill -0 $! || { cat agent.out; exit 1; }; sleep 0.1; done
		yaogate run -s mcp.tracker.List '::{}'
		`+blocks[2]+"wait $!", 0, append([]string{"says Helo"}, answers(blocks[2])...)...)
	app.sh("cat agent.out", 0, answers(blocks[1])...)
	app.sh("cat agent.out", 0, "says Helo", "exit status 1\n0\n", "Read-only file system", `{\"closed\":1}`)

	app.sh(strings.Replace(blocks[1], "0.50", "0.02", 1), 1, "budget")
}
