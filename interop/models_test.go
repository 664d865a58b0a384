package interop

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

const providerKey = "sk-interop-6f0d2b9c41e7a853"

func TestModelSDKs(t *testing.T) {
	t.Parallel()
	node := servertest.Need(t, "node", installHint)
	needPackage(t, "@copilotkit/aimock")
	runModelSDKs(t, "models.test.js", startProvider(t, node, "llmock.js"))
}

func TestLiveModel(t *testing.T) {
	t.Parallel()
	model := os.Getenv("YAOGATE_TEST_GGUF")
	if model == "" {
		t.Skip("`make test-live` runs this, with a real model")
	}
	// One thread is enough for this model, and more would spin on a busy machine.
	url := startProvider(t, "llama-server", "--model", model, "--host", "127.0.0.1", "--port", "0",
		"--api-key", providerKey, "--offline", "--ctx-size", "1024", "--parallel", "1", "--threads", "1")
	servertest.Eventually(t, "the model is loaded", func() bool {
		res, err := http.Get(url + "/health")
		return err == nil && res.Body.Close() == nil && res.StatusCode == http.StatusOK
	})
	t.Log(runModelSDKs(t, "live.test.js", url))
}

// startProvider runs a server until the test ends, and returns the URL that it prints.
func startProvider(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append(os.Environ(), "PROVIDER_KEY="+providerKey)
	output, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	loopback, said := regexp.MustCompile(`http://127\.0\.0\.1:[1-9]\d*`), ""
	for lines := bufio.NewScanner(output); lines.Scan(); said += lines.Text() + "\n" {
		if url := loopback.FindString(lines.Text()); url != "" {
			go io.Copy(io.Discard, output) //nolint:errcheck // it ends when the server does
			return url
		}
	}
	t.Fatalf("%s ended without printing its address:\n%s", program, said)
	return ""
}

// runModelSDKs runs a Node test against a gateway with both types of connector to one provider.
func runModelSDKs(t *testing.T, script, providerURL string) string {
	t.Helper()
	node := servertest.Need(t, "node", installHint)
	needPackage(t, "openai")
	needPackage(t, "@anthropic-ai/sdk")
	options := `"options": {"host": "$ENV.OPENAI_BASE_URL", "key": "$ENV.OPENAI_API_KEY", "model": "small"}`
	srv := servertest.Start(t, servertest.Config{
		Env: []string{
			"OPENAI_BASE_URL=" + providerURL + "/v1", "OPENAI_API_KEY=" + providerKey,
			"ANTHROPIC_BASE_URL=" + providerURL, "ANTHROPIC_API_KEY=" + providerKey,
		},
		Files: map[string]string{
			"connectors/fast.conn.yao":  `{"type": "openai", ` + options + `}`,
			"connectors/smart.conn.yao": `{"type": "anthropic", ` + options + `}`,
		},
	})
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, node, "--test-reporter=spec", script)
	cmd.Env = append(os.Environ(), "GATEWAY_URL="+srv.HTTPURL, "GATEWAY_TOKEN="+srv.Admin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}
