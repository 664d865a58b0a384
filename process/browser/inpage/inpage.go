// Package inpage reads a tab and acts on its elements, across frames and shadow roots. It knows
// nothing of sessions or budgets, and every call ends with its context, which needs a deadline.
package inpage

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

var (
	//go:embed tree.js
	treeJS string
	//go:embed snapshot.js
	snapshotJS string
	//go:embed act.js
	actJS string
)

const (
	world = "yaogate"
	// firstRef keeps a ref longer than the shortest secrets, which redaction would take it for.
	firstRef = 10
	// lostRefs are skipped when a call gives no answer, as it may have given them out.
	lostRefs = 100_000

	maxFrames      = 64
	maxClosedRoots = 256
	// frameShare divides the time that is left, for a frame that may be spinning.
	frameShare = 4
)

// Refs numbers the refs of all the tabs that share it. Their calls must not overlap.
type Refs struct{ used atomic.Int64 }

// A Link carries commands to a tab, or to a frame that has a process of its own.
type Link interface {
	Call(ctx context.Context, method string, params, result any) error
}

func send[P, R any](ctx context.Context, l Link, command cdp.Command[P, R], params P) (result R, err error) {
	err = l.Call(ctx, command.Method, params, &result)
	return result, err
}

// A Page is a tab as this package needs it.
type Page struct {
	Link    Link
	FrameID cdp.FrameID
	// Remote returns the link of a frame that has a process of its own, or else nil.
	Remote func(cdp.FrameID) Link
	Refs   *Refs
}

// A frame is our script in one document.
type frame struct {
	page    *Page
	link    Link
	context runtime.ExecutionContextID
	// owner is the <iframe> that holds it, or nil at the top.
	owner *Element
}

func (p *Page) top(ctx context.Context) (*frame, error) {
	return p.enter(ctx, p.Link, p.FrameID, nil)
}

func (p *Page) enter(ctx context.Context, s Link, id cdp.FrameID, owner *Element) (*frame, error) {
	w, err := send(ctx, s, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: id, WorldName: world})
	if err != nil {
		return nil, err
	}
	f := &frame{page: p, link: s, context: w.ExecutionContextID, owner: owner}
	// The key is a symbol because an element's id can stand in for any global name.
	_, err = f.run(ctx, runtime.CallFunctionOnParams{FunctionDeclaration: `() => { globalThis[Symbol.for('api')] ??= (() => {` +
		treeJS + snapshotJS + actJS + maskJS + `
		return {elementOf, closedRoots, async call(method, args, from) {
			nextRef = Math.max(nextRef, from)
			try {
				return {value: await api[method](...args), next: nextRef}
			} catch (problem) {
				if (problem instanceof Problem) return {problem, next: nextRef}
				throw problem
			}
		}}})() }`})
	return f, err
}

func (f *frame) run(ctx context.Context, params runtime.CallFunctionOnParams, args ...any) (*runtime.RemoteObject, error) {
	if params.ObjectID == "" {
		params.ExecutionContextID = f.context
	}
	for _, arg := range args {
		raw, err := json.Marshal(arg)
		if err != nil {
			return nil, err
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: raw})
	}
	res, err := send(ctx, f.link, runtime.CallFunctionOn, params)
	if err != nil {
		return nil, err
	}
	if res.ExceptionDetails != nil {
		return nil, fmt.Errorf("read the page: %s", res.Result.Description)
	}
	return res.Result, nil
}

// call runs a function of the script's api, and decodes its value into out, which may be nil.
func (f *frame) call(ctx context.Context, out any, method string, args ...any) error {
	used := &f.page.Refs.used
	res, err := f.run(ctx, runtime.CallFunctionOnParams{
		FunctionDeclaration: `(method, from, ...args) => globalThis[Symbol.for('api')].call(method, args, from)`,
		ReturnByValue:       new(true), AwaitPromise: new(true),
	}, append([]any{method, firstRef + used.Load()}, args...)...)
	if err != nil {
		if ctx.Err() != nil && method == "snapshot" {
			used.Add(lostRefs)
		}
		return err
	}
	answer := struct {
		Value   any
		Problem *Problem
		Next    int64
	}{Value: out}
	if err := json.Unmarshal(res.Value, &answer); err != nil {
		return err
	}
	used.Store(max(used.Load(), answer.Next-firstRef))
	if answer.Problem != nil {
		return answer.Problem
	}
	return nil
}

