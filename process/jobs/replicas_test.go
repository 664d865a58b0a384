package jobs_test

import (
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestReplicas(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t)
	all := servertest.Replicas(t, 2, servertest.Config{Settings: map[string]string{"db": url}, Files: map[string]string{"scripts/s.ts": script}})
	here := runner(t, all[0], "ada")
	there := here
	there.srv = all[1]
	const hold = `{"process":"scripts.s.Hold"}`
	steps, held, orphan := here.job("jobs.Start", `{"process":"scripts.s.Steps","args":["go"]}`), here.job("jobs.Start", hold), here.job("jobs.Start", hold)

	if _, err := storetest.Open(t, url).Exec(t.Context(), `UPDATE jobs SET replica = 'gone' WHERE id = $1`, orphan.ID); err != nil {
		t.Fatal(err)
	}
	all[1].Restart(t)
	if running, _ := there.list(`{"state":"running"}`); len(running) != 2 || there.job("jobs.Get", orphan.ref()).State != "interrupted" {
		t.Errorf("%v are running, want all but %s", running, orphan.ID)
	}

	stream := watch(t, all[1], steps.ref())
	expect(t, stream, `"a"`, `"b"`)
	all[0].Write(t, "data/go", "")
	expect(t, stream, `"c"`, `"succeeded"`)

	runner(t, all[1], "bob").refused("jobs.Cancel", held.ref(), codes.NotFound, "no job")
	if j := there.job("jobs.Cancel", held.ref()); j.State != "cancelled" {
		t.Errorf("cancelled from another replica: %+v", j)
	}
	here.job("jobs.Cancel", orphan.ref()) // or the stop would wait for it
}
