package sandbox

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
)

func TestALinkCannotRedirectAMountPoint(t *testing.T) {
	l, shared, source := &local{dir: t.TempDir()}, resolved(t.TempDir()), resolved(t.TempDir())
	for outside, inside := range map[string]string{l.workspace(): jail.Workspace, shared: "/shared"} {
		mounts := []jail.Mount{{Source: shared, Target: "/shared"}, {Source: source, Target: inside + "/a/b", ReadOnly: true}}
		if _, err := l.guardMounts(mounts); err != nil {
			t.Fatal(err)
		}
		if err := os.MkdirAll(outside, 0o700); err != nil || os.Symlink(t.TempDir(), filepath.Join(outside, "a")) != nil {
			t.Fatal("could not make the link", err)
		}
		if _, err := l.guardMounts(mounts); process.CodeOf(err) != process.FailedPrecondition {
			t.Errorf("a link in %s: got %v", inside, err)
		}
	}
}
