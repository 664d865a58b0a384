package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/yaogate/yaogate/process"
)

type relayAction string

func (relayAction) Values() []string {
	return []string{"open_tab", "capture_selection", "send_page_snapshot"}
}

type relayInput struct {
	Action relayAction `json:"action" audit:"note"`
	URL    string      `json:"url,omitzero" jsonschema:"for open_tab"`
	elementInput
	sessionInput
}

type relayOutput struct {
	TabID string `json:"tab_id"`
	observation
	SelectedText string `json:"selected_text,omitzero" jsonschema:"what is selected in the page, or the text of the element"`
}

func (sv *Service) registerRelay(r *process.Registry) error {
	return handleTab(sv, r, navigating, process.Spec{
		Name: "browser.RelayAction", Doc: "Do what a browser extension asks: open a tab, or give the selection or a snapshot.",
	}, relay)
}

func relay(ctx context.Context, t *tab, in relayInput) (out relayOutput, err error) {
	if opens := in.Action == "open_tab"; opens && in.given() || !opens && in.URL != "" {
		return out, process.Errorf(process.InvalidArgument, "open_tab takes a url, and the other actions a ref or a selector")
	}
	switch out.TabID = t.name; {
	case in.Action == "open_tab":
		opened, err := openTab(ctx, t.s, openTabInput{URL: in.URL})
		return relayOutput{TabID: opened.TabID, observation: observation{URL: opened.FinalURL, Title: opened.Title, view: opened.view}}, err
	case in.Action == "send_page_snapshot":
		out.observation, err = snapshot(ctx, t, observeOptions{elementInput: in.elementInput})
	case in.given():
		out.observation, err = snapshot(ctx, t, observeOptions{elementInput: in.elementInput, IncludeVisibleText: new(true)})
		out.SelectedText, out.VisibleText = out.VisibleText, ""
	default:
		var cut bool
		if out.SelectedText, cut, err = t.selection(ctx); err != nil {
			return out, err
		}
		if cut {
			out.Truncated = []string{"selected_text"}
		}
		out.URL, out.Title, err = t.location(ctx)
	}
	return out, err
}

// selection returns the text that is selected in the first frame that has any.
func (t *tab) selection(ctx context.Context) (text string, cut bool, err error) {
	frames, err := t.frames(ctx)
	limit, longestSecret := int(t.s.budget.MaxVisibleTextBytes), int(t.s.budget.MaxTypeInputBytes)
	for _, f := range frames {
		world, err := call(ctx, f.link, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: f.ID, WorldName: "selection"})
		if err != nil {
			return "", false, err
		}
		got, err := call(ctx, f.link, runtime.Evaluate, runtime.EvaluateParams{
			Expression: fmt.Sprintf("String(getSelection() ?? '').slice(0, %d).toWellFormed()", limit+2*longestSecret),
			ContextID:  world.ExecutionContextID, ReturnByValue: new(true),
		})
		if err != nil {
			return "", false, err
		}
		if json.Unmarshal(got.Result.Value, &text) != nil || text == "" {
			continue
		}
		short := len(text) >= limit+2*longestSecret
		text = t.s.redactStart(text, short)
		return strings.ToValidUTF8(text[:min(limit, len(text))], ""), short || len(text) > limit, nil
	}
	return "", false, err
}
