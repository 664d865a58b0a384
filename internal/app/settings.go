package app

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/yaogate/yaogate/process"
)

// A Setting is one option of the gateway. A flag beats the real environment,
// which beats .env, which beats app.yao.
type Setting struct {
	Flag, Doc, Default string
	// Env are its variables. An address has two: its host and its port.
	Env []string
	// Key is its name under "server" in app.yao.
	Key string

	apply func(c *Config, value string) error
}

// Config is the gateway's settings, fixed from start to exit.
type Config struct {
	Dir, StateDir, DB  string
	DataDir            string
	GRPCAddr, HTTPAddr string
	AdvertiseAddr      string
	Lease              time.Duration
	TLSCert, TLSKey    string
	ShellUser          string
	Chromium           string
	// PublicURL is what links for people start with, or empty for the HTTP address.
	PublicURL string
	// OAuth is empty for off, "on", or the origin at which clients reach the gateway.
	OAuth             string
	MaxMessage        int
	WorkerMemory      int
	HeartbeatInterval time.Duration
	AuditRetention    time.Duration
	SessionRetention  time.Duration
	MaxCalls          int
	DrainDelay        time.Duration
	LogJSON           bool
	LogLevel          slog.Level
	// Private are the paths that no process may reach. They stay so in a copy
	// that is given throw-away state.
	Private []string
	// Development prints console.log, as Yao does for YAO_ENV=development.
	Development bool
	// Environ is the real environment, and Manifest the app's at start.
	Environ  []string
	Manifest *Manifest

	flags, values map[string]string
}

// Settings lists every setting.
func Settings() []Setting {
	setting := func(flag, def, env, doc string, apply func(*Config, string) error) Setting {
		return Setting{Flag: flag, Doc: doc, Default: def, Env: strings.Fields(env), Key: strings.ReplaceAll(flag, "-", "_"), apply: apply}
	}
	return []Setting{
		setting("grpc-addr", "127.0.0.1:9099", "YAO_GRPC_HOST YAO_GRPC_PORT", "address to serve gRPC on",
			func(c *Config, v string) error { return setAddress(&c.GRPCAddr, v) }),
		setting("http-addr", "127.0.0.1:5099", "YAO_HOST YAO_PORT", "address to serve HTTP and MCP on",
			func(c *Config, v string) error { return setAddress(&c.HTTPAddr, v) }),
		setting("state", "", "YAOGATE_STATE", "folder for the database and the admin token (default <app>/.yaogate)",
			func(c *Config, v string) error { c.StateDir = c.path(cmp.Or(v, ".yaogate")); return nil }),
		setting("data-root", "", "YAO_DATA_ROOT", "folder for the app's files and uploads (default <app>/data)",
			func(c *Config, v string) error { c.DataDir = c.path(cmp.Or(v, "data")); return nil }),
		setting("db", "", "YAOGATE_DB", "postgres:// URL of a database to use instead of SQLite",
			func(c *Config, v string) error { return setDatabase(&c.DB, v) }),
		setting("advertise-addr", "", "YAOGATE_ADVERTISE_ADDR", "address at which other replicas reach this one's gRPC port (default: guessed)",
			func(c *Config, v string) error {
				if v == "" {
					return nil
				}
				return setAddress(&c.AdvertiseAddr, v)
			}),
		setting("lease", "10s", "YAOGATE_LEASE", "how long a replica may be silent before the others take over its work",
			func(c *Config, v string) error {
				if setDuration(&c.Lease, v) != nil || c.Lease < time.Second || c.Lease > 2*time.Minute {
					return fmt.Errorf("%q is not a duration from 1s to 2m", v)
				}
				return nil
			}),
		setting("tls-cert", "", "YAO_CERT", "certificate file; turns TLS on for both ports",
			func(c *Config, v string) error { c.TLSCert = c.path(v); return nil }),
		setting("tls-key", "", "YAO_KEY", "the certificate's key file",
			func(c *Config, v string) error { c.TLSKey = c.path(v); return nil }),
		setting("public-url", "", "YAOGATE_PUBLIC_URL", "what links to canvases and the console start with, behind a proxy or a load balancer",
			func(c *Config, v string) error {
				var ok bool
				if c.PublicURL, ok = origin(v); !ok && v != "" {
					return fmt.Errorf("%q is not a URL with no path, such as https://gate.example.com", v)
				}
				return nil
			}),
		setting("oauth", "off", "YAOGATE_OAUTH", "on, or the gateway's public URL, lets clients discover OAuth and sign in",
			func(c *Config, v string) error { return setOAuth(&c.OAuth, v) }),
		setting("shell-user", "", "YAOGATE_SHELL_USER", "user that shell.Run runs as; needed when the gateway is root",
			func(c *Config, v string) error { c.ShellUser = v; return nil }),
		setting("chromium", "", "YAOGATE_CHROMIUM", "the browser's program; by default it is found on PATH",
			func(c *Config, v string) error {
				if c.Chromium = v; filepath.Base(v) != v {
					c.Chromium = c.path(v)
				}
				return nil
			}),
		setting("max-message", "32MiB", "YAOGATE_MAX_MESSAGE", "largest arguments, chunk or result",
			func(c *Config, v string) error { return setSize(&c.MaxMessage, v, 1<<10, 1<<30) }),
		setting("max-calls", "50000", "YAOGATE_MAX_CALLS", "most calls in flight, of which one token may have half",
			func(c *Config, v string) (err error) {
				if c.MaxCalls, err = strconv.Atoi(v); err != nil || c.MaxCalls < 2 || c.MaxCalls > 10_000_000 {
					return fmt.Errorf("%q is not a whole number from 2 to 10000000", v)
				}
				return nil
			}),
		setting("drain-delay", "0s", "YAOGATE_DRAIN_DELAY", "how long to go on answering after SIGTERM, while not ready",
			func(c *Config, v string) (err error) {
				if c.DrainDelay, err = time.ParseDuration(v); err != nil || c.DrainDelay < 0 || c.DrainDelay > 10*time.Minute {
					return fmt.Errorf("%q is not a duration from 0s to 10m", v)
				}
				return nil
			}),
		setting("log-format", "text", "YAOGATE_LOG_FORMAT", "text or json",
			func(c *Config, v string) error {
				if c.LogJSON = v == "json"; !c.LogJSON && v != "text" {
					return fmt.Errorf("%q is not text or json", v)
				}
				return nil
			}),
		setting("log-level", "info", "YAOGATE_LOG_LEVEL", "least level that is logged: debug, info, warn or error",
			func(c *Config, v string) error {
				if c.LogLevel.UnmarshalText([]byte(v)) != nil {
					return fmt.Errorf("%q is not debug, info, warn or error", v)
				}
				return nil
			}),
		setting("worker-memory", "1GiB", "YAOGATE_WORKER_MEMORY", "hard memory limit of each script worker",
			func(c *Config, v string) error { return setSize(&c.WorkerMemory, v, 256<<20, 1<<40) }),
		setting("heartbeat-interval", "10s", "YAO_HEARTBEAT_INTERVAL", "how often sandboxes beat; three missed beats make one lost",
			func(c *Config, v string) error { return setDuration(&c.HeartbeatInterval, v) }),
		setting("audit-days", "90", "YAOGATE_AUDIT_DAYS", "days that audit records are kept; 0 keeps them for ever",
			func(c *Config, v string) error { return setDays(&c.AuditRetention, v) }),
		setting("session-days", "90", "YAOGATE_SESSION_DAYS", "days that an idle agent session and its journal are kept; 0 keeps them for ever",
			func(c *Config, v string) error { return setDays(&c.SessionRetention, v) }),
	}
}

