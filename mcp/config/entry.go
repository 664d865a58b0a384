package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

const (
	defaultTimeout = 5 * time.Minute
	maxTimeout     = 24 * time.Hour
	// Clients disagree on the unit of a bare number. None allows more seconds than this.
	maxSeconds = 3600
)

// An entry has the keys of Yao's files and those of the desktop clients, so that
// either can be pasted into the other.
type entry struct {
	Transport     string          `json:"transport"`
	Type          string          `json:"type"`
	Command       string          `json:"command"`
	Args          []text          `json:"args"`
	Arguments     []text          `json:"arguments"`
	Env           map[string]text `json:"env"`
	EnvFile       string          `json:"envFile"`
	Cwd           string          `json:"cwd"`
	URL           string          `json:"url"`
	ServerURL     string          `json:"serverUrl"`
	Headers       map[string]text `json:"headers"`
	Authorization string          `json:"authorization_token"`
	Profile       string          `json:"auth_profile"`
	Timeout       text            `json:"timeout"`
	Disabled      bool            `json:"disabled"`

	Only          []string          `json:"only"`
	Hide          []string          `json:"hide"`
	DisabledTools []string          `json:"disabledTools"`
	Rename        map[string]string `json:"rename"`

	Name         app.Ignored `json:"name"`
	Label        app.Ignored `json:"label"`
	Description  app.Ignored `json:"description"`
	Version      app.Ignored `json:"version"`
	Tags         app.Ignored `json:"tags"`
	Capabilities app.Ignored `json:"capabilities"`
	AutoApprove  app.Ignored `json:"autoApprove"`
	AlwaysAllow  app.Ignored `json:"alwaysAllow"`
	Gallery      app.Ignored `json:"gallery"`
	Dev          app.Ignored `json:"dev"`
}

// text is a string that may be written as a number or a boolean.
type text string

// UnmarshalJSON takes null for "".
func (t *text) UnmarshalJSON(raw []byte) error {
	switch raw[0] {
	case '{', '[':
		return errors.New("it must be a string")
	case '"', 'n':
		return json.Unmarshal(raw, (*string)(t))
	}
	*t = text(raw)
	return nil
}

// A parser fills in one server.
type parser struct {
	load     *app.Load
	doc      *app.Document
	inputs   []input
	server   *Server
	problems []app.Problem
}

func (p *parser) report(pointer string, severity app.Severity, format string, args ...any) {
	p.problems = append(p.problems, p.doc.Problem(pointer, severity, "%s: %s", p.server.ID, fmt.Sprintf(format, args...)))
}

func parse(l *app.Load, doc *app.Document, inputs []input, s *Server) []app.Problem {
	var e entry
	p := &parser{load: l, doc: doc, inputs: inputs, server: s, problems: doc.Decode(&e)}
	if s.Disabled = e.Disabled; s.Disabled {
		return nil
	}
	if _, broken := app.First(p.problems, app.Broken); broken {
		return p.problems
	}
	s.Only, s.Hide, s.Rename, s.Profile = e.Only, slices.Concat(e.Hide, e.DisabledTools), e.Rename, e.Profile
	p.timeout(p.expand("/timeout", string(e.Timeout)))
	p.checkRename()
	switch kind := cmp.Or(e.Transport, e.Type); strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(kind)) {
	case "stdio":
		p.stdio(&e)
	case "http", "streamablehttp":
		p.remote(&e, HTTP)
	case "sse":
		p.remote(&e, SSE)
	case "":
		switch {
		case e.Command != "":
			p.stdio(&e)
		case e.URL != "" || e.ServerURL != "":
			p.remote(&e, Either)
		default:
			p.report("", app.Broken, `give a command or a url, or in mcps/ "transport": "process"`)
		}
	default:
		p.report("", app.Broken, "the transport must be stdio, http or sse, or in mcps/ process, not %q", kind)
	}
	slices.Sort(s.Secrets)
	s.Secrets = slices.Compact(s.Secrets)
	return p.problems
}

