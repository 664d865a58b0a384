package interop

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/statedir"
)

type object = map[string]any

// A world is all that a run can touch: llmock, and a shop that hooks and tools call.
// It counts the visits to each step, and never answers the first to one in holds.
type world struct {
	url   string
	holds []string
	held  chan string

	mu     sync.Mutex
	visits map[string]int
}

func startLLMock(t *testing.T) *url.URL {
	node := servertest.Need(t, "node", installHint)
	needPackage(t, "@copilotkit/aimock")
	u, err := url.Parse(startProvider(t, node, "llmock-support.js"))
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func newWorld(t *testing.T, llmock *url.URL, holds ...string) *world {
	w := &world{holds: holds, held: make(chan string, len(holds)), visits: map[string]int{}}
	proxy := httputil.NewSingleHostReverseProxy(llmock)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {} // its caller was killed
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		step, isModel := r.URL.Path[1:], strings.HasPrefix(r.URL.Path, "/v1/")
		if isModel {
			step = fmt.Sprint("model ", 1+strings.Count(string(body), `"tool_call_id"`))
		}
		w.mu.Lock()
		w.visits[step]++
		hold := w.visits[step] == 1 && slices.Contains(holds, step)
		w.mu.Unlock()
		switch {
		case hold:
			w.held <- step
			<-r.Context().Done()
		case isModel:
			_ = http.NewResponseController(out).EnableFullDuplex() // or an instant answer closes the body under the proxy
			proxy.ServeHTTP(out, r)
		}
	}))
	t.Cleanup(site.Close)
	w.url = site.URL
	return w
}

func (w *world) count(step string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.visits[step]
}

func (w *world) app() map[string]string {
	visit := `const visit = (step) => http.Post("` + w.url + `/" + step, {})` + "\n"
	return map[string]string{
		"connectors/mock.conn.yao":        `{"type": "openai", "options": {"model": "m", "host": "` + w.url + `", "key": "` + providerKey + `"}}`,
		"assistants/support/package.yao":  `{"name": "Support", "connector": "mock", "tools": ["scripts.shop.*"]}`,
		"assistants/support/prompts.yml":  `[{role: system, content: Help with orders.}]`,
		"assistants/support/src/index.ts": visit + `export function Create() { visit("create") }; export function Next() { visit("next") }`,
		"assistants/broken/package.yao":   `{"name": "Broken"}`,
		"assistants/broken/src/index.ts":  `export function Create() { throw new Error("out of order") }`,
		"scripts/shop.ts": visit + `
export function Lookup({ order }) { visit("lookup"); return "found " + order }
export function Refund({ order }) { visit("refund"); return "refunded " + order }
Lookup.tool = Refund.tool = { description: "Takes an order.", input: { type: "object", required: ["order"] } }`,
	}
}

