package servertest

import (
	"net"
	"sync"
)

// Pipe returns a connection in memory, and a listener that accepts only its other end.
// Under synctest, a server on it shows timeouts of minutes at once.
func Pipe() (net.Conn, net.Listener) {
	ours, theirs := net.Pipe()
	l := make(chan net.Conn, 1)
	l <- theirs
	return ours, pipeListener{l, sync.OnceFunc(func() { close(l) })}
}

type pipeListener struct {
	conns chan net.Conn
	close func()
}

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { l.close(); return nil }

func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
