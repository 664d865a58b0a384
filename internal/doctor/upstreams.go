package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

const (
	reachTimeout = 10 * time.Second
	reachAtOnce  = 16
)

// An upstreamCheck is about what the app declares in file, or else in its environment.
type upstreamCheck struct {
	what, file string
	secrets    []*process.Secret
	check      func() (string, error)
}

func (d doctor) checkUpstreams(ctx context.Context, s *server.Server) {
	servers, providers := s.Upstreams()
	transport := outbound.New(func() []string { return nil }, d.cfg.Manifest.Env).ForProviders()
	defer transport.CloseIdleConnections()
	checks := d.mcpChecks(ctx, servers)
	for _, p := range providers {
		checks = append(checks, upstreamCheck{"model " + p.ID, p.File, p.Secrets, func() (string, error) { return reach(ctx, transport, p.URL) }})
	}
	findings := make([]Finding, len(checks))
	var g errgroup.Group
	g.SetLimit(reachAtOnce)
	for i, c := range checks {
		g.Go(func() error {
			text, err := c.check()
			if err != nil {
				err = fmt.Errorf("%w, or correct %s", err, cmp.Or(c.file, "its variables"))
			}
			// A key in the environment may be there for another program.
			findings[i] = found(c.what, text, err, c.file != "")
			findings[i].Text = process.NewRedactor(c.secrets...).Text(findings[i].Text)
			return nil
		})
	}
	_ = g.Wait() // none fails
	for _, f := range findings {
		d.report(f)
	}
}

func (d doctor) mcpChecks(ctx context.Context, servers []config.Server) (checks []upstreamCheck) {
	for _, m := range servers {
		if m.Refusal != nil || m.Disabled || m.Transport == config.Process {
			continue
		}
		c := upstreamCheck{what: "MCP " + m.ID, file: m.File, check: func() (string, error) {
			if m.Transport == config.Stdio {
				return findProgram(m.Upstream, cmp.Or(m.Env["PATH"], proctree.AllowedEnv(d.cfg.Environ)["PATH"]))
			}
			return reach(ctx, http.DefaultTransport, m.URL)
		}}
		for _, secret := range m.Secrets {
			c.secrets = append(c.secrets, process.NewSecret(secret))
		}
		checks = append(checks, c)
	}
	return checks
}

// reach asks for no more than the origin, with no credential, so it can cost and change nothing.
func reach(ctx context.Context, transport http.RoundTripper, target string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(target))
	if err != nil || u.Host == "" {
		return "", errors.New("its address is not a URL: check the secrets and variables in it")
	}
	ctx, cancel := context.WithTimeout(ctx, reachTimeout)
	defer cancel()
	origin := u.Scheme + "://" + u.Host
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, origin, nil)
	if err != nil {
		return "", err
	}
	res, err := transport.RoundTrip(req)
	if err != nil {
		return "", fmt.Errorf("%s does not answer (%w): start it, check the network and HTTPS_PROXY", origin, err)
	}
	return origin + " answers", res.Body.Close()
}

// findProgram does not run it, as it may install or change things.
func findProgram(u config.Upstream, path string) (string, error) {
	name, dirs := u.Argv[0], filepath.SplitList(path)
	if strings.Contains(name, "/") {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		if program, err := exec.LookPath(proctree.Within(u.Dir, filepath.Join(dir, name))); err == nil {
			return program + " is installed", nil
		}
	}
	return "", fmt.Errorf("there is no program %s: install it, put it on the gateway's PATH", name)
}
