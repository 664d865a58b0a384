package cli_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/internal/servertest"
)

// openPTY returns a new pseudo-terminal, and the path of its other end.
func openPTY(t *testing.T) (*os.File, string) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)
	t.Cleanup(func() { _ = pty.Close() })
	must(unix.IoctlSetPointerInt(int(pty.Fd()), unix.TIOCSPTLCK, 0))
	n, err := unix.IoctlGetUint32(int(pty.Fd()), unix.TIOCGPTN)
	must(err)
	return pty, fmt.Sprint("/dev/pts/", n)
}

// chatAtKeyboard starts a chat whose input is a pseudo-terminal.
func (term terminal) chatAtKeyboard(args ...string) (j *job, press func(keys string)) {
	pty, name := openPTY(term.t)
	j = term.exec("sh", append([]string{"-c", `exec "$@" <"$0"`, name, servertest.Binary(term.t), "chat"}, args...)...)
	return j, func(keys string) {
		if _, err := pty.WriteString(keys); err != nil {
			term.t.Fatal(err)
		}
	}
}

func TestChatAtAKeyboard(t *testing.T) {
	t.Parallel()
	j, press := newShop(t).chatAtKeyboard("--agent", "shop")
	j.await("> ")
	press("one\r\x1b[A!\r")
	j.await("heard 4: one!")
	press("refund\nyes\ny")
	j.await("Allow?")
	press("es\n")
	j.await("}]: deny")
	press("exit\n")
	if out := j.ends(0); strings.Contains(out, "refunded") || strings.Contains(out, "exit") {
		t.Errorf("got\n%s", out)
	}
}

func TestChatReopensASessionThatWaits(t *testing.T) {
	t.Parallel()
	term := newShop(t)
	args := []string{"chat", "--agent", "shop", "--session", "ada"}
	j := term.yaogate(append(args, "refund")...)
	j.await("approvals allow ")
	j.signal(syscall.SIGKILL)
	<-j.ended
	term.yaogate(append(args, "hi")...).ends(1, "yaogate serve")
	term.serve()

	j = term.exec("sh", append([]string{"-c", "exec \"$@\" <<E\nyes\nE", "sh", servertest.Binary(t)}, args...)...)
	j.await("approvals allow ")
	j.signal(syscall.SIGINT)
	<-j.ended

	j, press := term.chatAtKeyboard(args[1:]...)
	j.await("Allow?")
	press("y\n")
	j.await("refunded")
	press("hi\nexit\n")
	j.ends(0, "earlier run", "heard 6: hi")
}

func TestLimitOfATypedSecret(t *testing.T) {
	t.Parallel()
	pty, name := openPTY(t)
	j := newDemo(t).exec("sh", "-c", `exec "$@" <"$0"`, name, servertest.Binary(t), "vault", "put", "global/k")
	j.await("not shown")
	if _, err := pty.WriteString(strings.Repeat("x", 1001) + "\n"); err != nil {
		t.Fatal(err)
	}
	j.ends(1, "limit of 1000 bytes")
}
