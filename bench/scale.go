package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/grpc/pb"
)

// The figures that each life of a server gives.
var (
	startTime    = figure{name: "Start with %s scripts", unit: "ms", atMost: 10}
	loadedMemory = figure{name: "Memory with %s scripts", unit: "MiB", atMost: 10}
	usedMemory   = figure{name: "Memory after calling all %s", unit: "MiB", atMost: 10}
	editOne      = figure{name: "Edit one of %s", unit: "ms"}
	editShared   = figure{name: "Edit the file that all %s import", unit: "ms"}
)

// runScale measures how starting and reloading grow with the number of scripts.
func runScale(ctx context.Context, b *bench) error {
	var apps [2]*generatedApp
	for i, scripts := range []int{b.scripts, b.scripts / 10} {
		app, err := newGeneratedApp(scripts)
		if err != nil {
			return err
		}
		defer app.remove()
		apps[i] = app
	}
	for round := range b.rounds + 1 {
		for _, i := range inTurn(round, len(apps)) {
			if err := apps[i].measure(ctx, b.binary); err != nil {
				return fmt.Errorf("%d scripts: %w", apps[i].scripts, err)
			}
			if round == 0 {
				clear(apps[i].figures) // it only filled the kernel's file cache
			}
		}
	}
	for _, f := range []figure{startTime, loadedMemory, usedMemory, editOne, editShared} {
		f.ours, f.peer, f.theirs = apps[0].figures[f.name], count("%s", apps[1].scripts), apps[1].figures[f.name]
		f.name = count(f.name, apps[0].scripts)
		b.add(f)
	}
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

func newGeneratedApp(scripts int) (*generatedApp, error) {
	dir, err := os.MkdirTemp("", "yaogate-bench")
	if err != nil {
		return nil, err
	}
	a := &generatedApp{dir: dir, scripts: scripts, figures: map[string][]float64{}}
	err = a.writeShared()
	for n := 1; err == nil && n <= scripts; n++ {
		err = a.writeScript(n)
	}
	if err != nil {
		a.remove()
	}
	return a, err
}

func (a *generatedApp) remove() { os.RemoveAll(a.dir) }

// inTurn returns a trial in which each caller goes round all the scripts.
func (a *generatedApp) inTurn(s *server, callers int) *trial {
	made, authorized := make([]int, callers), withToken(s.token)
	return &trial{workload: "scripts", server: s, call: func(ctx context.Context, caller int) error {
		made[caller]++
		return a.ask(authorized(ctx), s.client, 1+(caller*a.scripts/callers+made[caller])%a.scripts, 0)
	}}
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
	if err := s.connect(); err != nil {
		return err
	}
	client := s.client
	ctx = withToken(s.token)(ctx)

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
		figure figure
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
			return fmt.Errorf("%s: %w", count(step.figure.name, a.scripts), err)
		}
		a.figures[step.figure.name] = append(a.figures[step.figure.name], value)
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
