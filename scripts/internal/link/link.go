package link

import (
	"bufio"
	"errors"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
)

const bufferSize = 256 << 10

// ErrDown fails the calls of a link whose other end is gone.
var ErrDown = errors.New("the link is down")

// errCallerGone ends the calls that were being served. It is not ErrDown, which
// a call that they make over another link would take for news of that one.
var errCallerGone = process.Errorf(process.Canceled, "the worker of the script that made this call has ended")

// A Link is one end of the socket. Nothing that reads or sends a frame ever
// waits for a call, so calls in both directions cannot deadlock on it.
type Link struct {
	conn    io.ReadWriteCloser
	maxBody int
	wake    chan struct{}

	mu     sync.Mutex
	out    []byte
	urgent bool // the writer has been woken for out
	down   bool
	calls  map[uint64]*outgoing
	served map[uint64]*Served
	// The ids of the last call, of the last at remind's last round, and of the last that it woke.
	lastID, seen, reminded uint64
}

// New returns a link that accepts bodies of up to maxBody bytes. It moves
// nothing until Run is called.
func New(conn io.ReadWriteCloser, maxBody int) *Link {
	return &Link{
		conn: conn, maxBody: maxBody, wake: make(chan struct{}, 1),
		calls: map[uint64]*outgoing{}, served: map[uint64]*Served{},
	}
}

// Send queues a frame.
func (l *Link) Send(f Frame) {
	l.mu.Lock()
	l.sendLocked(&f)
	l.mu.Unlock()
}

func (l *Link) sendLocked(f *Frame) {
	if !l.down {
		l.out = f.appendTo(l.out)
		l.flushLocked()
	}
}

// sendSoon queues a frame that may wait for others.
func (l *Link) sendSoon(f *Frame) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.down {
		return
	}
	if len(l.out) == 0 {
		time.AfterFunc(linger, l.flush)
	}
	l.out = f.appendTo(l.out)
}

func (l *Link) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.flushLocked()
}

func (l *Link) flushLocked() {
	if !l.down && !l.urgent && len(l.out) > 0 {
		l.urgent = true
		l.wake <- struct{}{} // it has room, as the writer has taken the last one
	}
}

// write sends all that has queued up in one system call, which is most of what
// makes a worker as cheap as running scripts in the gateway.
func (l *Link) write() {
	var batch []byte
	for range l.wake {
		runtime.Gosched() // lets calls that are ready add their frames
		l.mu.Lock()
		batch, l.out, l.urgent = l.out, batch[:0], false
		l.mu.Unlock()
		if _, err := l.conn.Write(batch); err != nil {
			return // the reader still drains what the other end had sent
		}
		if cap(batch) > 8*bufferSize {
			batch = nil
		}
	}
}

// Run moves frames until the link goes down, then fails its calls. It gives
// Call, Load, Drop and Log frames to handle, in order; handle must not block.
func (l *Link) Run(handle func(Frame)) error {
	go l.write()
	defer l.shut()
	r := bufio.NewReaderSize(l.conn, bufferSize)
	for {
		f, err := readFrame(r, l.maxBody)
		if err != nil {
			return err
		}
		switch f.Kind {
		case chunk, result, failed:
			if !l.deliver(&f) {
				return errors.New("the other end sent more chunks than it had credit for")
			}
		case ack, cancel:
			l.steer(&f)
		default:
			handle(f)
		}
	}
}

func (l *Link) shut() {
	_ = l.conn.Close()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = true
	close(l.wake)
	for _, o := range l.calls {
		close(o.inbox)
	}
	for _, s := range l.served {
		s.Cancel(errCallerGone)
	}
	clear(l.calls)
}
