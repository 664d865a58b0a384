package browser_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestASessionFromAnotherReplica(t *testing.T) {
	t.Parallel()
	needChromium(t)
	all := servertest.Replicas(t, 2, servertest.Config{Files: map[string]string{"app.yao": roomy}})
	url := site(t, map[string]any{"/": careless})
	a := client{t: t, srv: all[0], token: all[0].Token(t, "admin", "process:browser.*")}
	b := client{t: t, srv: all[1], token: a.token}
	first := a.must("CreateSession", args{"default": true}).get("session_id")
	id := b.must("CreateSession", args{"default": true, "allow_private_targets": true}).get("session_id")
	b.visit(url)
	if got := a.must("GetSession", nil); got.get("session_id") != id || got.get("actions") != "1" {
		t.Errorf("the replicas differ on the default session: %s", got)
	}
	if page := b.must("ListSessions", args{"limit": 1}); page.get("next_after") != first || b.must("ListSessions", args{"after": first}).get("sessions.0.session_id") != id {
		t.Errorf("the first page is %s", page)
	}

	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, b.srv.HTTPURL+"/mcp",
		strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"browser__Screenshot"}}`))
	req.Header = http.Header{"Authorization": {"Bearer " + b.token}, "Content-Type": {"application/json"}}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	if body, _ := io.ReadAll(res.Body); !strings.Contains(string(body), `"type":"image"`) {
		t.Errorf("as a tool: %.300s", body)
	}

	b.id = id
	b.must("Type", args{"selector": "#pw", "text": a.placeholder(url, false)})
	b.conceals("Observe", "ListTabs")
	client{t, b.srv, b.srv.Token(t, "process:browser.*"), id}.fails("Observe", nil, codes.NotFound, "no browser session")

	b.must("CloseSession", nil)
	b.fails("Observe", nil, codes.NotFound, "it was closed")
	a.srv.Stop()
	b.id = first
	b.fails("Observe", nil, codes.NotFound, "no browser session")
}
