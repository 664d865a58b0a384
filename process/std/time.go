package std

import (
	"context"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process"
)

// maxSleep takes the place of the default deadline. A caller's own still ends the wait.
const maxSleep = 24 * time.Hour

func now[T any](as func(time.Time) T) func(context.Context, struct{}) (T, error) {
	return func(context.Context, struct{}) (T, error) { return as(time.Now()), nil }
}

func format(layout string) func(time.Time) string {
	return func(t time.Time) string { return t.Format(layout) }
}

type sleepInput struct {
	MS float64 `json:"ms" jsonschema:"milliseconds, up to a day"`
}

func sleep(ctx context.Context, in sleepInput) (none process.Nothing, _ error) {
	if in.MS > float64(maxSleep.Milliseconds()) {
		return none, invalid("a sleep may last %v at most: use a schedule for longer", maxSleep)
	}
	background.Sleep(ctx, time.Duration(max(0, in.MS)*float64(time.Millisecond)))
	return none, ctx.Err()
}
