package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
)

const maxMounts = 32

type mount struct {
	Path     string `json:"path" jsonschema:"absolute path on the gateway's machine; it has the same path inside"`
	ReadOnly bool   `json:"read_only,omitzero"`
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// checkMounts settles what each path leads to, so that a link made later cannot change it.
func (m *Manager) checkMounts(creator *process.Identity, mounts []mount) (checked []jail.Mount, err error) {
	switch {
	case len(mounts) > 0 && !creator.Scopes.Admin():
		return nil, process.Errorf(process.PermissionDenied, "only admin may mount: copy files in with sandbox.WriteFile")
	case len(mounts) > maxMounts:
		return nil, process.Errorf(process.InvalidArgument, "there are %d mounts, over the limit of %d: mount a folder that holds several", len(mounts), maxMounts)
	}
	for _, asked := range mounts {
		target := filepath.Clean(asked.Path)
		if !filepath.IsAbs(target) {
			return nil, process.Errorf(process.InvalidArgument, "cannot mount %q: give an absolute path", asked.Path)
		}
		source, err := filepath.EvalSymlinks(target)
		if err != nil {
			return nil, process.Errorf(process.NotFound, "cannot mount %q: give a path that exists on the gateway's machine (%v)", target, err)
		}
		for _, own := range []string{"/proc", "/dev", jail.Home, jail.Binary} {
			if jail.Contains(target, own) || jail.Contains(own, target) {
				return nil, process.Errorf(process.InvalidArgument, "cannot mount %s, as the sandbox has its own %s: mount a narrower folder", target, own)
			}
		}
		if jail.Contains(resolved(filepath.Dir(m.cfg.Dir)), source) || slices.ContainsFunc(m.cfg.Hide, func(path string) bool { return resolved(path) == source }) {
			return nil, process.Errorf(process.InvalidArgument,
				"cannot mount %s, as no sandbox may see the gateway's app or state: keep the files in a folder of their own", target)
		}
		checked = append(checked, jail.Mount{Source: source, Target: target, ReadOnly: asked.ReadOnly})
	}
	return checked, nil
}

// guardMounts adds what keeps a repository's hooks and config read-only, as git
// runs them later, outside the sandbox.
func (l *local) guardMounts(mounts []jail.Mount) (all []jail.Mount, err error) {
	for _, mount := range mounts {
		if now, err := filepath.EvalSymlinks(mount.Source); err != nil || now != mount.Source || l.redirects(mounts, mount.Target) {
			return nil, process.Errorf(process.FailedPrecondition, "the mount %s is gone or lies behind a link: put it back, or create a sandbox that mounts the real path", mount.Target)
		}
		if mount.ReadOnly {
			continue
		}
		err := guardRepository(mount.Source, func(path string, readOnly bool) {
			target := filepath.Join(mount.Target, strings.TrimPrefix(path, mount.Source))
			readOnly = readOnly || slices.ContainsFunc(mounts, func(other jail.Mount) bool {
				return other.ReadOnly && jail.Contains(mount.Target, other.Target) && jail.Contains(other.Target, target)
			})
			all = append(all, jail.Mount{Source: path, Target: target, ReadOnly: readOnly})
		})
		if err != nil {
			return nil, process.Errorf(process.FailedPrecondition, "cannot protect git's hooks and config in %s: %v: fix that, or mount it read-only", mount.Source, err)
		}
	}
	all = append(all, mounts...)
	// A folder comes before what is in it, which it would otherwise cover.
	slices.SortStableFunc(all, func(a, b jail.Mount) int { return strings.Compare(a.Target, b.Target) })
	return all, nil
}

// redirects reports whether a folder that the sandbox can write has a link on the
// way to a mount point, which bubblewrap would follow to make that point.
func (l *local) redirects(mounts []jail.Mount, target string) bool {
	for _, above := range append([]jail.Mount{{Source: l.workspace(), Target: jail.Workspace}}, mounts...) {
		for path := target; !above.ReadOnly && jail.Contains(above.Target, path); path = filepath.Dir(path) {
			if _, err := os.Readlink(filepath.Join(above.Source, strings.TrimPrefix(path, above.Target))); err == nil {
				return true
			}
		}
	}
	return false
}
