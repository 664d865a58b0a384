package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

// shellEnvelope is more than a result takes without its output.
const shellEnvelope = 128

// A shellChunk is a piece of stdout or of stderr, in the form that a result has.
type shellChunk struct {
	Stdout      string `json:"stdout,omitzero"`
	Stderr      string `json:"stderr,omitzero"`
	StdoutBytes []byte `json:"stdout_base64,omitzero"`
	StderrBytes []byte `json:"stderr_base64,omitzero"`
}

// A shellCollector streams a command's output, or keeps as much as a result can hold.
type shellCollector struct {
	call *process.Call
	// budget is for stdout and for stderr, so that a flood of one cannot hide the other.
	budget int

	mu   sync.Mutex
	kept [2][]byte // stdout, stderr
	// partial is the start of a rune, which addRaw holds until the rest comes.
	partial [2][]byte
}

func newShellCollector(call *process.Call, maxBytes int) *shellCollector {
	return &shellCollector{call: call, budget: max((maxBytes-shellEnvelope)/2, 16)}
}

// add takes what the command wrote to fd, which is 1 or 2.
func (c *shellCollector) add(ctx context.Context, fd int, data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.call.Streaming() {
		// One byte over the budget is enough for result to see the cut.
		kept := &c.kept[fd-1]
		*kept = append(*kept, data[:min(len(data), c.budget+1-len(*kept))]...)
		return nil
	}
	for len(data) > 0 {
		n := fitOutput(data, c.budget)
		var chunk shellChunk
		if fd == 1 {
			chunk.Stdout, chunk.StdoutBytes = encodeOutput(data[:n])
		} else {
			chunk.Stderr, chunk.StderrBytes = encodeOutput(data[:n])
		}
		if err := process.Emit(ctx, chunk); err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}

// addRaw is add for data that may end inside a rune. Calls for one fd must not overlap.
func (c *shellCollector) addRaw(ctx context.Context, fd int, data []byte) error {
	if held := c.partial[fd-1]; len(held) > 0 {
		data = append(held, data...)
	}
	whole := proctree.WholeRunes(data)
	c.partial[fd-1] = bytes.Clone(data[whole:])
	return c.add(ctx, fd, data[:whole])
}

func (c *shellCollector) flush(ctx context.Context) error {
	return cmp.Or(c.add(ctx, 1, c.partial[0]), c.add(ctx, 2, c.partial[1]))
}

func (c *shellCollector) result(exitCode int) shellOutput {
	out := shellOutput{ExitCode: exitCode}
	take := func(data []byte) (string, []byte) {
		n := fitOutput(data, c.budget)
		out.Truncated = out.Truncated || n < len(data)
		return encodeOutput(data[:n])
	}
	out.Stdout, out.StdoutBytes = take(c.kept[0])
	out.Stderr, out.StderrBytes = take(c.kept[1])
	return out
}

// encodeOutput always gives text, so that one stray byte does not hide a whole
// log from a script, and gives the bytes too if the text is not exact.
func encodeOutput(data []byte) (text string, raw []byte) {
	if utf8.Valid(data) {
		return string(data), nil
	}
	return strings.ToValidUTF8(string(data), "\uFFFD"), data
}

// fitOutput returns how many bytes of data, in whole runes, take at most budget
// bytes of JSON once encodeOutput has had them.
func fitOutput(data []byte, budget int) int {
	size, binary := 0, false
	for i := 0; i < len(data); {
		r, n := utf8.DecodeRune(data[i:])
		switch {
		case r == utf8.RuneError && n == 1:
			size, binary = size+len("\uFFFD"), true
		case r == '"', r == '\\', r == '\n', r == '\r', r == '\t':
			size += len(`\n`)
		case r < ' ':
			size += len(`\u0000`)
		default:
			size += n
		}
		if size > budget || binary && size+base64.StdEncoding.EncodedLen(i+n) > budget {
			return i
		}
		i += n
	}
	return len(data)
}
