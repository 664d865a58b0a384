package statetest

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/backup"
	"github.com/yaogate/yaogate/internal/servertest"
)

var add = flag.Bool("add", false, "add a fixture made by this version, which needs bubblewrap and Chromium")

// A maker fills a new state through a gateway, and notes how to read it back.
type maker struct {
	*fixture
	t   *testing.T
	srv *servertest.Server
	// unanswered are the probes whose answers are taken once everything is stored.
	unanswered []int
}

func TestAddFixture(t *testing.T) {
	if !*add {
		t.Skip("it runs only with -add")
	}
	defer func(was io.Reader) { rand.Reader = was }(rand.Reader)
	rand.Reader = &counter{}
	m := &maker{fixture: &fixture{dir: t.TempDir(), model: servertest.Model(t)}, t: t}
	for name, text := range appFiles {
		path := filepath.Join(m.path(appDir), name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	m.storeEverything()
	for _, i := range m.unanswered {
		m.record(&m.Probes[i])
	}
	m.srv.Stop()
	m.Made = time.Now().UTC()
	_, err := backup.Create(t.Context(), m.config(t), m.path(backupFile), true)
	must(t, err)
	// The script has left its job behind. Loading it would start a worker, on the real clock.
	must(t, os.RemoveAll(filepath.Join(m.path(appDir), "scripts")))

	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(t, w.AddFS(os.DirFS(m.dir)))
	must(t, w.Close())
	var probes []string
	for _, p := range m.Probes {
		probes = append(probes, string(encode(t, p)))
	}
	index := fmt.Appendf(nil, "{\"made\": %s, \"probes\": [\n%s\n]}\n", encode(t, m.Made), strings.Join(probes, ",\n"))

	m.refuseLocalNames("the archive", archive.Bytes())
	m.refuseLocalNames("the probes", index)
	if t.Failed() {
		return
	}
	name := fmt.Sprintf("testdata/%03d", len(archives(t))+1)
	must(t, os.WriteFile(name+".zip", archive.Bytes(), 0o644))
	must(t, os.WriteFile(name+".json", index, 0o644))
}

// A counter stands in for randomness, so that a fixture's keys and tokens derive from nothing secret.
// Each read is zeros after a new number, of whose bytes even rand.Text loses nothing.
type counter struct{ reads atomic.Uint32 }

func (c *counter) Read(p []byte) (int, error) {
	n := c.reads.Add(1)
	clear(p)
	copy(p, []byte{byte(n >> 12 & 15), byte(n >> 8 & 15), byte(n >> 4 & 15), byte(n & 15)})
	return len(p), nil
}

// refuseLocalNames looks for this machine's name and folders, in archives too.
func (m *maker) refuseLocalNames(what string, data []byte) {
	if files, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		for _, file := range files.File {
			if !file.FileInfo().IsDir() {
				content, err := fs.ReadFile(files, file.Name)
				must(m.t, err)
				m.refuseLocalNames(file.Name, content)
			}
		}
		return
	}
	host, _ := os.Hostname()
	home, _ := os.UserHomeDir()
	here, _ := filepath.Abs("../..")
	for _, name := range []string{host, home, here, filepath.Clean(os.TempDir()) + "/"} {
		if i := bytes.Index(data, []byte(name)); len(name) > 3 && i >= 0 {
			m.t.Errorf("%s names this machine: %q", what, data[i:min(len(data), i+80)])
		}
	}
}

// An answer is decoded JSON.
type answer struct{ value any }

// text returns what is at a path such as "runs.0.run_id", or "".
func (a answer) text(path string) string {
	value := a.value
	for key := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		if i, err := strconv.Atoi(key); err == nil && i < len(list) {
			value = list[i]
		} else if value = object[key]; value == nil {
			return ""
		}
	}
	return fmt.Sprint(value)
}

// do makes a call as admin.
func (m *maker) do(call, args string, a ...any) answer {
	m.t.Helper()
	return m.as("", call, args, a...)
}

// as makes a call that must succeed.
func (m *maker) as(token, call, args string, a ...any) answer {
	m.t.Helper()
	got := probe{Call: call, Args: fmt.Sprintf(args, a...), Token: token}.ask(m.t, m.srv)
	out := answer{decode(m.t, got)}
	if out.text("failed") != "" || out.text("error_description") != "" {
		m.t.Fatalf("%s: %s", call, got)
	}
	return out
}

// expect adds a probe that must answer want. It is not run now, so it may use something up.
func (m *maker) expect(p probe, want string, a ...any) {
	p.Want = fmt.Appendf(nil, want, a...)
	m.Probes = append(m.Probes, p)
}

// keep adds a probe that must answer all that this gateway does, of which want is a part.
func (m *maker) keep(p probe, want string, a ...any) {
	m.unanswered = append(m.unanswered, len(m.Probes))
	m.expect(p, want, a...)
}

func (m *maker) record(p *probe) {
	got := p.ask(m.t, m.srv)
	value := decode(m.t, got)
	if diff := difference("", value, decode(m.t, p.Want)); diff != "" {
		m.t.Errorf("%s %s: %s\n%s", p.Call, p.Args, diff, got)
	}
	forget(value)
	p.Want = encode(m.t, value)
}

// unstored are the keys whose values do not come from the state.
var unstored = []string{"frame_url", "frame_expires_unix_ms", "next_unix_ms", "next_after", "last_beat_unix_ms", "history", "cpu_percent", "mem_bytes", "running_procs"}

func forget(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			forget(item)
		}
	case map[string]any:
		for key, item := range value {
			if forget(item); slices.Contains(unstored, key) {
				delete(value, key)
			}
		}
	}
}

// object returns a JSON object with one string in it.
func object(key, value string) string {
	text, _ := json.Marshal(map[string]string{key: value}) // strings always encode
	return string(text)
}
