package client

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
)

const defaultBeat = 10 * time.Second

// ErrShutdown is the gateway telling a sandbox to stop.
var ErrShutdown = errors.New("the gateway told this sandbox to shut down")

// Usage is what a sandbox reports with a beat.
type Usage struct {
	CPUPercent   int32
	MemBytes     int64
	RunningProcs int32
}

// Heartbeat beats for the client's sandbox now and at each interval (10 s if that
// is zero), with the figures from usage, which may be nil. It outlasts a gateway
// that is down, and returns ErrShutdown, ctx's error, or a refusal that another
// beat would not cure.
func (c *Client) Heartbeat(ctx context.Context, interval time.Duration, usage func() Usage) error {
	if interval <= 0 {
		interval = defaultBeat
	}
	tick := time.NewTicker(interval)
	defer tick.Stop()
	for {
		var u Usage
		if usage != nil {
			u = usage()
		}
		if _, err := c.Beat(ctx, u); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
		}
	}
}

// Beat sends one heartbeat, and waits up to 10 s for the gateway to hear it. Its
// error is ErrShutdown or a refusal: a gateway that is down or busy is none.
func (c *Client) Beat(ctx context.Context, u Usage) (heard bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, defaultBeat)
	defer cancel()
	// After an outage gRPC waits up to two minutes to reconnect: too long to be silent.
	c.conn.ResetConnectBackoff()
	res, err := c.yao.Heartbeat(ctx, &pb.HeartbeatRequest{
		SandboxId: c.sandboxID, CpuPercent: u.CPUPercent, MemBytes: u.MemBytes, RunningProcs: u.RunningProcs,
	}, grpc.WaitForReady(true))
	switch code := status.Code(err); {
	case res.GetAction() == "shutdown":
		return true, ErrShutdown
	case code == codes.Canceled && ctx.Err() != nil, code == codes.DeadlineExceeded,
		code == codes.Unavailable, code == codes.ResourceExhausted, code == codes.Internal:
		return false, nil
	}
	return true, err
}
