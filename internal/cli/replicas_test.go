package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const replicaScript = `
const tell = (what) => fetch(Process("utils.env.Get", "WORLD") + "/effect/" + what)
export async function Pay({ id }) { await tell(id) }
export async function Tick() {
  // A turn is named after the one before. The write stops a replica that thawed and read that late.
  const turn = Process("schedules.List", {}).schedules[0].last_run?.started_unix_ms
  Process("stores.turns.Set", "last", turn)
  await tell("tick-" + turn)
}`

// A world is what is outside the replicas: a model, and whoever feels their effects.
type world struct {
	mu sync.Mutex
	// effects counts what has happened, and acked holds what callers were told had.
	effects map[string]int
	acked   map[string][]string
	// While hold is open, the model keeps the runs that are named held waiting.
	hold    chan struct{}
	holding atomic.Int32
}

func (w *world) ServeHTTP(res http.ResponseWriter, req *http.Request) {
	if id, ok := strings.CutPrefix(req.URL.Path, "/effect/"); ok {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.effects[id]++
		if strings.HasPrefix(id, "tick-") {
			w.acked["tick"] = append(w.acked["tick"], id)
		}
		return
	}
	body, _ := io.ReadAll(req.Body)
	id := regexp.MustCompile(`(run|held)-\d+`).FindString(string(body))
	delta := fmt.Sprintf(`{"tool_calls":[{"index":0,"id":"c","type":"function","function":{"name":%q,"arguments":"{\"id\":\"%s\"}"}}]}`,
		regexp.MustCompile(`\w*Pay`).Find(body), id)
	if strings.Contains(string(body), `"role":"tool"`) {
		if delta = `{"content":"paid"}`; strings.HasPrefix(id, "held") {
			w.holding.Add(1)
			select {
			case <-w.hold:
			case <-req.Context().Done():
			}
		}
	}
	res.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(res, "data: {\"choices\":[{\"index\":0,\"delta\":%s,\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n", delta)
}

func (w *world) count(kind string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.acked[kind])
}

// A fleet is three real gateways on one PostgreSQL, behind a balancer that picks one at random.
type fleet struct {
	*testing.T
	*world
	replicas [3]*job
	clients  [3]atomic.Pointer[client.Client]
	token    string
	ids      atomic.Int64
	refusals sync.Map // the last of each kind of work
}

func (f *fleet) call(replica int, name string, in object, out any) error {
	ctx, cancel := context.WithTimeout(f.Context(), 5*time.Second)
	defer cancel()
	data, err := f.clients[replica].Load().Run(ctx, name, in)
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(data, out)
}

// until fails the test unless cond comes true with no help.
func (f *fleet) until(what string, cond func() bool) {
	f.Helper()
	for deadline := time.Now().Add(90 * time.Second); !cond(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			for kind, err := range f.refusals.Range {
				f.Log(kind, err)
			}
			f.Fatalf("gave up waiting until %s", what)
		}
	}
}

// progress waits until every kind of work has been done twice more.
func (f *fleet) progress(when string) {
	f.Helper()
	before := map[string]int{}
	for _, kind := range []string{"secret", "pay", "run", "tick"} {
		before[kind] = f.count(kind)
	}
	for kind, n := range before {
		f.until(kind+" goes on "+when, func() bool { return f.count(kind) >= n+2 })
	}
}

