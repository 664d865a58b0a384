package chain

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnEntryIsLimited(t *testing.T) {
	t.Parallel()
	var text, hash string
	for _, rest := range []string{`"header":{"version":1}}`, `"record":"` + strings.Repeat("x", 913) + `"}`, `"trailer":{"count":1}}`} {
		hash = link(hash, []byte(rest))
		text += "\n" + `{"hash":"` + hash + `",` + rest // the record takes 1,001 bytes
	}
	for _, tt := range []struct {
		limit      int64
		more, want string
	}{{1001, "", "<nil>"}, {1000, "", "entry 2 is over the limit"}, {1001, strings.Repeat(" ", 1001) + "x", "something follows"}} {
		if _, err := verify(strings.NewReader(text+tt.more), tt.limit); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("at most %d: got %v, want %s", tt.limit, err, tt.want)
		}
	}
}
