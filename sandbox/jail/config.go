// Package jail runs programs in bubblewrap, with this binary as the init. It
// knows nothing of tokens or processes.
package jail

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// Where things are inside.
const (
	Workspace = "/workspace"
	Home      = "/home/sandbox"
	// Binary is this program. Its folder is on the default PATH.
	Binary = "/run/yaogate/bin/yaogate"
)

// Config describes a jail. Host paths are absolute.
type Config struct {
	// Workspace and Home are existing host folders, writable inside. What programs
	// create there belongs to the gateway's user.
	Workspace, Home string
	// Mounts are applied in order.
	Mounts []Mount
	// Hide lists host paths that stay unseen even if a system folder or a mount holds them.
	Hide []string
	// Env is every command's environment, over defaults for PATH, HOME, USER and LANG.
	// If it has YAO_SANDBOX_ID, the init sends heartbeats as it describes.
	Env map[string]string
	// Ports are opened on 127.0.0.1 inside: see Jail.Listeners.
	Ports []int
	// Rlimits hold for the init and every command. The init's threads are added to RLIMIT_NPROC.
	Rlimits []Rlimit
	// Cgroup, if set, is an open cgroup v2 folder in which the jail starts.
	Cgroup *os.File
	// TmpBytes bounds each of /tmp and /dev/shm, the only places to write in memory. 0 is no bound.
	TmpBytes int64
}

// A Mount shows the host's file or folder Source at Target.
type Mount struct {
	Source, Target string
	ReadOnly       bool
}

// An Rlimit sets both the soft and the hard limit of a resource such as unix.RLIMIT_FSIZE.
type Rlimit struct {
	Resource int
	Max      uint64
}

// Size is that of a terminal.
type Size struct{ Rows, Cols uint16 }

// A Control changes a running command. Either field may be zero.
type Control struct {
	Resize Size
	// Signal goes to the command's process group.
	Signal syscall.Signal
}

// A Command is a program to run in a jail.
type Command struct {
	// Argv starts with a path, or a name on the PATH.
	Argv []string
	// Env is added to the jail's.
	Env map[string]string
	// Dir is absolute or relative to Workspace.
	Dir string
	// Stdin may be nil. Exec does not wait for a Read that blocks.
	Stdin io.Reader
	// TTY, if set, gives the command a terminal, and all output is fd 1.
	TTY *Size
	// Control may be nil.
	Control <-chan Control
}

// Contains reports whether path is dir, or lies under it.
func Contains(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
