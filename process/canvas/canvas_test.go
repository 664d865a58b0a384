package canvas_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const survey = `{"n":[],"components":[{"id":"f","type":"form","props":{"buttons":["Skip"],"fields":[
	{"id":"name","required":true},{"id":"mail","type":"email"},{"name":"age","type":"number"},
	{"id":"size","type":"select","options":["S",{"value":"M"}]},{"id":"ok","type":"checkbox"}]}}]}`

// A sheet is a canvas of a test's, made by a token of its own.
type sheet struct {
	ID  string `json:"canvas_id"`
	URL string `json:"frame_url"`

	t     *testing.T
	srv   *servertest.Server
	token string
}

func create(t *testing.T, srv *servertest.Server, args string) sheet {
	t.Helper()
	s := sheet{t: t, srv: srv, token: srv.Token(t, "process:canvas.*")}
	out, err := srv.Run(t, s.token, "canvas.CreateCanvas", args)
	if err != nil || json.Unmarshal([]byte(out), &s) != nil {
		t.Fatal(out, err)
	}
	return s
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %.600s, want %s in it", got, want)
	}
}

// call adds the canvas's id to fields, and expects want in the result or the error.
func (s sheet) call(name, fields, want string) {
	s.t.Helper()
	contains(s.t, fmt.Sprint(s.srv.Run(s.t, s.token, "canvas."+name, fmt.Sprintf(`{"canvas_id":%q%s}`, s.ID, fields))), want)
}

// fetch returns the status and the body.
func (s sheet) fetch(method, url, body string, header ...string) string {
	s.t.Helper()
	_, path, _ := strings.Cut(url, "/canvas/")
	req, _ := http.NewRequestWithContext(s.t.Context(), method, s.srv.HTTPURL+"/canvas/"+path, strings.NewReader(body))
	if header != nil {
		req.Header.Set(header[0], header[1])
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		s.t.Fatal(err)
	}
	defer res.Body.Close()
	data, _ := io.ReadAll(res.Body)
	return fmt.Sprint(res.StatusCode, " ", string(data))
}

func (s sheet) post(event, want string) {
	s.t.Helper()
	contains(s.t, s.fetch("POST", s.URL+"/events", event), want)
}

func stream(ctx context.Context, srv *servertest.Server, name, args string) (chunks []string) {
	s, err := srv.Client.Stream(servertest.Auth(ctx, srv.Admin), &pb.RunRequest{Process: name, Args: []byte(args)})
	for err == nil {
		var chunk *pb.Chunk
		if chunk, err = s.Recv(); err == nil {
			chunks = append(chunks, string(chunk.GetData()))
		}
	}
	return chunks
}

