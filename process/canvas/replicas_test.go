package canvas_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestReplicas(t *testing.T) {
	t.Parallel()
	all := servertest.Replicas(t, 2, servertest.Config{Settings: map[string]string{"public-url": "https://gate.example.com/"}})
	a := create(t, all[0], `{"state":`+survey+`}`)
	contains(t, a.URL, "https://gate.example.com/canvas/view/")
	b := a
	b.srv = all[1]
	var heard []string
	var listening, work sync.WaitGroup
	listening.Go(func() {
		heard = stream(t.Context(), b.srv, "canvas.SubscribeCanvasUpdates", `{"canvas_id":"`+a.ID+`","after_state_version":0}`)
	})
	for i := range 10 {
		work.Go(func() {
			[]sheet{a, b}[i%2].call("UpdateCanvas", `,"patch":[{"op":"add","path":"/n/-","value":1}]`, "state_version")
		})
	}
	work.Wait()
	b.call("GetCanvas", "", `"n":[1`+strings.Repeat(",1", 9)+`]`)

	// Each answer goes to one of those who wait, wherever it came in.
	taken := make([]string, 2)
	for i, srv := range all {
		work.Go(func() { taken[i] = fmt.Sprint(srv.Run(t, a.token, "canvas.WaitForEvent", `{"canvas_id":"`+a.ID+`"}`)) })
	}
	b.post(`{"component_id":"f","button":"Skip"}`, "204")
	b.post(`{"component_id":"f","button":"Skip"}`, "204")
	work.Wait()
	contains(t, taken[0]+taken[1], `"seq":1`)
	contains(t, taken[0]+taken[1], `"seq":2`)

	a.call("CloseCanvas", "", `"state_version":12`)
	if listening.Wait(); len(heard) < 12 {
		t.Fatalf("heard %d versions, want 12", len(heard))
	}
	for i, chunk := range heard[:12] {
		contains(t, chunk, fmt.Sprintf(`"state_version":%d,`, i+1))
	}
}
