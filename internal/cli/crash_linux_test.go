package cli_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

// room is what a nearly full disk has left, so that some write stops half-way.
const room = 300 << 10

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	t.Run("tmpfs", func(t *testing.T) {
		t.Parallel()
		term := newTerminal(t, map[string]string{"app.yao": gatedManifest})
		const mount = `mkdir -p .yaogate && mount -t tmpfs -o size=16m,mode=700 tmpfs .yaogate && exec "$@"`
		inNamespace := []string{"-Urm", "sh", "-c", mount, "sh"}
		probe := exec.CommandContext(t.Context(), "unshare", append(inNamespace, "true")...)
		probe.Dir = term.dir
		if out, err := probe.CombinedOutput(); err != nil {
			t.Skipf("no mount namespace here, so only the file size limit is tested: %v %s", err, out)
		}
		server := term.exec("unshare", append(inNamespace, servertest.Binary(t), "serve", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")...)
		server.await(" system.Info\n")
		state := fmt.Sprintf("/proc/%d/cwd/.yaogate", server.cmd.Process.Pid)
		fullDisk(t, server, state, func() error {
			var disk unix.Statfs_t
			err := unix.Statfs(state, &disk)
			return errors.Join(err, os.WriteFile(state+"/filler", make([]byte, int64(disk.Bavail)*int64(disk.Bsize)-room), 0o600)) //nolint:unconvert // its type varies
		}, func() error { return os.Remove(state + "/filler") })
	})
	t.Run("file size limit", func(t *testing.T) {
		t.Parallel()
		term := newTerminal(t, map[string]string{"app.yao": gatedManifest})
		server, state := term.serve(), term.dir+"/.yaogate"
		var before unix.Rlimit
		noError(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &before))
		fullDisk(t, server, state, func() error {
			log, err := os.Stat(state + "/yaogate.db-wal")
			noError(t, err)
			return unix.Prlimit(server.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(log.Size()) + room, Max: before.Max}, nil)
		}, func() error { return unix.Prlimit(server.cmd.Process.Pid, unix.RLIMIT_FSIZE, &before, nil) })
	})
}

func fullDisk(t *testing.T, server *job, state string, fill, free func() error) {
	token, err := os.ReadFile(state + "/admin.token")
	noError(t, err)
	ctx, c, l := t.Context(), dial(t, server, string(token)), &ledger{t: t}
	approve := func() {
		asked := make(chan error, 1)
		go func() { asked <- l.ask(ctx, c) }()
		servertest.Eventually(t, "a call is decided", func() bool { noError(t, l.decide(ctx, c)); return len(asked) > 0 })
		noError(t, <-asked)
	}
	noError(t, l.put(ctx, c))
	approve()

	noError(t, fill())
	run := func(name string, in object) func(context.Context) error {
		return func(ctx context.Context) error { _, err := c.Run(ctx, name, in); return err }
	}
	// Each may still fit for a while, if it is smaller than the one before.
	for _, write := range []func(context.Context) error{
		func(ctx context.Context) error { return l.put(ctx, c) },
		run("tokens.Create", object{"scopes": []string{"grpc:run"}}),
		run("vault.GetSecret", object{"scope": "workspace:w0", "key": "key1"}),
		func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			if err := l.ask(ctx, c); status.Code(err) != codes.FailedPrecondition && status.Code(err) != codes.DeadlineExceeded {
				return err
			}
			return nil // it did fit, and is pending
		},
	} {
		servertest.Eventually(t, "a write fails", func() bool { err = write(ctx); return err != nil })
		if status.Code(err) != codes.Unavailable || !strings.Contains(err.Error(), "log") {
			t.Errorf("on a full disk: %v", err)
		}
	}
	noError(t, errors.Join(run("system.Info", object{})(ctx), run("audit.List", object{})(ctx)))
	server.await("the audit trail cannot be written")

	noError(t, free())
	server.await("the audit trail is being written again")
	noError(t, l.put(ctx, c))
	approve()

	// What is on the disk now must do for another gateway.
	server.signal(syscall.SIGSTOP)
	after := newTerminal(t, nil)
	noError(t, os.CopyFS(after.dir+"/.yaogate", os.DirFS(state)))
	l.check(after)
}
