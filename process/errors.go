package process

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
)

// Code classifies an error. The values are gRPC's.
type Code = codes.Code

// The codes that processes use.
const (
	Canceled           = codes.Canceled
	InvalidArgument    = codes.InvalidArgument
	DeadlineExceeded   = codes.DeadlineExceeded
	NotFound           = codes.NotFound
	AlreadyExists      = codes.AlreadyExists
	PermissionDenied   = codes.PermissionDenied
	ResourceExhausted  = codes.ResourceExhausted
	FailedPrecondition = codes.FailedPrecondition
	Aborted            = codes.Aborted
	Unimplemented      = codes.Unimplemented
	Internal           = codes.Internal
	Unavailable        = codes.Unavailable
	Unauthenticated    = codes.Unauthenticated
)

// maxMessage keeps an error within what gRPC clients accept in a trailer, which
// is 8 KiB after percent-encoding has tripled each non-ASCII byte.
const maxMessage = 2 << 10

// ErrUnwritten marks a failed write to the database, such as on a full disk. A
// handler that returns it is answered Unavailable, not Internal.
var ErrUnwritten = errors.New("the database could not be written")

// ErrUnread likewise marks a read that failed because the database is out of reach.
var ErrUnread = errors.New("the database could not be reached")

// An Error is the one error type that every door can translate. Programs branch
// on the code; the message tells a person or a model what to do next.
type Error struct {
	Code Code
	// Status is the HTTP status. A script may choose one that has no Code.
	Status  int
	Message string
	// Refused says that the call's name, scope or rate limit stopped it. The code
	// cannot tell, since a script may throw a 403 or a 429 of its own.
	Refused bool
	// Audience says whether a stranger may be told it.
	Audience Audience
	// Reason is a word for programs, such as a model provider's own error code.
	Reason string
	// RetryAfter is how long to wait before trying again, if that is known.
	RetryAfter time.Duration
}

// refused returns a copy of e, which may be shared, with Refused set as given.
func (e Error) refused(is bool) *Error {
	e.Refused = is
	return &e
}

func (e *Error) Error() string { return e.Message }

// statuses pairs codes with HTTP statuses. The first row for a status gives its code.
var statuses = []struct {
	code   Code
	status int
}{
	{InvalidArgument, http.StatusBadRequest},
	{Unauthenticated, http.StatusUnauthorized},
	{PermissionDenied, http.StatusForbidden},
	{NotFound, http.StatusNotFound},
	{AlreadyExists, http.StatusConflict},
	{Aborted, http.StatusConflict},
	{FailedPrecondition, http.StatusPreconditionFailed},
	{ResourceExhausted, http.StatusTooManyRequests},
	{ResourceExhausted, http.StatusRequestEntityTooLarge},
	{Canceled, 499},
	{Unimplemented, http.StatusNotImplemented},
	{Unavailable, http.StatusServiceUnavailable},
	{Unavailable, http.StatusBadGateway},
	{DeadlineExceeded, http.StatusGatewayTimeout},
	{DeadlineExceeded, http.StatusRequestTimeout},
}

// Errorf returns an error with a code.
func Errorf(code Code, format string, args ...any) *Error {
	e := &Error{Code: code, Status: http.StatusInternalServerError, Message: clip(fmt.Sprintf(format, args...))}
	for _, row := range statuses {
		if row.code == code {
			e.Status = row.status
			break
		}
	}
	return e
}

// StatusError returns an error with an HTTP status and the nearest code.
func StatusError(status int, message string) *Error {
	if status < 400 || status > 599 {
		status = http.StatusInternalServerError
	}
	e := &Error{Code: Internal, Status: status, Message: clip(message)}
	if status < 500 {
		e.Code = InvalidArgument
	}
	for _, row := range statuses {
		if row.status == status {
			e.Code = row.code
			break
		}
	}
	return e
}

// AsError returns the coded form of a non-nil error. One without a code is Internal.
func AsError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return Errorf(DeadlineExceeded, "the caller's deadline passed")
	case errors.Is(err, context.Canceled):
		return Errorf(Canceled, "the caller cancelled the call")
	}
	return Errorf(Internal, "%v", err)
}

// CodeOf returns the code of err, which may be nil.
func CodeOf(err error) Code {
	if err == nil {
		return codes.OK
	}
	return AsError(err).Code
}

const clipMark = " … "

// clip keeps both ends of a long message, as the place or advice comes last.
func clip(s string) string {
	if len(s) > maxMessage {
		s = s[:maxMessage*3/4] + clipMark + s[len(s)-maxMessage/4:]
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}
