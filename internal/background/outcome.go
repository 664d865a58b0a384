package background

import (
	"context"

	"github.com/yaogate/yaogate/process"
)

// A State says whether a call has ended, and how.
type State string

// The states of a call.
const (
	Running     State = "running"
	Succeeded   State = "succeeded"
	Failed      State = "failed"
	Cancelled   State = "cancelled"
	Interrupted State = "interrupted"
)

// Values implements process.Enum.
func (State) Values() []string {
	return []string{string(Running), string(Succeeded), string(Failed), string(Cancelled), string(Interrupted)}
}

// A Failure is a coded error as data.
type Failure struct {
	Code    int    `json:"code" jsonschema:"the HTTP status, such as 404"`
	Name    string `json:"name" jsonschema:"the gRPC code, such as NotFound"`
	Message string `json:"message"`
}

// FailureOf returns nil for a nil error.
func FailureOf(err error) *Failure {
	if err == nil {
		return nil
	}
	e := process.AsError(err)
	return &Failure{Code: e.Status, Name: e.Code.String(), Message: e.Message}
}

// StateOf tells how a call ended that ran with a group's ctx and returned err.
func StateOf(ctx context.Context, err error) State {
	switch {
	case err == nil:
		return Succeeded
	case ctx.Err() != nil:
		return Interrupted
	}
	return Failed
}
