package web

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/yaogate/yaogate/process"
)

// Probe serves GET path without a token: ok, or check's error.
func Probe(mux *http.ServeMux, path string, check func(context.Context) error) {
	mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		BoundUpload(w, r)
		if err := check(r.Context()); err != nil {
			WriteError(w, err)
			return
		}
		writeJSON(w, http.StatusOK, json.RawMessage(`{"status":"ok"}`))
	})
	mux.Handle(path, OnlyAllow("GET, HEAD"))
}

// metrics serves GET /metrics.
func (rn runner) metrics(w http.ResponseWriter, r *http.Request, caller process.Caller) {
	var out struct{ Text string }
	res, err := rn.pipeline.Call(r.Context(), process.Request{Caller: caller, Name: "system.Metrics"})
	if err == nil {
		err = json.Unmarshal(res.JSON, &out)
	}
	if err != nil {
		WriteError(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	Write(w, http.StatusOK, []byte(out.Text))
}
