package browser

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/inpage"
)

// maxOffset limits how far into a tree Observe pages. What lies beyond can be scoped to.
const maxOffset = 8 << 20

// A view is how the page looks after an action.
type view struct {
	AccessibilityTree string   `json:"accessibility_tree,omitzero" jsonschema:"a line for each element; [e12] is its ref"`
	Truncated         []string `json:"truncated,omitzero" jsonschema:"the fields that were cut at the budget"`
	NextOffset        int      `json:"next_offset,omitzero" jsonschema:"pass to Observe as offset for the rest of the tree"`
	Dialog            *dialog  `json:"dialog,omitzero" jsonschema:"the page waits for HandleDialog"`
	Notice            string   `json:"notice,omitzero" jsonschema:"what else happened, or why there is no tree"`
}

// viewInput is embedded in the input of what returns a view.
type viewInput struct {
	Snapshot *bool `json:"snapshot,omitzero" jsonschema:"false leaves out the tree"`
}

type observeOptions struct {
	elementInput
	Offset             int   `json:"offset,omitzero" jsonschema:"next_offset of the previous part"`
	MaxBytes           int64 `json:"max_bytes,omitzero" jsonschema:"of the tree and of the DOM; at most the budget's, which is the default"`
	IncludeVisibleText *bool `json:"include_visible_text,omitzero" jsonschema:"true if left out, except with an offset"`
	IncludeDOM         bool  `json:"include_dom,omitzero"`
}

type observeInput struct {
	observeOptions
	sessionInput
	timeoutInput
}

type observation struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	view
	VisibleText string `json:"visible_text,omitzero"`
	DOM         string `json:"dom,omitzero"`
}

func (t *tab) inPage() *inpage.Page {
	return &inpage.Page{Link: t.link, FrameID: t.mainFrame(), Refs: &t.s.refs, Remote: func(id cdp.FrameID) inpage.Link {
		t.s.mu.Lock()
		defer t.s.mu.Unlock()
		for _, l := range t.remote {
			if cdp.FrameID(l.info.TargetID) == id && !hasEnded(l) {
				return l
			}
		}
		return nil
	}}
}

// snapshot reads the page, or the element that o names. It succeeds while a dialog is open.
func snapshot(ctx context.Context, t *tab, o observeOptions) (out observation, err error) {
	budget := t.s.budget
	switch {
	case o.Offset < 0 || o.Offset > maxOffset:
		return out, process.Errorf(process.InvalidArgument, "offset must be from 0 to %d: beyond that, observe one element by its selector", maxOffset)
	case o.MaxBytes != 0 && o.MaxBytes < utf8.UTFMax:
		return out, process.Errorf(process.InvalidArgument, "max_bytes must be at least %d", utf8.UTFMax)
	case o.MaxBytes > budget.MaxObserveSnapshotBytes:
		return out, exceeded("max_observe_snapshot_bytes", budget.MaxObserveSnapshotBytes, "ask for less, and page with offset")
	}
	scope, err := o.optional()
	if err != nil {
		return out, err
	}
	limit, textLimit := int(cmp.Or(o.MaxBytes, budget.MaxObserveSnapshotBytes)), int(budget.MaxVisibleTextBytes)
	// More is read than is given out, so that a secret across the limit is whole when it is redacted.
	longestSecret := int(budget.MaxTypeInputBytes)
	room := inpage.Room{Tree: o.Offset + limit + 2*longestSecret}
	if *cmp.Or(o.IncludeVisibleText, new(o.Offset == 0)) {
		room.Text = textLimit + 2*longestSecret
	}
	if o.IncludeDOM {
		room.Markup = limit + 2*longestSecret
	}
	page, err := t.inPage().Snapshot(ctx, scope, room)
	if isDialog(err) {
		out.Dialog = t.openDialog()
		out.URL, out.Title, err = t.location(ctx)
		return out, err
	}
	if err != nil {
		return out, o.explain(err)
	}
	fit := func(field, text string, short bool, offset, limit int) (part string, cut bool) {
		text = t.s.redactStart(text, short)
		text = text[min(offset, len(text)):]
		if cut = short || len(text) > limit; cut {
			out.Truncated, text = append(out.Truncated, field), wholeLines(text, limit)
		}
		return text, cut
	}
	out.URL, out.Title = t.s.label(page.URL), t.s.label(page.Title)
	var more bool
	if out.AccessibilityTree, more = fit("accessibility_tree", page.Tree, page.Cut, o.Offset, limit); more {
		out.NextOffset = o.Offset + len(out.AccessibilityTree)
	}
	if room.Text > 0 {
		out.VisibleText, _ = fit("visible_text", page.Text, len(page.Text) >= room.Text, 0, textLimit)
	}
	if room.Markup > 0 {
		out.DOM, _ = fit("dom", page.Markup, len(page.Markup) >= room.Markup, 0, limit)
	}
	return out, nil
}

// wholeLines cuts text to limit: after a line if that loses little, or else between characters.
func wholeLines(text string, limit int) string {
	text = text[:min(limit, len(text))]
	if end := strings.LastIndexByte(text, '\n') + 1; end > len(text)/2 {
		return text[:end]
	}
	return strings.ToValidUTF8(text, "")
}

// look is a snapshot after an action, in overtime. The action has happened, so a page that
// does not answer is a notice, not an error that would have the caller do it again.
func (t *tab) look(ctx context.Context, in viewInput) (out observation, err error) {
	timed, cancel := overtime(ctx, millis(t.s.budget.MaxActionTimeoutMS))
	defer cancel()
	if in.Snapshot == nil || *in.Snapshot {
		out, err = snapshot(timed, t, observeOptions{IncludeVisibleText: new(false)})
	} else {
		out.Dialog = t.openDialog()
		out.URL, out.Title, err = t.location(timed)
	}
	if err == nil || t.s.life.Err() != nil || errors.Is(timed.Err(), context.Canceled) {
		return out, err
	}
	out.Notice = "done, but " + process.AsError(t.s.explain(timed, err)).Message
	t.s.mu.Lock()
	url := t.load.url
	t.s.mu.Unlock()
	out.URL = t.s.label(url)
	return out, nil
}

func (t *tab) view(ctx context.Context) (view, error) {
	out, err := t.look(ctx, viewInput{})
	return out.view, err
}
