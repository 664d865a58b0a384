package cli_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/internal/store/storetest"
)

func newGated(t *testing.T) terminal {
	return newTerminal(t, map[string]string{
		"app.yao": `{"approvals": [{"process": "scripts.pay.Send", "risk": "high"}]}`,
		"scripts/pay.ts": `
export function Send(order) { console.info("sent:" + order.to); return "paid" }
Send.tool = {}
export function Batch(order) { return Process("scripts.pay.Send", order) }`,
		"flows/pay.flow.yao": `{"nodes": [{"name": "n", "process": "scripts.pay.Send", "args": ["{{$in.0}}"]}]}`,
		"apis/pay.http.yao":  `{"paths": [{"method": "POST", "path": "/send", "guard": "-", "process": "scripts.pay.Send", "in": [":payload"]}]}`,
	})
}

// approval waits until a running call has said what it waits for.
func (j *job) approval() string {
	j.t.Helper()
	j.await("(or deny)")
	return regexp.MustCompile(`yaogate approvals allow (\w+)`).FindStringSubmatch(j.stderr.String())[1]
}

func TestAnApprovalSurvivesAKillAndRunsOnce(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		term := newGated(t).with("YAOGATE_DB=" + db)
		send := func(to string) *job { return term.yaogate("run", "scripts.pay.Send", `::{"to":"`+to+`"}`) }
		killed, first, nested := term.serve(), send("ada"), term.yaogate("run", "scripts.pay.Batch", "::{}")
		id, nestedID := first.approval(), nested.approval()
		killed.signal(syscall.SIGKILL)
		<-killed.ended
		first.ends(1)

		srv := term.serve()
		term.yaogate("approvals", "allow", nestedID).ends(1, "the gateway stopped")
		term.yaogate("approvals", "list").ends(0, id, "pending", "high", `scripts.pay.Send [{"to":"ada"}]`)
		term.yaogate("approvals", "allow", id).ends(0, "allow once")
		changed := send("eve")
		if changed.approval() == id {
			t.Fatal("changed arguments picked up the approval")
		}
		var retries []*job
		for range 20 {
			retries = append(retries, send("ada"))
		}
		paid := 0
		for _, retry := range retries {
			if <-retry.ended; retry.stdout.String() == "\"paid\"\n" {
				paid++
			} else {
				retry.ends(1, "AlreadyExists", "has already run", id)
			}
		}
		srv.await("sent:ada")
		srv.signal(syscall.SIGKILL)
		<-srv.ended
		if runs := strings.Count(killed.stderr.String()+srv.stderr.String(), "sent:"); paid != 1 || runs != 1 {
			t.Errorf("%d calls succeeded and it ran %d times, want 1 and 1", paid, runs)
		}
		term.yaogate("approvals", "deny", id).ends(1, "the call has run")

		for _, format := range []string{"ndjson", "json"} {
			export := term.yaogate("approvals", "export", "--format", format).ends(0, "Exported 3 records")
			term.write("whole", export)
			term.yaogate("verify", "whole").ends(0, "Verified 3 records")
			term.write("edited", strings.Replace(export, `"to":"ada"`, `"to":"eve"`, 1))
			term.yaogate("verify", "edited").ends(1, "fails verification")
		}
	})
}

