package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/yaogate/yaogate/process"
)

// keyWait is a pause that ends a paste, and how soon a wait for a key can be given up.
const keyWait = 100 * time.Millisecond

// A chatInput gives the turns of a chat, and the answers to its questions.
type chatInput interface {
	// turn returns the next message, or io.EOF.
	turn(ctx context.Context) (string, error)
	// listen is called before a question is shown. Its channel closes if the input has ended.
	listen(ctx context.Context) (answer <-chan string, stop func())
}

func newChatInput(in io.Reader, echo io.Writer) (input chatInput, interactive bool) {
	if f, ok := in.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		k := &keyboard{fd: int(f.Fd()), Writer: echo}
		k.editor = term.NewTerminal(k, "> ")
		return k, true
	}
	p := &pipedInput{scanner: bufio.NewScanner(in), lines: make(chan string)}
	p.scanner.Buffer(nil, process.DefaultMaxBytes)
	return p, false
}

// A pipedInput reads apart, so that a wait for input can be given up, and not before it is asked.
type pipedInput struct {
	scanner *bufio.Scanner
	lines   chan string
	start   sync.Once
}

func (p *pipedInput) listen(context.Context) (answer <-chan string, stop func()) {
	p.start.Do(func() {
		go func() {
			defer close(p.lines)
			for p.scanner.Scan() {
				p.lines <- p.scanner.Text()
			}
		}()
	})
	return p.lines, func() {}
}

func (p *pipedInput) turn(ctx context.Context) (string, error) {
	lines, _ := p.listen(ctx)
	select {
	case <-ctx.Done():
	case line, more := <-lines:
		if more {
			return line, nil
		}
		if err := p.scanner.Err(); err != nil {
			return "", err
		}
	}
	return "", io.EOF
}

// A keyboard never reads ahead, so what was typed early is still in the terminal to be dropped.
type keyboard struct {
	io.Writer
	fd     int
	editor *term.Terminal
	done   <-chan struct{} // ends a Read
}

func (k *keyboard) ready() bool {
	for {
		var set unix.FdSet
		set.Set(k.fd)
		wait := unix.NsecToTimeval(keyWait.Nanoseconds())
		if n, err := unix.Select(k.fd+1, &set, nil, nil, &wait); !errors.Is(err, unix.EINTR) {
			return n != 0 // the read reports an error
		}
	}
}

// Read gives one byte.
func (k *keyboard) Read(p []byte) (int, error) {
	for {
		select {
		case <-k.done:
			return 0, io.EOF
		default:
		}
		if k.ready() {
			if n, _ := unix.Read(k.fd, p[:1]); n != 1 {
				return 0, io.EOF
			}
			return 1, nil
		}
	}
}

func (k *keyboard) turn(ctx context.Context) (string, error) {
	state, err := term.MakeRaw(k.fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(k.fd, state) }() // it fails if the terminal is gone
	if width, height, err := term.GetSize(k.fd); err == nil && width > 0 {
		_ = k.editor.SetSize(width, height) // it fails as the next write does
	}
	k.done = ctx.Done()
	line, err := k.editor.ReadLine()
	if err != nil {
		_, _ = io.WriteString(k, "\r\n")
	} else if word := strings.TrimSpace(line); word == "exit" || word == "quit" {
		err = io.EOF
	}
	return line, err
}

// dropTyped needs raw mode to reach a line that is not ended.
func (k *keyboard) dropTyped() error {
	state, err := term.MakeRaw(k.fd)
	if err != nil {
		return err
	}
	for buf := make([]byte, 4096); k.ready(); {
		if n, _ := unix.Read(k.fd, buf); n <= 0 {
			break
		}
	}
	return term.Restore(k.fd, state)
}

// listen reads without the editor, as the run goes on printing and Ctrl-C must abort it.
func (k *keyboard) listen(ctx context.Context) (answer <-chan string, stop func()) {
	lines := make(chan string, 1)
	if k.dropTyped() != nil {
		close(lines)
		return lines, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	k.done = ctx.Done()
	var reading sync.WaitGroup
	reading.Go(func() {
		if line, err := bufio.NewReader(k).ReadString('\n'); err == nil {
			lines <- line
		} else if ctx.Err() == nil {
			close(lines)
		}
	})
	return lines, func() { cancel(); reading.Wait() }
}
