package code

import (
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/yaogate/yaogate/process"
)

func TestRunsAreLimited(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ calls, tokens, running, refused int32 }{{33, 33, 32, 0}, {64, 1, 4, 0}, {65, 1, 4, 1}} {
		synctest.Test(t, func(t *testing.T) {
			var running, refused atomic.Int32
			s := newSlots()
			for i := range tt.calls {
				go func() {
					if _, err := s.take(t.Context(), process.AppCaller(fmt.Sprint(i%tt.tokens), "")); err == nil {
						running.Add(1)
					} else {
						refused.Add(1)
					}
				}()
			}
			if synctest.Wait(); running.Load() != tt.running || refused.Load() != tt.refused {
				t.Errorf("%+v: %d run, and %d were refused", tt, running.Load(), refused.Load())
			}
		})
	}
}
