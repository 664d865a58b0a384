package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
)

const maxMounts = 32

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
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
		return nil, process.Errorf(process.InvalidArgument, "there are %d mounts, over the limit of %d", len(mounts), maxMounts)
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
			if within(target, own) || within(own, target) {
				return nil, process.Errorf(process.InvalidArgument, "cannot mount %s, as the sandbox has its own %s: mount a narrower folder", target, own)
			}
		}
		if within(resolved(filepath.Dir(m.cfg.Dir)), source) || slices.ContainsFunc(m.cfg.Hide, func(path string) bool { return resolved(path) == source }) {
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
		if now, err := filepath.EvalSymlinks(mount.Source); err != nil || now != mount.Source || l.redirects(mount.Target) {
			return nil, process.Errorf(process.FailedPrecondition, "the mount %s is gone or has become a link: put it back, or create another sandbox", mount.Source)
		}
		if mount.ReadOnly {
			continue
		}
		err := guardRepository(mount.Source, func(path string, readOnly bool) {
			target := filepath.Join(mount.Target, strings.TrimPrefix(path, mount.Source))
			readOnly = readOnly || slices.ContainsFunc(mounts, func(other jail.Mount) bool {
				return other.ReadOnly && within(mount.Target, other.Target) && within(other.Target, target)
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

// redirects reports whether the sandbox has put a link on the way to a mount
// point in its workspace, which bubblewrap would follow to make that point.
func (l *local) redirects(target string) bool {
	for ; within(jail.Workspace, target); target = filepath.Dir(target) {
		if _, err := os.Readlink(filepath.Join(l.workspace(), strings.TrimPrefix(target, jail.Workspace))); err == nil {
			return true
		}
	}
	return false
}

// guardRepository binds every folder on the way too, since a mount point cannot
// be renamed to make room for another.
func guardRepository(root string, bind func(path string, readOnly bool)) error {
	if isGitDir(root) {
		return guardGitDir(root, bind)
	}
	dir := filepath.Join(root, ".git")
	info, err := os.Lstat(dir)
	switch {
	case err != nil:
		return nil //nolint:nilerr // it is no repository
	case info.Mode().IsRegular(): // it names the real folder, as in a worktree
		bind(dir, true)
		return nil
	case !info.IsDir():
		return errors.New(".git is a link")
	}
	bind(dir, false)
	return guardGitDir(dir, bind)
}

func isGitDir(dir string) bool {
	_, errHead := os.Lstat(filepath.Join(dir, "HEAD"))
	_, errObjects := os.Lstat(filepath.Join(dir, "objects"))
	return errHead == nil && errObjects == nil
}

func guardGitDir(dir string, bind func(path string, readOnly bool)) error {
	hooks, config := filepath.Join(dir, "hooks"), filepath.Join(dir, "config")
	// One that is missing could be made inside. If we may not make it, nor may the sandbox.
	_ = os.Mkdir(hooks, 0o755)                                                   //nolint:gosec // git's own mode
	if f, err := os.OpenFile(config, os.O_CREATE|os.O_EXCL, 0o644); err == nil { //nolint:gosec // likewise
		_ = f.Close()
	}
	for _, path := range []string{hooks, config} {
		info, err := os.Lstat(path)
		if err != nil {
			return err
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return errors.New(path + " is a link")
		}
		bind(path, true)
	}
	// Submodules keep their own hooks and config here.
	return filepath.WalkDir(filepath.Join(dir, "modules"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // most repositories have none
		}
		if bind(path, false); !isGitDir(path) {
			return nil
		}
		if err := guardGitDir(path, bind); err != nil {
			return err
		}
		return fs.SkipDir
	})
}
