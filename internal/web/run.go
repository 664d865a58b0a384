package web

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/yaogate/yaogate/process"
)

// runner serves POST /v1/run/{process}.
type runner struct{ pipeline *process.Pipeline }

func (rn runner) serve(w http.ResponseWriter, r *http.Request, caller process.Caller) {
	req := process.Request{Caller: caller, Name: r.PathValue("process")}
	var err error
	if req.Timeout, err = parseTimeout(r.URL.Query().Get("timeout")); err == nil {
		req.Args, err = ReadBody(w, r, rn.pipeline.MaxBytes())
	}
	if err != nil {
		WriteError(w, err)
		return
	}
	if AcceptsEvents(r) {
		rn.stream(w, r, req)
		return
	}
	res, err := rn.pipeline.Call(r.Context(), req)
	if err != nil {
		WriteError(w, err)
		return
	}
	writeJSON(w, http.StatusOK, res.JSON)
}

func parseTimeout(text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || seconds < 0 || math.IsNaN(seconds) {
		return 0, process.Errorf(process.InvalidArgument, "timeout is %.32q: give a number of seconds, such as ?timeout=60", text)
	}
	return time.Duration(math.Ceil(min(seconds, math.MaxInt32) * float64(time.Second))), nil
}

// ReadBody reads a body of at most limit bytes. Any error is coded.
func ReadBody(w http.ResponseWriter, r *http.Request, limit int) ([]byte, error) {
	var body []byte
	var err error
	if r.ContentLength <= int64(limit) {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, int64(limit)))
	}
	switch _, over := errors.AsType[*http.MaxBytesError](err); {
	case over || r.ContentLength > int64(limit):
		return nil, process.StatusError(http.StatusRequestEntityTooLarge,
			fmt.Sprintf("the body is over the limit of %d bytes: send less, or raise --max-message", limit))
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, process.StatusError(http.StatusRequestTimeout,
			fmt.Sprintf("the body did not arrive within the limit of %v: send it again", transferTimeout))
	case err != nil:
		return nil, process.Errorf(process.InvalidArgument, "the body could not be read (%v): send it again", err)
	}
	return body, nil
}
