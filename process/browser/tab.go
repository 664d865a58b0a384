package browser

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/yaogate/yaogate/process"
)

const (
	viewportWidth, viewportHeight = 1280, 720
	// maxLabelBytes limits a title, a URL or a dialog's message in an output.
	maxLabelBytes = 2048
	// dialogOpen is the Reason of the error of a call that a dialog stopped.
	dialogOpen = "dialog_open"
)

// A tab is a page of a session, which the session opened or a page did.
type tab struct {
	*link
	s *session
	// name is its tab_id.
	name string

	// The rest is under s.mu.
	remote []*link // its out-of-process frames
	dialog *dialog
	// free ends when a dialog or a crash stops the page from answering.
	free  context.Context
	block context.CancelCauseFunc
	load  loadState
	// changed is closed and replaced when load or dialog changes.
	changed chan struct{}
}

// loadState is how far the main frame is.
type loadState struct {
	// loading lasts from the request for a navigation to the end of its load.
	loading bool
	// loader names the document, parsed says that it has had DOMContentLoaded, and status is its response's.
	loader cdp.LoaderID
	parsed bool
	status int64
	url    string
	// failed says that the document is Chromium's own error page.
	failed bool
}

type dialog struct {
	Type          string `json:"type" jsonschema:"alert, confirm or prompt"`
	Message       string `json:"message"`
	DefaultPrompt string `json:"default_prompt,omitzero"`
}

// A frame is a document of a tab, with the link that reaches it.
type frame struct {
	*cdp.Frame
	link *link
}

// prune drops the tabs that have closed. The active one gives way to its opener, or the newest.
func (s *session) prune() {
	s.tabs = slices.DeleteFunc(s.tabs, func(t *tab) bool { return hasEnded(t.link) })
	if closed := s.active; closed == nil || hasEnded(closed.link) {
		s.active = nil
		for _, t := range s.tabs {
			if s.active = t; closed != nil && t.info.TargetID == closed.info.OpenerID {
				break
			}
		}
	}
}

// allTabs returns the open tabs, oldest first, and the active one.
func (s *session) allTabs() (tabs []*tab, active *tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.prune()
	return slices.Clone(s.tabs), s.active
}

// tab returns the active tab, which is a new one if all have closed.
func (s *session) tab(ctx context.Context) (*tab, error) {
	if _, active := s.allTabs(); active != nil {
		return active, nil
	}
	return s.newTab(ctx)
}

// newTab opens a blank tab, and does not make it the active one.
func (s *session) newTab(ctx context.Context) (*tab, error) {
	full := exceeded("max_tabs", s.budget.MaxTabs, "close one with browser.CloseTab")
	if tabs, _ := s.allTabs(); int64(len(tabs)) >= s.budget.MaxTabs {
		return nil, full
	}
	// The browser tells of the attachment before it answers.
	made, err := call(ctx, s.browser.link, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: s.context})
	if err != nil {
		return nil, err
	}
	tabs, _ := s.allTabs()
	if i := slices.IndexFunc(tabs, func(t *tab) bool { return t.info.TargetID == made.TargetID }); i >= 0 {
		// Its renderer crashes if it is navigated before it has answered once.
		_, err = call(ctx, tabs[i].link, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
		return tabs[i], err
	}
	return nil, full
}

