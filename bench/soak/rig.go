package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/bench/internal/provider"
	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/statedir"
)

//go:embed app
var app embed.FS

// A rig is a gateway, the servers that it calls, and the clients that are never dropped.
type rig struct {
	statedir.Endpoint
	binary, dir, admin  string
	model, remote, site *httptest.Server
	// version counts the edits of the app.
	version    int
	gateway    *os.Process
	stopServer func() error
	rpc        *client.Client
	web        *http.Client
	// revocations rations the drops that take a token, whose memory would hide a leak.
	revocations <-chan time.Time
}

func startRig(ctx context.Context, binary, dir string) (*rig, error) {
	r := &rig{binary: binary, dir: dir, model: fakeModel(), remote: fakeRemote(), site: fakeSite(), revocations: time.Tick(turn)}
	r.web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	me, err := user.Current()
	if err != nil {
		return nil, err
	}
	if err := r.writeApp(""); err != nil {
		return nil, err
	}
	log, err := os.Create(r.logPath())
	if err != nil {
		return nil, err
	}
	defer log.Close()
	state := filepath.Join(dir, "state")
	cmd := child.Command(context.WithoutCancel(ctx), nil, binary, "serve", filepath.Join(dir, "app"), "--state", state,
		"--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0", "--shell-user", me.Username)
	cmd.Stderr = log
	if _, r.stopServer, err = child.Start(cmd); err != nil {
		return nil, fmt.Errorf("start %s: %w", binary, err)
	}
	r.gateway = cmd.Process
	r.Endpoint, r.admin, _ = statedir.Find(state)
	if r.rpc, err = client.New(r.GRPCAddr); err != nil {
		return nil, errors.Join(err, r.stopServer())
	}
	return r, nil
}

func (r *rig) stop() error {
	r.rpc.Close()
	if err := r.stopServer(); err != nil {
		return fmt.Errorf("the gateway did not stop cleanly: %w", err)
	}
	return nil
}

// writeApp writes the next version of every file, and a syntax error into the one named broken.
func (r *rig) writeApp(broken string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	r.version++
	fill := strings.NewReplacer("@VERSION@", strconv.Itoa(r.version), "@SELF@", self, "@KEY@", provider.Key,
		"@MODEL@", r.model.Listener.Addr().String(), "@REMOTE@", r.remote.Listener.Addr().String(), "@SITE@", r.site.Listener.Addr().String())
	return fs.WalkDir(app, "app", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(r.dir, name)
		if err != nil || entry.IsDir() {
			return cmp.Or(err, os.MkdirAll(path, 0o700))
		}
		text, err := app.ReadFile(name)
		if name == "app/"+broken {
			text = append(text, "}{"...)
		}
		// A file that is written in place is empty for a moment, and an empty script is a good one.
		draft := filepath.Join(r.dir, "draft")
		return cmp.Or(err, os.WriteFile(draft, []byte(fill.Replace(string(text))), 0o600), os.Rename(draft, path))
	})
}

// descendants returns the command line of the gateway and of each process under it.
func (r *rig) descendants() (map[int]string, error) {
	tree, err := child.Tree(r.gateway.Pid)
	lines := map[int]string{}
	for pid := range tree {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) // empty if it has ended
		lines[pid] = strings.TrimSpace(strings.ReplaceAll(string(line), "\x00", " "))
	}
	return lines, err
}

// dumpGoroutines ends the gateway, which writes their stacks to its log.
func (r *rig) dumpGoroutines() {
	_ = r.gateway.Signal(syscall.SIGQUIT) // it may have ended
	_ = r.stopServer()                    // which is no clean stop
	r.stopServer = func() error { return nil }
}

func (r *rig) logPath() string { return filepath.Join(r.dir, "server.log") }

// checkRecords looks for failures that no client saw.
func (r *rig) checkRecords(ctx context.Context) error {
	c, end := r.newCall(ctx)
	log, err := os.ReadFile(r.logPath())
	return errors.Join(err, checkLog(string(log)), metricsOf(c).checkCodes(), end())
}

var (
	alarming = regexp.MustCompile(`level=ERROR|panic|fatal error|DATA RACE`)
	// provoked is what a broken edit logs.
	provoked = regexp.MustCompile(`serving="its last good version`)
)

func checkLog(log string) error {
	var bad []string
	for line := range strings.Lines(log) {
		if alarming.MatchString(line) && !provoked.MatchString(line) {
			bad = append(bad, strings.TrimSpace(line))
		}
	}
	if len(bad) > 0 {
		return fmt.Errorf("the log has %d errors, such as: %.400s", len(bad), bad[0])
	}
	return nil
}
