package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/yaogate/yaogate/process"
)

// loadPatience is how long a parsed page may go on loading before it counts as there.
const loadPatience = 2 * time.Second

type navigateInput struct {
	URL string `json:"url" jsonschema:"an http or https URL"`
	viewInput
	sessionInput
	timeoutInput
}

type navigateOutput struct {
	FinalURL   string        `json:"final_url"`
	StatusCode int64         `json:"status_code"`
	Title      string        `json:"title"`
	Download   *artifactInfo `json:"download,omitzero" jsonschema:"if the URL was a download, which leaves the page as it was"`
	view
}

type openTabInput struct {
	URL string `json:"url,omitzero" jsonschema:"an http or https URL; a blank tab if left out"`
	viewInput
	sessionInput
	timeoutInput
}

type openTabOutput struct {
	TabID string `json:"tab_id"`
	navigateOutput
}

type tabInput struct {
	TabID string `json:"tab_id,omitzero" jsonschema:"from ListTabs; the active tab if left out"`
	sessionInput
}

type tabInfo struct {
	TabID  string  `json:"tab_id"`
	URL    string  `json:"url"`
	Title  string  `json:"title"`
	Active bool    `json:"active,omitzero"`
	Dialog *dialog `json:"dialog,omitzero"`
}

type tabList struct {
	Tabs []tabInfo `json:"tabs"`
}

type titleOutput struct {
	Title string `json:"title"`
}

type dialogInput struct {
	Accept     bool    `json:"accept" jsonschema:"true for OK, false for Cancel"`
	PromptText *string `json:"prompt_text,omitzero" jsonschema:"the answer to a prompt; its default if left out"`
	sessionInput
}

func (sv *Service) registerTabs(r *process.Registry) error {
	return errors.Join(
		handleTab(sv, r, navigating, process.Spec{Name: "browser.Navigate", Doc: "Open a URL in the active tab."},
			func(ctx context.Context, t *tab, in navigateInput) (navigateOutput, error) {
				return t.navigate(ctx, in.URL, in.viewInput)
			}),
		handleTab(sv, r, reading, process.Spec{Name: "browser.GetTitle", Doc: "Give the title of the active tab.", ReadOnly: true}, getTitle),
		handle(sv, r, asking, process.Spec{Name: "browser.ListTabs", Doc: "List the tabs, popups among them.", ReadOnly: true}, listTabs),
		handle(sv, r, navigating, process.Spec{Name: "browser.OpenTab", Doc: "Open a tab, and make it the active one."}, openTab),
		handle(sv, r, acting, process.Spec{Name: "browser.SwitchTab", Doc: "Make a tab the active one."}, switchTab),
		handle(sv, r, acting, process.Spec{Name: "browser.CloseTab", Doc: "Close a tab, and list those that are left."}, closeTab),
		handleTab(sv, r, acting, process.Spec{Name: "browser.HandleDialog", Doc: "Answer the alert, confirm or prompt that the page shows.", SecretKeys: []string{"prompt_text"}}, handleDialog),
	)
}

func (t *tab) navigate(ctx context.Context, url string, show viewInput) (out navigateOutput, err error) {
	if err := checkURL(url); err != nil {
		return out, err
	}
	if t.openDialog() != nil {
		_ = t.answer(ctx, false, "") // if it has gone already, so much the better
	}
	if err := t.leaveIfSpinning(ctx); err != nil {
		return out, err
	}
	started := time.Now()
	nav, err := callPast(ctx, t.link, page.Navigate, page.NavigateParams{URL: url})
	if err != nil {
		send(t.link, page.StopLoading, cdp.Empty{}) // or later calls would wait for the server too
		return out, err
	}
	var load loadState
	if nav.ErrorText == "" && !nav.IsDownload {
		if load, err = t.settle(ctx, nav.LoaderID); err != nil && !isDialog(err) {
			return out, err
		}
	}
	if nav.IsDownload {
		out.Download = new(artifactInfo)
		*out.Download, err = t.s.awaitDownload(ctx, t.mainFrame(), started)
	} else {
		err = t.explainNavigation(url, started, nav, load)
	}
	if err != nil {
		return out, err
	}
	out.StatusCode = load.status
	seen, err := t.look(ctx, show)
	if err != nil {
		return out, err
	}
	out.view = seen.view
	ctx, cancel := overtime(ctx, time.Second)
	defer cancel()
	out.FinalURL, out.Title, err = t.location(ctx)
	return out, err
}