func TestLifeOfACanvas(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}})
		s := create(t, srv, `{"session_id":"s","state":`+survey+`}`)
		s.call("UpdateCanvas", `,"expected_state_version":1,"patch":[{"op":"add","path":"/big","value":9007199254740993}]`, `"state_version":2`)
		s.call("UpdateCanvas", `,"expected_state_version":1,"state":{}`, "Aborted")
		s.post(`{"component_id":"f","values":{"name":"Al","age":3,"size":"M"}}`, "204")
		s.post(`{"component_id":"f","button":"Skip"}`, "204")
		s.call("WaitForEvent", "", `"kind":"submit","component_id":"f","values":{"name":"Al","age":3,"size":"M"}`)

		srv.Restart(t)
		s.call("GetCanvas", "", `"big":9007199254740993`)
		contains(t, s.fetch("GET", s.URL, ""), "200")
		s.call("WaitForEvent", "", `"seq":2,"kind":"press"`)
		s.call("WaitForEvent", `,"after_seq":0`, `"seq":1`)
		s.call("WaitForEvent", `,"timeout_ms":20`, "DeadlineExceeded")

		stranger := create(t, srv, `{"state":{},"bundle":{"html":"","assets":[{"path":"empty.js"}]}}`)
		if list, _ := srv.Run(t, stranger.token, "canvas.ListCanvases", "{}"); strings.Contains(list, s.ID) || !strings.Contains(list, stranger.ID) {
			t.Errorf("a stranger's list is %s", list)
		}
		contains(t, srv.MustRun(t, "canvas.ListCanvases", `{"session_id":"s","limit":1}`), s.ID)
		contains(t, srv.MustRun(t, "canvas.ListCanvases", `{"limit":1}`), `"next_after":"`+stranger.ID)
		stranger.ID = s.ID
		for _, name := range []string{"GetCanvas", "CloseCanvas", "WaitForEvent", "SubscribeCanvasUpdates"} {
			stranger.call(name, "", "NotFound")
		}

		// Writers race each other and a subscriber.
		heard := make(chan []string)
		go func() {
			heard <- stream(t.Context(), srv, "canvas.SubscribeCanvasUpdates", `{"canvas_id":"`+s.ID+`","after_state_version":2}`)
		}()
		var writers sync.WaitGroup
		for range 12 {
			writers.Go(func() { s.call("UpdateCanvas", `,"patch":[{"op":"add","path":"/n/-","value":"x"}]`, "state_version") })
		}
		writers.Wait()
		s.call("CloseCanvas", "", `"state_version":15,"closed":true`)
		chunks := <-heard
		if len(chunks) < 13 {
			t.Fatalf("heard only %q", chunks)
		}
		for i, chunk := range chunks[:13] {
			contains(t, chunk, fmt.Sprintf(`"state_version":%d,"closed":%v`, i+3, i == 12))
			if strings.Count(chunk, `"x"`) != min(i+1, 12) {
				t.Errorf("a patch was lost or repeated: %s", chunk)
			}
		}
		s.call("CloseCanvas", "", `"state_version":15`)
		s.call("UpdateCanvas", `,"state":{}`, "is closed")
		s.call("WaitForEvent", "", "is closed")
		s.post(`{"component_id":"f","button":"Skip"}`, "is closed")
		if log := srv.Log(); strings.Contains(log, "could not") {
			t.Error(log)
		}
	})
}