// Root returns the app's folder: dirArg, else YAO_ROOT, else the current one.
func Root(dirArg string) string { return cmp.Or(dirArg, os.Getenv("YAO_ROOT"), ".") }

// NearestRoot is Root, but from a folder inside an app it finds that app.
func NearestRoot(dirArg string) string {
	if dirArg != "" || os.Getenv("YAO_ROOT") != "" {
		return Root(dirArg)
	}
	here, _ := os.Getwd() // without it, only "." is tried
	for up := "."; ; up, here = filepath.Join(up, ".."), filepath.Dir(here) {
		if slices.ContainsFunc(append([]string{"scripts", ".yaogate"}, manifestFiles...), func(name string) bool {
			_, err := os.Stat(filepath.Join(up, name))
			return err == nil && (up == "." || name != "scripts" && name != "app.json") // many a project has those
		}) {
			return up
		}
		if here == filepath.Dir(here) {
			return "."
		}
	}
}

// LoadConfig settles the settings of the app in dir. flags holds those that
// were given, by Setting.Flag.
func LoadConfig(dir string, flags map[string]string, environ []string) (*Config, error) {
	abs, err := filepath.Abs(dir)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if info, statErr := os.Stat(abs); err != nil || statErr != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: name an app's folder, or make one with `yaogate init`", dir)
	}
	m, err := ReadManifest(abs, environ)
	if err != nil {
		return nil, err
	}
	return settle(abs, m, flags, environ)
}

// Outdated lists the settings that m would give other values at the next start.
func (c *Config) Outdated(m *Manifest) (names []string) {
	next, err := settle(c.Dir, m, c.flags, c.Environ)
	if err != nil {
		return []string{err.Error()}
	}
	for _, name := range slices.Sorted(maps.Keys(c.values)) {
		if next.values[name] != c.values[name] {
			names = append(names, name)
		}
	}
	return names
}

