package gateway

import (
	"context"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// pause waits before another try, and reports whether ctx still wants one.
func pause(ctx context.Context) bool { return background.Sleep(ctx, pollPeriod) }

// patiently repeats a read while the database is out of reach.
func (g *Gateway) patiently(ctx context.Context, read func() error) error {
	for {
		switch err := read(); {
		case err == nil || !store.Passing(err):
			return err
		case !pause(ctx):
			return context.Cause(ctx)
		case g.stopping.Err() != nil:
			return process.Errorf(process.Unavailable, "the gateway is stopping, and cannot reach its database: try again")
		}
	}
}
