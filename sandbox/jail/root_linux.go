package jail

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// strangerID is who a root gateway's jails are to the host. Unlike nobody, no service runs as it.
const strangerID = 65530

// lend makes the mounts the stranger's own, for this thread and its children
// alone, and returns where they are. On disk no owner changes, and new files get
// the owner of their mount. The thread must be locked, and never used again.
func lend(bwrap string, mounts []Mount) ([]string, error) {
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return nil, err
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return nil, err
	}
	var trees []*os.File
	maps := map[[2]uint32]*os.File{}
	defer func() {
		closeAll(trees...)
		for _, m := range maps {
			closeAll(m)
		}
	}()
	for _, m := range mounts {
		fd, err := unix.OpenTree(unix.AT_FDCWD, m.Source, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
		if err != nil {
			return nil, err
		}
		trees = append(trees, os.NewFile(uintptr(fd), m.Source))
		var stat unix.Stat_t
		if err := unix.Fstat(fd, &stat); err != nil {
			return nil, err
		}
		owner := [2]uint32{stat.Uid, stat.Gid}
		if maps[owner] == nil {
			if maps[owner], err = idMap(bwrap, int(stat.Uid), int(stat.Gid)); err != nil {
				return nil, err
			}
		}
		attr := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_IDMAP, Userns_fd: uint64(maps[owner].Fd())}
		// Not every file system can do this, but reading seldom needs it.
		if err := unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &attr); err != nil && !m.ReadOnly {
			return nil, err
		}
	}
	// The stranger may not be able to walk to the sources.
	if err := unix.Mount("tmpfs", "/tmp", "tmpfs", 0, "mode=755"); err != nil {
		return nil, err
	}
	var places []string
	for i, tree := range trees {
		place := fmt.Sprint("/tmp/", i)
		if err := attach(tree, place); err != nil {
			return nil, err
		}
		places = append(places, place)
	}
	return places, nil
}

func attach(tree *os.File, place string) error {
	info, err := tree.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = os.Mkdir(place, 0o700)
	} else {
		err = os.WriteFile(place, nil, 0o600)
	}
	if err != nil {
		return err
	}
	return unix.MoveMount(int(tree.Fd()), "", unix.AT_FDCWD, place, unix.MOVE_MOUNT_F_EMPTY_PATH)
}

// idMap returns a user namespace that maps an owner to the stranger. Only a
// process can make one, so any short program will do.
func idMap(program string, uid, gid int) (*os.File, error) {
	cmd := exec.Command(program, "--version")
	cmd.Env = []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: uid, HostID: strangerID, Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: gid, HostID: strangerID, Size: 1}},
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	defer func() { go func() { _ = cmd.Wait() }() }()
	return os.Open(fmt.Sprintf("/proc/%d/ns/user", cmd.Process.Pid))
}