func settle(dir string, m *Manifest, flags map[string]string, environ []string) (*Config, error) {
	c := &Config{Dir: dir, Environ: environ, Manifest: m, Development: m.Env["YAO_ENV"] == "development"}
	c.flags, c.values = flags, map[string]string{"YAO_ENV": m.Env["YAO_ENV"]}
	for _, s := range Settings() {
		value, source := s.Default, ""
		if v := m.Server.get(s.Key); v != "" {
			value, source = v, fmt.Sprintf("server.%s in %s", s.Key, m.doc.File)
		}
		value, source = s.fromEnv(m.dotenv, value, source)
		value, source = s.fromEnv(parseEnviron(environ), value, source)
		if v, ok := flags[s.Flag]; ok {
			value, source = v, "--"+s.Flag
			if c.startsWhereTyped(s.Flag, v) {
				value, _ = filepath.Abs(v) // it worked for dir
			}
		}
		c.values[s.Flag] = value
		if err := s.apply(c, value); err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
	}
	if (c.TLSCert == "") != (c.TLSKey == "") {
		return nil, errors.New("TLS needs both --tls-cert and --tls-key (YAO_CERT and YAO_KEY)")
	}
	c.Private = []string{c.StateDir, c.path(".env")}
	if c.TLSKey != "" {
		c.Private = append(c.Private, c.TLSKey)
	}
	return c, nil
}

// startsWhereTyped reports whether a flag's value is a path from the current folder.
func (c *Config) startsWhereTyped(flag, value string) bool {
	switch flag {
	case "state", "data-root", "tls-cert", "tls-key":
		return value != ""
	case "chromium": // a program in the app's folder comes first, and a bare name is looked for on PATH
		_, missing := os.Stat(c.path(value))
		return missing != nil && strings.Contains(value, "/")
	}
	return false
}

// fromEnv lays env over value, and names the source of what it returns.
func (s Setting) fromEnv(env Env, value, source string) (string, string) {
	if !slices.ContainsFunc(s.Env, func(name string) bool { return env[name] != "" }) {
		return value, source
	}
	if len(s.Env) == 1 {
		return env[s.Env[0]], s.Env[0]
	}
	host, port, _ := net.SplitHostPort(value) // a bad value is caught when it is applied
	return net.JoinHostPort(cmp.Or(strings.Trim(env[s.Env[0]], "[]"), host), cmp.Or(env[s.Env[1]], port)), strings.Join(s.Env, " and ")
}

func (m *Manifest) checkServerKeys() (problems []Problem) {
	var known []string
	for _, s := range Settings() {
		known = append(known, s.Key)
	}
	for _, key := range slices.Sorted(maps.Keys(m.Server)) {
		if !slices.Contains(known, key) {
			hint := cmp.Or(process.Nearest(key, known), "one of "+strings.Join(known, ", "))
			problems = append(problems, m.doc.Problem("/server/"+key, Warning, "unknown key %q: did you mean %s?", key, hint))
		}
	}
	return problems
}

func (c *Config) path(p string) string {
	if p == "" || filepath.IsAbs(p) {
		return p
	}
	return filepath.Join(c.Dir, p)
}

func setAddress(to *string, v string) error {
	_, port, err := net.SplitHostPort(v)
	if err == nil {
		_, err = net.LookupPort("tcp", port)
	}
	if err != nil || port == "" {
		return fmt.Errorf("%q is not an address such as 127.0.0.1:9099", v)
	}
	*to = v
	return nil
}

func setDatabase(to *string, v string) error {
	if v != "" && !strings.HasPrefix(v, "postgres://") && !strings.HasPrefix(v, "postgresql://") {
		return errors.New("the database must be a postgres:// URL; SQLite lives in the --state folder")
	}
	*to = v
	return nil
}

func origin(v string) (string, bool) {
	u, err := url.Parse(strings.ToLower(strings.TrimSuffix(v, "/")))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.String() != u.Scheme+"://"+u.Host {
		return "", false
	}
	return u.String(), true
}

func setOAuth(to *string, v string) error {
	switch site, ok := origin(v); {
	case v == "" || v == "off" || v == "false":
	case v == "on" || v == "true":
		*to = "on"
	case ok:
		*to = site
	default:
		return fmt.Errorf("%q is not on, off or a URL with no path, such as https://gate.example.com", v)
	}
	return nil
}

func setSize(to *int, v string, least, most uint64) error {
	n, err := humanize.ParseBytes(v)
	if err != nil || n < least || n > most {
		return fmt.Errorf("%q is not a size from %s to %s", v, humanize.IBytes(least), humanize.IBytes(most))
	}
	*to = int(n)
	return nil
}

func setDays(to *time.Duration, v string) error {
	n, err := strconv.Atoi(v)
	if err != nil || n < 0 || n > 36500 {
		return fmt.Errorf("%q is not a whole number of days from 0 to 36500", v)
	}
	*to = time.Duration(n) * 24 * time.Hour
	return nil
}

func setDuration(to *time.Duration, v string) error {
	d, err := time.ParseDuration(v)
	if err != nil {
		d, err = time.ParseDuration(v + "s")
	}
	if err != nil || d < time.Millisecond {
		return fmt.Errorf("%q is not a duration such as 10s", v)
	}
	*to = d
	return nil
}
