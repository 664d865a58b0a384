package fetch_test

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

// A remote is another server, on loopback.
type remote struct {
	*httptest.Server
	host              string
	requests, hanging atomic.Int32
}

func startRemote(t *testing.T) *remote {
	s, mux := &remote{}, http.NewServeMux()
	number := func(r *http.Request, name string) int {
		n, _ := strconv.Atoi(cmp.Or(r.PathValue(name), r.URL.Query().Get(name)))
		return n
	}
	echo := func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		headers := map[string]string{"Host": r.Host}
		for name, values := range r.Header {
			headers[name] = strings.Join(values, "|")
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"method": r.Method, "uri": r.RequestURI, "headers": headers, "body": string(body)})
	}
	mux.HandleFunc("/echo", echo)
	mux.HandleFunc("/echo/", echo)
	mux.HandleFunc("/reply", func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Set-Cookie"], w.Header()["X-Twice"] = []string{"a=1", "b=2"}, []string{"1", "2"}
		w.Header().Set("Content-Type", cmp.Or(r.FormValue("type"), "text/plain"))
		w.WriteHeader(cmp.Or(number(r, "status"), http.StatusOK))
		fmt.Fprint(w, strings.Repeat(r.FormValue("body"), cmp.Or(number(r, "times"), 1)))
	})
	mux.HandleFunc("/redirect", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", r.URL.Query().Get("to"))
		w.WriteHeader(cmp.Or(number(r, "status"), http.StatusFound))
	})
	mux.HandleFunc("/hops/{left}", func(w http.ResponseWriter, r *http.Request) {
		if left := number(r, "left"); left > 0 {
			http.Redirect(w, r, strconv.Itoa(left-1), http.StatusFound)
		}
	})
	mux.HandleFunc("/header", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Long", strings.Repeat("a", number(r, "size")))
	})
	mux.HandleFunc("/gzip", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		zip := gzip.NewWriter(w)
		defer zip.Close()
		fmt.Fprint(zip, strings.Repeat("a", number(r, "size")))
	})
	mux.HandleFunc("/upload", func(w http.ResponseWriter, r *http.Request) {
		parts := []string{}
		for form, err := r.MultipartReader(); err == nil; {
			part, err := form.NextPart()
			if err != nil {
				break
			}
			content, _ := io.ReadAll(part)
			parts = append(parts, fmt.Sprintf("%s:%s:%s", part.FormName(), part.FileName(), content))
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(parts)
	})
	// These two send the body that they are asked for, and never finish it.
	begin := func(w http.ResponseWriter, r *http.Request) {
		if body := r.FormValue("body"); body != "" {
			fmt.Fprint(w, body)
			w.(http.Flusher).Flush()
		}
	}
	mux.HandleFunc("/drop", func(w http.ResponseWriter, r *http.Request) {
		begin(w, r)
		panic(http.ErrAbortHandler)
	})
	mux.HandleFunc("/hang", func(w http.ResponseWriter, r *http.Request) {
		s.hanging.Add(1)
		defer s.hanging.Add(-1)
		begin(w, r)
		<-r.Context().Done()
	})
	mux.HandleFunc("/hanging", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, s.hanging.Load()) })

	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		mux.ServeHTTP(w, r)
	}))
	s.host = s.Listener.Addr().String()
	t.Cleanup(s.Close)
	return s
}
