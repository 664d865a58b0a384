package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/browser/profile"
)

// saveEvery bounds what a crash takes from a profile.
const saveEvery = 2 * time.Second

// These start the keys of a profile's items.
const (
	cookieKey = "cookie "
	localKey  = "local " // then the origin, a space and the page's key
	secretKey = "secret "
)

// openProfile gives the session what its profile holds, and keeps that up to date.
func (s *session) openProfile(ctx context.Context) (err error) {
	p, profiles := &s.state, s.sv.profiles
	if s.options.ProfileID == "" {
		if s.options.ProfileID, err = profiles.Active(ctx, s.owner.subject); s.options.ProfileID == "" {
			return err
		}
	}
	p.profile = profile.Ref{Subject: s.owner.subject, ID: s.options.ProfileID}
	if p.saved, err = profiles.Load(ctx, p.profile); err != nil {
		return err
	}
	if err := s.restore(ctx); err != nil {
		return s.explain(ctx, err)
	}
	// What Chromium has respelled is no change, and what has expired is one.
	restored, _, err := s.capture(ctx)
	if err != nil {
		return err
	}
	maps.Copy(p.saved, restored)

	go func() {
		for background.Sleep(s.life, saveEvery) {
			_ = s.save(s.life) // InspectSession tells
		}
	}()
	s.onClose(func(ctx context.Context) {
		if err := unlessDeleted(s.save(ctx)); err != nil {
			s.sv.cfg.Log.Warn("a browser profile lacks the last changes of a session", "profile_id", p.profile.ID, "error", err)
		}
	})
	return nil
}

// unlessDeleted lets a session go on that has no profile to write to any more. It is not
// for a claim: the mode went with the profile, and the pages may still hold its secrets.
func unlessDeleted(err error) error {
	if process.CodeOf(err) == process.NotFound {
		return nil
	}
	return err
}

func (s *session) restore(ctx context.Context) error {
	p := &s.state
	var cookies []*network.CookieParam
	for key, value := range p.saved {
		if secret, ok := strings.CutPrefix(key, secretKey); ok {
			s.hideHere(secret)
			delete(p.saved, key)
		} else if rest, ok := strings.CutPrefix(key, localKey); ok {
			origin, name, _ := strings.Cut(rest, " ")
			p.local.set(origin, name, &value)
		} else if c := new(network.CookieParam); json.Unmarshal([]byte(value), c) == nil {
			cookies = append(cookies, c)
		}
	}
	set := func(cookies ...*network.CookieParam) error {
		_, err := call(ctx, s.browser.link, storage.SetCookies, storage.SetCookiesParams{Cookies: cookies, BrowserContextID: s.context})
		return err
	}
	// One cookie that Chromium no longer takes must not cost the others.
	if len(cookies) > 0 && set(cookies...) != nil {
		for _, c := range cookies {
			_ = set(c)
		}
	}
	if len(p.local.origins) == 0 {
		return nil
	}
	return s.restoreLocal(ctx)
}

// restoreLocal has a tab visit each origin, since only a page can write its storage.
// The visits are answered here, and reach no server.
func (s *session) restoreLocal(ctx context.Context) error {
	t, err := s.newTab(ctx)
	if err != nil {
		return err
	}
	on(t.link, fetch.RequestPaused, func(e fetch.EventRequestPaused) {
		send(t.link, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: e.RequestID, ResponseCode: 200, Body: []byte(`<link rel=icon href="data:,">`),
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
	})
	send(t.link, fetch.Enable, fetch.EnableParams{})
	for origin, values := range s.state.local.origins {
		nav, err := call(ctx, t.link, page.Navigate, page.NavigateParams{URL: origin})
		if err == nil && nav.ErrorText == "" {
			_, err = t.await(ctx, func(l loadState) bool { return l.loader == nav.LoaderID })
		}
		if err != nil {
			return err
		}
		var pairs [][2]string
		for key, value := range values {
			pairs = append(pairs, [2]string{key, value})
		}
		list, _ := json.Marshal(pairs) // strings always encode
		script := fmt.Sprintf("for (const [key, value] of %s) localStorage.setItem(key, value)", list)
		if _, err := call(ctx, t.link, runtime.Evaluate, runtime.EvaluateParams{Expression: script}); err != nil {
			return err
		}
	}
	err = t.close(ctx)
	t.update(func() { s.tabsMade = 0 })
	return err
}

// capture returns the session's cookies and local storage, and whether some of that is missing.
func (s *session) capture(ctx context.Context) (items profile.Items, partial bool, err error) {
	cookies, err := s.cookies(ctx)
	items = profile.Items{}
	for _, c := range cookies {
		if c.PartitionKeyOpaque {
			continue
		}
		text, _ := json.Marshal(network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: c.SameSite,
			Expires: cdp.TimeSinceEpoch(max(0, c.Expires)), Priority: c.Priority, SourceScheme: c.SourceScheme, SourcePort: c.SourcePort, PartitionKey: c.PartitionKey,
		})
		items[fmt.Sprintf("%s%q %q %q %v", cookieKey, c.Domain, c.Path, c.Name, c.PartitionKey)] = string(text)
	}
	partial = s.state.local.each(func(origin, key, value string) { items[localKey+origin+" "+key] = value })
	return items, partial, err
}

func (s *session) save(ctx context.Context) error {
	p := &s.state
	p.saving.Lock()
	defer p.saving.Unlock()
	items, partial, err := s.capture(ctx)
	if err == nil {
		err = s.sv.profiles.Save(ctx, p.profile, p.saved, items)
	}
	if err == nil {
		if p.saved = items; partial {
			err = process.Errorf(process.ResourceExhausted, "local storage went over %d MiB, and the profile lacks some of it", profile.MaxBytes>>20)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	p.unsaved = err
	return err
}
