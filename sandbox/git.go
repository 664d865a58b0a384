package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// guardRepository binds every folder on the way too, since a mount point cannot
// be renamed to make room for another.
func guardRepository(root string, bind func(path string, readOnly bool)) error {
	dir := filepath.Join(root, ".git")
	info, err := os.Lstat(dir)
	switch {
	case err != nil:
	case info.Mode().IsRegular(): // it names the real folder, as in a worktree
		bind(dir, true)
	case !info.IsDir():
		return errors.New(".git is a link")
	default:
		bind(dir, false)
		if err := guardGitDir(dir, bind); err != nil {
			return err
		}
	}
	// Both, as an earlier sandbox may have made one kind look like the other.
	if isGitDir(root) {
		return guardGitDir(root, bind)
	}
	return nil
}

// isGitDir also goes by the config, which a sandbox cannot take away.
func isGitDir(dir string) bool {
	_, errHead := os.Lstat(filepath.Join(dir, "HEAD"))
	_, errObjects := os.Lstat(filepath.Join(dir, "objects"))
	return errHead == nil && errObjects == nil || strings.Contains(gitConfig(dir), "repositoryformatversion")
}

// gitConfig is empty if it cannot be read.
func gitConfig(dir string) string {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return ""
	}
	defer root.Close()
	f, _, err := openRegular(root, "config", os.O_RDONLY)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	return strings.ToLower(string(data))
}

// ownLayout finds the settings that git ignores once there is a commondir.
var ownLayout = regexp.MustCompile(`(?m)^\s*(worktree\s*=|bare\s*=\s*true)`)

func guardGitDir(dir string, bind func(path string, readOnly bool)) error {
	_ = os.Mkdir(filepath.Join(dir, "hooks"), 0o755) //nolint:gosec // git's own mode; pin reports a failure
	config := gitConfig(dir)
	errs := []error{pin(dir, "hooks", "", bind), pin(dir, "config", "", bind)}
	if !ownLayout.MatchString(config) {
		// It names the folder whose config and hooks count.
		errs = append(errs, pin(dir, "commondir", "./\n", bind))
	}
	ownConfigs := strings.Contains(config, "worktreeconfig")
	if ownConfigs {
		errs = append(errs, pin(dir, "config.worktree", "", bind))
	}
	// Linked worktrees are outside the mount, and are steered from here.
	if worktrees := filepath.Join(dir, "worktrees"); isFolder(worktrees) {
		bind(worktrees, false)
		entries, err := os.ReadDir(worktrees)
		errs = append(errs, err)
		for _, entry := range entries {
			if path := filepath.Join(worktrees, entry.Name()); entry.IsDir() {
				bind(path, false)
				errs = append(errs, pin(path, "commondir", "../..\n", bind))
				if ownConfigs {
					errs = append(errs, pin(path, "config.worktree", "", bind))
				}
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	// Submodules keep their own hooks and config here.
	return filepath.WalkDir(filepath.Join(dir, "modules"), func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil // most repositories have none
		} else if err != nil || !entry.IsDir() {
			return err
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

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

// pin makes a path read-only. One that is missing could be made inside, so it
// gets content that changes nothing for git.
func pin(dir, name, content string, bind func(path string, readOnly bool)) error {
	path := filepath.Join(dir, name)
	if f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_, err = f.WriteString(content)
		// Whatever our umask, the repository's owner must be able to read it.
		if err = errors.Join(err, f.Chmod(0o644), f.Close()); err != nil {
			return errors.Join(err, os.Remove(path))
		}
	}
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		return errors.New(path + " is a link")
	}
	bind(path, true)
	return nil
}
