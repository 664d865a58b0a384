package cluster

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/process"
)

func TestAnAssertionIsGoodForOneRequestAtOneReplica(t *testing.T) {
	key := []byte("shared")
	c := &Cluster{notary: notary{key: key, self: "b"}}
	sign := func(key []byte, to string) string {
		signed, _ := (&notary{key: key}).sign(assert(to, process.Forwarded{Caller: process.AppCaller("ada", "grpc"), Name: "a.B", Args: json.RawMessage("[1]")}, false))
		return signed
	}
	good := sign(key, "b")
	for _, tt := range []struct {
		signed string
		after  time.Duration
		want   string
	}{
		{"short", 0, "not signed"},
		{sign([]byte("other"), "b"), 0, "not signed"},
		{strings.Replace(good, "ada", "eve", 1), 0, "not signed"},
		{sign(key, "c"), 0, "another replica"},
		{good, assertionLife + time.Second, "expired"},
		{good, -assertionLife - time.Minute, "clocks differ"},
		{good, 0, ""},
		{good, 0, "has been used"},
	} {
		a, err := c.notary.verify(tt.signed, time.Now().Add(tt.after))
		if tt.want == "" && (err != nil || a.Subject != "ada" || !a.App) || tt.want != "" && (err == nil || !strings.Contains(err.Error(), tt.want)) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
	}
	_, err := c.Receive(t.Context(), sign(key, "b"), func(req any) error {
		req.(*pb.RunRequest).Process, req.(*pb.RunRequest).Args = "a.B", []byte("[2]")
		return nil
	}, func(context.Context, any) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "another request") {
		t.Errorf("other arguments: %v", err)
	}
}
