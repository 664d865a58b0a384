// Package entry reads the headers that mean the same at the gRPC and HTTP doors.
package entry

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
)

const maxSessionID = 256

// Headers reaches a request's headers and those of its response. The letter case of
// a name does not count.
type Headers interface {
	Get(name string) string
	// Send adds pairs of a name and a value to the response.
	Send(pairs ...string)
}

type carriedKey struct{}

// Carry makes who the caller of a request with this context and no token of its
// own. It is for a request that one door hands to another, in memory.
func Carry(ctx context.Context, who *process.Identity) context.Context {
	return context.WithValue(ctx, carriedKey{}, who)
}

// Trace returns the caller's place in a trace, if it gave one.
func Trace[H interface{ Get(name string) string }](h H) process.Trace {
	// In net/http's own spelling, looking for it takes no allocation.
	if parent := h.Get("Traceparent"); parent != "" {
		return process.NewTrace(parent, h.Get("Tracestate"))
	}
	return process.Trace{}
}

// Identify returns who is calling. If that took a refresh, it sends the new pair
// before the call runs, so that the client has it whatever happens next.
func Identify[H Headers](ctx context.Context, id process.Identifier, door string, h H) (process.Caller, error) {
	version := h.Get("x-protocol-version")
	if major, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), "."); version != "" && major != "1" {
		return process.Caller{}, process.Errorf(process.FailedPrecondition,
			"x-protocol-version is %.32q, but this gateway speaks major version 1: use a client for that version", version)
	}
	session := h.Get("x-session-id")
	if len(session) > maxSessionID || !utf8.ValidString(session) {
		return process.Caller{}, process.Errorf(process.InvalidArgument,
			"x-session-id must be UTF-8 text within the limit of %d bytes", maxSessionID)
	}
	token := h.Get("authorization")
	if token == "" {
		if who, ok := ctx.Value(carriedKey{}).(*process.Identity); ok {
			return process.Caller{Identity: who, Door: door, SessionID: session, Trace: Trace(h)}, nil
		}
	}
	who, renewed, err := id.Identify(ctx, process.Credentials{Token: token, Refresh: h.Get("x-refresh-token"), Door: door})
	if err != nil {
		return process.Caller{}, err
	}
	if renewed != nil {
		h.Send("x-access-token", renewed.Token, "x-refresh-token", renewed.Refresh)
	}
	return process.Caller{Identity: who, Door: door, SessionID: session, Trace: Trace(h)}, nil
}
