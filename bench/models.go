package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/bench/internal/child"
	gateway "github.com/yaogate/yaogate/internal/server"
)

const (
	openStreams = 2000
	// latencySamples is the most chats that each server is timed on.
	latencySamples = 200
)

// A modelRig is a mock provider, with what it takes to put servers in front of it.
type modelRig struct {
	*bench
	provider *provider
	mock     *server
	dir      string
	client   *http.Client
}

func newModelRig(b *bench) (*modelRig, error) {
	dir, err := os.MkdirTemp("", "yaogate-bench")
	if err != nil {
		return nil, err
	}
	r := &modelRig{bench: b, provider: &provider{}, dir: dir, client: &http.Client{Transport: pooledTransport()}}
	mock := httptest.NewServer(r.provider)
	r.mock = &server{name: "mock", addr: mock.Listener.Addr().String(), token: providerKey, stop: mock.Close}
	return r, nil
}

func (r *modelRig) close() {
	r.client.CloseIdleConnections()
	r.mock.stop()
	os.RemoveAll(r.dir)
}

// startGateway returns yaogate at its HTTP address.
func (r *modelRig) startGateway(ctx context.Context) (*server, error) {
	app := filepath.Join(r.dir, "app")
	connector := fmt.Sprintf(`{"type":"openai","options":{"host":"http://%s","key":"$ENV.PROVIDER_KEY"},"models":[%q],"prices":{"*":{"input":0.15,"output":0.6}}}`,
		r.mock.addr, benchModel)
	if err := os.MkdirAll(filepath.Join(app, "connectors"), 0o755); err != nil {
		return nil, err
	}
	for path, content := range map[string]string{"connectors/mock.conn.yao": connector, ".env": "PROVIDER_KEY=" + providerKey} {
		if err := os.WriteFile(filepath.Join(app, path), []byte(content), 0o600); err != nil {
			return nil, err
		}
	}
	s, err := startYaogate(ctx, "yaogate", r.binary, app, "grpc:llm")
	if err != nil {
		return nil, err
	}
	endpoint, _, _ := gateway.Find(s.state)
	s.addr = endpoint.HTTPAddr
	return s, nil
}

func (r *modelRig) startProxy(ctx context.Context) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s, err := start(ctx, "proxy", []string{proxyVariable + "=http://" + r.mock.addr}, self)
	if err == nil {
		s.token = providerKey
	}
	return s, err
}

// runModels measures a chat through /v1/chat/completions.
func runModels(ctx context.Context, b *bench) error {
	halved := *b
	halved.duration, halved.warmup = b.duration/2, b.warmup/2
	r, err := newModelRig(&halved)
	if err != nil {
		return err
	}
	defer r.close()
	if err := r.compare(ctx); err != nil {
		return err
	}
	// Printed whole, or what the servers say as they start and stop would split it.
	var table strings.Builder
	table.WriteString("\n| Server | Open streams | Memory before, MiB | Memory with them, MiB | For each, KiB |\n|---|--:|--:|--:|--:|\n")
	for _, start := range []func(context.Context) (*server, error){r.startGateway, r.startProxy} {
		s, err := start(ctx) // a new one, with no garbage for the streams to reuse
		if err != nil {
			return err
		}
		before, during, err := r.holdStreams(ctx, s, openStreams)
		s.stop()
		if err != nil {
			return fmt.Errorf("open streams on %s: %w", s.name, err)
		}
		fmt.Fprintf(&table, "| %s | %d | %.1f | %.1f | %.0f |\n", s.name, openStreams, before, during, (during-before)*1024/openStreams)
	}
	fmt.Fprint(b.out, table.String())
	return nil
}

