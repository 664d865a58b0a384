// Package link multiplexes calls over the socket between the gateway and a
// script worker. Both ends run the same code, as either may call the other.
package link

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/yaogate/yaogate/process"
)

// Kind says what a frame's fields mean.
type Kind uint8

const (
	// Call starts call ID with the arguments in Body. To a worker, Ref is a
	// program and Arg a function of it. To the gateway, Ref is the calling call
	// and Name a process, with Arg milliseconds to run if that is not 0.
	Call Kind = iota + 1
	// Load gives a worker program Ref, with its source in Body.
	Load
	// Drop lets a worker forget program Ref.
	Drop
	// Log is a line of call Ref in Body, at the level in Name.
	Log

	chunk  // Body is a chunk of call ID
	ack    // the caller of ID has taken chunks that cost Arg
	cancel // the caller of ID has left
	result // Body is the result of call ID
	failed // call ID failed with the code in Arg, the status in Ref and the message in Body
)

// Flags qualify a frame.
type Flags uint8

const (
	// Stream marks a call whose caller wants chunks.
	Stream Flags = 1 << iota
	// Reuse marks a call that may run in a warm runtime.
	Reuse
	// Describe marks a call that asks what a program's functions are.
	Describe
	// Blocking marks a call whose caller computes nothing until it returns.
	Blocking
	// Test marks a call to a test function.
	Test
	// Mock marks a test's request to mock process Name, and the gateway's calls
	// back to that mock. Ref is the test's call in both.
	Mock
	// Unmocked marks a call that a mock makes.
	Unmocked
	// Sent marks a call whose Body is a caller's source, to compile and run.
	Sent
)

// The flags of an answer.
const (
	isBytes Flags = 1 << iota // the result stands for raw bytes
	starved                   // the failure is ErrStarved
)

// A Frame is one message.
type Frame struct {
	Kind    Kind
	Flags   Flags
	Arg     uint32
	ID, Ref uint64
	Name    string
	Body    []byte
}

const headerSize = 28

func (f *Frame) appendTo(b []byte) []byte {
	// One byte over the limit is enough for the pipeline to refuse a name.
	name := f.Name[:min(len(f.Name), process.MaxNameBytes+1)]
	b = append(b, byte(f.Kind), byte(f.Flags))
	b = binary.LittleEndian.AppendUint16(b, uint16(len(name)))
	b = binary.LittleEndian.AppendUint32(b, uint32(len(f.Body)))
	b = binary.LittleEndian.AppendUint32(b, f.Arg)
	b = binary.LittleEndian.AppendUint64(b, f.ID)
	b = binary.LittleEndian.AppendUint64(b, f.Ref)
	return append(append(b, name...), f.Body...)
}

func readFrame(r *bufio.Reader, maxBody int) (Frame, error) {
	h, err := r.Peek(headerSize)
	if err != nil {
		return Frame{}, err
	}
	f := Frame{
		Kind:  Kind(h[0]),
		Flags: Flags(h[1]),
		Arg:   binary.LittleEndian.Uint32(h[8:]),
		ID:    binary.LittleEndian.Uint64(h[12:]),
		Ref:   binary.LittleEndian.Uint64(h[20:]),
	}
	name, body := int(binary.LittleEndian.Uint16(h[2:])), int(binary.LittleEndian.Uint32(h[4:]))
	if f.Kind < Call || f.Kind > failed || body > maxBody {
		return Frame{}, fmt.Errorf("bad frame of kind %d with %d bytes", f.Kind, body)
	}
	_, _ = r.Discard(headerSize) // Peek has buffered them
	rest := make([]byte, name+body)
	if _, err := io.ReadFull(r, rest); err != nil {
		return Frame{}, err
	}
	f.Name, f.Body = string(rest[:name]), rest[name:]
	return f, nil
}
