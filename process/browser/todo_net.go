package browser

import (
	"context"
	"net"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process"
)

type netSession struct{}

// navigationExtra is embedded in Navigate's output.
type navigationExtra struct{}

// startProxy checks s.options, and returns the address of the session's proxy. There is no browser yet.
func (s *session) startProxy(ctx context.Context) (string, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	private := s.options.AllowPrivateTargets && (s.caller.App || s.caller.Scopes.Admin())
	go s.sv.cfg.Guard.ServeProxy(s.links, l, outbound.ProxyConfig{Allow: func(string, uint16) bool { return true }, Private: private})
	return l.Addr().String(), nil
}

// openNet runs once the browser context exists, before its first tab.
func (s *session) openNet(context.Context) error { return nil }

func (s *session) checkURL(url string) error {
	if !strings.HasPrefix(url, "http://") && !strings.HasPrefix(url, "https://") {
		return process.Errorf(process.InvalidArgument, "only http and https URLs can be opened")
	}
	return nil
}

// explainNavigation turns a refusal or a failure into an error, and a download into a result.
func (t *tab) explainNavigation(_ context.Context, _ string, _ time.Time, nav page.NavigateResult, _ loadState) (navigationExtra, error) {
	if nav.ErrorText != "" && !nav.IsDownload {
		return navigationExtra{}, process.Errorf(process.Unavailable, "the page did not load (%s): check the URL", nav.ErrorText)
	}
	return navigationExtra{}, nil
}

func (sv *Service) registerNet(*process.Registry) error { return nil }