func TestAnAssistantIsAModelToTheSDKs(t *testing.T) {
	t.Parallel()
	needPackage(t, "openai")
	needPackage(t, "@anthropic-ai/sdk")
	files := newWorld(t, startLLMock(t)).app()
	files["app.yao"] = `{"approvals": [{"process": "scripts.shop.Refund", "when": "scripts.policy._Large", "timeout": "1m"}]}`
	files["scripts/policy.ts"] = `export function _Large({ args }) { return args[0].order > 100 }`
	srv := servertest.Start(t, servertest.Config{Files: files})
	cmd := exec.CommandContext(t.Context(), "node", "--test-reporter=spec", "agents.test.js")
	cmd.Env = append(os.Environ(), "GATEWAY_URL="+srv.HTTPURL, "GATEWAY_TOKEN="+srv.Admin)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// A victim is the real binary, serving one state folder between kills.
type victim struct {
	t           *testing.T
	dir, token  string
	user, admin *client.Client
	kill        func()
}

func newVictim(t *testing.T, files map[string]string) *victim {
	v, app := &victim{t: t, dir: t.TempDir()}, fstest.MapFS{}
	files["app.yao"] = `{"approvals": [{"process": "scripts.shop.Refund"}]}`
	for path, text := range files {
		app[path] = &fstest.MapFile{Data: []byte(text)}
	}
	v.check(os.CopyFS(v.dir, app))
	v.start()
	return v
}

func (v *victim) check(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v *victim) start() {
	cmd := exec.CommandContext(v.t.Context(), servertest.Binary(v.t), "serve", v.dir, "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")
	cmd.Env, cmd.Stderr = []string{"PATH=" + os.Getenv("PATH")}, v.t.Output()
	stdout, err := cmd.StdoutPipe()
	v.check(err)
	v.check(cmd.Start())
	v.kill = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	v.t.Cleanup(v.kill)
	for lines := bufio.NewScanner(stdout); lines.Scan() && !strings.Contains(lines.Text(), "127.0.0.1:"); {
	}
	endpoint, admin, running := statedir.Find(filepath.Join(v.dir, ".yaogate"))
	if !running {
		v.t.Fatal("the gateway did not start")
	}
	dial := func(token string) *client.Client {
		c, err := client.New(endpoint.GRPCAddr, client.WithToken(token))
		v.check(err)
		v.t.Cleanup(func() { c.Close() })
		return c
	}
	if v.admin = dial(admin); v.token == "" {
		var created struct{ Token string }
		v.run("tokens.Create", object{"subject": "ada", "scopes": []string{"grpc:agent"}}, &created)
		v.token = created.Token
	}
	v.user = dial(v.token)
}

func (v *victim) run(name string, in object, out any) {
	v.t.Helper()
	data, err := v.admin.Run(v.t.Context(), name, in)
	v.check(err)
	v.check(json.Unmarshal(data, out))
}

type event struct {
	RunID     string `json:"run_id"`
	SessionID string `json:"session_id"`
	Seq       int
	Kind      string
	Payload   struct {
		Status     string
		ApprovalID string `json:"approval_id"`
	}
}

var errKill = errors.New("time to kill")

// follow starts a run and follows it to its end, allowing what it asks for. It
// kills the gateway whenever w holds a step, or killAt says so of an event.
func (v *victim) follow(w *world, killAt func(event) bool) (events []event, answer string, kills int) {
	name, in := "gateway.RunStream", object{"agent_id": "support", "session_key": "order-7", "text": "Refund order 7"}
	undecided := ""
	decide := func() {
		if undecided != "" {
			if n := w.count("refund"); n != 0 {
				v.t.Errorf("%d refunds before the decision", n)
			}
			v.run("approvals.Decide", object{"approval_id": undecided, "decision": "allow"}, &object{})
			undecided = ""
		}
	}
	for ; ; kills++ {
		ctx, cancel := context.WithTimeoutCause(v.t.Context(), time.Minute, errors.New("the run is stuck"))
		ctx, interrupt := context.WithCancelCause(ctx)
		started, watched := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(watched)
			select {
			case <-started: // or the run's id might not be known
			case <-ctx.Done():
				return
			}
			select {
			case <-w.held:
				interrupt(errKill)
			case <-ctx.Done():
			}
		}()
		known := sync.OnceFunc(func() { close(started) })
		if len(events) > 0 {
			known()
			name, in = "gateway.WatchRun", object{"run_id": events[0].RunID, "after_seq": events[len(events)-1].Seq}
		}
		decide()
		result, err := v.user.Stream(ctx, name, func(chunk json.RawMessage) error {
			var e event
			v.check(json.Unmarshal(chunk, &e))
			events = append(events, e)
			if known(); e.Kind == "tool_approval_request" {
				undecided = e.Payload.ApprovalID
			}
			if killAt(e) {
				return errKill
			}
			decide()
			return nil
		}, in)
		interrupt(nil)
		cancel()
		if <-watched; !errors.Is(err, errKill) && !errors.Is(context.Cause(ctx), errKill) {
			var run struct{ Outputs []string }
			if err != nil || json.Unmarshal(result, &run) != nil {
				v.t.Fatalf("%v, after %+v", err, events)
			}
			return events, strings.Join(run.Outputs, "\n"), kills
		}
		v.kill()
		v.start()
	}
}

