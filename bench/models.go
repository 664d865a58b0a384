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
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/bench/internal/provider"
	"github.com/yaogate/yaogate/internal/statedir"
)

const (
	proxyName, litellmName = "a bare proxy", "LiteLLM"
	openStreams            = 2000
	// latencySamples is the most chats that each server is timed on.
	latencySamples = 200
)

// A modelRig is a mock provider, with what it takes to put servers in front of it.
type modelRig struct {
	*bench
	provider *provider.Mock
	mock     *server
	dir      string
	client   *http.Client
}

func newModelRig(b *bench) (*modelRig, error) {
	dir, err := os.MkdirTemp("", "yaogate-bench")
	if err != nil {
		return nil, err
	}
	r := &modelRig{bench: b, provider: &provider.Mock{}, dir: dir, client: &http.Client{Transport: pooledTransport()}}
	mock := httptest.NewServer(r.provider)
	r.mock = &server{name: "mock", addr: mock.Listener.Addr().String(), token: provider.Key, end: mock.Close}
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
		r.mock.addr, provider.Model)
	if err := os.MkdirAll(filepath.Join(app, "connectors"), 0o755); err != nil {
		return nil, err
	}
	for path, content := range map[string]string{"connectors/mock.conn.yao": connector, ".env": "PROVIDER_KEY=" + provider.Key} {
		if err := os.WriteFile(filepath.Join(app, path), []byte(content), 0o600); err != nil {
			return nil, err
		}
	}
	s, err := startYaogate(ctx, "yaogate", r.binary, app, "grpc:llm")
	if err != nil {
		return nil, err
	}
	endpoint, _, _ := statedir.Find(s.state)
	s.addr = endpoint.HTTPAddr
	return s, nil
}

func (r *modelRig) startProxy(ctx context.Context) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s, err := start(ctx, proxyName, []string{proxyVariable + "=http://" + r.mock.addr}, self)
	if err == nil {
		s.token = provider.Key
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
	var kiB [][]float64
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
		kiB = append(kiB, []float64{(during - before) * 1024 / openStreams})
	}
	r.add(figure{count("Memory for each of %s open streams", openStreams), "KiB", kiB[0], proxyName, kiB[1], 0})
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
		fmt.Fprintln(os.Stderr, "LiteLLM is left out:", err)
	} else {
		litellm, err := r.startLiteLLM(ctx)
		if err != nil {
			return err
		}
		defer litellm.stop()
		servers = append(servers, litellm)
	}

	var rows []comparison
	var ourChats atomic.Int64
	for _, w := range []struct {
		name, ticket string
		turns        int
		stream       bool
		servers      []*server
		atMost       []float64 // against each peer
	}{
		{"chat", "", 1, false, servers, []float64{2, 0.1}},
		{"stream", "", 1, true, servers, []float64{2, 0.1}},
		{"paced", provider.PacedPrefix, 1, true, servers[:2], []float64{0}},
		{"long", "", 100, false, servers[:2], []float64{0}},
	} {
		var trials []*trial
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
		for i, peer := range trials[1:] {
			rows = append(rows, comparison{"Model `" + w.name + "`", trials[0], peer, w.atMost[i]})
		}
	}
	if err := r.compareAll(ctx, rows); err != nil {
		return err
	}
	if err := r.checkUsage(ctx, ours, ourChats.Load()); err != nil {
		return err
	}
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
	if err := json.NewDecoder(body).Decode(&got); err != nil || got.Usage[0].Output == chats*provider.ReplyWords {
		return err
	}
	return fmt.Errorf("usage shows %d output tokens, want %d", got.Usage[0].Output, chats*provider.ReplyWords)
}

// reportFirstToken times one stream at a time, from each server in turn and from the mock itself.
func (r *modelRig) reportFirstToken(ctx context.Context, servers []*server) error {
	servers = append([]*server{r.mock}, servers...)
	c, millis := newChat("1", 1, true), make([][]float64, len(servers))
	deadline := time.Now().Add(time.Duration(r.rounds) * r.duration)
	for n := 0; n == 0 || n < latencySamples && time.Now().Before(deadline); n++ {
		for _, i := range inTurn(n, len(servers)) {
			began := time.Now()
			if err := c.send(ctx, r.client, servers[i], func() { millis[i] = append(millis[i], time.Since(began).Seconds()*1e3) }); err != nil {
				return fmt.Errorf("first token from %s: %w", servers[i].name, err)
			}
		}
	}
	added := func(i int) []float64 { return []float64{median(millis[i]) - median(millis[0])} }
	for i := 2; i < len(servers); i++ {
		r.add(figure{"Time added to the first token", "ms", added(1), servers[i].name, added(i), 0})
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
	r.provider.Held.Lock()
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	c, opened := newChat(provider.HeldTicket, 1, true), make(chan struct{}, n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return c.send(ctx, r.client, s, func() { opened <- struct{}{} }) })
		select {
		case <-opened:
		case <-ctx.Done():
		}
	}
	during, err = child.TreeMiB(s.pid)
	r.provider.Held.Unlock()
	return before, during, errors.Join(err, group.Wait())
}
