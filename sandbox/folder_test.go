package sandbox

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/yaogate/yaogate/process"
)

func TestWhatBecomesOfFolders(t *testing.T) {
	eachRig(t, func(r *rig) {
		ids := map[string]string{"unknown": "unknown"}
		for name, args := range map[string]string{"asleep": "persistent", "kept": "persistent", "expired": "session", "half removed": "session"} {
			ids[name] = r.register(r.admin, `{"lifecycle":"`+args+`"}`).SandboxID
		}
		r.must(r.on(r.admin, "Remove", ids["half removed"]))
		r.dir = r.TempDir()
		for _, id := range ids {
			r.must(os.Mkdir(filepath.Join(r.dir, id), 0o700))
		}
		r.restart()
		r.fails(r.call(r.admin, "sandbox.Create", `{}`, nil), process.FailedPrecondition, "yaogate serve")
		r.watch(10 * time.Minute)
		r.must(r.on(r.admin, "Stop", ids["kept"]))
		r.must(r.on(r.admin, "Stop", ids["expired"]))
		r.shift = retention + time.Hour
		r.m.sweep(r.Context())

		r.is(r.admin, ids["asleep"], running, "")
		for name, want := range map[string]bool{"unknown": true, "asleep": true, "kept": true, "expired": false, "half removed": false} {
			if _, err := os.Stat(filepath.Join(r.dir, ids[name])); (err == nil) != want {
				r.Errorf("%s: the folder should exist: %v, but got %v", name, want, err)
			}
		}
	})
}
