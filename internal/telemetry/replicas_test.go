package telemetry_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestForwardedCall(t *testing.T) {
	got, replicas := collect(t), servertest.Replicas(t, 2, servertest.Config{})
	holder, entry := replicas[0], replicas[1]
	var job struct {
		ID string `json:"job_id"`
	}
	if err := json.Unmarshal([]byte(holder.MustRun(t, "jobs.Start", `{"process":"utils.time.Sleep","args":[600000]}`)), &job); err != nil {
		t.Fatal(err)
	}
	if code, _, text := do(t, entry.HTTPURL+"/v1/run/jobs.Cancel", entry.Admin, `{"job_id":"`+job.ID+`"}`, "Traceparent", traceparent("1")); code != 200 {
		t.Fatal(code, text)
	}
	for srv, want := range map[*servertest.Server]bool{entry: true, holder: false} {
		if counted := strings.Contains(srv.MustRun(t, "system.Metrics", ""), "jobs.Cancel"); counted != want {
			t.Errorf("whether it counted the call is %v, want %v", counted, want)
		}
		srv.Stop()
	}
	got.want(t, "1", "client > jobs.Cancel > jobs.Cancel")
}

func TestNotReadyWithoutTheDatabase(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t)
	srv, db := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": url, "lease": "2s"}}), storetest.Open(t, url)
	for _, step := range []struct {
		statement string
		ready     int
	}{
		{`ALTER TABLE changes RENAME TO hidden`, 503}, // it can no longer hear of revocations
		{`ALTER TABLE hidden RENAME TO changes`, 200},
	} {
		if _, err := db.Exec(t.Context(), step.statement); err != nil {
			t.Fatal(err)
		}
		servertest.Eventually(t, "readiness follows "+step.statement, func() bool {
			code, _, _ := do(t, srv.HTTPURL+"/readyz", "", "")
			return code == step.ready
		})
		if code, _, text := do(t, srv.HTTPURL+"/healthz", "", ""); code != 200 {
			t.Errorf("/healthz gave %d %s", code, text)
		}
	}
}