// compare reports each server's CPU and its time to the first token.
func (r *modelRig) compare(ctx context.Context) error {
	ours, err := r.startGateway(ctx)
	if err != nil {
		return err
	}
	defer ours.stop()
	proxy, err := r.startProxy(ctx)
	if err != nil {
		return err
	}
	defer proxy.stop()
	servers := []*server{ours, proxy}
	if err := r.installLiteLLM(ctx); err != nil {
		fmt.Fprintf(r.out, "LiteLLM is left out: %v\n\n", err)
	} else {
		litellm, err := r.startLiteLLM(ctx)
		if err != nil {
			return err
		}
		defer litellm.stop()
		servers = append(servers, litellm)
	}

	var trials []*trial
	var ourChats atomic.Int64
	for _, w := range []struct {
		name, ticket string
		turns        int
		stream       bool
		servers      []*server
	}{
		{"chat", "", 1, false, servers},
		{"stream", "", 1, true, servers},
		{"paced", pacedPrefix, 1, true, []*server{ours, proxy}},
		{"long", "", 100, false, []*server{ours, proxy}},
	} {
		if !r.only.MatchString(w.name) {
			continue
		}
		chats := make([]chat, r.callers)
		for caller := range chats {
			chats[caller] = newChat(w.ticket+strconv.Itoa(caller), w.turns, w.stream)
		}
		for _, s := range w.servers {
			trials = append(trials, &trial{workload: w.name, server: s, call: func(ctx context.Context, caller int) error {
				if s == ours {
					ourChats.Add(1)
				}
				return chats[caller].send(ctx, r.client, s, func() {})
			}})
		}
	}
	if len(trials) == 0 {
		fmt.Fprintf(r.out, "No workload matches %q.\n", r.only)
		return nil
	}
	if err := r.interleave(ctx, trials); err != nil {
		return err
	}
	if err := r.checkUsage(ctx, ours, ourChats.Load()); err != nil {
		return err
	}
	r.report(trials, []target{{"chat", "proxy", 2}, {"stream", "proxy", 2}, {"chat", "litellm", 0.1}, {"stream", "litellm", 0.1}})
	return r.reportFirstToken(ctx, servers)
}

// checkUsage fails unless the gateway has recorded the tokens of every chat.
func (r *modelRig) checkUsage(ctx context.Context, s *server, chats int64) error {
	body, err := post(ctx, r.client, s, "/v1/run/llm.Usage", []byte(`{"group_by":[]}`))
	if err != nil {
		return err
	}
	defer body.Close()
	var got struct {
		Usage [1]struct {
			Output int64 `json:"output_tokens"`
		}
	}
	if err := json.NewDecoder(body).Decode(&got); err != nil || got.Usage[0].Output == chats*replyWords {
		return err
	}
	return fmt.Errorf("usage shows %d output tokens, want %d", got.Usage[0].Output, chats*replyWords)
}

// reportFirstToken times one stream at a time, from each server in turn and from the mock itself.
func (r *modelRig) reportFirstToken(ctx context.Context, servers []*server) error {
	servers = append([]*server{r.mock}, servers...)
	c, millis := newChat("1", 1, true), make([][]float64, len(servers))
	deadline := time.Now().Add(time.Duration(r.rounds) * r.duration)
	for n := 0; n == 0 || n < latencySamples && time.Now().Before(deadline); n++ {
		for i := range servers {
			if n%2 == 1 {
				i = len(servers) - 1 - i
			}
			began := time.Now()
			if err := c.send(ctx, r.client, servers[i], func() { millis[i] = append(millis[i], time.Since(began).Seconds()*1e3) }); err != nil {
				return fmt.Errorf("first token from %s: %w", servers[i].name, err)
			}
		}
	}
	fmt.Fprintln(r.out, "\n| Server | First token, ms | 95th percentile | Added, ms |\n|---|--:|--:|--:|")
	for i, s := range servers {
		slices.Sort(millis[i])
		fmt.Fprintf(r.out, "| %s | %.2f | %.2f | %.2f |\n", s.name, median(millis[i]), millis[i][len(millis[i])*95/100], median(millis[i])-median(millis[0]))
	}
	return nil
}

// holdStreams reads a server's memory in MiB, before and while n streams wait for
// their second token. Then every one of them must end well.
func (r *modelRig) holdStreams(ctx context.Context, s *server, n int) (before, during float64, err error) {
	if err := newChat("1", 1, true).send(ctx, r.client, s, func() {}); err != nil {
		return 0, 0, err
	}
	if before, err = child.TreeMiB(s.pid); err != nil {
		return 0, 0, err
	}
	r.provider.held.Lock()
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	c, opened := newChat(heldTicket, 1, true), make(chan struct{}, n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return c.send(ctx, r.client, s, func() { opened <- struct{}{} }) })
		select {
		case <-opened:
		case <-ctx.Done():
		}
	}
	during, err = child.TreeMiB(s.pid)
	r.provider.held.Unlock()
	return before, during, errors.Join(err, group.Wait())
}
