package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/inpage"
)

const (
	maxClicks                      = 3
	maxSelectValues                = 256
	maxScroll                      = 1_000_000
	defaultHighlight, maxHighlight = 3 * time.Second, time.Minute
)

// actionInput is embedded in the input of every action.
type actionInput struct {
	elementInput
	ScreenshotOnFailure bool `json:"screenshot_on_failure,omitzero" jsonschema:"if the element cannot be used, keep a picture for Screenshot's last_failure"`
	viewInput
	sessionInput
	timeoutInput
}

func (in actionInput) action() actionInput { return in }

type actionOutput struct {
	Success bool   `json:"success"`
	URL     string `json:"url"`
	Title   string `json:"title"`
	view
	NewTabs  []string `json:"new_tabs,omitzero" jsonschema:"the tabs that the page opened, for SwitchTab"`
	Selected []string `json:"selected,omitzero" jsonschema:"of Select: the values of the chosen options"`
	ScrollX  *int     `json:"scroll_x,omitzero"`
	ScrollY  *int     `json:"scroll_y,omitzero"`
}

type mouseButton string

func (mouseButton) Values() []string { return []string{"left", "right"} }

type clickInput struct {
	actionInput
	Button     mouseButton `json:"button,omitzero"`
	ClickCount int         `json:"click_count,omitzero" jsonschema:"2 for a double click"`
}

type typeInput struct {
	Text string `json:"text" jsonschema:"replaces the field's text; may be {{vault:scope/key}}"`
	actionInput
	Append bool `json:"append,omitzero" jsonschema:"keep what the field holds"`
	Submit bool `json:"submit,omitzero" jsonschema:"press Enter afterwards"`
}

type pressInput struct {
	Key string `json:"key" jsonschema:"such as Enter, Escape, ArrowDown or Control+a"`
	actionInput
}

type selectInput struct {
	Value  *string  `json:"value,omitzero" jsonschema:"an option's value or label"`
	Values []string `json:"values,omitzero" jsonschema:"instead of value, where several can be chosen"`
	actionInput
}

type highlightInput struct {
	actionInput
	DurationMS int64 `json:"duration_ms,omitzero" jsonschema:"3000 by default"`
}

type scrollInput struct {
	DeltaX int `json:"delta_x,omitzero" jsonschema:"pixels to the right"`
	DeltaY int `json:"delta_y,omitzero" jsonschema:"pixels down; negative for up"`
	actionInput
}

type waitInput struct {
	Text string `json:"text,omitzero" jsonschema:"instead of an element"`
	Gone bool   `json:"gone,omitzero" jsonschema:"wait until it is no longer shown"`
	actionInput
}

func (sv *Service) registerPage(r *process.Registry) error {
	return errors.Join(
		handleTab(sv, r, reading, process.Spec{Name: "browser.Observe", Doc: "Read the page, or one element, as a tree with refs to act on.", ReadOnly: true},
			func(ctx context.Context, t *tab, in observeInput) (observation, error) {
				return snapshot(ctx, t, in.observeOptions)
			}),
		handleAction(sv, r, process.Spec{Name: "browser.Click", Doc: "Click an element."}, click),
		handleAction(sv, r, process.Spec{Name: "browser.Type", Doc: "Type text into a field.", SecretKeys: []string{"text"}}, typeText),
		handleAction(sv, r, process.Spec{Name: "browser.Press", Doc: "Press a key, in an element or where the focus is.", SecretKeys: []string{"key"}}, press),
		handleAction(sv, r, process.Spec{Name: "browser.Select", Doc: "Choose options of a <select>."}, selectOptions),
		handleAction(sv, r, process.Spec{Name: "browser.Highlight", Doc: "Outline an element for a while, as for a screenshot."}, highlight),
		handleAction(sv, r, process.Spec{Name: "browser.Scroll", Doc: "Turn the mouse wheel over the page or an element, or bring an element into view."}, scroll),
		handleAction(sv, r, process.Spec{Name: "browser.WaitFor", Doc: "Wait until a text or an element is shown, or gone.", ReadOnly: true}, waitFor),
	)
}

// A deed is one action under way.
type deed struct {
	*tab
	out actionOutput
	// begun says that the page is getting the input. A dialog, or the tab's end, is then its effect.
	begun bool
	// downloadLink says that what was clicked promises a download.
	downloadLink bool
	notices      []string
}

// handleAction registers a process that does something to the page, and returns how it then looks.
func handleAction[In interface {
	addressed
	action() actionInput
}](sv *Service, r *process.Registry, spec process.Spec, do func(context.Context, *deed, In) error) error {
	return handleTab(sv, r, acting, spec, func(ctx context.Context, t *tab, in In) (actionOutput, error) {
		before, _ := t.s.allTabs()
		d, started := &deed{tab: t}, time.Now()
		err := do(ctx, d, in)
		if _, unusable := errors.AsType[*inpage.Problem](err); unusable {
			return actionOutput{}, d.failed(ctx, in.action(), err)
		}
		if effect := d.begun && (isDialog(err) || hasEnded(t.link)); err != nil && !effect {
			return d.out, err
		}
		t.inPage().Drawn(ctx)
		_, _ = t.settle(ctx, "") // the view says what is wrong
		d.noticeTraffic(ctx, started)
		tabs, active := t.s.allTabs()
		for _, other := range tabs {
			if !slices.Contains(before, other) {
				d.out.NewTabs = append(d.out.NewTabs, other.name)
			}
		}
		seen, err := cmp.Or(active, t).look(ctx, in.action().viewInput)
		d.out.Success, d.out.URL, d.out.Title, d.out.view = true, seen.URL, seen.Title, seen.view
		d.notice(seen.Notice)
		d.out.Notice = strings.Join(d.notices, "; ")
		return d.out, err
	})
}

