package inpage

import (
	"context"
	_ "embed"
)

//go:embed mask.js
var maskJS string

// Mask keeps e a password field, whatever a "show password" button does. Otherwise one
// Backspace would leave a text that shows in a screenshot, and that redaction does not know.
func (e *Element) Mask(ctx context.Context) error { return e.call(ctx, nil, "mask") }
