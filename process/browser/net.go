package browser

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/yaogate/yaogate/process"
)

const maxURLBytes = 64 << 10

// netSession is what a session knows of its traffic and its files.
type netSession struct {
	gate *gate

	mu       sync.Mutex
	requests ring[*request]
	console  ring[consoleEntry]
	inFlight map[network.RequestID]*request
	// documents has the latest request of each tab's main frame.
	documents map[*tab]*request
	// frames tells the session's downloads from those of others.
	frames    map[cdp.FrameID]*link
	artifacts []*artifact
	// begun is closed and replaced when a download begins.
	begun chan struct{}

	// The rest is used only by the call whose turn it is.
	uploads, uploaded int64
	permissions       permissions
}

func (sv *Service) registerNet(r *process.Registry) error {
	return errors.Join(
		handle(sv, r, asking, process.Spec{Name: "browser.NetworkLog", Doc: "List the latest requests of the session's pages, and what was refused.", ReadOnly: true}, networkLog),
		handle(sv, r, asking, process.Spec{Name: "browser.ConsoleLog", Doc: "List the latest console messages and uncaught errors.", ReadOnly: true}, consoleLog),
		handle(sv, r, asking, process.Spec{Name: "browser.ListDownloadArtifacts", Doc: "List the session's downloads, oldest first.", ReadOnly: true}, listArtifacts),
		handle(sv, r, asking, process.Spec{Name: "browser.ReadDownloadArtifact", Doc: "Wait for a download, and read it.", ReadOnly: true}, readArtifact),
		handleAction(sv, r, process.Spec{Name: "browser.UploadFile", Doc: "Put a file into a file input, or the chooser that an element opens.", SecretKeys: []string{"content_base64"}}, uploadFile),
		handle(sv, r, reading, process.Spec{Name: "browser.GetPermissions", Doc: "Say what the session's pages may use.", ReadOnly: true}, getPermissions),
		handle(sv, r, acting, process.Spec{Name: "browser.SetPermissions", Doc: "Allow or deny the session's pages the camera, location and the like."}, setPermissions),
	)
}

// isOperator reports whether c may use the gateway's own network and devices.
func isOperator(c process.Caller) bool { return c.App || c.Scopes.Admin() }

// startProxy checks s.options, and returns the address of the session's proxy. There is no browser yet.
func (s *session) startProxy() (address string, err error) {
	// A list that came out empty must not open every host.
	if s.options.AllowedDomains != nil && len(s.options.AllowedDomains) == 0 {
		return "", process.Errorf(process.InvalidArgument, "allowed_domains is empty: list a host, or leave it out to allow any")
	}
	s.options.AllowPrivateTargets = s.options.AllowPrivateTargets && isOperator(s.caller)
	s.net.gate, err = openGate(s.links, s.sv.cfg.Guard, s.options.AllowedDomains, s.options.AllowPrivateTargets, s.budget.MaxResponseBytes)
	if err != nil {
		return "", err
	}
	return s.net.gate.address, nil
}

// openNet runs once the browser context exists, before its first tab.
func (s *session) openNet(ctx context.Context) error {
	n := &s.net
	n.inFlight, n.documents, n.frames = map[network.RequestID]*request{}, map[*tab]*request{}, map[cdp.FrameID]*link{}
	n.begun = make(chan struct{})
	s.onTarget(s.watchRequests)
	s.onTarget(s.watchConsole)
	s.onTarget(s.watchFrames)
	s.applyPermissions(denyAll())
	return s.watchDownloads(ctx)
}

// checkURL leaves the host to the proxy, which sees it as Chromium has read it.
func checkURL(raw string) error {
	if len(raw) > maxURLBytes {
		return process.Errorf(process.InvalidArgument, "a URL may have at most %d bytes: send the rest with a form", maxURLBytes)
	}
	if u := siteOf(raw); u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return process.Errorf(process.InvalidArgument, "only http and https URLs can be opened: write a whole one, such as https://example.com/")
	}
	return nil
}

// explainNavigation turns a refusal or a failure into an error.
func (t *tab) explainNavigation(url string, started time.Time, nav page.NavigateResult, load loadState) error {
	switch last := t.documentSince(started); {
	case last.failure != nil:
		return last.failure
	case nav.ErrorText == tunnelFailed:
		return t.s.net.gate.why(last.address, 0)
	case nav.ErrorText == "net::ERR_HTTP_RESPONSE_CODE_FAILURE" && last.Status > 0:
		return process.Errorf(process.Unavailable, "%s answered %d, with no page: check the URL", last.address, last.Status)
	case nav.ErrorText == "net::ERR_UNSAFE_REDIRECT":
		return process.Errorf(process.PermissionDenied, "%s redirects to a URL that cannot be opened: only http and https can", addressOf(url))
	case nav.ErrorText != "":
		return process.Errorf(process.Unavailable, "the page did not load (%s): check the URL", nav.ErrorText)
	case load.failed:
		return process.Errorf(process.Unavailable, "the page went on to %s, which did not load: see browser.NetworkLog", t.s.label(load.url))
	}
	return nil
}
