package statedir

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestNobodyWaitsForTheFolderForEver(t *testing.T) {
	for _, alone := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			dir, began := t.TempDir(), time.Now()
			unlock, err := Lock(t.Context(), dir, alone)
			if err != nil {
				t.Fatal(err)
			}
			defer unlock() //nolint:errcheck // the folder is thrown away
			if alone {     // a server that never finishes starting
				if _, _, running := Find(dir); running {
					t.Error("a gateway was found")
				}
			} else if _, err := Lock(t.Context(), dir, true); !strings.Contains(fmt.Sprint(err), "another yaogate command") {
				t.Errorf("got %v", err)
			}
			if took := time.Since(began).Truncate(time.Second); took != 30*time.Second {
				t.Errorf("alone is %v: waited %v", alone, took)
			}
		})
	}
}
