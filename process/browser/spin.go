package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// spinPatience is how long a page that is being left may take to answer.
const spinPatience = time.Second

// leaveIfSpinning replaces a page that does not answer with a blank one. The next page of the
// same site would get the same process, and wait for it for ever.
func (t *tab) leaveIfSpinning(ctx context.Context) error {
	probe, cancel := context.WithTimeout(ctx, spinPatience)
	defer cancel()
	if _, err := call(probe, t.link, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}); err == nil || probe.Err() == nil || ctx.Err() != nil {
		return nil
	}
	// Both commands interrupt a script. The first keeps a timer from starting it again.
	send(t.link, page.StopLoading, cdp.Empty{})
	send(t.link, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	defer send(t.link, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{})
	send(t.link, runtime.TerminateExecution, cdp.Empty{})
	nav, err := callPast(ctx, t.link, page.Navigate, page.NavigateParams{URL: "about:blank"})
	if err == nil {
		_, err = t.settle(ctx, nav.LoaderID)
	}
	return err
}
