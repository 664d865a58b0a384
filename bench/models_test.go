package main

import (
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestModelsChecksAnswersAndUsageOfTheRealBinary(t *testing.T) {
	needLinux(t)
	r, err := newModelRig(&bench{binary: servertest.Binary(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer r.close()
	ours, err := r.startGateway(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer ours.stop()
	if before, during, err := r.holdStreams(t.Context(), ours, 10); err != nil || before < 1 || during < 1 {
		t.Errorf("open streams: got %v, %v and %v", before, during, err)
	}
	if err := r.checkUsage(t.Context(), ours, 11); err != nil {
		t.Error(err)
	}
	if err := r.checkUsage(t.Context(), ours, 12); err == nil {
		t.Error("a chat that was never recorded went unnoticed")
	}
	for _, stream := range []bool{false, true} {
		c := newChat("1", 1, stream)
		c.want = newChat("2", 1, stream).want
		if err := c.send(t.Context(), r.client, ours, func() {}); err == nil || !strings.Contains(err.Error(), "wrong answer") {
			t.Errorf("stream %v: got %v, want a wrong answer", stream, err)
		}
	}
}
