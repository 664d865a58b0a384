package outbound

import (
	"context"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func TestSilenceEndsAtItsLimit(t *testing.T) {
	t.Parallel()
	request := func(url string) func(net.Conn) error {
		return func(conn net.Conn) error {
			client := http.Client{Transport: newTransport(func(context.Context, string, string) (net.Conn, error) { return conn, nil })}
			res, err := client.Get(url)
			if err == nil {
				res.Body.Close()
			}
			return err
		}
	}
	for limit, wait := range map[time.Duration]func(net.Conn) error{
		10 * time.Second: request("https://handshake.test"),
		5 * time.Minute:  request("http://headers.test"),
		15 * time.Minute: func(conn net.Conn) error { _, err := io.ReadAll(expiring{conn}); return err },
	} {
		synctest.Test(t, func(t *testing.T) {
			near, silent := net.Pipe()
			defer near.Close()
			go func() { _, _ = io.Copy(io.Discard, silent) }()
			start := time.Now()
			if err := wait(near); err == nil || time.Since(start) != limit {
				t.Errorf("got %v after %v, want an error after %v", err, time.Since(start), limit)
			}
		})
	}
}
