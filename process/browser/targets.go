package browser

import (
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/yaogate/yaogate/process"
)

// watchTargets has every new page and worker wait until its session has prepared it.
func (c *chromium) watchTargets() {
	watchChildren(c.link, []string{"page", "shared_worker", "service_worker"}, func(e target.EventAttachedToTarget) *link {
		found, ok := c.sessions.Load(e.TargetInfo.BrowserContextID)
		if !ok {
			return nil
		}
		s := found.(*session)
		l := c.conn.link(s.links, e.SessionID, e.TargetInfo)
		if l.info.Type != "page" {
			s.prepare(nil, l)
		} else if t := s.adopt(l); t != nil {
			s.prepare(t, l)
		} else {
			l.end(nil)
			return nil
		}
		return l
	})
}

// watchChildren lets a child of parent run once attach has a link for it, or else closes it.
func watchChildren(parent *link, types []string, attach func(target.EventAttachedToTarget) *link) {
	on(parent, target.AttachedToTarget, func(e target.EventAttachedToTarget) {
		l := attach(e)
		// Even one that is to be closed, as its opener waits with it.
		send(&link{conn: parent.conn, id: e.SessionID}, runtime.RunIfWaitingForDebugger, cdp.Empty{})
		if l == nil {
			send(parent, target.CloseTarget, target.CloseTargetParams{TargetID: e.TargetInfo.TargetID})
		}
	})
	on(parent, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) {
		if l := parent.conn.find(e.SessionID); l != nil {
			l.end(process.Errorf(process.Aborted, "the tab or frame has closed: see browser.ListTabs and browser.Observe"))
		}
	})
	params := target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}
	for _, name := range types {
		params.Filter = append(params.Filter, target.FilterEntry{Type: name})
	}
	send(parent, target.SetAutoAttach, params)
}

// prepare enables the Network domain of any target, and the Page domain of a page or frame.
func (s *session) prepare(t *tab, l *link) {
	s.mu.Lock()
	hooks := s.targetHooks
	if l.info.Type == "iframe" {
		t.remote = append(slices.DeleteFunc(t.remote, hasEnded), l)
	}
	s.mu.Unlock()
	// No body is ever read back, so none is kept.
	send(l, network.Enable, network.EnableParams{MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0)), MaxPostDataSize: new(int64(1))})
	if t != nil {
		l.gate = t.gate
		watchChildren(l, []string{"iframe", "worker"}, func(e target.EventAttachedToTarget) *link {
			child := l.conn.link(l.life, e.SessionID, e.TargetInfo)
			s.prepare(t, child)
			return child
		})
	}
	if l.info.Type == "page" || l.info.Type == "iframe" {
		send(l, page.Enable, page.EnableParams{})
	}
	for _, hook := range hooks {
		hook(t, l)
	}
}

// adopt makes a page a tab, or returns nil if the session has all that it may.
func (s *session) adopt(l *link) *tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.prune(); int64(len(s.tabs)) >= s.budget.MaxTabs {
		return nil
	}
	s.tabsMade++
	t := &tab{link: l, s: s, name: fmt.Sprint("t", s.tabsMade), changed: make(chan struct{})}
	t.unblock()
	s.tabs = append(s.tabs, t)
	t.watchLoad()
	t.watchDialogs()
	send(l, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: viewportWidth, Height: viewportHeight, DeviceScaleFactor: 1})
	// Not sooner: a page that navigates with this command under way can crash.
	var stop func()
	stop = on(l, page.DomContentEventFired, func(page.EventDomContentEventFired) {
		stop()
		send(l, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	})
	return t
}