// checkJournal fails unless the client saw each event once, and the chain is whole.
func (v *victim) checkJournal(seen []event) {
	var replayed []event
	_, err := v.user.Stream(v.t.Context(), "gateway.WatchRun", func(chunk json.RawMessage) error {
		replayed = append(replayed, event{})
		return json.Unmarshal(chunk, &replayed[len(replayed)-1])
	}, object{"run_id": seen[0].RunID})
	if err != nil || !slices.Equal(replayed, seen) {
		v.t.Errorf("saw %+v\nbut the journal has %+v, %v", seen, replayed, err)
	}
	for kind, want := range map[string]int{"tool_proposal": 2, "tool_result": 2, "tool_approval_request": 1, "tool_decision": 1} {
		if got := len(slices.DeleteFunc(slices.Clone(seen), func(e event) bool { return e.Kind != kind })); got != want {
			v.t.Errorf("%d events of kind %s, want %d: %+v", got, kind, want, seen)
		}
	}
	var verdict struct{ OK bool }
	if v.run("gateway.VerifyJournal", object{"session_id": seen[0].SessionID}, &verdict); !verdict.OK {
		v.t.Error("the journal's chain is broken")
	}
}

func TestARunSurvivesAKillAtEveryStep(t *testing.T) {
	t.Parallel()
	llmock := startLLMock(t)
	steps := []string{"create", "model 1", "lookup", "model 2", "approval", "refund", "model 3", "next"}
	plans := [][]string{steps}
	for _, step := range steps {
		plans = append(plans, []string{step})
	}
	for _, plan := range plans {
		t.Run(strings.Join(plan, ","), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, llmock, plan...)
			v := newVictim(t, w.app())
			events, answer, kills := v.follow(w, func(e event) bool {
				return e.Kind == "tool_approval_request" && slices.Contains(plan, "approval")
			})
			if v.checkJournal(events); kills != len(plan) {
				t.Errorf("killed %d times, want %d", kills, len(plan))
			}
			results := strings.Split(answer, " | ")
			for _, step := range steps {
				want, killed := 1, slices.Contains(plan, step)
				switch tool := slices.Index([]string{"lookup", "refund"}, step); {
				case step == "approval":
					continue
				case tool >= 0:
					told := []string{"found 7", "refunded 7"}[tool]
					if killed {
						told = "unknown"
					}
					if len(results) != 2 || !strings.Contains(results[tool], told) {
						t.Errorf("the model was not told %q of %s: %s", told, step, answer)
					}
				case killed: // only what is not a tool is done again
					want = 2
				}
				if got := w.count(step); got != want {
					t.Errorf("%s happened %d times, want %d", step, got, want)
				}
			}
		})
	}

	// These land between the steps, wherever the gateway has got to.
	t.Run("after each event", func(t *testing.T) {
		t.Parallel()
		for nth, more := 0, true; more && !t.Failed(); nth++ {
			w, n := newWorld(t, llmock), 0
			v := newVictim(t, w.app())
			events, answer, kills := v.follow(w, func(e event) bool {
				if e.Kind != "model_token" {
					n++
				}
				return e.Kind != "model_token" && n == nth+1
			})
			v.checkJournal(events)
			v.kill()
			_, told, _ := strings.Cut(answer, " | ")
			refunds, sure := w.count("refund"), strings.Contains(told, "refunded 7")
			if refunds > 1 || w.count("lookup") > 1 || sure && refunds != 1 || !sure && !strings.Contains(told, "unknown") {
				t.Errorf("killed after event %d: %d refunds, %d lookups, and the answer %q", nth, refunds, w.count("lookup"), answer)
			}
			more = kills > 0
		}
	})
}
