package std

import (
	"context"
	"encoding/json"
	"path"
	"strings"

	"github.com/google/uuid"

	"github.com/yaogate/yaogate/process/std/internal/parser"
)

func newUUID(context.Context, struct{}) (string, error) { return uuid.NewString(), nil }

type partsInput struct {
	First  json.RawMessage   `json:"first"`
	Second json.RawMessage   `json:"second"`
	More   []json.RawMessage `json:"more,omitzero" rest:""`
}

func (in partsInput) all() list { return append(list{in.First, in.Second}, in.More...) }

func concat(ctx context.Context, in partsInput) (string, error) {
	return join(ctx, joinInput{Values: in.all()})
}

func joinPath(_ context.Context, in partsInput) (string, error) {
	var parts []string
	for _, part := range in.all() {
		parts = append(parts, textOf(part))
	}
	return path.Join(parts...), nil
}

type joinInput struct {
	Values    list   `json:"values"`
	Separator string `json:"separator"`
}

func join(ctx context.Context, in joinInput) (string, error) {
	if len(in.Values) > maxItems {
		return "", errTooMany
	}
	if limit := maxResult(ctx); (len(in.Values)-1)*len(in.Separator) > limit {
		return "", parser.TooLarge(limit)
	}
	var text strings.Builder
	for i, v := range in.Values {
		if i > 0 {
			text.WriteString(in.Separator)
		}
		text.WriteString(textOf(v))
	}
	return text.String(), nil
}
