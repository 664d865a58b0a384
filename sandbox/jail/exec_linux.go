package jail

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

const (
	chunkBytes = 32 << 10
	// pipeBytes is the most that a pipe can hold.
	pipeBytes = 1 << 20
	endOfText = 4 // Ctrl-D
)

// Exec runs c and returns its exit code, which is 128 plus the signal if one
// ended it. output gets raw bytes, one call at a time, and must not keep them;
// while it blocks the command waits. Its error, or the end of ctx, kills the
// command's session. What a finished command left in the background runs on.
func (j *Jail) Exec(ctx context.Context, c Command, output func(fd int, data []byte) error) (int, error) {
	if len(c.Argv) == 0 {
		return 0, process.Errorf(process.InvalidArgument, "name a command to run")
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	res, err := j.exec(ctx, c, func(fd int, data []byte) {
		if ctx.Err() == nil {
			if err := output(fd, data); err != nil {
				cancel(err)
			}
		}
	})
	switch {
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	case err != nil:
		return 0, process.Errorf(process.Unavailable, "the sandbox ended before the command did: see sandbox.Get for why")
	case res.BadDir:
		return 0, process.Errorf(process.InvalidArgument, "cannot work in %q: %v", c.Dir, res.Errno)
	case res.Errno == unix.ENOENT:
		return 0, process.Errorf(process.NotFound,
			"no program %q in the sandbox, which sees only the system's folders, its workspace and its mounts", c.Argv[0])
	case res.Errno == unix.EAGAIN || res.Errno == unix.ENOMEM || res.Errno == unix.EMFILE:
		return 0, process.Errorf(process.ResourceExhausted, "cannot start %q: the sandbox is at a limit (%v): wait for its programs to end", c.Argv[0], res.Errno)
	case res.Errno != 0:
		return 0, process.Errorf(process.InvalidArgument, "cannot start %q: %v", c.Argv[0], res.Errno)
	}
	return res.Exit, nil
}

func (j *Jail) exec(ctx context.Context, c Command, output func(int, []byte)) (res result, err error) {
	conn, theirs, err := proctree.SocketPair()
	if err != nil {
		return res, err
	}
	defer closeAll(conn)
	defer context.AfterFunc(ctx, func() { closeAll(conn) })()
	// A frozen init lets the shared socket fill up, and that must not hold the caller.
	go func() {
		_ = sendFiles(j.conn, theirs) // on failure conn reads EOF
		closeAll(theirs)
	}()
	encoder := json.NewEncoder(conn)
	if err := encoder.Encode(request{Argv: c.Argv, Env: c.Env, Dir: c.Dir, TTY: c.TTY}); err != nil {
		return res, err
	}
	files, err := receiveFiles(conn)
	if err != nil {
		return res, err
	}
	defer closeAll(files...)
	var outputs []*os.File
	if len(files) > 0 {
		go feed(files[0], c.Stdin, c.TTY != nil)
		if outputs = files[1:]; c.TTY != nil {
			outputs = files
		}
	}
	go forward(ctx, c.Control, encoder)
	var pumps sync.WaitGroup
	var mu sync.Mutex
	for i, f := range outputs {
		pumps.Go(func() {
			pump(f, func(data []byte) {
				mu.Lock()
				defer mu.Unlock()
				output(i+1, data)
			})
		})
	}
	err = json.NewDecoder(io.LimitReader(conn, chunkBytes)).Decode(&res)
	for _, f := range outputs {
		_ = f.SetReadDeadline(time.Now())
	}
	pumps.Wait()
	return res, err
}

func feed(to *os.File, stdin io.Reader, tty bool) {
	if stdin != nil {
		_, _ = io.Copy(struct{ io.Writer }{to}, stdin) // the command need not read it all
	}
	if tty {
		_, _ = to.Write([]byte{endOfText, endOfText}) // the first may only end a partial line
	} else {
		closeAll(to)
	}
}

func forward(ctx context.Context, controls <-chan Control, to *json.Encoder) {
	for {
		select {
		case control, ok := <-controls:
			if !ok || to.Encode(control) != nil {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

// pump reads f until its deadline, and then what is already in it: a program in
// the background may hold the other end for ever.
func pump(f *os.File, output func([]byte)) {
	buf := make([]byte, chunkBytes)
	for {
		n, err := f.Read(buf)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			break
		} else if err != nil {
			return
		}
		output(buf[:n])
	}
	for left := pipeBytes; left > 0; {
		n, _ := unix.Read(descriptor(f), buf)
		if n <= 0 {
			return
		}
		output(buf[:n])
		left -= n
	}
}
