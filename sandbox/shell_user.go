package sandbox

import (
	"fmt"
	"os"
	"os/user"
	"strconv"
	"syscall"
)

// switchUser gives commands the ids, groups and home of s.User.
func (s *shell) switchUser() error {
	if s.User == "" {
		return nil
	}
	u, err := user.Lookup(s.User)
	if err != nil {
		if u, err = user.LookupId(s.User); err != nil {
			return fmt.Errorf("--shell-user: this machine has no user %q: create it, or name another", s.User)
		}
	}
	s.env["HOME"], s.env["USER"], s.env["LOGNAME"] = u.HomeDir, u.Username, u.Username
	if u.Uid == strconv.Itoa(os.Geteuid()) {
		return nil
	}
	if os.Geteuid() != 0 {
		return fmt.Errorf("--shell-user: only root can run commands as %s: start the gateway as root, or drop the setting", s.User)
	}
	delete(s.env, "TMPDIR") // root's may be closed to others
	groups, err := u.GroupIds()
	if err != nil && !os.IsNotExist(err) {
		return fmt.Errorf("--shell-user: the groups of %s: %w", s.User, err)
	}
	var ids []uint32
	for _, text := range append([]string{u.Uid, u.Gid}, groups...) {
		id, err := strconv.ParseInt(text, 10, 64) // macOS has negative ids
		if err != nil {
			return fmt.Errorf("--shell-user: an id of %s: %w", s.User, err)
		}
		ids = append(ids, uint32(id))
	}
	s.as = &syscall.Credential{Uid: ids[0], Gid: ids[1], Groups: ids[2:]}
	return nil
}