// failed is the error for an element that cannot be used. An error cannot hold an image, so
// the session keeps it.
func (d *deed) failed(ctx context.Context, in actionInput, problem error) error {
	why := process.AsError(in.explain(problem))
	if !in.ScreenshotOnFailure {
		return why
	}
	ctx, cancel := overtime(ctx, millis(d.s.budget.MaxActionTimeoutMS))
	defer cancel()
	if shot, err := d.screenshot(ctx, screenshotInput{}); err != nil {
		d.s.failure = nil
		why.Message += "; there is no screenshot, as " + process.AsError(d.s.explain(ctx, err)).Message
	} else {
		d.s.failure = &shot
		why.Message += "; browser.Screenshot with last_failure shows how the page looked"
	}
	return why
}

func click(ctx context.Context, d *deed, in clickInput) error {
	if in.ClickCount < 0 || in.ClickCount > maxClicks {
		return process.Errorf(process.InvalidArgument, "click_count must be from 1 to %d", maxClicks)
	}
	e, err := in.ready(ctx, d.tab, inpage.Need{Enabled: true, Mouse: true})
	if err != nil {
		return err
	}
	d.downloadLink = in.Button != "right" && e.IsDownloadLink(ctx)
	d.begun = true
	return e.Click(ctx, input.MouseButton(cmp.Or(in.Button, "left")), cmp.Or(in.ClickCount, 1))
}

func typeText(ctx context.Context, d *deed, in typeInput) error {
	if most := d.s.budget.MaxTypeInputBytes; int64(len(in.Text)) > most {
		return exceeded("max_type_input_bytes", most, "type it in parts, with append")
	}
	e, err := in.ready(ctx, d.tab, inpage.Need{Enabled: true, Kind: "field"})
	if err != nil {
		return err
	}
	field, err := e.Field(ctx)
	if err != nil {
		return err
	}
	text, secret, err := d.s.textToType(ctx, in.Text, field.Origin, field.Password)
	if err == nil && secret && field.Password {
		err = e.Mask(ctx)
	}
	if err != nil {
		return err
	}
	if secret {
		err = e.TypeSecret(ctx, text, in.Append)
	} else {
		err = e.Type(ctx, text, in.Append)
	}
	if err != nil {
		return err
	}
	if d.notice(e.Mismatch(ctx, text)); !in.Submit {
		return nil
	}
	d.begun = true
	return d.inPage().Press(ctx, inpage.Enter())
}

func press(ctx context.Context, d *deed, in pressInput) error {
	chord, err := inpage.ParseChord(in.Key)
	if err != nil {
		return err
	}
	if in.given() {
		e, err := in.ready(ctx, d.tab, inpage.Need{Enabled: true})
		if err != nil {
			return err
		}
		if err := e.Focus(ctx); err != nil {
			return err
		}
	}
	if err := d.inPage().KeepOutOfPasswords(ctx, chord); err != nil {
		return err
	}
	d.begun = d.openDialog() == nil
	return d.inPage().Press(ctx, chord)
}

func selectOptions(ctx context.Context, d *deed, in selectInput) error {
	if (in.Value == nil) == (in.Values == nil) || len(in.Values) > maxSelectValues {
		return process.Errorf(process.InvalidArgument, "give either value, or up to %d values", maxSelectValues)
	}
	if in.Value != nil {
		in.Values = []string{*in.Value}
	}
	e, err := in.ready(ctx, d.tab, inpage.Need{Enabled: true, Kind: "select"})
	if err != nil {
		return err
	}
	d.begun = true
	d.out.Selected, err = e.Select(ctx, in.Values)
	return err
}

func highlight(ctx context.Context, d *deed, in highlightInput) error {
	if in.DurationMS < 0 || in.DurationMS > maxHighlight.Milliseconds() {
		return process.Errorf(process.InvalidArgument, "duration_ms must be from 1 to %d", maxHighlight.Milliseconds())
	}
	e, err := in.ready(ctx, d.tab, inpage.Need{})
	if err != nil {
		return err
	}
	return e.Highlight(ctx, cmp.Or(millis(in.DurationMS), defaultHighlight))
}

func scroll(ctx context.Context, d *deed, in scrollInput) (err error) {
	wheel := in.DeltaX != 0 || in.DeltaY != 0
	if !wheel && !in.given() || max(in.DeltaX, in.DeltaY) > maxScroll || min(in.DeltaX, in.DeltaY) < -maxScroll {
		return process.Errorf(process.InvalidArgument, "give an element to bring into view, or delta_y or delta_x of up to %d pixels", maxScroll)
	}
	var e *inpage.Element
	if in.given() {
		if e, err = in.ready(ctx, d.tab, inpage.Need{Enabled: wheel, Mouse: wheel}); err != nil {
			return err
		}
	}
	x, y, err := d.inPage().Scroll(ctx, e, float64(in.DeltaX), float64(in.DeltaY))
	d.out.ScrollX, d.out.ScrollY = &x, &y
	return err
}

func waitFor(ctx context.Context, d *deed, in waitInput) error {
	q, err := in.optional()
	switch {
	case err != nil:
		return err
	case (in.Text != "") == in.given():
		return process.Errorf(process.InvalidArgument, "give one of text, ref and selector")
	case int64(len(in.Text)) > d.s.budget.MaxTypeInputBytes:
		return exceeded("max_type_input_bytes", d.s.budget.MaxTypeInputBytes, "wait for a part of the text")
	case in.Text != "":
		return d.inPage().WaitForText(ctx, in.Text, in.Gone)
	}
	return d.inPage().WaitFor(ctx, q, in.Gone)
}
