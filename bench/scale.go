package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/grpc/pb"
)

// The figures that each life of a server gives.
const (
	startTime    = "Start, ms"
	loadedMemory = "Memory once started, MiB"
	usedMemory   = "Memory after calling every script, MiB"
	editOne      = "Edit one script, ms"
	editShared   = "Edit the file that all import, ms"
)

// runScale measures how starting and reloading grow with the number of scripts.
func runScale(ctx context.Context, b *bench) error {
	// The app of one script shows the cost that does not grow.
	apps := []*generatedApp{{scripts: 1}, {scripts: 100}, {scripts: 1000}}
	for _, app := range apps {
		var err error
		if app.dir, err = os.MkdirTemp("", "yaogate-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(app.dir)
		if err := app.create(); err != nil {
			return err
		}
	}
	order := slices.Clone(apps)
	for round := range b.rounds + 1 {
		for _, app := range order {
			if err := app.measure(ctx, b.binary); err != nil {
				return fmt.Errorf("%d scripts: %w", app.scripts, err)
			}
			if round == 0 {
				clear(app.figures) // it only filled the kernel's file cache
			}
		}
		slices.Reverse(order)
	}
	b.reportScale(apps[0], apps[1], apps[2])
	return nil
}

// A generatedApp has distinct scripts that all import one file.
type generatedApp struct {
	dir     string
	scripts int
	// How often the last script and the shared file were edited. Answers hold both.
	edits, sharedEdits int
	figures            map[string][]float64 // one for each round
}

const sharedSource = `export const revision = %d

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0)
}
`

const scriptSource = `import { revision, sum } from "../../lib/shared"

interface Line { sku: string; quantity: number; cents: number }

const prices: Record<string, number> = { "tea-%[1]d": %[1]d, "cup-%[1]d": 450, "pot-%[1]d": 1900 }

export function Price(sku: string): number {
  if (!(sku in prices)) throw new Exception("shop %[1]d does not sell " + sku, 404)
  return prices[sku]
}

export function Lines(cart: Record<string, number>): Line[] {
  return Object.entries(cart)
    .filter(([, quantity]) => quantity > 0)
    .map(([sku, quantity]) => ({ sku, quantity, cents: quantity * Price(sku) }))
}

export function Run() {
  const total = sum(Lines({ "tea-%[1]d": 1, "cup-%[1]d": 0 }).map((line) => line.cents))
  return [total, %[2]d, revision]
}
`

func (a *generatedApp) create() error {
	a.figures = map[string][]float64{}
	for n := 1; n <= a.scripts; n++ {
		if err := a.writeScript(n); err != nil {
			return err
		}
	}
	return a.writeShared()
}

func (a *generatedApp) editsOf(n int) int {
	if n == a.scripts {
		return a.edits
	}
	return 0
}

func (a *generatedApp) writeScript(n int) error {
	return a.write(fmt.Sprintf("scripts/group%d/shop%d.ts", n/20, n), fmt.Sprintf(scriptSource, n, a.editsOf(n)))
}

func (a *generatedApp) writeShared() error {
	return a.write("lib/shared.ts", fmt.Sprintf(sharedSource, a.sharedEdits))
}

func (a *generatedApp) write(name, text string) error {
	path := filepath.Join(a.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// ask calls script n. It must answer as its files now stand, after at most patience.
func (a *generatedApp) ask(ctx context.Context, client pb.YaoClient, n int, patience time.Duration) error {
	req := &pb.RunRequest{Process: fmt.Sprintf("scripts.group%d.shop%d.Run", n/20, n)}
	want := fmt.Sprintf("[%d,%d,%d]", n, a.editsOf(n), a.sharedEdits)
	for began := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		res, err := client.Run(ctx, req)
		if err != nil || string(res.Data) == want {
			return err
		}
		if time.Since(began) >= patience {
			return fmt.Errorf("wrong answer from %s: got %.300s, want %s", req.Process, res.Data, want)
		}
	}
}

// measure takes a new server through its life, and adds one of each figure.
func (a *generatedApp) measure(ctx context.Context, binary string) error {
	began := time.Now()
	s, err := serve(ctx, "yaogate", binary, a.dir)
	if err != nil {
		return err
	}
	defer s.stop()
	conn, err := s.dial()
	if err != nil {
		return err
	}
	defer conn.Close()
	client := pb.NewYaoClient(conn)
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+s.token)

	answerTime := func(patience time.Duration) (float64, error) {
		err := a.ask(ctx, client, a.scripts, patience)
		return time.Since(began).Seconds() * 1000, err
	}
	edit := func(count *int, save func() error) (float64, error) {
		*count++
		began = time.Now()
		if err := save(); err != nil {
			return 0, err
		}
		return answerTime(time.Minute)
	}
	askAll := func() error {
		for n := 1; n <= a.scripts; n++ {
			if err := a.ask(ctx, client, n, 0); err != nil {
				return err
			}
		}
		return nil
	}
	for _, step := range []struct {
		figure string
		take   func() (float64, error)
	}{
		{startTime, func() (float64, error) { return answerTime(0) }},
		{loadedMemory, func() (float64, error) { return child.TreeMiB(s.pid) }},
		{usedMemory, func() (float64, error) {
			if err := askAll(); err != nil {
				return 0, err
			}
			return child.TreeMiB(s.pid)
		}},
		{editOne, func() (float64, error) { return edit(&a.edits, func() error { return a.writeScript(a.scripts) }) }},
		{editShared, func() (float64, error) { return edit(&a.sharedEdits, a.writeShared) }},
	} {
		value, err := step.take()
		if err == nil {
			err = settle(ctx, s.pid)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step.figure, err)
		}
		a.figures[step.figure] = append(a.figures[step.figure], value)
	}
	return askAll() // the shared edit must have reached every importer
}

// settle waits until a server is idle, so that no step pays for the one before.
func settle(ctx context.Context, pid int) error {
	for before := -time.Second; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		now, err := child.TreeCPU(pid)
		if err != nil || now-before < 2*time.Millisecond {
			return err
		}
		before = now
	}
	return ctx.Err()
}

// reportScale prints each figure by size, then its growth from small to large.
func (b *bench) reportScale(least, small, large *generatedApp) {
	figures := []string{startTime, loadedMemory, usedMemory, editOne, editShared}
	fmt.Fprintln(b.out, "| Figure | Scripts | Median | Range | Added by each script |\n|---|--:|--:|--:|--:|")
	for _, figure := range figures {
		for _, app := range []*generatedApp{least, small, large} {
			values, each := app.figures[figure], ""
			if app != least {
				each = fmt.Sprintf("%.3f", (median(values)-median(least.figures[figure]))/float64(app.scripts-least.scripts))
			}
			fmt.Fprintf(b.out, "| %s | %d | %.1f | %.1f to %.1f | %s |\n", figure, app.scripts,
				median(values), slices.Min(values), slices.Max(values), each)
		}
	}

	fmt.Fprintf(b.out, "\n| Figure | %d scripts against %d | Range | Target |\n|---|--:|--:|---|\n", large.scripts, small.scripts)
	linear := target{atMost: float64(large.scripts) / float64(small.scripts)}
	for _, figure := range figures {
		ratios := divide(large.figures[figure], small.figures[figure])
		verdict := linear.verdict(median(ratios))
		if figure == editOne || figure == editShared {
			verdict = "none"
		}
		fmt.Fprintf(b.out, "| %s | %.2f | %.2f to %.2f | %s |\n", figure, median(ratios), slices.Min(ratios), slices.Max(ratios), verdict)
	}
}
