package main

import (
	"context"
	"slices"
	"time"

	"github.com/yaogate/yaogate/bench/internal/child"
)

// runLone measures what one user notices: the wait for a call and for the start, and the memory at rest.
func runLone(ctx context.Context, b *bench) error {
	err := withCalls(ctx, b, func(r *callRig) error {
		trials := []*trial{
			r.run(r.ours, "encoding.base64.Encode", builtinExample), r.run(r.floor, "scripts.echo.Run", echoExample),
			r.run(r.ours, "scripts.echo.Run", echoExample), r.run(r.node, "scripts.echo.Run", echoExample),
		}
		var p50, p99 [4][]float64
		for round := range b.rounds + 1 {
			for _, i := range inTurn(round, len(trials)) {
				micros, err := latencies(ctx, trials[i], b.length(round)/2)
				if err != nil {
					return err
				}
				if round > 0 {
					p50[i], p99[i] = append(p50[i], median(micros)), append(p99[i], micros[len(micros)*99/100])
				}
			}
		}
		for i, name := range []string{"A Go built-in", "Script `echo`"} {
			ours, peer := 2*i, 2*i+1
			b.add(figure{name + ", p50", "µs", p50[ours], trials[peer].server.name, p50[peer], 0})
			b.add(figure{name + ", p99", "µs", p99[ours], trials[peer].server.name, p99[peer], 0})
		}
		return nil
	})
	if err != nil {
		return err
	}

	starts := []func() (*server, error){
		func() (*server, error) { return serve(ctx, "yaogate", b.binary, "bench/app") },
		func() (*server, error) { return startNode(ctx) },
	}
	var millis, memory [2][]float64
	for round := range b.rounds {
		for _, i := range inTurn(round, len(starts)) {
			took, miB, err := b.startAndRest(ctx, starts[i])
			if err != nil {
				return err
			}
			millis[i], memory[i] = append(millis[i], took.Seconds()*1e3), append(memory[i], miB)
		}
	}
	b.add(figure{"From a first start to a script's answer", "ms", millis[0], nodeName, millis[1], 0})
	b.add(figure{"Idle memory after that", "MiB", memory[0], nodeName, memory[1], 0})
	return nil
}

// latencies returns the times of calls made one after another, in order of size.
func latencies(ctx context.Context, t *trial, duration time.Duration) (micros []float64, err error) {
	for first := time.Now(); err == nil && (micros == nil || time.Since(first) < duration); {
		began := time.Now()
		err = t.call(ctx, 0)
		micros = append(micros, time.Since(began).Seconds()*1e6)
	}
	slices.Sort(micros)
	return micros, err
}

func (b *bench) startAndRest(ctx context.Context, start func() (*server, error)) (took time.Duration, miB float64, err error) {
	began := time.Now()
	s, err := start()
	if err != nil {
		return 0, 0, err
	}
	defer s.stop()
	if err = s.connect(); err == nil {
		err = b.runCaller(s.client, s.token, "scripts.echo.Run", echoExample)(ctx, 0)
	}
	if took = time.Since(began); err == nil {
		err = settle(ctx, s.pid)
	}
	if err == nil {
		miB, err = child.TreeMiB(s.pid)
	}
	return took, miB, err
}
