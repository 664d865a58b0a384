package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A part is a set of the things that faults take away, and that doors need.
type part uint

const (
	worker part = 1 << iota
	program
	remote
	model
	chromium
)

type fault struct {
	name  string
	takes part
	// strike returns errNoVictim if what it is after does not exist just now.
	strike func(context.Context, *rig) error
}

var errNoVictim = errors.New("no victim")

// An edit takes nothing away, so no call may fail for one.
var faults = []fault{
	{"good edit", 0, func(ctx context.Context, r *rig) error { return r.edit(ctx, "") }},
	{"kill worker", worker, kill(`^yaogate script-worker`)},
	{"kill upstream", program, kill(` ` + upstreamArg + `$`)},
	{"cut model", model, func(_ context.Context, r *rig) error { r.model.CloseClientConnections(); return nil }},
	{"broken edit", 0, func(ctx context.Context, r *rig) error { return r.edit(ctx, breakable[rand.N(len(breakable))]) }},
	{"cut upstream", remote, func(_ context.Context, r *rig) error { r.remote.CloseClientConnections(); return nil }},
	{"kill chromium", chromium, kill(`chrom\S* (--type=renderer|--[^t].*--remote-debugging-pipe)`)},
}

var breakable = []string{
	"app.yao", "mcp.json", "scripts/soak.js", "apis/soak.http.yao", "flows/echo.flow.yao",
	"connectors/chat.conn.yao", "connectors/db.conn.yao", "assistants/support/package.yao",
}

// kill ends one of the gateway's descendants whose command line matches.
func kill(pattern string) func(context.Context, *rig) error {
	victim := regexp.MustCompile(pattern)
	return func(_ context.Context, r *rig) error {
		lines, err := r.descendants()
		for pid, line := range lines { // in random order
			if pid != r.gateway.Pid && victim.MatchString(line) && syscall.Kill(pid, syscall.SIGKILL) == nil {
				return nil
			}
		}
		return cmp.Or(err, errNoVictim)
	}
}

// edit saves a new version of the app, and waits until the gateway serves it.
func (r *rig) edit(ctx context.Context, broken string) error {
	if err := r.writeApp(broken); err != nil {
		return err
	}
	return r.await(ctx, func(c *call) error {
		if got := c.run("scripts.version.Get"); got != strconv.Quote(strconv.Itoa(r.version)) {
			return errors.Join(fmt.Errorf("after edit %d, which broke %q, the gateway serves version %s", r.version, broken, got), c.err)
		}
		return nil
	})
}

// An outage lasts from a fault until a call that began after it has succeeded.
// Its times are zero until then.
type outage struct {
	of            part
	struck, ended time.Time
}

// outages says which failures the faults explain.
type outages struct {
	mu   sync.Mutex
	list []*outage
}

// dying is how long a killed process may go on answering, as when it shares its work with others.
const dying = 250 * time.Millisecond

// during records the outage that strike causes.
func (o *outages) during(of part, strike func() error) error {
	next := &outage{of: of}
	o.mu.Lock()
	o.list = append(o.list, next)
	o.mu.Unlock()
	err := strike()
	o.mu.Lock()
	defer o.mu.Unlock()
	if next.struck = time.Now(); err != nil {
		next.of = 0
	}
	return err
}

// succeeded ends the outages that a call has shown to be over.
func (o *outages) succeeded(needs part, began time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, past := range o.list {
		if past.of&needs != 0 && past.ended.IsZero() && !past.struck.IsZero() && began.After(past.struck.Add(dying)) {
			past.ended = time.Now()
		}
	}
}

// explain reports whether a call that has just failed met an outage of something that it needs.
func (o *outages) explain(needs part, began time.Time) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, past := range o.list {
		if past.of&needs != 0 && (past.ended.IsZero() || began.Before(past.ended)) {
			return true
		}
	}
	return false
}
