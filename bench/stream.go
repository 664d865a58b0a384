package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/grpc/pb"
)

// appendValue writes the nth value of a stream, as bench/app/scripts/count.js does.
func appendValue(b []byte, n int) []byte {
	return append(strconv.AppendInt(append(b, `{"n":`...), int64(n), 10), '}')
}

// streamTrial has one caller read streams of so many values, each of which is checked.
func streamTrial(s *server, values int) *trial {
	request, authorized := &pb.RunRequest{Process: "scripts.count.Run", Args: fmt.Appendf(nil, "[%d]", values)}, withToken(s.token)
	return &trial{workload: "stream", server: s, callers: 1, units: values, call: func(ctx context.Context, _ int) error {
		stream, err := s.client.Stream(authorized(ctx), request)
		if err != nil {
			return err
		}
		var want []byte
		for n := 0; ; n++ {
			chunk, err := stream.Recv()
			if err != nil {
				return err
			}
			if want = appendValue(want[:0], n); n == values {
				want = []byte("null")
			}
			if err := expect(chunk.Data, want); err != nil || n == values {
				return err
			}
		}
	}}
}

// streamMemory compares the peak memory of new servers that send ten times the values.
func (b *bench) streamMemory(ctx context.Context) error {
	var peaks [2][]float64
	for round := range b.rounds {
		for _, side := range inTurn(round, 2) {
			peak, err := b.streamPeak(ctx, []int{b.values * 10, b.values}[side])
			if err != nil {
				return err
			}
			peaks[side] = append(peaks[side], peak)
		}
	}
	b.add(figure{count("Peak memory for a stream of %s values", b.values*10), "MiB", peaks[0], count("%s", b.values), peaks[1], constantMemory})
	return nil
}

func (b *bench) streamPeak(ctx context.Context, values int) (float64, error) {
	s, err := b.startApp(ctx)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	if err := s.connect(); err != nil {
		return 0, err
	}
	if err := streamTrial(s, values).call(ctx, 0); err != nil {
		return 0, err
	}
	return child.TreePeakMiB(s.pid)
}
