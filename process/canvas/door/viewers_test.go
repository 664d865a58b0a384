package door

import (
	"testing"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/canvas"
)

func TestOneViewerTooMany(t *testing.T) {
	t.Parallel()
	d := door{viewers: make(chan struct{}, maxViewers)}
	for range 1000 {
		d.viewers <- struct{}{}
	}
	if err := d.updates(nil, nil, canvas.Ticket{}); process.CodeOf(err) != process.ResourceExhausted {
		t.Errorf("got %v", err)
	}
}
