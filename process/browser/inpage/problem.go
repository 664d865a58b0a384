package inpage

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process"
)

// A Problem is why an element cannot be used.
type Problem struct {
	Reason string
	// Detail may quote the page.
	Detail string
}

func (p *Problem) Error() string { return p.Coded("the element").Message }

// Coded words p for a caller, who knows the element as what.
func (p *Problem) Coded(what string) *process.Error {
	code, text := process.FailedPrecondition, ""
	switch p.Reason {
	case "not_found":
		code, text = process.NotFound, "was not found: call browser.Observe to see the page, or browser.WaitFor if it is still loading"
	case "stale":
		code, text = process.NotFound, "is stale, as its element is no longer shown in this tab: call browser.Observe and use a new ref"
	case "ambiguous":
		code, text = process.InvalidArgument, "is ambiguous, with "+p.Detail+": narrow it, or use a ref"
	case "invalid_selector":
		code, text = process.InvalidArgument, "is not valid CSS: correct it, or use a ref from browser.Observe"
	case "wrong_element":
		code, text = process.InvalidArgument, "does not suit this action: "+p.Detail
	case "no_option":
		code, text = process.NotFound, "has no such option: choose among "+p.Detail
	case "covered":
		text = "is covered by " + p.Detail + ": close or move that first"
	case "not_visible":
		text = "is not visible" + aside(p.Detail) + ": open what holds it first"
	case "disabled":
		text = "is disabled" + aside(p.Detail) + ": see with browser.Observe what the page needs first"
	case "moving":
		text = "keeps moving: try again once it is still"
	case "no_focus":
		text = "did not keep the focus: click it first, or close the dialog above it"
	case "no_text":
		code, text = process.NotFound, "did not appear: call browser.Observe to see the page"
	case "still_shown":
		text = "is still shown: call browser.Observe to see the page"
	}
	err := process.Errorf(code, "%s %s", what, text)
	err.Reason = p.Reason
	return err
}

func aside(detail string) string {
	if detail == "" {
		return ""
	}
	return " (" + detail + ")"
}

// final reports whether waiting cannot help.
func (p *Problem) final() bool {
	return p.Reason == "ambiguous" || p.Reason == "invalid_selector" || p.Reason == "wrong_element" || p.Reason == "stale"
}

const retryEvery = 40 * time.Millisecond

// retry runs try until it succeeds, or cannot. When ctx ends it returns the last Problem.
// Chromium's own errors are tried again too: they say that a document went away under the call.
func retry(ctx context.Context, try func() error) error {
	var last error
	for {
		err := try()
		problem, isProblem := errors.AsType[*Problem](err)
		_, replaced := errors.AsType[*cdproto.Error](err)
		switch {
		case err == nil, isProblem && problem.final():
			return err
		case isProblem:
			last = err
		case !replaced && ctx.Err() == nil:
			return err
		}
		if !background.Sleep(ctx, retryEvery) {
			return cmp.Or(last, ctx.Err())
		}
	}
}
