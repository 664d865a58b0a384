package parser

import (
	"encoding/gob"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	// childArg, as the only argument, makes this binary a parser.
	childArg = "parser-worker"

	maxTime   = 10 * time.Second
	maxMemory = 512 << 20
	maxStack  = 32 << 20
)

// A Job turns its arguments into JSON.
type Job int

// The jobs, with what each takes.
const (
	DecodeYAML Job = iota // text
	EncodeYAML            // a value
	Repair                // text
	Validate              // a value and a schema
)

type request struct {
	Job   Job
	Args  [][]byte
	Limit int
}

type reply struct {
	JSON []byte
	Err  *process.Error
}

// RunIfAsked turns the program into a parser, for good, if a pool started it.
func RunIfAsked() {
	if len(os.Args) != 2 || os.Args[1] != childArg {
		return
	}
	// A service manager signals every process; calls must drain first.
	signal.Ignore(syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	debug.SetMaxStack(maxStack)
	debug.SetMemoryLimit(maxMemory * 3 / 4)
	in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		// The pipes close however the gateway ends.
		var req request
		if in.Decode(&req) != nil || out.Encode(req.answer()) != nil {
			os.Exit(0)
		}
	}
}

func (req request) answer() (res reply) {
	done := make(chan struct{})
	defer close(done)
	go watch(done)
	defer func() {
		if recover() != nil {
			res.Err = process.Errorf(process.InvalidArgument, "this input cannot be read: check that it is well formed")
		}
	}()
	var err error
	switch req.Job {
	case DecodeYAML:
		res.JSON, err = decodeYAML(req.Args[0], req.Limit)
	case EncodeYAML:
		res.JSON, err = encodeYAML(req.Args[0])
	case Repair:
		res.JSON, err = repair(req.Args[0])
	case Validate:
		res.JSON, err = validate(req.Args[0], req.Args[1])
	}
	switch {
	case err != nil:
		return reply{Err: process.AsError(err)}
	case len(res.JSON) > req.Limit:
		return reply{Err: TooLarge(req.Limit)}
	}
	return res
}

// watch ends the program if a job passes a limit.
func watch(done <-chan struct{}) {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for started, tick := time.Now(), time.Tick(10*time.Millisecond); ; {
		select {
		case <-done:
			return
		case <-tick:
			if metrics.Read(heap); heap[0].Value.Uint64() > maxMemory || time.Since(started) > maxTime {
				os.Exit(1)
			}
		}
	}
}

// TooLarge is the error for a result that would have more than limit bytes.
func TooLarge(limit int) *process.Error {
	return process.Errorf(process.ResourceExhausted, "the result is over the limit of %d bytes: send less, or raise --max-message", limit)
}