// load works through the given replicas until stop is called.
func (f *fleet) load(up *atomic.Pointer[[]int]) (stop func()) {
	var stopped atomic.Bool
	var workers sync.WaitGroup
	work := map[string]func(replica int, id string) error{
		"secret": func(replica int, id string) error {
			return f.call(replica, "vault.PutSecret", object{"scope": "workspace:" + id, "key": "k", "value": "value of " + id}, nil)
		},
		"pay": func(replica int, id string) error { return f.call(replica, "scripts.work.Pay", object{"id": id}, nil) },
		"run": func(replica int, id string) error {
			return f.call(replica, "gateway.RunStream", object{"agent_id": "payer", "session_key": id, "text": id}, nil)
		},
		"decide": func(replica int, _ string) error {
			var pending struct{ Approvals []object }
			err := f.call(replica, "approvals.ListApprovals", object{"decision": "pending"}, &pending)
			for _, a := range pending.Approvals {
				_ = f.call(replica, "approvals.Decide", object{"approval_id": a["approval_id"], "decision": "allow"}, nil) // the other decider may be first
			}
			return err
		},
	}
	for kind, do := range work {
		for worker := range uint64(2) {
			workers.Go(func() {
				for pick := rand.New(rand.NewPCG(worker, uint64(len(kind)))); !stopped.Load(); time.Sleep(40 * time.Millisecond) {
					id, from := fmt.Sprint(kind, "-", f.ids.Add(1)), *up.Load()
					switch err := do(from[pick.IntN(len(from))], id); status.Code(err) {
					case codes.OK:
						f.mu.Lock()
						f.acked[kind] = append(f.acked[kind], id)
						f.mu.Unlock()
					case codes.Unavailable, codes.DeadlineExceeded, codes.FailedPrecondition, codes.Canceled:
						f.refusals.Store(kind, err)
					default:
						f.Errorf("%s: %v", id, err)
					}
				}
			})
		}
	}
	return sync.OnceFunc(func() { stopped.Store(true); workers.Wait() })
}

// strand leaves a run on a replica, with its tool called and its model yet to answer.
func (f *fleet) strand(replica int) {
	id, before := fmt.Sprint("held-", f.ids.Add(1)), f.holding.Load()
	go f.call(replica, "gateway.RunStream", object{"agent_id": "payer", "session_key": id, "text": id}, nil) //nolint:errcheck // its replica is about to fail
	f.until(id+" waits for the model", func() bool { return f.holding.Load() > before })
	f.mu.Lock()
	defer f.mu.Unlock()
	f.acked["held"] = append(f.acked["held"], id)
}

func TestThreeReplicasOutliveTheirFaults(t *testing.T) {
	t.Parallel()
	pg := storetest.StartServer(t)
	f := &fleet{T: t, world: &world{effects: map[string]int{}, acked: map[string][]string{}, hold: make(chan struct{})}}
	outside := httptest.NewServer(f.world)
	t.Cleanup(outside.Close)
	term := newTerminal(t, map[string]string{
		"app.yao":                      `{"approvals": [{"process": "scripts.work.Pay"}]}`,
		"scripts/work.ts":              replicaScript,
		"schedules/tick.sch.yao":       `{"schedule": "@every 1s", "process": "scripts.work.Tick"}`,
		"stores/turns.durable.yao":     `{"type": "durable"}`,
		"connectors/model.conn.yao":    `{"type": "openai", "options": {"host": "$ENV.WORLD", "key": "fake-key", "model": "m"}}`,
		"assistants/payer/package.yao": `{"name": "Payer", "connector": "model", "tools": ["scripts.work.Pay"]}`,
	}).with("WORLD="+outside.URL, "YAOGATE_DB="+pg.URL, "YAOGATE_LEASE=3s", "YAOGATE_LOG_LEVEL=warn", "YAOGATE_MASTER_KEY="+strings.Repeat("A", 43)+"=")
	begin := func(i int, state string) {
		f.replicas[i] = term.serve("--state", state)
		if f.token == "" {
			f.token = term.read(state + "/admin.token")
		}
		f.clients[i].Store(dial(t, f.replicas[i], f.token))
	}
	began := time.Now()
	for i := range f.replicas {
		begin(i, fmt.Sprint(".state", i))
	}
	defer func() {
		for i, replica := range f.replicas {
			if log := replica.stderr.String(); t.Failed() {
				t.Logf("replica %d:\n%s", i, log[max(0, len(log)-3000):])
			}
		}
	}()
	var up atomic.Pointer[[]int]
	up.Store(&[]int{0, 1, 2})
	stop := f.load(&up)
	defer stop()
	f.progress("at first")

	f.strand(0)
	taken := f.holding.Load()
	f.replicas[0].signal(syscall.SIGKILL)
	up.Store(&[]int{1, 2})
	f.until("the killed replica's run is taken over", func() bool { return f.holding.Load() > taken })
	f.progress("after a kill")
	begin(0, ".state3")
	up.Store(&[]int{0, 1, 2})

	f.strand(1)
	taken = f.holding.Load()
	f.replicas[1].signal(syscall.SIGSTOP)
	up.Store(&[]int{0, 2})
	f.until("the frozen replica's run is taken over", func() bool { return f.holding.Load() > taken })
	close(f.hold) // the frozen one is answered too, and finds that when it thaws
	f.progress("while one is frozen")
	f.replicas[1].signal(syscall.SIGCONT)
	f.replicas[1].await("starts afresh")
	up.Store(&[]int{0, 1, 2})

	pg.Crash()
	time.Sleep(4 * time.Second) // past every lease
	pg.Start()
	f.progress("after PostgreSQL's restart")
	for i := range f.replicas {
		f.until(fmt.Sprint("replica ", i, " writes"), func() bool {
			return f.call(i, "vault.PutSecret", object{"scope": "global", "key": "last", "value": "last value"}, nil) == nil
		})
	}
	f.until("no run is left hanging", f.settled)
	stop()
	f.verify(began)
}

