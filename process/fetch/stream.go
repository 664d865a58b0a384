package fetch

import (
	"bufio"
	"context"
	"errors"

	"github.com/yaogate/yaogate/process"
)

type streamInput struct {
	Method string `json:"method" jsonschema:"such as GET or POST"`
	target
	Handler string `json:"handler,omitzero" jsonschema:"a process to call with each line, which returns 0 to stop or -1 to fail; without one, the chunks are the result and then each line"`
	payload
	extras
}

func (c *client) stream(ctx context.Context, in streamInput) (reply, error) {
	call := process.CallFrom(ctx)
	if err := checkHandler(call, in.Handler); err != nil {
		return reply{}, err
	}
	r, res, err := c.open(ctx, in.Method, textType, postInput{in.target, in.payload, nil, in.extras})
	if err != nil {
		return failure(ctx, err)
	}
	defer res.Body.Close()
	head := headOf(res)
	// A reader that stops early gets no result, and still needs the status.
	if err := process.Emit(ctx, head); err != nil {
		return reply{}, err
	}

	limit := (call.Pipeline().MaxBytes() - len(`[""]`)) / len(`\u0000`)
	lines := bufio.NewScanner(res.Body)
	lines.Buffer(nil, limit)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		return bufio.ScanLines(data, atEOF && lines.Err() == nil) // a line that was cut off is no line
	})
	for lines.Scan() {
		var verdict process.Result
		if in.Handler == "" {
			err = process.Emit(ctx, lines.Text())
		} else {
			verdict, err = callWith(ctx, in.Handler, call.Redactor().Text(lines.Text()))
		}
		switch {
		case err != nil:
			return reply{}, err
		case string(verdict.JSON) == "0":
			return head, nil
		case string(verdict.JSON) == "-1":
			return reply{Message: "the handler returned -1"}, nil
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return failure(ctx, process.Errorf(process.ResourceExhausted, "a line from %s is over the limit of %d bytes: raise --max-message", origin(r.url), limit))
	case err != nil:
		return failure(ctx, r.failed(err))
	}
	return head, nil
}

// checkHandler fails before a request is sent whose answer would be lost.
func checkHandler(call *process.Call, name string) error {
	if name == "" {
		if call.Streaming() {
			return nil
		}
		return process.Errorf(process.InvalidArgument, "http.Stream has nowhere to send lines: name a process as its third argument, or call it as a stream")
	}
	p, err := call.Pipeline().Registry().Resolve(call.Caller, name)
	if err == nil && !call.Caller.MayRun(p) {
		return process.Errorf(process.PermissionDenied, "this caller may not run the handler %s: it needs the scope process:%[1]s", p.Name)
	}
	return err
}
