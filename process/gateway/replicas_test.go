package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

func replicaRigs(t *testing.T, n int, s script) (rigs []*rig) {
	t.Parallel()
	target := storetest.Postgres(t)
	for range n {
		rigs = append(rigs, newRig(t, target))
		rigs[len(rigs)-1].script = s
	}
	return rigs
}

func (g *rig) texts(events []event) string {
	var all strings.Builder
	for _, e := range events {
		all.WriteString(as[struct{ Text string }](g, string(e.Payload)).Text)
	}
	return all.String()
}

// watch follows a run from now on. The function returns its events once it has ended.
func (g *rig) watch(first event) func() []event {
	var seen []event
	done := make(chan error, 1)
	go func() {
		_, err := g.call(g.t.Context(), "ann", "gateway.WatchRun", ofRun(first), func(_ context.Context, chunk json.RawMessage) error {
			seen = append(seen, event{})
			return json.Unmarshal(chunk, &seen[len(seen)-1])
		})
		done <- err
	}()
	return func() []event { g.must(<-done); return seen }
}

func TestReplicasTakeTurnsInASession(t *testing.T) {
	rigs := replicaRigs(t, 3, func(ctx context.Context, r agent.Run, text string) error {
		if text == "hold" {
			return untilAborted(ctx, r, text)
		}
		return errors.Join(r.Append(ctx, said(text)), r.Append(ctx, said(text)))
	})
	hold, dropped := rigs[0].start("0", "hold"), rigs[1].start("0", "dropped")
	rigs[2].want("ann", "AbortRun", ofRun(dropped), "cancelled")
	var calls sync.WaitGroup
	for i := range 24 {
		calls.Go(func() {
			if _, err := rigs[i%3].call(t.Context(), "ann", "agent.a.Run", fmt.Sprintf(`{"text":"x","options":"%d"}`, i%4), nil); err != nil {
				t.Error(err)
			}
		})
	}
	rigs[1].want("ann", "AbortRun", `{"reason":"enough","run_id":"`+hold.RunID+`"}`, "cancelled", "ann aborted the run: enough")
	calls.Wait()
	for _, key := range []string{"0", "1", "2", "3"} {
		var queued, ran []string
		for _, e := range rigs[0].events(key) {
			switch {
			case e.RunID == hold.RunID || e.RunID == dropped.RunID:
			case bytes.Contains(e.Payload, []byte("queued")):
				queued = append(queued, e.RunID)
			default:
				ran = append(ran, e.RunID)
			}
		}
		if ran = slices.Compact(ran); len(ran) != 6 || !slices.Equal(ran, queued) {
			t.Errorf("queued %v, but ran %v", queued, ran)
		}
		rigs[2].want("ann", "VerifyJournal", `{"session_key":"`+key+`"}`, `"ok":true`)
	}

	rigs[0].start("0", "hold")
	rigs[1].start("0", "hold")
	rigs[2].want("ann", "CleanupSession", `{"session_key":"0"}`, `"aborted_runs":2`)
}

func TestOneReplicaTakesOverFromOneThatDies(t *testing.T) {
	var resumed atomic.Int32
	begun, thaw, fenced := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	rigs := replicaRigs(t, 3, func(ctx context.Context, r agent.Run, text string) error {
		if text == "first" && len(r.Past()) == 0 {
			_ = r.Append(ctx, said("before"))
			close(begun)
			<-thaw
			fenced <- r.Append(ctx, said("stale"))
			return nil
		}
		if text == "first" {
			resumed.Add(1)
		}
		return r.Append(ctx, said(text))
	})
	first := rigs[0].start("k", "first")
	<-begun
	rigs[0].start("k", "second")
	third, watched := rigs[1].start("k", "third"), rigs[2].watch(first)

	rigs[2].must(rigs[2].adopt(t.Context())) // as at its start
	if r, _ := rigs[2].find(first.RunID); r != nil {
		t.Error("a living replica's run was taken")
	}
	successor := &rig{t: t, target: rigs[0].target, db: rigs[0].db, tokens: rigs[0].tokens, script: rigs[0].script}
	successor.open() // which evicts the first
	seen := watched()
	close(thaw)
	if err := <-fenced; !errors.Is(err, process.ErrUnwritten) {
		t.Errorf("the old owner's write gave %v", err)
	}
	successor.want("ann", "WatchRun", ofRun(third), "succeeded")
	all := successor.events("k")
	texts := successor.texts(all)
	if texts != "beforefirstsecondthird" || resumed.Load() != 1 {
		t.Errorf("the journal has %q, after %d resumptions", texts, resumed.Load())
	}
	if !reflect.DeepEqual(seen, slices.DeleteFunc(all, func(e event) bool { return e.RunID != first.RunID })) {
		t.Errorf("the watcher saw %v", seen)
	}
	successor.want("ann", "VerifyJournal", `{"session_key":"k"}`, `"ok":true`)
}

