package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/internal/statedir"
)

// catalogue serves a shop's page: a menu, a search form and a table of 50 products.
func catalogue(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	fmt.Fprint(w, `<!doctype html><title>Catalogue</title><link rel="icon" href="data:,"><nav><ul>`)
	for i := range 12 {
		fmt.Fprintf(w, `<li><a href="/?aisle=%[1]d">Aisle %[1]d</a>`, i)
	}
	fmt.Fprintf(w, `</ul></nav><main><h1>Results for %s</h1><form><label>Product <input name="q"></label> <button>Search</button></form>
<table><thead><tr><th>Name<th>Price<th>Stock<tbody>`, html.EscapeString(r.FormValue("q")))
	for i := range 50 {
		fmt.Fprintf(w, `<tr><td><a href="/?item=%[1]d">Item %[1]d</a><td>%d.50<td>%d in stock`, i, 10+i, 3*i)
	}
	fmt.Fprint(w, "</table></main>")
}

// A driver is one server's browser tools, used in one way.
type driver struct {
	name    string
	session *mcpSession
	// The tools' names, and the key of an element's ref.
	navigate, observe, typeText, click, ref string
	// Further arguments of each action, and of each observation.
	quiet, brief string
	// bytes counts the results so far.
	bytes int
	// One figure for each round.
	millis, sizes []float64
}

// call returns the text of a tool's result.
func (d *driver) call(ctx context.Context, tool, args string) (string, error) {
	body, err := d.session.request(ctx, "tools/call", fmt.Sprintf(`{"name":%q,"arguments":{%s}}`, tool, args))
	if err != nil {
		return "", err
	}
	if at := bytes.LastIndex(body, []byte("\ndata: ")); at >= 0 {
		body = body[at+len("\ndata: "):]
	}
	var answer struct{ Result json.RawMessage }
	var result struct {
		Content []struct{ Text string }
		IsError bool
	}
	if json.Unmarshal(body, &answer) != nil || json.Unmarshal(answer.Result, &result) != nil || result.IsError || len(result.Content) == 0 {
		return "", fmt.Errorf("%s on %s: wrong answer: %.400s", tool, d.name, body)
	}
	d.bytes += len(answer.Result)
	return result.Content[0].Text, nil
}

var (
	fieldRef  = regexp.MustCompile(`textbox "Product ?".*?\b((?:f\d+)?e\d+)\b`)
	buttonRef = regexp.MustCompile(`button "Search".*?\b((?:f\d+)?e\d+)\b`)
)

// task searches for a word as a model would, by the refs of the snapshot.
func (d *driver) task(ctx context.Context, url, word string) error {
	if _, err := d.call(ctx, d.navigate, fmt.Sprintf(`"url":%q%s`, url, d.quiet)); err != nil {
		return err
	}
	page, err := d.call(ctx, d.observe, d.brief)
	if err != nil {
		return err
	}
	field, button := fieldRef.FindStringSubmatch(page), buttonRef.FindStringSubmatch(page)
	if field == nil || button == nil {
		return fmt.Errorf("%s: wrong answer: no form in %.2000s", d.name, page)
	}
	if _, err := d.call(ctx, d.typeText, fmt.Sprintf(`%q:%q,"text":%q%s`, d.ref, field[1], word, d.quiet)); err != nil {
		return err
	}
	if _, err := d.call(ctx, d.click, fmt.Sprintf(`%q:%q%s`, d.ref, button[1], d.quiet)); err != nil {
		return err
	}
	if page, err = d.call(ctx, d.observe, d.brief); err == nil && (!strings.Contains(page, "Results for "+word) || !strings.Contains(page, "147 in stock")) {
		return fmt.Errorf("%s: wrong answer: no results for %s in %.2000s", d.name, word, page)
	}
	return err
}

// A browserSuite is a gateway that may browse a local site, called over MCP.
type browserSuite struct {
	mcpSuite
	chromium, site string
	ours           *server
}

