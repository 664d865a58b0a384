package inpage

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"
)

// maxKeystrokes is how much of a text is typed key by key. What comes before goes in at once.
const maxKeystrokes = 32

func (p *Page) mouse(ctx context.Context, event input.DispatchMouseEventParams) error {
	_, err := send(ctx, p.Link, input.DispatchMouseEvent, event)
	return err
}

func (p *Page) moveMouse(ctx context.Context, at point) error {
	return p.mouse(ctx, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y})
}

// Click clicks count times on e, which must be Ready for the mouse.
func (e *Element) Click(ctx context.Context, button input.MouseButton, count int) error {
	for n := range int64(count) {
		for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			err := e.frame.page.mouse(ctx, input.DispatchMouseEventParams{Type: kind, X: e.at.X, Y: e.at.Y, Button: button, ClickCount: n + 1})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Focus sends the keys that follow to e.
func (e *Element) Focus(ctx context.Context) error { return e.call(ctx, nil, "focus") }

// Type puts text in place of what the field e holds, or after it.
func (e *Element) Type(ctx context.Context, text string, appended bool) error {
	var caret struct{ Picked, Selected bool }
	if err := e.call(ctx, &caret, "caret", appended); err != nil {
		return err
	}
	p := e.frame.page
	if caret.Picked {
		return e.call(ctx, nil, "pick", text)
	}
	if text == "" && caret.Selected {
		return p.Press(ctx, Chord{key: keyNamed("Backspace")})
	}
	// A line break or a tab is text here. As a key it would send the form, or leave the field.
	runes := []rune(text)
	from := max(0, len(runes)-maxKeystrokes)
	for i := from; i < len(runes); i++ {
		if runes[i] < ' ' || runes[i] > '~' {
			from = i + 1
		}
	}
	if from > 0 {
		if _, err := send(ctx, p.Link, input.InsertText, input.InsertTextParams{Text: string(runes[:from])}); err != nil {
			return err
		}
	}
	for _, r := range runes[from:] {
		if err := p.Press(ctx, Chord{key: keyOf(r)}); err != nil {
			return err
		}
	}
	return nil
}

// TypeSecret is Type for a text that must reach e and nothing else, wherever the page moves the focus.
func (e *Element) TypeSecret(ctx context.Context, text string, appended bool) error {
	return e.call(ctx, nil, "insert", text, appended)
}

// Mismatch says, without its content, that e did not keep the text just typed. It is "" if e did, or has gone.
func (e *Element) Mismatch(ctx context.Context, text string) string {
	var kept struct {
		Same      bool
		MaxLength int
	}
	switch err := e.call(ctx, &kept, "kept", text); {
	case err != nil || kept.Same:
		return ""
	case kept.MaxLength >= 0:
		return fmt.Sprint("the field does not hold all that was typed: its maxlength is ", kept.MaxLength)
	}
	return "the field does not hold exactly what was typed: it refused or changed some of the text"
}

// IsDownloadLink reports whether e is in a link with the download attribute.
func (e *Element) IsDownloadLink(ctx context.Context) (is bool) {
	return e.call(ctx, &is, "downloads") == nil && is
}

// Select chooses options of the <select> e by value or label, and returns their values.
func (e *Element) Select(ctx context.Context, options []string) (values []string, err error) {
	err = retry(ctx, func() error { return e.call(ctx, &values, "select", options) })
	return values, err
}

// Highlight outlines e for a while.
func (e *Element) Highlight(ctx context.Context, d time.Duration) error {
	return e.call(ctx, nil, "highlight", d.Milliseconds())
}

// Scroll turns the wheel over e, which must be Ready, or over the middle of the window if e is
// nil. It returns the position of what scrolls there.
func (p *Page) Scroll(ctx context.Context, e *Element, dx, dy float64) (x, y int, err error) {
	if e == nil {
		e = &Element{}
		if e.frame, err = p.top(ctx); err == nil {
			err = e.call(ctx, &e.at, "middle")
		}
	}
	if err == nil && (dx != 0 || dy != 0) {
		// cdproto would leave out a delta of 0, which Chromium insists on.
		wheel := map[string]any{"type": input.DispatchMouseEventTypeMouseWheel, "x": e.at.X, "y": e.at.Y, "deltaX": dx, "deltaY": dy}
		err = p.Link.Call(ctx, input.DispatchMouseEvent.Method, wheel, new(struct{}))
	}
	var at point
	if err == nil {
		err = e.call(ctx, &at, "scrolled", e.at)
	}
	return int(at.X), int(at.Y), err
}

// Drawn waits until the page has had a turn to answer an action, or has been replaced.
func (p *Page) Drawn(ctx context.Context) {
	if top, err := p.top(ctx); err == nil {
		_ = top.call(ctx, nil, "drawn")
	}
}
