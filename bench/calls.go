package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/grpc/pb"
)

// runCalls measures a script call through Run.
func runCalls(ctx context.Context, b *bench) error {
	ours, err := startYaogate(ctx, "yaogate", b.binary, "bench/app", "grpc:run")
	if err != nil {
		return err
	}
	defer ours.stop()
	builds := []*server{ours}
	if b.baseline != "" {
		baseline, err := startYaogate(ctx, "baseline", b.baseline, "bench/app", "grpc:run")
		if err != nil {
			return err
		}
		defer baseline.stop()
		builds = append(builds, baseline)
	}
	floor, err := startFloor(ctx)
	if err != nil {
		return err
	}
	defer floor.stop()
	node, err := start(ctx, "node", nil, "node", "bench/grpc-server.js")
	if err != nil {
		return err
	}
	defer node.stop()

	clients := map[*server]pb.YaoClient{}
	for _, s := range slices.Concat(builds, []*server{floor, node}) {
		conn, err := s.dial()
		if err != nil {
			return err
		}
		defer conn.Close()
		clients[s] = pb.NewYaoClient(conn)
	}

	var trials []*trial
	for _, w := range []struct {
		name    string
		example example
		peers   []*server
	}{
		{"echo", echoExample, []*server{floor, node}},
		{"orders", ordersExample, []*server{node}},
		{"fib", fibExample, []*server{node}},
	} {
		if !b.only.MatchString(w.name) {
			continue
		}
		for _, s := range slices.Concat(builds, w.peers) {
			call := b.runCaller(clients[s], s.token, "scripts."+w.name+".Run", w.example)
			trials = append(trials, &trial{workload: w.name, server: s, call: call})
		}
	}
	if err := b.interleave(ctx, trials); err != nil {
		return err
	}
	b.report(trials, []target{{"echo", "floor", 3.2}, {"echo", "baseline", 1.05}, {"orders", "node", 2}})
	return nil
}

// runCaller returns a trial's call, with everything encoded beforehand.
func (b *bench) runCaller(client pb.YaoClient, token, process string, ex example) func(context.Context, int) error {
	requests, answers := make([]*pb.RunRequest, b.callers), make([][]byte, b.callers)
	for caller := range b.callers {
		args, answer := ex(caller)
		requests[caller], answers[caller] = &pb.RunRequest{Process: process, Args: []byte(args)}, []byte(answer)
	}
	md := metadata.MD{}
	if token != "" {
		md.Set("authorization", "Bearer "+token)
	}
	return func(ctx context.Context, caller int) error {
		res, err := client.Run(metadata.NewOutgoingContext(ctx, md), requests[caller])
		if err == nil && !bytes.Equal(res.Data, answers[caller]) {
			return fmt.Errorf("wrong answer: got %.300s, want %.300s", res.Data, answers[caller])
		}
		return err
	}
}

// An example gives a caller's arguments and the right answer, as JSON. Where it
// can it differs by caller, so that an answer sent to the wrong one is caught.
type example func(caller int) (args, answer string)

func echoExample(caller int) (args, answer string) {
	answer = fmt.Sprintf(`{"id":%d,"name":"Ada Lovelace","active":true}`, caller)
	return "[" + answer + "]", answer
}

// ordersExample makes 100 orders, about 10 KB. Prices are in quarters, so that
// sums are exact.
func ordersExample(caller int) (args, answer string) {
	var orders, lines []string
	var total float64
	for i := range 100 {
		id, customer := caller*100+i, fmt.Sprintf("customer-%03d", i*7%40)
		status, quantity, price := []string{"paid", "open", "paid", "refunded"}[i%4], 1+i%5, float64(20+i*37%400)/4
		orders = append(orders, fmt.Sprintf(`{"id":%d,"customer":%q,"status":%q,"quantity":%d,"price":%v,"placed":"2026-03-%02d"}`,
			id, customer, status, quantity, price, 1+i%28))
		if status == "paid" {
			amount := float64(quantity) * price
			lines = append(lines, fmt.Sprintf(`{"id":%d,"customer":%q,"amount":%v}`, id, customer, amount))
			total += amount
		}
	}
	return "[[" + strings.Join(orders, ",") + "]]", fmt.Sprintf(`{"lines":[%s],"total":%v}`, strings.Join(lines, ","), total)
}

func fibExample(int) (args, answer string) { return "[20]", "6765" }
