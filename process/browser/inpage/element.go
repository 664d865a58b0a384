package inpage

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// A Query names an element by one of its fields.
type Query struct{ Selector, Ref string }

// An Element is one that a Query found.
type Element struct {
	frame *frame
	Ref   string
	shown bool
	// at is where to point at it, in the tab's window, once it is ready.
	at point
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Link returns the link on which e's Node means something.
func (e *Element) Link() Link { return e.frame.link }

// Node returns e as the protocol knows it.
func (e *Element) Node(ctx context.Context) (*cdp.Node, error) {
	object, err := e.frame.run(ctx, runtime.CallFunctionOnParams{FunctionDeclaration: `ref => globalThis[Symbol.for('api')].elementOf(ref)`}, e.Ref)
	if err != nil {
		return nil, err
	}
	defer e.frame.release(ctx, object.ObjectID)
	res, err := send(ctx, e.frame.link, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object.ObjectID})
	return res.Node, err
}

// A Field is what decides whether a secret may be typed into an element.
type Field struct {
	// Origin is that of the element's own document: "null" in a sandboxed frame.
	Origin   string
	Password bool
}

// Field describes e.
func (e *Element) Field(ctx context.Context) (field Field, err error) {
	err = e.call(ctx, &field, "describe")
	return field, err
}

func (e *Element) call(ctx context.Context, out any, method string, args ...any) error {
	return e.frame.call(ctx, out, method, append([]any{e.Ref}, args...)...)
}

// find looks once. Visible matches come before hidden ones, and a document before its frames.
func (p *Page) find(ctx context.Context, q Query) (*Element, error) {
	type match struct {
		Count  int
		Shown  bool
		Ref    string
		Labels []string
	}
	var best match
	var holder *frame
	err := p.search(ctx, func(ctx context.Context, f *frame) (err error) {
		var m match
		if q.Ref != "" {
			err = f.call(ctx, &m, "has", q.Ref)
		} else if err = f.call(ctx, &m, "find", q.Selector); err == nil && m.Count == 0 {
			if err = f.openClosedRoots(ctx); err == nil {
				err = f.call(ctx, &m, "find", q.Selector)
			}
		}
		switch {
		case m.Count > 0 && (best.Count == 0 || m.Shown && !best.Shown):
			best, holder = m, f
		case m.Shown == best.Shown:
			best.Count, best.Labels = best.Count+m.Count, append(best.Labels, m.Labels...)
		}
		return err
	}, func() bool { return best.Shown || q.Ref != "" && best.Count > 0 })
	switch {
	case err != nil:
		return nil, err
	case best.Count == 0 && q.Ref != "":
		return nil, &Problem{Reason: "stale"}
	case best.Count == 0:
		return nil, &Problem{Reason: "not_found"}
	case best.Count > 1 && !best.Shown:
		return nil, &Problem{Reason: "not_visible", Detail: fmt.Sprintf("nor is any of its %d matches", best.Count)}
	case best.Count > 1:
		some := strings.Join(best.Labels[:min(5, len(best.Labels))], ", ")
		return nil, &Problem{Reason: "ambiguous", Detail: fmt.Sprintf("%d matches (%s)", best.Count, some)}
	}
	return &Element{frame: holder, Ref: best.Ref, shown: best.Shown}, nil
}

// await finds q and runs check on it, again and again until both succeed.
func (p *Page) await(ctx context.Context, q Query, check func(*Element) error) (e *Element, err error) {
	err = retry(ctx, func() (err error) {
		if e, err = p.find(ctx, q); err != nil {
			return err
		}
		err = check(e)
		if reasonOf(err) == "stale" && q.Ref == "" {
			return &Problem{Reason: "not_found"} // drawn anew meanwhile: the selector may match again
		}
		return err
	})
	return e, err
}

func reasonOf(err error) string {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem.Reason
	}
	return ""
}

// Find waits until q names one element, visible or not.
func (p *Page) Find(ctx context.Context, q Query) (*Element, error) {
	return p.await(ctx, q, func(*Element) error { return nil })
}

// A Need is what an action asks of its element, besides being visible.
type Need struct {
	// Enabled also asks that it is still, and that nothing covers it.
	Enabled bool `json:"enabled"`
	// Kind is "field", "select", or "" for any element.
	Kind string `json:"kind"`
	// Mouse moves the mouse onto it.
	Mouse bool `json:"-"`
}

// Ready waits until q names one element that meets need, and scrolls that into view.
func (p *Page) Ready(ctx context.Context, q Query, need Need) (*Element, error) {
	return p.await(ctx, q, func(e *Element) error {
		if err := e.call(ctx, &e.at, "ready", need); err != nil || !need.Enabled {
			return err
		}
		for owner := e.frame.owner; owner != nil; owner = owner.frame.owner {
			if err := owner.call(ctx, &e.at, "through", e.at); err != nil {
				return err
			}
		}
		if !need.Mouse {
			return nil
		}
		if err := p.moveMouse(ctx, e.at); err != nil {
			return err
		}
		return e.call(ctx, nil, "hovered")
	})
}

// WaitFor waits until an element that q names is visible or, with gone, until none is.
func (p *Page) WaitFor(ctx context.Context, q Query, gone bool) error {
	return retry(ctx, func() error {
		e, err := p.find(ctx, q)
		reason := reasonOf(err)
		shown := reason == "ambiguous" || err == nil && e.shown
		switch {
		case err != nil && (reason == "" || reason == "invalid_selector"):
			return err
		case shown != gone:
			return nil
		case gone:
			return &Problem{Reason: "still_shown"}
		case err != nil:
			return err
		}
		return &Problem{Reason: "not_visible"}
	})
}

// WaitForText waits until the page or one of its frames shows text or, with gone, until none does.
func (p *Page) WaitForText(ctx context.Context, text string, gone bool) error {
	return retry(ctx, func() error {
		var shown bool
		err := p.search(ctx, func(ctx context.Context, f *frame) error {
			if shown {
				return nil
			}
			if err := f.openClosedRoots(ctx); err != nil {
				return err
			}
			return f.call(ctx, &shown, "shows", text)
		}, func() bool { return shown })
		switch {
		case err != nil || shown != gone:
			return err
		case gone:
			return &Problem{Reason: "still_shown"}
		}
		return &Problem{Reason: "no_text"}
	})
}
