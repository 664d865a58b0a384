package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// spinPatience is how long a page that is being left may take to answer.
const spinPatience = time.Second

// leaveIfSpinning ends the process of a page that does not answer. The next page of the
// same site would get that process, and wait for it for ever. Interrupting the script
// is not enough, as a timer can start it again.
func (t *tab) leaveIfSpinning(ctx context.Context) error {
	if t.answers(ctx, spinPatience) {
		return nil
	}
	// Chromium also holds commands back while a navigation waits for its server.
	send(t.link, page.StopLoading, cdp.Empty{})
	if t.answers(ctx, 2*spinPatience) {
		return nil
	}
	free := t.gate()
	send(t.link, page.Crash, cdp.Empty{})
	select {
	case <-free.Done():
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// answers is false only if the page stays silent while ctx lasts.
func (t *tab) answers(ctx context.Context, patience time.Duration) bool {
	probe, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := call(probe, t.link, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	return err == nil || probe.Err() == nil || ctx.Err() != nil
}