type runList struct {
	Runs []struct {
		State   string
		Session string `json:"session_id"`
		Created int64  `json:"created_at_unix_ms"`
	}
}

// settled reports whether every run has ended, but those of the last two seconds.
func (f *fleet) settled() bool {
	for _, state := range []string{"queued", "running", "waiting_approval"} {
		var list runList
		if f.call(2, "gateway.ListRuns", object{"state": state}, &list) != nil {
			return false
		}
		for _, run := range list.Runs {
			if time.Since(time.UnixMilli(run.Created)) > 2*time.Second {
				return false
			}
		}
	}
	return true
}

func (f *fleet) verify(began time.Time) {
	// read outlasts a slow moment, which is no fault.
	read := func(name string, in object, out any) {
		f.Helper()
		f.until(fmt.Sprint(name, in, " answers"), func() bool { return f.call(1, name, in, out) == nil })
	}
	f.mu.Lock() // the schedule still ticks
	secrets, held := f.acked["secret"], f.acked["held"]
	f.mu.Unlock()
	for _, id := range secrets {
		var secret struct{ Value string }
		if read("vault.GetSecret", object{"scope": "workspace:" + id, "key": "k"}, &secret); secret.Value != "value of "+id {
			f.Errorf("%s holds %q", id, secret.Value)
		}
	}
	var all runList
	read("gateway.ListRuns", object{"limit": 1000}, &all)
	for _, run := range all.Runs {
		var journal struct{ OK bool }
		if read("gateway.VerifyJournal", object{"session_id": run.Session}, &journal); !journal.OK {
			f.Errorf("the journal of %s is broken", run.Session)
		}
	}
	for _, id := range held {
		var list runList
		if read("gateway.ListRuns", object{"session_key": id}, &list); len(list.Runs) != 1 || list.Runs[0].State != "succeeded" {
			f.Errorf("%s ended as %+v", id, list.Runs)
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for id, times := range f.effects {
		if times > 1 {
			f.Errorf("%s happened %d times", id, times)
		}
	}
	for _, id := range append(f.acked["pay"], f.acked["held"]...) {
		if f.effects[id] == 0 {
			f.Errorf("%s was acknowledged, and never happened", id)
		}
	}
	if ticks := len(f.acked["tick"]); ticks > int(time.Since(began).Seconds()) || len(all.Runs) < len(f.acked["run"]) {
		f.Errorf("%d ticks in %v; %d runs are listed of %d", ticks, time.Since(began), len(all.Runs), len(f.acked["run"]))
	}
	f.Logf("checked %d secrets, %d journals and %d effects", len(f.acked["secret"]), len(all.Runs), len(f.effects))
}
