package browser

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

const (
	folderPrefix = "yaogate-browser"
	// lockedMark is made once a folder is locked, so that no sweep takes a new one.
	lockedMark = "locked"
)

// makeFolder returns a folder for Chromium, which is locked for as long as it is in use.
func makeFolder() (dir string, remove func() error, err error) {
	if dir, err = os.MkdirTemp("", folderPrefix); err != nil {
		return "", nil, err
	}
	lock, err := lockFolder(dir)
	if err != nil { // a file system with no locks, which is then never swept
		return dir, func() error { return os.RemoveAll(dir) }, nil
	}
	_ = os.WriteFile(filepath.Join(dir, lockedMark), nil, 0o600) // Chromium will tell of a full disk
	return dir, func() error { return errors.Join(os.RemoveAll(dir), lock.Close()) }, nil
}

func lockFolder(dir string) (*os.File, error) {
	f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// sweepFolders removes the folders of this user's dead gateways. One that is killed as
// PID 1 takes the launcher with it, and leaves its sessions' downloads and uploads.
func sweepFolders() {
	marks, _ := filepath.Glob(filepath.Join(os.TempDir(), folderPrefix+"*", lockedMark))
	for _, mark := range marks {
		dir := filepath.Dir(mark)
		lock, err := lockFolder(dir)
		if err != nil {
			continue
		}
		var stat syscall.Stat_t
		if syscall.Fstat(int(lock.Fd()), &stat) == nil && int(stat.Uid) == os.Geteuid() {
			_ = os.RemoveAll(dir) // or else the next start tries again
		}
		_ = lock.Close()
	}
}
