package agent

import (
	"context"
	"encoding/json"
)

// RecordUI adds an a2ui_update event to the run that ctx is part of, if there is one.
func RecordUI(ctx context.Context, payload json.RawMessage) error {
	if p, ok := ctx.Value(partKey{}).(*part); ok {
		return p.record(ctx, Event{KindUIUpdate, payload})
	}
	return nil
}