func TestBadInputChangesNothing(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	s := create(t, srv, `{"state":`+survey+`}`)
	const text = `{"id":"a","type":"text","props":{"value":""}}`
	for fields, want := range map[string]string{
		``:            "either state or patch",
		`,"state":[]`: "must be a JSON object",
		`,"state":{"components":[{"id":"a","type":"video","props":{}}]}`:          "markdown",
		`,"state":{"components":[{"id":"a","type":"chart","props":{}}]}`:          "series",
		`,"state":{"components":[` + text + `,` + text + `]}`:                     "two components",
		`,"state":{"a":"` + strings.Repeat("x", 256<<10) + `"}`:                   "ResourceExhausted",
		`,"state":` + strings.Repeat(`{"a":`, 65) + "1" + strings.Repeat("}", 65): "64 deep",
		`,"patch":{}`: "RFC 6902",
		`,"patch":[{"op":"remove","path":"/n"},{"op":"remove","path":"/absent"}]`:                                      "does not apply",
		`,"patch":[{"op":"test","path":"/n","value":1}]`:                                                               "Aborted",
		`,"patch":[{"op":"replace","path":"","value":null}]`:                                                           "InvalidArgument",
		`,"patch":[{"op":"replace","path":"/components","value":1}]`:                                                   "array",
		`,"patch":[` + strings.Repeat(`{"op":"copy","from":"/n","path":"/n/-"},`, 40) + `{"op":"remove","path":"/n"}]`: "does not apply",
	} {
		s.call("UpdateCanvas", fields, want)
	}
	for event, want := range map[string]string{
		``:                                    "JSON object",
		`{"component_id":"g","values":{}}`:    "no form",
		`{"component_id":"f","values":[]}`:    "must be an object",
		`{"component_id":"f","values":{}}`:    "name is required",
		`{"component_id":"f","button":"Pay"}`: "buttons",
		`{"component_id":"f","values":{"name":"a","age":"3"}}`:  "age is not",
		`{"component_id":"f","values":{"name":"a","mail":"b"}}`: "mail is not",
		`{"component_id":"f","values":{"name":"a","size":"L"}}`: "size is not",
		`{"component_id":"f","values":{"name":"a","ok":{}}}`:    "ok is not",
		`{"component_id":"f","values":{"name":"a","more":1}}`:   "does not have",
		strings.Repeat(" ", 64<<10+1):                           "413",
	} {
		s.post(event, want)
	}
	for bundle, want := range map[string]string{
		`"html":"","assets":[{"path":"../a.js"}]`:         "relative path",
		`"html":"","assets":[{"path":"index.html"}]`:      "relative path",
		`"html":"` + strings.Repeat("x", 512<<10+1) + `"`: "512 KiB",
	} {
		contains(t, fmt.Sprint(srv.Run(t, s.token, "canvas.CreateCanvas", `{"state":{},"bundle":{`+bundle+`}}`)), want)
	}
	s.call("SubscribeCanvasUpdates", `,"after_state_version":2`, "InvalidArgument")
	s.call("GetCanvas", "", `"state_version":1,`)
	s.call("WaitForEvent", `,"timeout_ms":20`, "DeadlineExceeded")

	t.Run("unread events are not dropped", func(t *testing.T) {
		const skip = `{"component_id":"f","button":"Skip"}`
		for range 100 {
			s.post(skip, "204")
		}
		s.post(skip, "429")
		s.call("WaitForEvent", "", `"seq":1,`)
		s.post(skip, "204")
		s.call("WaitForEvent", `,"after_seq":0`, "no longer kept")
		contains(t, srv.MustRun(t, "canvas.WaitForEvent", `{"canvas_id":"`+s.ID+`"}`), `"seq":2,`)
	})

	t.Run("a link opens one canvas, for a time", func(t *testing.T) {
		b := create(t, srv, `{"state":{},"bundle":{"html":"hello","assets":[{"path":"a/b.txt","content_base64":"aGk="}]}}`)
		contains(t, s.fetch("GET", strings.Replace(s.URL, s.ID, b.ID, 1), ""), "403")
		_, files, _ := strings.Cut(b.fetch("GET", b.URL, ""), `data-src="`)
		files, _, _ = strings.Cut(files, "index.html")
		contains(t, b.fetch("GET", files+"a/b.txt", ""), "200 hi")
		contains(t, b.fetch("GET", files+"index.html", "", "Sec-Fetch-Dest", "document"), "403")
		contains(t, b.fetch("GET", strings.Replace(files, "/files/", "/view/", 1)+"updates", ""), "403")
		brief := create(t, srv, `{"state":{},"frame_ttl_seconds":0.2}`)
		brief.fetch("GET", brief.URL+"/updates", "") // returns when the link expires
		contains(t, brief.fetch("GET", brief.URL, ""), "has expired")
	})
}