func TestAStoppingReplicaHandsOverBeforeItLeaves(t *testing.T) {
	rigs := replicaRigs(t, 2, func(context.Context, agent.Run, string) error { return nil })
	rigs[0].script = untilAborted
	runs := []event{rigs[0].start("k", "1"), rigs[0].start("k", "2")}
	rigs[0].stop() // its lease goes on
	for _, e := range runs {
		rigs[1].want("ann", "WatchRun", ofRun(e), "succeeded")
	}
}

// A line relays to PostgreSQL, and breaks when told to.
type line struct {
	// loseAnswer and loseCommit break a connection after or before its next commit.
	loseAnswer, loseCommit, down atomic.Bool
}

func (l *line) relay(t *testing.T, target string) string {
	u, _ := url.Parse(target)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func(postgres string) {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go l.carry(client, postgres)
		}
	}(u.Host)
	query := u.Query()
	query.Set("sslmode", "disable")
	u.Host, u.RawQuery = listener.Addr().String(), query.Encode()
	return u.String()
}

func (l *line) carry(client net.Conn, postgres string) {
	defer client.Close()
	server, err := net.Dial("tcp", postgres)
	if err != nil {
		return
	}
	defer server.Close()
	go func() { _, _ = io.Copy(client, server) }()
	for buf := make([]byte, 1<<16); ; {
		n, err := client.Read(buf)
		commit := bytes.HasSuffix(buf[:n], []byte("commit\x00"))
		if err != nil || l.down.Load() || commit && l.loseCommit.Swap(false) {
			return
		}
		if commit && l.loseAnswer.Swap(false) {
			client.Close()
		}
		_, _ = server.Write(buf[:n])
	}
}

func TestARunSurvivesLostCommitsAndAnOutage(t *testing.T) {
	t.Parallel()
	var l line
	g := newRig(t, l.relay(t, storetest.Postgres(t)))
	g.script = func(ctx context.Context, r agent.Run, _ string) error {
		err := r.Append(ctx, said("a"))
		l.loseAnswer.Store(true)
		err = errors.Join(err, r.Append(ctx, said("b")))
		l.loseCommit.Store(true)
		err = errors.Join(err, r.Append(ctx, said("c")))
		for _, step := range []func() error{
			func() error { return r.Append(ctx, said("d")) },
			func() error { return r.History(ctx, func(agent.Event) bool { return true }) },
		} {
			l.down.Store(true)
			time.AfterFunc(300*time.Millisecond, func() { l.down.Store(false) })
			err = errors.Join(err, step())
		}
		l.loseAnswer.Store(true) // of its end
		return err
	}
	g.want("ann", "ResolveSession", `{"session_key":"k"}`, "session_id")
	l.loseAnswer.Store(true) // of its start
	g.want("ann", "RunStream", `{"agent_id":"a","session_key":"k","text":"x"}`, `"state":"succeeded"`)
	texts := g.texts(g.events("k"))
	if texts != "abcd" || l.loseAnswer.Load() || l.loseCommit.Load() {
		t.Errorf("the journal has %q, or no commit was lost", texts)
	}
	g.want("ann", "VerifyJournal", `{"session_key":"k"}`, `"ok":true`, `"events":7,`)
}
