package browser

import (
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"

	"github.com/yaogate/yaogate/process/browser/profile"
)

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