func TestJustPastTheLimits(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	s := create(t, srv, `{"state":{}}`)
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	component := func(kind, props string) string {
		return `"state":{"components":[{"id":"a","type":"` + kind + `","props":{` + props + `}}]}`
	}
	long := strings.Repeat("a", 201)
	for fields, want := range map[string]string{
		`"state":{"components":` + list(`{"id":"a","type":"form","props":{}}`, 201) + `}`:         "want at most 200",
		`"state":{"components":[{"id":"` + long + `","type":"form","props":{}}]}`:                 "want at most 200",
		component("list", `"items":`+list("1", 5001)):                                             "want at most 5,000",
		component("table", `"columns":[],"rows":`+list("[]", 5001)):                               "want at most 5,000",
		component("table", `"rows":[],"columns":`+list(`""`, 51)):                                 "want at most 50",
		component("chart", `"series":`+list(`{"label":"","value":1}`, 501)):                       "want at most 500",
		component("form", `"buttons":`+list(`"a"`, 11)):                                           "want at most 10",
		component("form", `"fields":`+list(`{"id":"a"}`, 51)):                                     "want at most 50",
		component("form", `"fields":[{"id":"a","type":"select","options":`+list(`"a"`, 501)+`}]`): "want at most 500",
		`"state":{},"title":"` + long + `"`:                                                       "200 bytes",
		`"state":{},"session_id":"` + long + `"`:                                                  "200 bytes",
		`"state":{},"frame_ttl_seconds":604801`:                                                   "604800",
		`"state":{},"bundle":{"html":"","assets":[{"path":"` + long + `"}]}`:                      "relative path",
		`"state":{},"bundle":{"html":"","assets":` + list(`{"path":"a"}`, 65) + `}`:               "64 assets",
	} {
		contains(t, fmt.Sprint(srv.Run(t, s.token, "canvas.CreateCanvas", "{"+fields+"}")), want)
	}
	const add = `{"op":"add","path":"/a","value":"%s"}`
	s.call("UpdateCanvas", `,"patch":`+list(fmt.Sprintf(add, ""), 1000), `"state_version":2`)
	s.call("UpdateCanvas", `,"patch":`+list(fmt.Sprintf(add, ""), 1001), "at most 1000")
	s.call("UpdateCanvas", `,"patch":`+list(fmt.Sprintf(add, strings.Repeat("a", 512<<10+1-len(add))), 1), "512 KiB")
	s.call("WaitForEvent", `,"timeout_ms":3600001`, "3600000")
}

func TestChangesInARunAreItsEvents(t *testing.T) {
	t.Parallel()
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		delta := `{"content":"drawn"}`
		if body, _ := io.ReadAll(r.Body); !strings.Contains(string(body), "tool_call_id") {
			var req struct {
				Tools []struct{ Function struct{ Name string } }
			}
			_ = json.Unmarshal(body, &req)
			delta = fmt.Sprintf(`{"tool_calls":[{"index":0,"id":"c","type":"function","function":{"name":%q,"arguments":"{}"}}]}`, req.Tools[0].Function.Name)
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":%s,\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n", delta)
	}))
	t.Cleanup(model.Close)
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"connectors/m.conn.yao":    `{"type": "openai", "options": {"model": "m", "host": "` + model.URL + `"}}`,
		"assistants/a/package.yao": `{"name": "A", "connector": "m", "tools": ["scripts.t.Draw"]}`,
		"scripts/t.js": `function Draw() {
			const key = Process("vault.GetSecret", {scope: "global", key: "k"})
			const {canvas_id} = Process("canvas.CreateCanvas", {state: {key}})
			Process("canvas.UpdateCanvas", {canvas_id, patch: [{op: "add", path: "/n", value: 1}]})
			Process("canvas.CloseCanvas", {canvas_id})
		}`,
	}})
	srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"k","value":"open-sesame"}`)
	events := strings.Join(stream(t.Context(), srv, "gateway.RunStream", `{"agent_id":"a","session_key":"k","text":"draw"}`), "\n")
	updates := strings.Split(events, `"a2ui_update"`)
	if len(updates) != 4 {
		t.Fatal(events)
	}
	contains(t, updates[1], `"frame_url"`)
	contains(t, updates[2], `"patch":[`)
	contains(t, updates[3], `"closed":true`)
	var list struct{ Canvases []sheet }
	listed := srv.MustRun(t, "canvas.ListCanvases", "{}")
	contains(t, listed, "session_id")
	_ = json.Unmarshal([]byte(listed), &list)
	contains(t, sheet{t: t, srv: srv}.fetch("GET", list.Canvases[0].URL+"/updates", ""), "[redacted]")
}
