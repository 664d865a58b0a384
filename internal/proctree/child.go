package proctree

import (
	"errors"
	"net"
	"os"
	"syscall"
)

// OwnBinary returns the path by which this program starts another of itself.
func OwnBinary() (string, error) {
	const link = "/proc/self/exe" // it still works after an upgrade has replaced the file
	if _, err := os.Stat(link); err == nil {
		return link, nil
	}
	return os.Executable()
}

// SocketPair returns a connection, and its other end to give to a child.
func SocketPair() (ours *net.UnixConn, theirs *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	file, theirs := os.NewFile(uintptr(fds[0]), "socket"), os.NewFile(uintptr(fds[1]), "socket")
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, nil, errors.Join(err, theirs.Close())
	}
	return conn.(*net.UnixConn), theirs, nil
}
