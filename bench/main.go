// Command bench measures the built binary beside its peers. Run it with
// make bench; docs/performance.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A suite starts the servers that it needs, measures them and reports.
type suite struct {
	name string
	run  func(context.Context, *bench) error
}

var suites = []suite{
	{"calls", runCalls},
	{"lone", runLone},
	{"growth", runGrowth},
	{"scale", runScale},
	{"audit", runAudit},
	{"mcp", runMCP},
	{"models", runModels},
	{"agents", runAgents},
	{"sandboxes", runSandboxes},
	{"browser", runBrowser},
}

// A bench holds the options of a run.
type bench struct {
	binary   string
	baseline string
	rounds   int
	duration time.Duration
	warmup   time.Duration
	callers  int
	values   int
	scripts  int
	records  int
	sessions int
	litellm  bool
	only     *regexp.Regexp
	// sheet takes the figures of the suite that is running.
	*sheet
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	if os.Getenv(floorVariable) != "" {
		return serveFloor()
	}
	if to := os.Getenv(proxyVariable); to != "" {
		return serveProxy(to)
	}
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	b := &bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.binary, "binary", "./yaogate", "the binary to measure")
	flag.StringVar(&b.baseline, "baseline", "", "another build of yaogate, to measure beside it in the calls suite")
	flag.IntVar(&b.rounds, "rounds", 5, "measurements of each server on each workload")
	flag.DurationVar(&b.duration, "duration", 2*time.Second, "length of one measurement")
	flag.DurationVar(&b.warmup, "warmup", 4*time.Second, "uncounted load on each server and workload; Node's compiler needs seconds")
	flag.IntVar(&b.callers, "callers", 64, "concurrent callers")
	flag.IntVar(&b.values, "values", 100_000, "length of a stream")
	flag.IntVar(&b.scripts, "scripts", 1000, "scripts of the larger app in the growth and scale suites")
	flag.IntVar(&b.records, "records", 1_000_000, "length of the larger trail in the audit suite")
	flag.IntVar(&b.sessions, "sessions", 200, "sessions that the browser suite opens, a tenth of them at a time")
	flag.BoolVar(&b.litellm, "litellm", true, "measure LiteLLM in the models suite, installing it into .tools on first use")
	flag.Func("workload", "take only the figures whose names match this `regexp`", func(s string) (err error) {
		b.only, err = regexp.Compile(s)
		return err
	})
	chosen := flag.String("suite", strings.Join(names, ","), "the suites to run, separated by commas")
	limit := flag.Duration("timeout", 45*time.Minute, "give up after this long")
	page := flag.String("page", "", "write the figures into this Markdown `file`, and a chart beside it")
	flag.Parse()
	if b.rounds < 1 || b.duration <= 0 || b.callers < 1 || b.values < 1 || b.scripts < 10 || b.records < 10 {
		return errors.New("-rounds, -duration, -callers and -values must be positive, and -scripts and -records at least 10")
	}
	if runtime.GOOS != "linux" {
		return errors.New("the CPU time of a process tree is read from /proc, so this needs Linux")
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A timer rather than a deadline, which gRPC would send with every call.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(*limit, cancel).Stop()
	// The callers share the machine with the servers, so they should take little of it.
	debug.SetGCPercent(800)

	var sheets []*sheet
	fmt.Printf("%s\n\n", b.conditions())
	for name := range strings.SplitSeq(*chosen, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return fmt.Errorf("no suite %q: choose from %s", name, strings.Join(names, ", "))
		}
		b.sheet = &sheet{suite: name}
		if err := suites[i].run(ctx, b); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		b.writeTable(os.Stdout)
		sheets = append(sheets, b.sheet)
	}
	if *page == "" {
		return nil
	}
	return publish(*page, b.conditions(), sheets)
}