// settle waits for a document, if one is named, and then for the main frame to load.
// An image or a frame that never comes holds it up for loadPatience only.
func (t *tab) settle(ctx context.Context, loader cdp.LoaderID) (loadState, error) {
	come := loader == ""
	load, err := t.await(ctx, func(l loadState) bool {
		come = come || l.loader == loader
		return come && (l.parsed || !l.loading)
	})
	if err != nil {
		return load, err
	}
	patience, cancel := context.WithTimeout(ctx, loadPatience)
	defer cancel()
	if load, err = t.await(patience, func(l loadState) bool { return !l.loading }); patience.Err() != nil {
		return load, nil
	}
	return load, err
}

func getTitle(ctx context.Context, t *tab, _ sessionInput) (titleOutput, error) {
	_, title, err := t.location(ctx)
	return titleOutput{title}, err
}

func listTabs(ctx context.Context, s *session, _ sessionInput) (out tabList, _ error) {
	tabs, active := s.allTabs()
	for _, t := range tabs {
		url, title, err := t.location(ctx)
		if err == nil {
			out.Tabs = append(out.Tabs, tabInfo{t.name, url, title, t == active, t.openDialog()})
		} else if ctx.Err() != nil {
			return out, err
		}
	}
	return out, nil
}

// openTab leaves no tab behind if its page cannot be opened.
func openTab(ctx context.Context, s *session, in openTabInput) (out openTabOutput, err error) {
	t, err := s.newTab(ctx)
	if err != nil {
		return out, err
	}
	if out.TabID, out.FinalURL = t.name, "about:blank"; in.URL != "" {
		if out.navigateOutput, err = t.navigate(ctx, in.URL, in.viewInput); err != nil {
			ctx, cancel := overtime(ctx, closeTimeout)
			defer cancel()
			_ = t.close(ctx) // it has been told to, and the page's error says more
			return out, err
		}
	}
	t.activate()
	return out, nil
}

func (t *tab) activate() {
	t.update(func() { t.s.active = t })
	send(t.link, page.BringToFront, cdp.Empty{})
}

func (s *session) tabNamed(name string) (*tab, error) {
	tabs, active := s.allTabs()
	if i := slices.IndexFunc(tabs, func(t *tab) bool { return t.name == name || name == "" && t == active }); i >= 0 {
		return tabs[i], nil
	}
	return nil, process.Errorf(process.NotFound, "no tab %.64q: see browser.ListTabs", name)
}

func switchTab(ctx context.Context, s *session, in tabInput) (view, error) {
	t, err := s.tabNamed(in.TabID)
	if err != nil {
		return view{}, err
	}
	t.activate()
	_, _ = t.settle(ctx, "") // the view says what is wrong
	return t.view(ctx)
}

func closeTab(ctx context.Context, s *session, in tabInput) (tabList, error) {
	t, err := s.tabNamed(in.TabID)
	if err == nil {
		err = t.close(ctx)
	}
	if err != nil {
		return tabList{}, err
	}
	return listTabs(ctx, s, in.sessionInput)
}

func handleDialog(ctx context.Context, t *tab, in dialogInput) (view, error) {
	d := t.openDialog()
	if d == nil {
		return view{}, process.Errorf(process.FailedPrecondition, "the active tab shows no dialog: browser.ListTabs says if another does")
	}
	text := d.DefaultPrompt
	if in.PromptText != nil {
		if text = *in.PromptText; int64(len(text)) > t.s.budget.MaxTypeInputBytes {
			return view{}, exceeded("max_type_input_bytes", t.s.budget.MaxTypeInputBytes, "give a shorter prompt_text")
		}
	}
	if err := t.answer(ctx, in.Accept, text); err != nil {
		return view{}, err
	}
	_, _ = t.settle(ctx, "") // the view says what is wrong
	return t.view(ctx)
}

func (t *tab) answer(ctx context.Context, accept bool, text string) error {
	_, err := callPast(ctx, t.link, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text})
	return err
}
