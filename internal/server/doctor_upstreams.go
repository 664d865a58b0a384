package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

const (
	reachTimeout = 10 * time.Second
	reachAtOnce  = 16
)

// providers are where connectors with no host go.
var providers = map[string]string{"openai": "https://api.openai.com", "anthropic": "https://api.anthropic.com"}

// An upstreamCheck is about what the app declares in file, or else in its environment.
type upstreamCheck struct {
	what, file string
	secrets    []*process.Secret
	check      func() (string, error)
}

func (d doctor) checkUpstreams(ctx context.Context, s *Server) {
	// The problems of this second reading have been reported.
	l := &app.Load{Dir: d.cfg.Dir, Vault: s.loader.vault, Manifest: s.manifest(), Registry: s.builtins.Clone()}
	transport := s.guard.ForProviders()
	defer transport.CloseIdleConnections()
	checks := slices.Concat(d.mcpChecks(ctx, l), modelChecks(ctx, l, transport))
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

func (d doctor) mcpChecks(ctx context.Context, l *app.Load) (checks []upstreamCheck) {
	for _, server := range (&config.Reader{HTTPAddr: d.cfg.HTTPAddr}).Read(l) {
		if server.Refusal != nil || server.Disabled || server.Transport == config.Process {
			continue
		}
		c := upstreamCheck{what: "MCP " + server.ID, file: server.File, check: func() (string, error) {
			if server.Transport == config.Stdio {
				return findProgram(server.Upstream, cmp.Or(server.Env["PATH"], proctree.AllowedEnv(d.cfg.Environ)["PATH"]))
			}
			return reach(ctx, http.DefaultTransport, server.URL)
		}}
		for _, secret := range server.Secrets {
			c.secrets = append(c.secrets, process.NewSecret(secret))
		}
		checks = append(checks, c)
	}
	return checks
}

func modelChecks(ctx context.Context, l *app.Load, transport http.RoundTripper) (checks []upstreamCheck) {
	add := func(id, file, host string, secrets []*process.Secret) {
		checks = append(checks, upstreamCheck{"model " + id, file, secrets, func() (string, error) { return reach(ctx, transport, host) }})
	}
	items := new(app.Documents[string]).Load(l, "connectors", "conn", func(_ app.File, doc *app.Document) (string, []app.Problem) {
		var c struct {
			Type    string `json:"type"`
			Options struct {
				Host  string `json:"host"`
				Proxy string `json:"proxy"`
			} `json:"options"`
		}
		doc.Expand("/options/host", "/options/proxy")
		if problems := doc.Decode(&c); providers[c.Type] != "" {
			return cmp.Or(c.Options.Host, c.Options.Proxy, providers[c.Type]), problems
		}
		return "", nil
	})
	for _, item := range items {
		if item.Value != "" {
			add(item.ID, item.Path, item.Value, item.Secrets())
		}
	}
	for _, kind := range []string{"openai", "anthropic"} {
		key, host := l.Manifest.Env[strings.ToUpper(kind)+"_API_KEY"], l.Manifest.Env[strings.ToUpper(kind)+"_BASE_URL"]
		hasFile := slices.ContainsFunc(items, func(item app.Item[string]) bool { return strings.EqualFold(item.ID, kind) })
		if key != "" && !strings.HasPrefix(key, process.TokenPrefix) && !hasFile {
			add(kind, "", cmp.Or(host, providers[kind]), nil)
		}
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
