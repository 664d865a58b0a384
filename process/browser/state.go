package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/profile"
)

// maxInspected limits the cookies that InspectSession lists, and the stored values.
const maxInspected = 256

type privateSession struct {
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

func (sv *Service) openPrivate(ctx context.Context) (err error) {
	sv.private, err = profile.Open(ctx, sv.cfg.DB, sv.cfg.Vault)
	return err
}

func (sv *Service) registerPrivate(r *process.Registry) error {
	return errors.Join(
		sv.private.Register(r),
		handleTab(sv, r, acting, process.Spec{Name: "browser.Evaluate", Doc: "Run JavaScript in the active tab, and return its value. The session then takes no vault placeholder."}, evaluate),
		handle(sv, r, asking, process.Spec{Name: "browser.InspectSession", Doc: "Give a session's action log, and its cookies and local storage without their values.", ReadOnly: true}, inspect),
		handle(sv, r, navigating, process.Spec{Name: "browser.ResetState", Doc: "Close every tab and clear cookies and storage, in the session's profile too."}, resetState),
	)
}

// openPrivate runs once the browser context exists, before its first tab.
func (s *session) openPrivate(ctx context.Context) error {
	s.private.hidden, s.private.local.origins = map[string]bool{}, map[string]map[string]string{}
	if err := s.openProfile(ctx); err != nil {
		return err
	}
	s.onTarget(s.private.local.watch)
	return nil
}

// localStorage mirrors that of a session's pages, which Chromium tells only while one
// of the origin is open and answers.
type localStorage struct {
	mu      sync.Mutex
	origins map[string]map[string]string
	bytes   int
	// full says that a value has been left out.
	full bool
}

func (m *localStorage) watch(_ *tab, l *link) {
	if l.info.Type != "page" && l.info.Type != "iframe" {
		return
	}
	on(l, domstorage.DomStorageItemAdded, func(e domstorage.EventDomStorageItemAdded) { m.set(localOrigin(e.StorageID), e.Key, &e.NewValue) })
	on(l, domstorage.DomStorageItemUpdated, func(e domstorage.EventDomStorageItemUpdated) { m.set(localOrigin(e.StorageID), e.Key, &e.NewValue) })
	on(l, domstorage.DomStorageItemRemoved, func(e domstorage.EventDomStorageItemRemoved) { m.set(localOrigin(e.StorageID), e.Key, nil) })
	on(l, domstorage.DomStorageItemsCleared, func(e domstorage.EventDomStorageItemsCleared) { m.clear(localOrigin(e.StorageID)) })
	send(l, domstorage.Enable, cdp.Empty{})
}

// localOrigin is "" for sessionStorage, and for the separate storage of a frame inside another site.
func localOrigin(id *domstorage.StorageID) string {
	if key := string(id.StorageKey); id.IsLocalStorage && strings.HasPrefix(key, "http") && !strings.Contains(key, "^") {
		return strings.TrimSuffix(key, "/")
	}
	return ""
}

// set removes the key if value is nil.
func (m *localStorage) set(origin, key string, value *string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.remove(origin, key)
	switch {
	case origin == "" || value == nil:
	case m.bytes+len(origin)+len(key)+len(*value) > profile.MaxBytes:
		m.full = true
	default:
		if m.origins[origin] == nil {
			m.origins[origin] = map[string]string{}
		}
		m.origins[origin][key] = *value
		m.bytes += len(origin) + len(key) + len(*value)
	}
}

func (m *localStorage) remove(origin, key string) {
	if old, ok := m.origins[origin][key]; ok {
		m.bytes -= len(origin) + len(key) + len(old)
		if delete(m.origins[origin], key); len(m.origins[origin]) == 0 {
			delete(m.origins, origin)
		}
	}
}

func (m *localStorage) clear(origin string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key := range m.origins[origin] {
		m.remove(origin, key)
	}
}

func (m *localStorage) reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.origins)
	m.bytes, m.full = 0, false
}

func (m *localStorage) each(visit func(origin, key, value string)) (full bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for origin, values := range m.origins {
		for key, value := range values {
			visit(origin, key, value)
		}
	}
	return m.full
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
	s.private.local.each(func(origin, key, value string) {
		out.Storage = append(out.Storage, storedInfo{origin, key, len(value)})
	})
	out.Cookies, out.CookiesCut = firstBy(out.Cookies, func(c cookieInfo) (string, string) { return c.Domain, c.Name })
	out.Storage, out.StorageCut = firstBy(out.Storage, func(v storedInfo) (string, string) { return v.Origin, v.Key })
	for i, v := range out.Storage {
		out.Storage[i].Key = s.label(v.Key)
	}
	out.ActionLog, out.ActionLogCut = s.actionLog()
	s.mu.Lock()
	defer s.mu.Unlock()
	if out.Mode = s.private.mode; s.private.unsaved != nil {
		out.ProfileError = process.AsError(s.private.unsaved).Message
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
	p := &s.private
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
		err = s.sv.private.Change(ctx, p.profile, func(items profile.Items) { clear(items) })
	}
	return resetOutput{t.name, len(cookies)}, err
}