// close returns once the tab has gone.
func (t *tab) close(ctx context.Context) error {
	send(t.s.browser.link, target.CloseTarget, target.CloseTargetParams{TargetID: t.info.TargetID})
	select {
	case <-t.life.Done():
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// update changes the tab's state, and wakes those who await it.
func (t *tab) update(change func()) {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	change()
	close(t.changed)
	t.changed = make(chan struct{})
}

// await returns the main frame's state once done accepts it. Like call, it fails on a dialog or a crash.
func (t *tab) await(ctx context.Context, done func(loadState) bool) (loadState, error) {
	for {
		t.s.mu.Lock()
		load, changed, free := t.load, t.changed, t.free
		t.s.mu.Unlock()
		if done(load) {
			return load, nil
		}
		select {
		case <-changed:
		case <-free.Done():
			return load, context.Cause(free)
		case <-ctx.Done():
			return load, context.Cause(ctx)
		}
	}
}

func (t *tab) mainFrame() cdp.FrameID { return cdp.FrameID(t.info.TargetID) }

func (t *tab) watchLoad() {
	inMain := func(id cdp.FrameID, change func()) {
		if id == t.mainFrame() {
			t.update(change)
		}
	}
	var answered cdp.LoaderID
	var status int64
	on(t.link, network.ResponseReceived, func(e network.EventResponseReceived) {
		if e.FrameID == t.mainFrame() && e.Type == network.ResourceTypeDocument {
			answered, status = e.LoaderID, e.Response.Status
		}
	})
	on(t.link, page.FrameNavigated, func(e page.EventFrameNavigated) {
		inMain(e.Frame.ID, func() {
			t.load = loadState{loading: true, loader: e.Frame.LoaderID, url: e.Frame.URL + e.Frame.URLFragment}
			if e.Frame.UnreachableURL != "" {
				t.load.url, t.load.failed = e.Frame.UnreachableURL, true
			}
			if answered == e.Frame.LoaderID {
				t.load.status = status
			}
		})
	})
	on(t.link, page.NavigatedWithinDocument, func(e page.EventNavigatedWithinDocument) { inMain(e.FrameID, func() { t.load.url = e.URL }) })
	on(t.link, page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) {
		if e.Disposition == "currentTab" {
			inMain(e.FrameID, func() { t.load.loading = true })
		}
	})
	on(t.link, page.FrameStartedLoading, func(e page.EventFrameStartedLoading) { inMain(e.FrameID, func() { t.load.loading = true }) })
	on(t.link, page.FrameStoppedLoading, func(e page.EventFrameStoppedLoading) { inMain(e.FrameID, func() { t.load.loading = false }) })
	on(t.link, page.DomContentEventFired, func(page.EventDomContentEventFired) { t.update(func() { t.load.parsed = true }) })
	on(t.link, inspector.TargetCrashed, func(inspector.EventTargetCrashed) {
		t.update(func() {
			t.unblock()
			t.block(process.Errorf(process.Unavailable, "the tab crashed: load a page again with browser.Navigate"))
		})
	})
	on(t.link, inspector.TargetReloadedAfterCrash, func(inspector.EventTargetReloadedAfterCrash) { t.update(t.unblock) })
}

func (t *tab) watchDialogs() {
	on(t.link, page.JavascriptDialogOpening, func(e page.EventJavascriptDialogOpening) {
		if e.Type == page.DialogTypeBeforeunload {
			send(t.link, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			return
		}
		d := &dialog{string(e.Type), t.s.label(e.Message), t.s.label(e.DefaultPrompt)}
		err := process.Errorf(process.FailedPrecondition, "the page shows a dialog (%s) that says \"%s\": answer it with browser.HandleDialog", d.Type, d.Message)
		err.Reason = dialogOpen
		t.update(func() { t.dialog = d; t.block(err) })
	})
	on(t.link, page.JavascriptDialogClosed, func(page.EventJavascriptDialogClosed) { t.update(t.unblock) })
}

func (t *tab) unblock() {
	if t.dialog = nil; t.free == nil || t.free.Err() != nil {
		t.free, t.block = context.WithCancelCause(t.life)
	}
}

func (t *tab) gate() context.Context {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	return t.free
}

// openDialog returns the dialog that the page is waiting on, or nil.
func (t *tab) openDialog() *dialog {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	return t.dialog
}

// isDialog reports whether err says that a dialog is open.
func isDialog(err error) bool {
	e, ok := errors.AsType[*process.Error](err)
	return ok && e.Reason == dialogOpen
}

// links returns the tab's own link, and then those of its out-of-process frames.
func (t *tab) links() []*link {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	return append([]*link{t.link}, t.remote...)
}

// frames returns the tab's frames: the main one first, and each after its parent.
func (t *tab) frames(ctx context.Context) (frames []frame, err error) {
	for _, l := range t.links() {
		tree, err := call(ctx, l, page.GetFrameTree, cdp.Empty{})
		if err != nil && l != t.link && hasEnded(l) {
			continue
		}
		if err != nil {
			return nil, err
		}
		for queue := []*page.FrameTree{tree.FrameTree}; len(queue) > 0; queue = append(queue[1:], queue[0].ChildFrames...) {
			frames = append(frames, frame{queue[0].Frame, l})
		}
	}
	return frames, nil
}

// location returns the tab's URL and title, even while its page does not answer.
func (t *tab) location(ctx context.Context) (url, title string, err error) {
	history, err := callPast(ctx, t.link, page.GetNavigationHistory, cdp.Empty{})
	if err == nil && history.CurrentIndex >= 0 && history.CurrentIndex < int64(len(history.Entries)) {
		entry := history.Entries[history.CurrentIndex]
		return t.s.label(entry.URL), t.s.label(entry.Title), nil
	}
	// Between two documents there is no history to ask.
	now, err := call(ctx, t.s.browser.link, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: t.info.TargetID})
	if err != nil {
		return "", "", err
	}
	return t.s.label(now.TargetInfo.URL), t.s.label(now.TargetInfo.Title), nil
}

// label makes a page's text fit for one field of an output.
func (s *session) label(text string) string {
	if text = s.redact(text); len(text) > maxLabelBytes {
		return strings.ToValidUTF8(text[:maxLabelBytes], "") + "…"
	}
	return text
}
