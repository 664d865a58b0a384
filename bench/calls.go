package main

import (
	"context"
	"errors"
	"slices"

	"github.com/yaogate/yaogate/grpc/pb"
)

const (
	floorName, nodeName = "the floor", "Node"
	// nestedCalls is how many calls the nested script makes.
	nestedCalls = 20
)

// A callRig is yaogate on bench/app, beside the two servers that it is compared with.
type callRig struct {
	*bench
	ours, floor, node *server
	stops             []func()
}

// withCalls hands use a new rig.
func withCalls(ctx context.Context, b *bench, use func(*callRig) error) error {
	r := &callRig{bench: b}
	defer func() {
		for _, stop := range slices.Backward(r.stops) {
			stop()
		}
	}()
	var errs [3]error
	r.ours, errs[0] = r.connect(b.startApp(ctx))
	r.floor, errs[1] = r.connect(startFloor(ctx))
	r.node, errs[2] = r.connect(startNode(ctx))
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return use(r)
}

func (b *bench) startApp(ctx context.Context) (*server, error) {
	return startYaogate(ctx, "yaogate", b.binary, "bench/app", "grpc:run,grpc:stream")
}

func startNode(ctx context.Context) (*server, error) {
	return start(ctx, nodeName, nil, "node", "bench/grpc-server.js")
}

// connect gives a server that has started its client, and stops both with the rig.
func (r *callRig) connect(s *server, err error) (*server, error) {
	if err == nil {
		r.stops = append(r.stops, s.stop)
		err = s.connect()
	}
	return s, err
}

// run returns the trial of a process through Run.
func (r *callRig) run(s *server, process string, ex example) *trial {
	return &trial{server: s, workload: process, call: r.runCaller(s.client, s.token, process, ex)}
}

// runCalls measures calls through Run and Stream.
func runCalls(ctx context.Context, b *bench) error {
	return withCalls(ctx, b, func(r *callRig) error {
		floor, node := r.run(r.floor, "scripts.echo.Run", echoExample), r.run(r.node, "scripts.echo.Run", echoExample)
		echo, crowded := r.run(r.ours, "scripts.echo.Run", echoExample), r.run(r.ours, "scripts.crowded.Run", echoExample)
		nested := r.run(r.ours, "scripts.nested.Run", nestedExample(nestedCalls))
		nested.less, nested.units = r.run(r.ours, "scripts.nested.Run", nestedExample(0)), nestedCalls
		rows := []comparison{
			{"A Go built-in", r.run(r.ours, "encoding.base64.Encode", builtinExample), floor, 1.3},
			{"Script `echo`", echo, floor, 2.5},
			{"Script `echo`", echo, node, 0.5},
			{"Script `echo` among 30 others", crowded, floor, 2.5},
			{"Script `echo` among 30 others", crowded, node, 0.5},
			{"Script `orders`", r.run(r.ours, "scripts.orders.Run", ordersExample(100)), r.run(r.node, "scripts.orders.Run", ordersExample(100)), 1.5},
			{"Script `fib`", r.run(r.ours, "scripts.fib.Run", fibExample), r.run(r.node, "scripts.fib.Run", fibExample), 0},
			{"A script's nested call", nested, floor, 1},
			{"A value of a stream", streamTrial(r.ours, b.values), streamTrial(r.floor, b.values), 3},
		}
		if b.baseline != "" {
			baseline, err := r.connect(startYaogate(ctx, "the baseline", b.baseline, "bench/app", "grpc:run"))
			if err != nil {
				return err
			}
			rows = append(rows, comparison{"Script `echo`", echo, r.run(baseline, "scripts.echo.Run", echoExample), 1.05})
		}
		if err := r.compareAll(ctx, rows); err != nil || !b.only.MatchString("stream") {
			return err
		}
		return b.streamMemory(ctx)
	})
}

// runGrowth measures a call with ten times the payload, the callers or the scripts.
func runGrowth(ctx context.Context, b *bench) error {
	return withCalls(ctx, b, func(r *callRig) error {
		sized := func(name string, t *trial) *trial {
			t.label = name
			return t
		}
		orders := func(n int) *trial { return r.run(r.ours, "scripts.orders.Run", ordersExample(n)) }
		crowd := *b
		crowd.callers *= 10
		many := &trial{server: r.ours, workload: "callers", callers: crowd.callers,
			call: crowd.runCaller(r.ours.client, r.ours.token, "scripts.echo.Run", echoExample)}
		var scripts [2]*trial
		for i, n := range []int{b.scripts / 10, b.scripts} {
			app, err := newGeneratedApp(n)
			if err != nil {
				return err
			}
			defer app.remove()
			s, err := r.connect(serve(ctx, "yaogate", b.binary, app.dir))
			if err != nil {
				return err
			}
			scripts[i] = app.inTurn(s, b.callers)
		}
		return r.compareAll(ctx, []comparison{
			{"Script `orders` on 100 KB", orders(1000), sized("10 KB", orders(100)), 0},
			{count("Script `echo` with %s callers", crowd.callers), many, sized(count("%s", b.callers), r.run(r.ours, "scripts.echo.Run", echoExample)), 0},
			{count("Each of %s scripts in turn", b.scripts), scripts[1], sized(count("%s", b.scripts/10), scripts[0]), 0},
		})
	})
}

// runCaller returns a trial's call, with everything encoded beforehand.
func (b *bench) runCaller(client pb.YaoClient, token, process string, ex example) func(context.Context, int) error {
	requests, answers := make([]*pb.RunRequest, b.callers), make([][]byte, b.callers)
	for caller := range b.callers {
		args, answer := ex(caller)
		requests[caller], answers[caller] = &pb.RunRequest{Process: process, Args: []byte(args)}, []byte(answer)
	}
	authorized := withToken(token)
	return func(ctx context.Context, caller int) error {
		res, err := client.Run(authorized(ctx), requests[caller])
		if err != nil {
			return err
		}
		return expect(res.Data, answers[caller])
	}
}