// runBrowser measures a model's task beside Playwright's MCP server, and what sessions take and leave.
func runBrowser(ctx context.Context, b *bench) (err error) {
	site := httptest.NewServer(http.HandlerFunc(catalogue))
	defer site.Close()
	s := &browserSuite{mcpSuite: mcpSuite{bench: b, http: &http.Client{}}, site: site.URL}
	if s.chromium, err = exec.LookPath("chromium"); err != nil {
		return fmt.Errorf("install Chromium with your package manager: %w", err)
	}
	if s.dir, err = os.MkdirTemp("", "yaogate-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(s.dir)
	settings := fmt.Sprintf(`{"outbound":{"allow":[%q]}}`, site.Listener.Addr())
	if err := os.WriteFile(filepath.Join(s.dir, "app.yao"), []byte(settings), 0o600); err != nil {
		return err
	}
	if s.ours, err = startYaogate(ctx, "yaogate", b.binary, s.dir, "process:browser.*"); err != nil {
		return err
	}
	defer s.ours.stop()
	endpoint, _, _ := statedir.Find(s.ours.state)
	s.ours.addr = endpoint.HTTPAddr
	d := driver{name: "yaogate", navigate: "Navigate", observe: "Observe", typeText: "Type", click: "Click", ref: "ref"}
	if d.session, err = s.connect(ctx, s.ours, "/mcp/browser"); err != nil {
		return err
	}
	if b.only.MatchString("sessions") {
		err = s.churn(ctx, &d)
	}
	if err == nil && b.only.MatchString("task") {
		err = s.tasks(ctx, d)
	}
	return err
}

func (s *browserSuite) tasks(ctx context.Context, ours driver) error {
	quiet := ours
	quiet.name, quiet.quiet, quiet.brief = "yaogate, two trees only", `,"snapshot":false`, `"include_visible_text":false`
	drivers := []*driver{&ours, &quiet}
	for _, settle := range []string{"500", "0"} {
		// It prints its address to standard error.
		peer, err := start(ctx, "playwright", nil, "sh", "-c", `exec "$@" 2>&1`, "sh", "node", "bench/node_modules/@playwright/mcp/cli.js",
			"--headless", "--isolated", "--no-sandbox", "--executable-path", s.chromium, "--host", "127.0.0.1", "--port", "0",
			"--output-dir", filepath.Join(s.dir, ".playwright"), "--timeout-settle", settle)
		if err != nil {
			return err
		}
		defer peer.stop()
		d := &driver{
			name: "Playwright, settling " + settle + " ms", ref: "target",
			navigate: "browser_navigate", observe: "browser_snapshot", typeText: "browser_type", click: "browser_click",
		}
		if d.session, err = s.connect(ctx, peer, "/mcp"); err != nil {
			return err
		}
		drivers = append(drivers, d)
	}
	for round := range s.rounds + 1 {
		if round == 0 && s.warmup == 0 {
			continue
		}
		times := make([][]float64, len(drivers))
		for began := time.Now(); times[0] == nil || time.Since(began) < 3*s.duration; {
			for i, d := range drivers {
				d.bytes = 0
				started := time.Now()
				if err := d.task(ctx, s.site, fmt.Sprintf("lamp%d", len(times[i]))); err != nil {
					return err
				}
				times[i] = append(times[i], time.Since(started).Seconds()*1e3)
			}
		}
		for i := 0; round > 0 && i < len(drivers); i++ {
			d := drivers[i]
			d.millis, d.sizes = append(d.millis, median(times[i])), append(d.sizes, float64(d.bytes))
		}
	}
	for _, peer := range drivers[2:] {
		s.add(figure{"A task", "ms", ours.millis, peer.name, peer.millis, 1})
	}
	for i, name := range []string{"Its results", "Its results, with two trees only"} {
		s.add(figure{name, "bytes", drivers[i].sizes, "Playwright", drivers[2].sizes, 1})
	}
	return nil
}

var sessionID = regexp.MustCompile(`session_id\W+([\w-]+)`)

// visit opens the site in count new sessions, calls during while all are open, and closes them.
func (s *browserSuite) visit(ctx context.Context, d *driver, count int, during func() error) error {
	var open []string
	for range count {
		created, err := d.call(ctx, "CreateSession", "")
		id := sessionID.FindStringSubmatch(created)
		if err != nil || id == nil {
			return fmt.Errorf("no session in %q: %w", created, err)
		}
		open = append(open, fmt.Sprintf(`"session_id":%q`, id[1]))
		if page, err := d.call(ctx, d.navigate, fmt.Sprintf(`%s,"url":%q`, open[len(open)-1], s.site)); !strings.Contains(page, "147 in stock") {
			return fmt.Errorf("wrong answer %.300q: %w", page, err)
		}
	}
	err := during()
	for i := 0; err == nil && i < count; i++ {
		_, err = d.call(ctx, "CloseSession", open[i])
	}
	return err
}

// A footprint is what the gateway and its descendants take.
type footprint struct {
	processes int
	miB       float64
}

// rest fills f once the number of processes has held for half of -duration.
func (s *browserSuite) rest(ctx context.Context, f *footprint) error {
	for last := -1; ; last = f.processes {
		members, err := child.Tree(s.ours.pid)
		if err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		if f.processes = len(members); f.processes == last {
			if f.miB, err = child.TreeMiB(s.ours.pid); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ESRCH) {
				return err
			}
		}
		time.Sleep(s.duration / 2)
	}
}

// churn opens -sessions sessions, a tenth of them at a time. One more stays open, or Chromium would exit and hide a leak.
func (s *browserSuite) churn(ctx context.Context, d *driver) error {
	var before, full, after footprint
	atOnce, nothing := max(s.sessions/10, 1), func() error { return nil }
	err := s.visit(ctx, d, 1, func() error {
		err := s.visit(ctx, d, 1, nothing) // to warm up
		if err == nil {
			err = s.rest(ctx, &before)
		}
		if err == nil {
			err = s.visit(ctx, d, atOnce, func() error { return s.rest(ctx, &full) })
		}
		for done := atOnce; err == nil && done < s.sessions; done += atOnce {
			err = s.visit(ctx, d, min(atOnce, s.sessions-done), nothing)
		}
		if err != nil {
			return err
		}
		return s.rest(ctx, &after)
	})
	if err != nil {
		return err
	}
	s.single(count("Memory for each of %s sessions", atOnce), "MiB", (full.miB-before.miB)/float64(atOnce))
	name := count("After %s sessions", s.sessions)
	s.add(figure{name, "processes", []float64{float64(after.processes)}, "before them", []float64{float64(before.processes)}, 1})
	s.add(figure{name, "MiB", []float64{after.miB}, "before them", []float64{before.miB}, 1.1})
	return nil
}
