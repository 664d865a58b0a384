// Command soak loads every door of a built yaogate while it injects faults, and
// fails on a wrong answer, an unexplained error or a leak. See docs/endurance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"
	"time"
)

type options struct {
	binary        string
	duration      time.Duration
	atOnce        int
	doors, faults *regexp.Regexp
}

func main() {
	var err error
	if slices.Contains(os.Args, upstreamArg) {
		err = serveUpstream()
	} else {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = soak(ctx, parseFlags(), os.Stdout)
		stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	o := options{doors: regexp.MustCompile(""), faults: regexp.MustCompile("")}
	flag.StringVar(&o.binary, "binary", "./yaogate", "the build to test")
	flag.DurationVar(&o.duration, "duration", 10*time.Minute, "how long the load lasts; the first tenth is the warm-up")
	flag.IntVar(&o.atOnce, "at-once", 4, "how many doors are under load at a time")
	flag.TextVar(o.doors, "doors", o.doors, "only the doors that match this regular expression")
	flag.TextVar(o.faults, "faults", o.faults, "only the faults that match this regular expression")
	flag.Parse()
	return o
}

func soak(ctx context.Context, o options, out io.Writer) error {
	l := newLoad(o)
	if len(l.doors) == 0 || o.atOnce < 1 {
		return errors.New("there is nothing to load: -doors must match a door, and -at-once be 1 or more")
	}
	dir, err := os.MkdirTemp("", "yaogate-soak")
	if err != nil {
		return err
	}
	if l.rig, err = startRig(ctx, o.binary, dir); err == nil {
		err = l.endure(ctx, o.duration, out)
		err = errors.Join(err, l.rig.stop())
	}
	if err != nil {
		return fmt.Errorf("failed; the app, its state and server.log are kept in %s\n%w", dir, err)
	}
	fmt.Fprintln(out, "passed")
	return os.RemoveAll(dir)
}

// endure compares the gateway at rest after a warm-up with itself after the rest of the load.
func (l *load) endure(ctx context.Context, duration time.Duration, out io.Writer) error {
	l.run(ctx, duration/10)
	before, err := l.rig.rest(ctx, nil)
	var after footprint
	if err == nil {
		l.run(ctx, duration-duration/10)
		after, err = l.rig.rest(ctx, before)
	}
	wrong := l.report(out)
	for _, f := range l.faults {
		// In a shorter or narrower run, its victim may never have been there.
		if l.struck[f.name] == 0 && duration >= time.Minute && len(l.doors) == len(doors) {
			wrong = errors.Join(wrong, fmt.Errorf("the fault %q never struck", f.name))
		}
	}
	if err == nil {
		err = compare(out, before, after)
	}
	recorded := l.rig.checkRecords(ctx)
	if err != nil || l.hung.Load() {
		l.rig.dumpGoroutines()
	}
	return errors.Join(wrong, err, recorded)
}