// openClosedRoots hands the script the closed shadow roots. The markup tells cheaply whether
// there are any; the tree, which says where, costs ten times as much.
func (f *frame) openClosedRoots(ctx context.Context) error {
	doc, err := f.run(ctx, runtime.CallFunctionOnParams{FunctionDeclaration: `() => document`})
	if err != nil {
		return err
	}
	defer f.release(ctx, doc.ObjectID)
	markup, err := send(ctx, f.link, dom.GetOuterHTML, dom.GetOuterHTMLParams{ObjectID: doc.ObjectID, IncludeShadowDOM: new(true)})
	if err != nil || !strings.Contains(markup.OuterHTML, `shadowrootmode="closed"`) {
		return err
	}
	tree, err := send(ctx, f.link, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: doc.ObjectID, Depth: new(int64(-1)), Pierce: new(true)})
	if err != nil {
		return ctx.Err() // too deep for the protocol: the rest of the page can still be read
	}
	for nodes, left := []*cdp.Node{tree.Node}, maxClosedRoots; len(nodes) > 0 && left > 0; nodes = nodes[1:] {
		node := nodes[0]
		nodes = append(append(nodes, node.ShadowRoots...), node.Children...)
		if node.ShadowRootType != cdp.ShadowRootTypeClosed {
			continue
		}
		left--
		root, err := send(ctx, f.link, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node.BackendNodeID, ExecutionContextID: f.context})
		if err != nil {
			continue // removed meanwhile
		}
		_, err = f.run(ctx, runtime.CallFunctionOnParams{
			ObjectID:            root.Object.ObjectID,
			FunctionDeclaration: `function () { globalThis[Symbol.for('api')].closedRoots.set(this.host, this) }`,
		})
		f.release(ctx, root.Object.ObjectID)
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *frame) release(ctx context.Context, id runtime.RemoteObjectID) {
	// It goes with its document in any case.
	_, _ = send(ctx, f.link, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: id})
}

// errNoAnswer is a frame that is loading, gone or spinning, in a page that is none of these.
var errNoAnswer = errors.New("the frame does not answer")

// inside runs fn in the document of the <iframe> that ref names. fn must not go deeper.
func (f *frame) inside(ctx context.Context, ref string, fn func(context.Context, *frame) error) error {
	deadline, _ := ctx.Deadline()
	short, cancel := context.WithTimeout(ctx, time.Until(deadline)/frameShare)
	defer cancel()
	err := func() error {
		owner := &Element{frame: f, Ref: ref}
		node, err := owner.Node(short)
		if err != nil {
			return err
		}
		link := f.page.Remote(node.FrameID)
		if link == nil {
			link = f.link
		}
		inner, err := f.page.enter(short, link, node.FrameID, owner)
		if err != nil {
			return err
		}
		return fn(short, inner)
	}()
	if err != nil && ctx.Err() == nil {
		return errNoAnswer
	}
	return err
}

// search runs fn in the top document, then in the visible frames a level at a time, until done.
func (p *Page) search(ctx context.Context, fn func(context.Context, *frame) error, done func() bool) error {
	top, err := p.top(ctx)
	if err != nil {
		return err
	}
	if err := fn(ctx, top); err != nil {
		return err
	}
	type place struct {
		*frame
		refs []string
	}
	level := []place{{frame: top}}
	if done() {
		return nil
	}
	if err := top.call(ctx, &level[0].refs, "frames"); err != nil {
		return err
	}
	for left := maxFrames; len(level) > 0 && !done(); {
		var next []place
		for _, at := range level {
			for _, ref := range at.refs[:min(len(at.refs), left)] {
				left--
				err := at.inside(ctx, ref, func(ctx context.Context, f *frame) error {
					inner := place{frame: f}
					if err := f.call(ctx, &inner.refs, "frames"); err != nil {
						return err
					}
					next = append(next, inner)
					return fn(ctx, f)
				})
				if err != nil && !errors.Is(err, errNoAnswer) {
					return err
				}
			}
		}
		level = next
	}
	return nil
}
