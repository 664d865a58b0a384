package jail

import (
	"io"
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// The gateway and the init share one socket. On it the gateway sends a setup,
// and the init answers with its listeners. After that the gateway passes a new
// socket for each command, on which it sends a request and then Controls. The
// init answers with the command's pipes or terminal, and at last a result.

type setup struct {
	Env     map[string]string
	Ports   []int
	Rlimits []Rlimit
}

type request struct {
	Argv []string
	Env  map[string]string
	Dir  string
	TTY  *Size
}

type result struct {
	Exit int
	// Errno is set if the command did not start, with BadDir if its folder is the cause.
	Errno  unix.Errno
	BadDir bool
}

const maxFiles = 16

// toConn consumes f.
func toConn(f *os.File) (*net.UnixConn, error) {
	defer closeAll(f)
	conn, err := net.FileConn(f)
	if err != nil {
		return nil, err
	}
	if conn, ok := conn.(*net.UnixConn); ok {
		return conn, nil
	}
	closeAll(conn)
	return nil, unix.ENOTSOCK
}

// sendFiles sends one byte, and the files with it.
func sendFiles(conn *net.UnixConn, files ...*os.File) error {
	var fds []int
	for _, f := range files {
		fds = append(fds, descriptor(f))
	}
	_, _, err := conn.WriteMsgUnix([]byte{0}, unix.UnixRights(fds...), nil)
	return err
}

// descriptor is f.Fd, without the switch to blocking mode.
func descriptor(f *os.File) int {
	n := -1
	if raw, err := f.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n = int(fd) })
	}
	return n
}

// receiveFiles returns files that honour deadlines.
func receiveFiles(conn *net.UnixConn) ([]*os.File, error) {
	oob := make([]byte, unix.CmsgSpace(4*maxFiles))
	n, oobn, _, _, err := conn.ReadMsgUnix(make([]byte, 1), oob)
	if err != nil {
		return nil, err
	}
	if n == 0 {
		return nil, io.EOF
	}
	messages, err := unix.ParseSocketControlMessage(oob[:oobn])
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	var files []*os.File
	for _, fd := range fds {
		_ = unix.SetNonblock(fd, true) // fails only for a closed descriptor
		files = append(files, os.NewFile(uintptr(fd), "jail"))
	}
	return files, err
}

func closeAll[T io.Closer](all ...T) {
	for _, c := range all {
		_ = c.Close()
	}
}
