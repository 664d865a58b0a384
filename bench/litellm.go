package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/bench/internal/provider"
)

const litellmProgram = ".tools/bin/litellm"

func (b *bench) installLiteLLM(ctx context.Context) error {
	if !b.litellm {
		return errors.New("-litellm is false")
	}
	if err := child.Command(ctx, nil, "make", "--silent", litellmProgram).Run(); err != nil {
		return fmt.Errorf("make %s, which needs Python and PyPI: %w", litellmProgram, err)
	}
	return nil
}

// startLiteLLM runs LiteLLM's proxy at its cheapest: one worker, no database and no logs.
func (r *modelRig) startLiteLLM(ctx context.Context) (*server, error) {
	const key = "sk-bench-4f1d9c7e2b8a46d3a5c0e9f7b1d2c3a4"
	config := filepath.Join(r.dir, "litellm.yaml")
	err := os.WriteFile(config, fmt.Appendf(nil, `
model_list:
  - model_name: %s
    litellm_params: {model: openai/%[1]s, api_base: "http://%s/v1", api_key: %s}
litellm_settings: {telemetry: false}
general_settings: {master_key: %s}
`, provider.Model, r.mock.addr, provider.Key, key), 0o600)
	if err != nil {
		return nil, err
	}
	// With its logs off it does not say which port it took.
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	free.Close()
	env := []string{
		"LITELLM_MODE=PRODUCTION", "LITELLM_LOG=ERROR", "HF_HUB_OFFLINE=1",
		"LITELLM_LOCAL_MODEL_COST_MAP=True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True",
		"LITELLM_LOCAL_AUTOROUTER_PRESETS=True", "LITELLM_LOCAL_BLOG_POSTS=True", "LITELLM_LOCAL_POLICY_TEMPLATES=True",
		// Whatever else it would fetch goes to the mock, which refuses it.
		"http_proxy=http://" + r.mock.addr, "https_proxy=http://" + r.mock.addr, "no_proxy=127.0.0.1",
	}
	const script = `unset DATABASE_URL; echo "127.0.0.1:$1"; exec "$0" --host 127.0.0.1 --port "$1" --config "$2"`
	s, err := start(ctx, litellmName, env, "sh", "-c", script, litellmProgram, port, config)
	if err != nil {
		return nil, err
	}
	s.token = key
	for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(250 * time.Millisecond) {
		err := newChat("1", 1, false).send(ctx, r.client, s, func() {})
		if err == nil {
			return s, nil
		}
		// An ended process has no memory to read.
		if _, ended := child.TreeMiB(s.pid); ended != nil || !errors.Is(err, syscall.ECONNREFUSED) || time.Now().After(deadline) {
			s.stop()
			return nil, fmt.Errorf("start litellm: %w", err)
		}
	}
}
