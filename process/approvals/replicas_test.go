package approvals_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestReplicas(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t)
	db := storetest.Open(t, url)
	all := servertest.Replicas(t, 3, servertest.Config{
		Settings: map[string]string{"db": url},
		Files:    map[string]string{"scripts/pay.ts": script, "app.yao": `{"approvals": [` + sendRule + `]}`},
	})
	a, b, c := gateway{all[0], t}, gateway{all[1], t}, gateway{all[2], t}
	ada, _ := a.token("ada", "grpc:run")

	// Asked on one, heard and decided on another, and picked up once by calls to all.
	watch, err := b.Client.Stream(servertest.Auth(t.Context(), b.Admin), &pb.RunRequest{Process: "approvals.Watch", Timeout: 120})
	expect(t, err, codes.OK)
	asked := a.gated(ada, send, "[1]")
	if chunk, err := watch.Recv(); !strings.Contains(string(chunk.GetData()), asked.ID) {
		t.Fatalf("heard %v (%v), want %s", chunk, err, asked.ID)
	}
	var calls sync.WaitGroup
	var mu sync.Mutex
	answers := map[codes.Code]int{}
	for i := range 12 {
		calls.Go(func() {
			_, err := all[i%3].Run(t, ada, send, "[1]")
			mu.Lock()
			defer mu.Unlock()
			answers[status.Code(err)]++
		})
	}
	b.decide(asked.ID, allow)
	calls.Wait()
	if answers[status.Code(<-asked.done)]++; answers[codes.OK] != 1 || answers[codes.AlreadyExists] != 12 {
		t.Errorf("the answers were %v, want one run", answers)
	}

	// A grant holds on all, and so does its withdrawal by one whose clock is an hour ahead.
	for _, grant := range []string{session, allow + `,"decision_scope":"timeboxed","ttl_ms":600000`} {
		waiting := a.gated(ada, send, "[2]")
		b.decide(waiting.ID, grant)
		waiting.ends(codes.OK)
		c.free(ada, send, "[3]")
		b.decide(waiting.ID, deny)
		if _, err := db.Exec(t.Context(), `UPDATE approvals SET expires_at = expires_at + 3600000 WHERE id = $1`, waiting.ID); err != nil {
			t.Fatal(err)
		}
	}

	// Of these, only what waited in the memory of a replica that is gone is cancelled.
	top, living, dead := c.gated(ada, send, "[3]"), a.gated(ada, "scripts.pay.Twice", ""), a.gated(ada, "scripts.pay.Twice", "")
	if _, err := db.Exec(t.Context(), `UPDATE approvals SET replica = 'gone' WHERE id IN ($1, $2)`, top.ID, dead.ID); err != nil {
		t.Fatal(err)
	}
	b.Restart(t)
	dead.ends(codes.PermissionDenied, "cancelled", "the gateway stopped")
	b.decide(top.ID, allow)
	top.ends(codes.OK)
	b.decide(living.ID, session)
	living.ends(codes.OK)
}

func TestAWaitOutlastsAFailingDatabase(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t)
	g, db := start(t, url, sendRule), storetest.Open(t, url)
	nested := g.gated(g.Admin, "scripts.pay.Twice", "")
	for _, rename := range []string{"approvals RENAME TO away", "away RENAME TO approvals"} {
		if _, err := db.Exec(t.Context(), "ALTER TABLE "+rename); err != nil {
			t.Fatal(err)
		}
		time.Sleep(700 * time.Millisecond) // it looks again meanwhile
	}
	g.decide(nested.ID, session)
	nested.ends(codes.OK)
}
