package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

const gatedManifest = `{"approvals": [{"process": "encoding.base64.Encode"}]}`

type object = map[string]any

// A ledger writes to gateways, and remembers what they acknowledged.
type ledger struct {
	t    *testing.T
	next atomic.Int64
	// By key or id, the value or the decision.
	secrets, decisions sync.Map
	puts, decided, ran atomic.Int64
}

func dial(t *testing.T, server *job, token string) *client.Client {
	t.Helper()
	c, err := client.New(server.grpcAddr(), client.WithToken(strings.TrimSpace(token)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

func runInto(ctx context.Context, c *client.Client, name string, in object, out any) error {
	data, err := c.Run(ctx, name, in)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, out)
}

func (l *ledger) put(ctx context.Context, c *client.Client) error {
	n := l.next.Add(1)
	// A scope holds only so many, and a fast machine writes more.
	scope, key, value := fmt.Sprint("workspace:w", n/500), fmt.Sprint("key", n), strings.Repeat(fmt.Sprint("value", n), 1+int(n%1000))
	_, err := c.Run(ctx, "vault.PutSecret", object{"scope": scope, "key": key, "value": value})
	if err == nil {
		l.secrets.Store(scope+"/"+key, value)
		l.puts.Add(1)
	}
	return err
}

// ask makes a call that waits for decide.
func (l *ledger) ask(ctx context.Context, c *client.Client) error {
	_, err := c.Run(ctx, "encoding.base64.Encode", fmt.Sprint(l.next.Add(1)))
	if err == nil {
		l.ran.Add(1)
	}
	if status.Code(err) == codes.PermissionDenied {
		return nil
	}
	return err
}

func (l *ledger) decide(ctx context.Context, c *client.Client) error {
	var pending struct {
		Approvals []struct {
			ID string `json:"approval_id"`
		}
	}
	if err := runInto(ctx, c, "approvals.ListApprovals", object{"decision": "pending"}, &pending); err != nil {
		return err
	}
	for _, a := range pending.Approvals {
		decision := []string{"allow", "deny"}[l.decided.Load()%2]
		if _, err := c.Run(ctx, "approvals.Decide", object{"approval_id": a.ID, "decision": decision}); err != nil {
			return err
		}
		l.decisions.Store(a.ID, decision)
		l.decided.Add(1)
	}
	return nil
}

// check starts a gateway on term's state, which must have all that was acknowledged.
func (l *ledger) check(term terminal) {
	t := l.t
	c := dial(t, term.serve(), term.read(".yaogate/admin.token"))
	export := term.yaogate("audit", "export", "--outcome", "ok").ends(0)
	term.write("export", export)
	term.yaogate("verify", "export").ends(0)
	recorded, ran := map[string]bool{}, int64(0)
	for line := range strings.Lines(export) {
		var entry struct {
			Record struct {
				Process  string
				Approval string `json:"approval_id"`
				Notes    []process.Note
			}
		}
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			t.Fatal(err)
		}
		for _, n := range entry.Record.Notes {
			recorded[entry.Record.Process+" "+n.Text] = true
		}
		if entry.Record.Process == "encoding.base64.Encode" && entry.Record.Approval != "" {
			ran++
		}
	}
	if ran < l.ran.Load() {
		t.Errorf("%d approved calls returned, and %d are recorded", l.ran.Load(), ran)
	}
	for name, want := range l.secrets.Range {
		scope, key, _ := strings.Cut(name.(string), "/")
		var got struct{ Value string }
		err := runInto(t.Context(), c, "vault.GetSecret", object{"scope": scope, "key": key}, &got)
		if has := recorded[fmt.Sprint("vault.PutSecret ", name)]; err != nil || got.Value != want || !has {
			t.Fatalf("secret %s: got %.40q, %v; recorded: %v", key, got.Value, err, has)
		}
	}
	for id, want := range l.decisions.Range {
		var got struct{ Decision string }
		err := runInto(t.Context(), c, "approvals.GetApproval", object{"approval_id": id}, &got)
		if has := recorded[fmt.Sprint("approvals.Decide ", id)]; err != nil || got.Decision != want || !has {
			t.Fatalf("approval %s: got %q, %v, want %s; recorded: %v", id, got.Decision, err, want, has)
		}
	}
	var verdict string
	db := storetest.Open(t, term.dir+"/.yaogate/yaogate.db")
	if err := db.Query(t.Context(), func(r store.Row) error { return r.Scan(&verdict) }, `PRAGMA integrity_check`); err != nil || verdict != "ok" {
		t.Errorf("the database is damaged: %s, %v", verdict, err)
	}
	t.Logf("kept %d secrets, %d decisions and %d approved calls", l.puts.Load(), l.decided.Load(), l.ran.Load())
}

func TestKillLosesNothingAcknowledged(t *testing.T) {
	t.Parallel()
	term, l := newTerminal(t, map[string]string{"app.yao": gatedManifest}), &ledger{t: t}
	random := rand.New(rand.NewPCG(1, 2))
	for round := 0; round < 100 && !t.Failed(); round++ {
		server := term.serve()
		c := dial(t, server, term.read(".yaogate/admin.token"))
		puts, decided, ran := l.puts.Load(), l.decided.Load(), l.ran.Load()
		var writers sync.WaitGroup
		var killed atomic.Bool
		for _, write := range []func(context.Context, *client.Client) error{l.put, l.put, l.ask, l.ask, l.decide} {
			writers.Go(func() {
				for !killed.Load() {
					if err := write(t.Context(), c); err != nil && !killed.Load() {
						t.Errorf("round %d: %v", round, err)
						return
					}
				}
			})
		}
		servertest.Eventually(t, "each kind of write is acknowledged", func() bool {
			return t.Failed() || l.puts.Load() > puts && l.decided.Load() > decided && l.ran.Load() > ran
		})
		time.Sleep(time.Duration(random.Int64N(int64(20 * time.Millisecond))))
		killed.Store(true)
		server.signal(syscall.SIGKILL)
		<-server.ended
		writers.Wait()
		c.Close()
	}
	l.check(term)
}
