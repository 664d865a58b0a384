package dialect

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	t.Parallel()
	repeated := func(item string, n int) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(item, i)
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	read := func(chunk string) error { return NewAnswer(Chat, Chat, nil).chunk([]byte(chunk)) }
	for name, tt := range map[string]struct {
		limit int
		try   func(n int) error
	}{
		"tool calls": {1024, func(n int) error { return read(chunkOf(`{"tool_calls":` + repeated(`{"index":%d}`, n) + `}`)) }},
		"choices":    {1024, func(n int) error { return read(`{"choices":` + repeated(`{"index":%d}`, n) + `}`) }},
		"parts": {1_000_000, func(n int) error {
			return checkSize(Object{{"messages", []byte("[0" + strings.Repeat(",0", n-3) + "]")}})
		}},
	} {
		if at, past := tt.try(tt.limit), tt.try(tt.limit+1); at != nil || past == nil {
			t.Errorf("%s: %v at the limit, and %v past it", name, at, past)
		}
	}
}