func (p *parser) timeout(value string) {
	d, err := process.ParseDuration(cmp.Or(value, defaultTimeout.String()))
	if n, notNumber := strconv.ParseFloat(value, 64); notNumber == nil {
		if n > maxSeconds {
			n /= 1000
		}
		d, err = time.Duration(n*float64(time.Second)), nil
	}
	if p.server.Timeout = d; err != nil || d <= 0 || d > maxTimeout {
		p.report("/timeout", app.Broken, `timeout must be a duration such as "45s", of at most 24h`)
	}
}

func (p *parser) checkRename() {
	taken := map[string]bool{}
	for _, from := range slices.Sorted(maps.Keys(p.server.Rename)) {
		to := p.server.Rename[from]
		if to == "" || taken[to] {
			p.report("/rename", app.Broken, "rename must give %s a name of its own", from)
		}
		taken[to] = true
	}
}

func (p *parser) stdio(e *entry) {
	s := p.server
	s.Transport, s.Argv = Stdio, []string{p.path("/command", e.Command)}
	for i, arg := range e.Args {
		s.Argv = append(s.Argv, p.expand(fmt.Sprint("/args/", i), string(arg)))
	}
	for i, arg := range e.Arguments {
		s.Argv = append(s.Argv, p.expand(fmt.Sprint("/arguments/", i), string(arg)))
	}
	s.Dir, s.Env = proctree.Within(p.load.Dir, p.path("/cwd", e.Cwd)), map[string]string{}
	if e.EnvFile != "" {
		path := proctree.Within(p.load.Dir, p.path("/envFile", e.EnvFile))
		if _, err := os.Stat(path); err != nil {
			p.report("/envFile", app.Broken, "the envFile %s does not exist: its path is relative to the app's folder", e.EnvFile)
		} else if env, err := app.ReadEnvFile(e.EnvFile, path); err != nil {
			p.report("/envFile", app.Broken, "%v", err)
		} else {
			s.Env = env
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		s.Env[name] = p.expand("/env/"+name, string(e.Env[name]))
	}
	for name, value := range s.Env {
		if p.guard(name, value); name == "" || strings.Contains(name, "=") || strings.Contains(name+value, "\x00") {
			p.report("/env", app.Broken, "a name in env cannot be empty or hold =, and nothing can hold NUL")
		}
	}
	p.guardArgs(s.Argv)
	switch {
	case s.Argv[0] == "":
		p.report("/command", app.Broken, "command is empty: name a program, such as npx")
	case s.Profile != "":
		p.report("/auth_profile", app.Broken, "auth_profile needs an http or sse server: give a program its key in env, as $VAULT.global/NAME")
	}
}

func (p *parser) remote(e *entry, transport string) {
	s := p.server
	s.Transport, s.URL = transport, strings.TrimSpace(p.expand("/url", cmp.Or(e.URL, e.ServerURL)))
	// The message does not quote it, as it may hold a key.
	if u, err := url.Parse(s.URL); s.Refusal == nil && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		p.report("/url", app.Broken, "url must be like https://host/mcp")
	}
	p.guard("", s.URL)
	s.Headers = map[string]string{}
	set := func(pointer, name, value string) {
		// A header whose variable is unset is left out.
		if value = strings.TrimSpace(p.expand(pointer, value)); value != "" {
			s.Headers[http.CanonicalHeaderKey(name)] = value
		}
		if p.guard(name, value); !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			p.report(pointer, app.Broken, "the header %q has a character that HTTP does not allow, such as a line break", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.Headers)) {
		set("/headers/"+name, name, string(e.Headers[name]))
	}
	set("/authorization_token", "Authorization", e.Authorization)
	if s.Profile != "" && s.Headers["Authorization"] != "" {
		p.report("/auth_profile", app.Broken, "auth_profile sets the Authorization header: remove one of the two")
	}
}
