package door_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestASessionAtAnyReplica(t *testing.T) {
	t.Parallel()
	files := maps.Clone(talkative)
	files["scripts/s.ts"] += "\nQuick.timeout = '1m'" // for a slow machine
	all := servertest.Replicas(t, 3, servertest.Config{Files: files})
	a := talker{T: t, srv: all[0], token: all[0].Token(t, "grpc:mcp")}
	a.session = a.send("initialize", `"capabilities":{"elicitation":{}}`).Header.Get("Mcp-Session-Id")
	b, c := a, a
	b.srv, c.srv = all[1], all[2]
	stranger := c
	stranger.token = c.srv.Token(t, "grpc:mcp")
	converse := func() {
		res := b.send("tools/call", `"name":"s__Quick"`)
		reply := fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":{"action":"%%s"}}`, rawjson.Find(res.next("Sure?"), "id"))
		stranger.do("POST", fmt.Sprintf(reply, "decline"), nil)
		if got := c.do("POST", fmt.Sprintf(reply, "accept"), nil).StatusCode; got != http.StatusAccepted {
			t.Errorf("the answer got %d", got)
		}
		res.next(`"text":"accept"`)
		for res.lines.Scan() { // until its id is free
		}
		res = b.send("tools/call", `"name":"s__Quick"`)
		res.next("Sure?")
		c.do("POST", `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`, nil)
		for res.lines.Scan() {
			if strings.Contains(res.lines.Text(), `"id":1`) {
				t.Errorf("a cancelled call got %s", res.lines.Text())
			}
		}
		if err := res.lines.Err(); err != nil {
			t.Fatalf("the call was not cancelled: %v", err)
		}
	}
	converse() // with no holder

	stream := c.do("GET", "", nil)
	a.send("logging/setLevel", `"level":"warning"`).next(`"result":{}`)
	b.send("resources/subscribe", `"uri":"d://1"`).next(`"result":{}`)
	b.send("tools/call", `"name":"s__Report"`).next("loud")
	stranger.send("tools/call", `"name":"s__Report"`).next("quiet")
	b.srv.MustRun(t, "scripts.s.Touch", `{"uri":"d://1"}`)
	stream.next(`"uri":"d://1"`)
	converse() // at the holder
	b.do("DELETE", "", nil)
	c.send("tools/call", `"name":"s__Report"`).next("quiet")

	first, second := talker{T: t, srv: a.srv, token: a.token, meta: canElicit}, talker{T: t, srv: b.srv, token: a.token, meta: canElicit}
	retry := func() string {
		asked := rawjson.Find(first.send("tools/call", `"name":"s__Quick"`).next("input_required"), "result")
		return fmt.Sprintf(`"name":"s__Quick","requestState":%s,"inputResponses":{%q:{"action":"accept"}}`,
			rawjson.Find(asked, "requestState"), rawjson.Parse(rawjson.Find(asked, "inputRequests"))[0].Name)
	}
	second.send("tools/call", retry()).next(`"text":"accept"`)

	a.send("logging/setLevel", `"level":"warning"`).next(`"result":{}`)
	late := retry()
	a.srv.Stop()
	second.send("tools/call", late).next("call again without it")
	b.send("tools/call", `"name":"s__Report"`).next("quiet")
}
