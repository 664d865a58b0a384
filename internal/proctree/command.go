// Package proctree runs a program so that nothing that it starts outlives it, or the gateway.
package proctree

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/internal/proctree/supervisor"
)

// A Command is a program to run.
type Command struct {
	// Argv starts with a path, or a name on the PATH of Env.
	Argv []string
	Env  map[string]string
	// Dir is the working directory, absolute or relative to Root.
	Root, Dir string
	Stdin     io.Reader
	// As is nil for the gateway's own user.
	As *syscall.Credential
	// Grace is the time between SIGTERM and SIGKILL. With none there is only SIGKILL.
	Grace time.Duration
}

func (c Command) resolve() supervisor.Order {
	o := supervisor.Order{Argv: c.Argv, Dir: c.Dir, As: c.As, Grace: c.Grace}
	for _, name := range slices.Sorted(maps.Keys(c.Env)) {
		o.Env = append(o.Env, name+"="+c.Env[name])
	}
	if strings.Contains(c.Argv[0], "/") {
		o.Paths = c.Argv[:1]
		return o
	}
	for _, dir := range filepath.SplitList(c.Env["PATH"]) {
		path := filepath.Join(dir, c.Argv[0])
		// A shell takes an empty entry for ".", but it is usually a slip.
		if info, err := os.Stat(Within(Within(c.Root, c.Dir), path)); dir != "" && err == nil && !info.IsDir() {
			o.Paths = append(o.Paths, path)
		}
	}
	return o
}

// Within returns what path means to a program that is in dir.
func Within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// AllowedEnv picks what programs need in order to behave, and nothing that could be a key.
func AllowedEnv(environ []string) map[string]string {
	allowed := []string{"PATH", "HOME", "USER", "LOGNAME", "LANG", "LANGUAGE", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "LC_ALL", "LC_CTYPE"}
	env := map[string]string{"PATH": "/usr/local/bin:/usr/bin:/bin"}
	for _, entry := range environ {
		if name, value, _ := strings.Cut(entry, "="); value != "" && slices.Contains(allowed, name) {
			env[name] = value
		}
	}
	return env
}
