package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/process"
)

var (
	errWrong = errors.New("wrong answer")
	errHung  = fmt.Errorf("no answer in %v", patience)
)

type object = map[string]any

// A call is one use of a door, of one step or several. The first step that
// fails sets err, and the later ones do nothing.
type call struct {
	rig *rig
	// id is unique, and the right answer holds it.
	id    string
	ctx   context.Context
	rpc   *client.Client
	token string
	err   error

	dropped atomic.Bool
	// lasting is ctx as it would be without a drop.
	lasting  context.Context
	cleanups []func()
}

// newCall returns a call by admin. end cleans up after it, and says how it went.
func (r *rig) newCall(ctx context.Context) (c *call, end func() error) {
	// No deadline is sent, so that the gateway's own apply.
	ctx, cancel := context.WithCancelCause(ctx)
	hang := time.AfterFunc(patience, func() { cancel(errHung) })
	c = &call{rig: r, id: rand.Text(), ctx: ctx, lasting: ctx, rpc: r.rpc, token: r.admin}
	return c, func() error {
		for _, cleanup := range slices.Backward(c.cleanups) {
			cleanup()
		}
		defer cancel(nil)
		if !hang.Stop() {
			return errors.Join(errHung, c.err)
		}
		return c.err
	}
}

// await tries check until it passes, and returns its last error if it never does.
func (r *rig) await(ctx context.Context, check func(*call) error) error {
	for began := time.Now(); ; {
		c, end := r.newCall(ctx)
		err := cmp.Or(check(c), end())
		if err == nil || time.Since(began) > patience || !sleep(ctx, 50*time.Millisecond) {
			return err
		}
	}
}

// dropAfter has the client cancel, lose its connection or lose its token.
func (c *call) dropAfter(delay time.Duration) {
	var drop func()
	c.ctx, drop = context.WithCancel(c.ctx)
	select {
	case <-c.rig.revocations:
		drop = c.ownToken()
	default:
		if mathrand.N(2) == 0 {
			break
		}
		if rpc, err := client.New(c.rig.GRPCAddr); c.ok(err) {
			cancel := drop
			c.rpc, drop = rpc, func() { rpc.Close(); cancel() }
			c.cleanups = append(c.cleanups, drop)
		}
	}
	timer := time.AfterFunc(delay, func() { c.dropped.Store(true); drop() })
	c.cleanups = append(c.cleanups, func() { timer.Stop() })
}

// ownToken gives the call a token that ends with it, and so ends what it leaves behind.
func (c *call) ownToken() (revoke func()) {
	created := c.surely("tokens.Create", object{"scopes": []string{"admin"}})
	id := object{"token_id": field(created, "token_id")}
	c.token = field(created, "token")
	c.finally("tokens.Revoke", id)
	return func() { _, _ = c.rig.rpc.Run(withToken(c.lasting, c.rig.admin), "tokens.Revoke", id) } // finally checks
}

func withToken(ctx context.Context, token string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", token)
}

// authorized returns the context for an RPC.
func (c *call) authorized() context.Context { return withToken(c.ctx, c.token) }

// ok keeps the first error, and reports whether there has been none.
func (c *call) ok(err error) bool {
	c.err = cmp.Or(c.err, err)
	return c.err == nil
}

// want fails the call unless got holds each part.
func (c *call) want(got string, parts ...string) {
	for _, part := range parts {
		if !strings.Contains(got, part) {
			c.ok(fmt.Errorf("%w: want %.300q in %.600q", errWrong, part, got))
		}
	}
}

// input is what most of the app's functions take, and echo is what they return.
func (c *call) input() object { return object{"id": c.id} }
func (c *call) echo() string  { return "[" + c.id + "]" }

func (c *call) run(name string, args ...any) string {
	if c.err != nil {
		return ""
	}
	result, err := c.rpc.Run(c.authorized(), name, args...)
	c.ok(step(name, err))
	return string(result)
}

// stream returns the chunks and the result, a line each.
func (c *call) stream(name string, args ...any) string {
	if c.err != nil {
		return ""
	}
	var lines strings.Builder
	result, err := c.rpc.Stream(c.authorized(), name, func(chunk json.RawMessage) error {
		fmt.Fprintf(&lines, "%s\n", chunk)
		return nil
	}, args...)
	c.ok(step(name, err))
	return lines.String() + string(result)
}

// surely runs a process as admin, also after a drop or a failure.
func (c *call) surely(name string, args ...any) string {
	result, err := c.rig.rpc.Run(withToken(c.lasting, c.rig.admin), name, args...)
	c.ok(step(name, err))
	return string(result)
}

// finally is surely, once the call has ended.
func (c *call) finally(name string, args ...any) {
	c.cleanups = append(c.cleanups, func() { c.surely(name, args...) })
}

func step(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// post returns the whole answer to an HTTP request. header is a name and a value, or nothing.
func (c *call) post(path string, body any, header ...string) string {
	req, err := http.NewRequestWithContext(c.ctx, http.MethodPost, "http://"+c.rig.HTTPAddr+path, bytes.NewReader(encode(body)))
	if !c.ok(err) {
		return ""
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.Header.Set("Content-Type", "application/json")
	if len(header) == 2 {
		req.Header.Set(header[0], header[1])
	}
	res, err := c.rig.web.Do(req)
	if !c.ok(err) {
		return ""
	}
	defer res.Body.Close()
	answer, err := io.ReadAll(res.Body)
	c.ok(err)
	return c.checkHTTP(res.StatusCode, string(answer))
}

// checkHTTP fails the call if the status is an error's, or a stream ended with one.
func (c *call) checkHTTP(statusCode int, answer string) string {
	if statusCode >= http.StatusBadRequest {
		c.failWithStatus(statusCode, answer)
	}
	for _, event := range events(answer) {
		if code, ok := find(event, "code").(float64); ok {
			c.failWithStatus(int(code), event)
		} else if find(event, "error") != nil {
			c.failUncoded(event)
		}
	}
	return answer
}

func (c *call) failWithStatus(statusCode int, message string) {
	c.ok(status.Error(process.StatusError(statusCode, message).Code, message))
}

// failUncoded is for protocols whose errors have no room for a code. The
// gateway's own count of Internal errors tells if it was one.
func (c *call) failUncoded(message string) { c.failWithStatus(http.StatusServiceUnavailable, message) }

// receive returns the data of a stream's chunks, or fails the call.
func receive[T interface{ GetData() []byte }](c *call, stream interface{ Recv() (T, error) }, err error) (chunks []string) {
	for c.ok(err) {
		var chunk T
		if chunk, err = stream.Recv(); errors.Is(err, io.EOF) {
			break
		}
		chunks = append(chunks, string(chunk.GetData()))
	}
	return chunks
}
