// Package pulse sends a sandbox's heartbeats, from inside it.
package pulse

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/limits"
)

// A Pulse beats for one sandbox.
type Pulse struct {
	Client *client.Client
	// Interval is 10 s if zero.
	Interval time.Duration
	// Meter's zero value suits the init of a sandbox.
	Meter limits.Meter
}

// FromEnv returns the pulse that a sandbox's environment describes.
func FromEnv() (Pulse, error) {
	for _, name := range []string{"YAO_TOKEN", "YAO_SANDBOX_ID"} {
		if os.Getenv(name) == "" {
			return Pulse{}, fmt.Errorf("%s is not set: start this with the env that sandbox.Register answers", name)
		}
	}
	text := cmp.Or(os.Getenv("YAO_HEARTBEAT_INTERVAL"), "10s")
	interval, err := process.ParseDuration(text)
	if err != nil || interval < time.Millisecond {
		return Pulse{}, fmt.Errorf("YAO_HEARTBEAT_INTERVAL is %q: write a duration of 1ms or more, such as 10s", text)
	}
	c, err := client.FromEnv()
	return Pulse{Client: c, Interval: interval}, err
}

// Run beats, renewing the token as need be and outlasting a gateway that is down.
// It closes the client, and returns client.ErrShutdown, ctx's error, or a refusal.
func (p Pulse) Run(ctx context.Context) error {
	defer p.Client.Close()
	var lastAt time.Time
	var lastCPU time.Duration
	return p.Client.Heartbeat(ctx, p.Interval, func() client.Usage {
		u, _ := p.Meter.Measure() // what cannot be measured is alive all the same
		now, percent := time.Now(), 0.0
		if !lastAt.IsZero() {
			// The total falls when a process leaves the tree.
			percent = 100 * max(u.CPU-lastCPU, 0).Seconds() / now.Sub(lastAt).Seconds()
		}
		lastAt, lastCPU = now, u.CPU
		return client.Usage{CPUPercent: int32(math.Round(percent)), MemBytes: u.MemoryBytes, RunningProcs: int32(u.Processes)}
	})
}