func TestEveryDoorIsGated(t *testing.T) {
	t.Parallel()
	term := newGated(t)
	srv, watch := term.serve(), term.yaogate("approvals", "watch")
	url, admin := srv.find(`HTTP +(\S+)`), strings.TrimSpace(term.read(".yaogate/admin.token"))
	post := func(path, body string) func() string {
		answer := make(chan string, 1)
		go func() {
			req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url+path, strings.NewReader(body))
			req.Header = http.Header{"Authorization": {"Bearer " + admin}, "Content-Type": {"application/json"}}
			var text []byte
			if res, err := http.DefaultClient.Do(req); err == nil {
				text, _ = io.ReadAll(res.Body)
				res.Body.Close()
			}
			answer <- string(text)
		}()
		return func() string { return <-answer }
	}
	run := func(args ...string) func() string {
		j := term.yaogate(append([]string{"run"}, args...)...)
		return func() string { <-j.ended; return j.stdout.String() + j.stderr.String() }
	}
	for door, begin := range map[string]func(order string) (answer func() string){
		"grpc":   func(order string) func() string { return run("scripts.pay.Send", "::"+order) },
		"stream": func(order string) func() string { return run("--stream", "mcp.PAY.Send", "::"+order) },
		"script": func(order string) func() string { return run("scripts.pay.Batch", "::"+order) },
		"flow":   func(order string) func() string { return run("flows.pay", "::"+order) },
		"http":   func(order string) func() string { return post("/v1/run/scripts.pay.Send", order) },
		"route":  func(order string) func() string { return post("/api/pay/send", order) },
		"mcp": func(order string) func() string {
			return post("/mcp/pay", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"Send","arguments":`+order+`}}`)
		},
		"job": func(order string) func() string {
			return run("jobs.Watch", "::"+regexp.MustCompile(`{"job_id":"\w+"`).FindString(
				run("-s", "jobs.Start", `::{"process":"scripts.pay.Send","args":[`+order+`]}`)())+"}")
		},
	} {
		for decision, want := range map[string]string{"allow": "paid", "deny": "admin denied"} {
			to := door + "-" + decision
			answer := begin(`{"to":"` + to + `"}`)
			watch.await(to)
			term.yaogate("approvals", decision, watch.find(`(?m)^(\w+) .* pending .*`+to)).ends(0)
			if got := answer(); !strings.Contains(got, want) {
				t.Errorf("%s: no %q in %s", to, want, got)
			}
		}
		srv.await("sent:" + door + "-allow")
	}
	if runs := strings.Count(srv.stderr.String(), "sent:"); runs != 8 {
		t.Errorf("it ran %d times, want 8:\n%s", runs, &srv.stderr)
	}
	watch.signal(syscall.SIGINT)
	watch.ends(0)
}

func TestApprovalsWithNoServer(t *testing.T) {
	t.Parallel()
	term := newGated(t)
	const order = `::{"to":"a\u001b[2J` + "\u202e\u0085 é" + `"}`
	first := term.yaogate("run", "scripts.pay.Send", order)
	id := first.approval()
	first.signal(syscall.SIGINT)
	first.ends(1)
	term.yaogate("approvals", "list").ends(0, id, `[{"to":"a\u001b[2J\u202e\u0085 é"}]`)
	term.yaogate("approvals", "allow", "--session", "--for", "1h", id).ends(1)
	term.yaogate("approvals", "allow", id).ends(0)
	term.yaogate("run", "-s", "scripts.pay.Send", order).prints("\"paid\"\n")

	nested := term.yaogate("run", "-s", "scripts.pay.Batch", `::{"to":"b"}`)
	id = nested.approval()
	term.yaogate("approvals", "allow", "--for", "1h", id).ends(0, "allow timeboxed", "inside scripts.pay.Batch")
	nested.prints("\"paid\"\n")
	term.yaogate("run", "-s", "scripts.pay.Send", "::{}").prints("\"paid\"\n")
	term.yaogate("approvals", "deny", id).ends(0, "withdrawn")

	term.write("scripts/big.ts", `export function Send() { Process("scripts.pay.Send", { to: "x".repeat(3e5) }) }`)
	big := term.yaogate("run", "scripts.big.Send")
	term.yaogate("approvals", "deny", "--reason", "too long", big.approval()).ends(0, "NOT ALL SHOWN of 300011 bytes")
	big.ends(1, "too long")
	if all, none := term.yaogate("approvals", "list", "all").ends(0), term.yaogate("approvals", "list").ends(0); strings.Count(all, "\n") != 4 || strings.Count(none, "\n") != 1 {
		t.Errorf("all:\n%.2000s\npending:\n%s", all, none)
	}

	term.write("scripts/pay_test.ts", `export function TestSend() { Process("scripts.pay.Send", {}) }`)
	term.yaogate("test").ends(0, "1 passed")
}
