package cli_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestChatAndUsage(t *testing.T) {
	t.Parallel()
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, `data: {"choices":[{"delta":{"content":"\u001bheard %d"},"finish_reason":"stop"}],"usage":{"prompt_tokens":11,"completion_tokens":7}}`+"\n\n",
			strings.Count(string(body), `"role"`))
	}))
	defer provider.Close()
	term := newTerminal(t, map[string]string{".env": "OPENAI_API_KEY=sk-for-the-test\nOPENAI_BASE_URL=" + provider.URL})
	term.exec("sh", "-c", `printf 'one\n\ntwo\n' | "$0" chat --system brief openai/m`, servertest.Binary(t)).ends(0, "heard 2\nheard 4\n")
	token := strings.TrimSpace(term.yaogate("token", "create", "--subject", "ada", "--scope", "grpc:llm", "--budget-tokens", "10").ends(0))
	term.with("YAO_TOKEN="+token).yaogate("chat", "openai/m", "hello").ends(0, "heard 1\n")
	term.with("YAO_TOKEN="+token).yaogate("chat", "openai/m", "again").ends(1, "used up")
	term.yaogate("usage", "--by", "subject,model", "--days", "2").ends(0, "SUBJECT  MODEL", "ada      m", "admin    m", "22", "2 unpriced")
}
