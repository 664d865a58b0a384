package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/profile"
)

// maxInspected limits the cookies that InspectSession lists, and the stored values.
const maxInspected = 256

// browsingState is what a session has in common with its profile.
type browsingState struct {
	// mode and hidden change under the session's turn, and mode under mu as well.
	mode   profile.Mode
	hidden map[string]bool
	local  localStorage

	// profile has no ID if there is none.
	profile profile.Ref
	saving  sync.Mutex
	// saved is the session's state as its profile last heard of it, under saving.
	saved   profile.Items
	unsaved error // under mu
}

func (sv *Service) registerState(r *process.Registry) error {
	return errors.Join(
		sv.profiles.Register(r),
		handleTab(sv, r, acting, process.Spec{Name: "browser.Evaluate", Doc: "Run JavaScript in the active tab, and return its value. The session then takes no vault placeholder."}, evaluate),
		handle(sv, r, asking, process.Spec{Name: "browser.InspectSession", Doc: "Give a session's action log, and its cookies and local storage without their values.", ReadOnly: true}, inspect),
		handle(sv, r, navigating, process.Spec{Name: "browser.ResetState", Doc: "Close every tab and clear cookies and storage, in the session's profile too."}, resetState),
	)
}

// openState runs once the browser context exists, before its first tab.
func (s *session) openState(ctx context.Context) error {
	s.state.hidden, s.state.local.origins = map[string]bool{}, map[string]map[string]string{}
	if err := s.openProfile(ctx); err != nil {
		return err
	}
	s.onTarget(s.state.local.watch)
	return nil
}

func (s *session) cookies(ctx context.Context) ([]*network.Cookie, error) {
	got, err := call(ctx, s.browser.link, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: s.context})
	return got.Cookies, err
}

type cookieInfo struct {
	Name       string `json:"name"`
	Domain     string `json:"domain"`
	Path       string `json:"path"`
	Secure     bool   `json:"secure"`
	HTTPOnly   bool   `json:"http_only"`
	Expires    int64  `json:"expires_unix_ms,omitzero"`
	ValueBytes int    `json:"value_bytes"`
}

type storedInfo struct {
	Origin     string `json:"origin"`
	Key        string `json:"key"`
	ValueBytes int    `json:"value_bytes"`
}

type inspectOutput struct {
	sessionInfo
	Mode         profile.Mode  `json:"mode,omitzero" jsonschema:"evaluate or placeholders, once it has used one and so refuses the other"`
	ProfileError string        `json:"profile_error,omitzero" jsonschema:"why its profile is not up to date"`
	Cookies      []cookieInfo  `json:"cookies"`
	CookiesCut   int           `json:"cookies_cut,omitzero" jsonschema:"how many more there are"`
	Storage      []storedInfo  `json:"storage"`
	StorageCut   int           `json:"storage_cut,omitzero" jsonschema:"how many more there are"`
	ActionLog    []actionEntry `json:"action_log" jsonschema:"oldest first"`
	ActionLogCut int64         `json:"action_log_cut,omitzero" jsonschema:"how many earlier ones there were"`
}

func inspect(ctx context.Context, s *session, _ sessionInput) (inspectOutput, error) {
	out := inspectOutput{sessionInfo: s.info()}
	cookies, err := s.cookies(ctx)
	for _, c := range cookies {
		out.Cookies = append(out.Cookies, cookieInfo{c.Name, c.Domain, c.Path, c.Secure, c.HTTPOnly, int64(max(0, c.Expires) * 1000), len(c.Value)})
	}
	s.state.local.each(func(origin, key, value string) {
		out.Storage = append(out.Storage, storedInfo{origin, key, len(value)})
	})
	out.Cookies, out.CookiesCut = firstBy(out.Cookies, func(c cookieInfo) (string, string) { return c.Domain, c.Name })
	out.Storage, out.StorageCut = firstBy(out.Storage, func(v storedInfo) (string, string) { return v.Origin, v.Key })
	for i, v := range out.Storage {
		out.Storage[i].Key = s.label(v.Key)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	out.ActionLog, out.ActionLogCut = slices.Clone(s.log.entries), s.log.lost()
	if out.Mode = s.state.mode; s.state.unsaved != nil {
		out.ProfileError = process.AsError(s.state.unsaved).Message
	}
	return out, err
}

// firstBy sorts items by site and name, and cuts them at maxInspected.
func firstBy[T any](items []T, order func(T) (site, name string)) (first []T, cut int) {
	slices.SortFunc(items, func(a, b T) int {
		siteA, nameA := order(a)
		siteB, nameB := order(b)
		return cmp.Or(cmp.Compare(siteA, siteB), cmp.Compare(nameA, nameB))
	})
	n := min(len(items), maxInspected)
	return items[:n], len(items) - n
}

type resetOutput struct {
	TabID          string `json:"tab_id" jsonschema:"the one blank tab"`
	CookiesCleared int    `json:"cookies_cleared"`
}

// resetState closes the pages first, as they would write their state again.
func resetState(ctx context.Context, s *session, _ sessionInput) (out resetOutput, err error) {
	tabs, _ := s.allTabs()
	for _, t := range tabs {
		if err := t.close(ctx); err != nil {
			return out, err
		}
	}
	t, err := s.tab(ctx)
	if err != nil {
		return out, err
	}
	p := &s.state
	p.saving.Lock()
	defer p.saving.Unlock()
	cookies, err := s.cookies(ctx)
	if err != nil {
		return out, err
	}
	// What is no origin stands for all of the browser context's.
	if _, err := call(ctx, t.link, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: "*", StorageTypes: "all"}); err != nil {
		return out, err
	}
	if _, err := call(ctx, s.browser.link, storage.ClearCookies, storage.ClearCookiesParams{BrowserContextID: s.context}); err != nil {
		return out, err
	}
	p.local.reset()
	if p.saved = nil; p.profile.ID != "" {
		err = unlessDeleted(s.sv.profiles.Change(ctx, p.profile, func(items profile.Items) { clear(items) }))
	}
	return resetOutput{t.name, len(cookies)}, err
}
