package jail

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yaogate/yaogate/process"
)

const (
	// The user inside, whoever runs the gateway: some agents refuse to run as root.
	userName = "sandbox"
	userID   = "1000"

	systemFolders = "/usr /opt /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store"
	// The rest of /etc is where services keep their keys.
	systemSettings = "alternatives ld.so.cache ld-musl-* localtime os-release protocols services mime.types fonts terminfo " +
		"ssl/certs ssl/cert.pem ssl/openssl.cnf ca-certificates pki/tls/certs pki/tls/cert.pem pki/ca-trust crypto-policies " +
		"python3* java* chromium.d"
)

// ownSettings are the files of /etc that describe the jail rather than the host.
func ownSettings() map[string]string {
	return map[string]string{
		"/etc/passwd": userName + ":x:" + userID + ":" + userID + "::" + Home + ":/bin/sh\nnobody:x:65534:65534::/:/bin/false\n",
		"/etc/group":  userName + ":x:" + userID + ":\nnogroup:x:65534:\n",
		"/etc/hosts":  "127.0.0.1 localhost " + userName + "\n",
	}
}

// A layout is the file system of a jail, with the host's symlinks resolved.
type layout struct {
	mounts   []Mount
	hide     map[string]bool // true for a folder
	homes    map[string]bool // hidden in the system's folders, but not in mounts
	tmpBytes int64
}

// ownMounts counts the mounts that every jail has. They come first.
const ownMounts = 3

func newLayout(c Config) (layout, error) {
	self, err := os.Executable()
	if err != nil {
		return layout{}, err
	}
	homes := []string{"/home", "/root"}
	// Some system accounts have a folder of programs as their home.
	if home, err := os.UserHomeDir(); err == nil && !slices.Contains([]string{"bin", "sbin"}, filepath.Base(home)) {
		homes = append(homes, home)
	}
	l := layout{hide: existing(c.Hide), homes: existing(homes), tmpBytes: c.TmpBytes}
	l.mounts = append([]Mount{{self, Binary, true}, {c.Workspace, Workspace, false}, {c.Home, Home, false}}, c.Mounts...)
	for i, m := range l.mounts {
		source, err := filepath.EvalSymlinks(m.Source)
		target := filepath.Clean(m.Target)
		switch {
		case err != nil:
			return l, process.Errorf(process.InvalidArgument, "cannot mount %s: %v", m.Source, err)
		case !filepath.IsAbs(source) || !filepath.IsAbs(target):
			return l, process.Errorf(process.InvalidArgument, "cannot mount %q at %q: use absolute paths", m.Source, m.Target)
		case i < ownMounts:
		case l.hides(source):
			return l, process.Errorf(process.InvalidArgument, "%s is hidden from sandboxes: mount another folder", m.Source)
		case Contains(target, Binary) || Contains("/proc", target) || Contains("/dev", target):
			return l, process.Errorf(process.InvalidArgument, "the sandbox needs %s for itself: mount something narrower", target)
		}
		l.mounts[i].Source, l.mounts[i].Target = source, target
	}
	return l, nil
}

// existing resolves paths, and says which are folders.
func existing(paths []string) map[string]bool {
	found := map[string]bool{}
	for _, path := range paths {
		if path, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(path) {
			info, err := os.Stat(path)
			found[path] = err == nil && info.IsDir()
		}
	}
	return found
}

// args are bubblewrap's, with the mounts taken from sources.
func (l layout) args(sources []string) []string {
	var args []string
	sealed := []string{"/dev", "/"} // these are memory, and nothing else bounds them
	show := func(flag, from string, m Mount, hide map[string]bool) {
		args = append(args, flag, from, m.Target)
		hidden := hiddenIn(m.Source, hide)
		if flag == "--bind" {
			// A mount point cannot be renamed, so nothing can take a hidden path's place.
			for _, dir := range between(m.Source, hidden) {
				args = append(args, flag, filepath.Join(from, dir), filepath.Join(m.Target, dir))
			}
		}
		for _, path := range hidden {
			at := filepath.Join(m.Target, strings.TrimPrefix(path, m.Source))
			if hide[path] {
				args, sealed = append(args, "--tmpfs", at), append(sealed, at)
			} else {
				args = append(args, "--ro-bind", os.DevNull, at)
			}
		}
	}
	private := maps.Clone(l.hide)
	maps.Copy(private, l.homes)
	system := strings.Fields(systemFolders)
	for pattern := range strings.FieldsSeq(systemSettings) {
		matches, _ := filepath.Glob("/etc/" + pattern)
		system = append(system, matches...)
	}
	for _, path := range system {
		switch source, err := filepath.EvalSymlinks(path); {
		case err != nil || l.hides(source):
		case source != path && Contains("/usr", source):
			args = append(args, "--symlink", source, path)
		default:
			show("--ro-bind", source, Mount{Source: source, Target: path}, private)
		}
	}
	args = append(args, "--proc", "/proc", "--dev", "/dev", "--symlink", "/tmp", "/var/tmp")
	for _, path := range []string{"/tmp", "/dev/shm"} {
		if l.tmpBytes > 0 {
			args = append(args, "--size", strconv.FormatInt(l.tmpBytes, 10))
		}
		args = append(args, "--perms", "1777", "--tmpfs", path)
	}
	for i, m := range l.mounts {
		if m.ReadOnly {
			show("--ro-bind", sources[i], m, l.hide)
		} else {
			show("--bind", sources[i], m, l.hide)
		}
	}
	for _, path := range sealed {
		args = append(args, "--remount-ro", path)
	}
	return args
}

func (l layout) hides(path string) bool {
	_, ok := l.hide[path]
	return ok
}

// hiddenIn returns the outermost hidden paths below dir.
func hiddenIn(dir string, hide map[string]bool) []string {
	var found []string
	for _, path := range slices.Sorted(maps.Keys(hide)) {
		if path != dir && Contains(dir, path) && !slices.ContainsFunc(found, func(outer string) bool { return Contains(outer, path) }) {
			found = append(found, path)
		}
	}
	return found
}

// between returns the folders that lead from dir to paths, relative to dir and outermost first.
func between(dir string, paths []string) []string {
	var found []string
	for _, path := range paths {
		for path = filepath.Dir(path); path != dir; path = filepath.Dir(path) {
			found = append(found, strings.TrimPrefix(path, dir))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
