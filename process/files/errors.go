package files

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/yaogate/yaogate/process"
)

// A fault is an error that reads on from a path.
type fault struct {
	code process.Code
	text string
}

func (f fault) Error() string { return f.text }

var (
	errOutside     = fault{process.PermissionDenied, "leads out of the root, by .. or by a link: use a path inside it, and relative links"}
	errSecret      = fault{process.PermissionDenied, "is private to the gateway: use another name, or utils.env.Get for a variable"}
	errHoldsSecret = fault{process.PermissionDenied, "holds or leads to a file that is private to the gateway: work on its other files one by one"}
	errRoot        = fault{process.InvalidArgument, "is the root: name something inside it"}
	errMovesLink   = fault{process.FailedPrecondition, "is or holds a symbolic link, which cannot be moved: use Copy, then RemoveAll"}
	errSpecial     = fault{process.FailedPrecondition, "is a pipe, a socket or a device: name a regular file"}
	errBadPath     = fault{process.InvalidArgument, fmt.Sprintf("is not a path of at most %d bytes and %d levels, with no NUL", maxPathBytes, maxDepth)}
	errTooMany     = fault{process.ResourceExhausted, fmt.Sprintf("covers more than the limit of %d entries: take a part at a time", maxEntries)}
	errTooLarge    = fault{process.ResourceExhausted, fmt.Sprintf("would pass the limit of %d GiB: use several files or calls", maxBytes>>30)}
)

func faultOf(errno syscall.Errno) fault {
	switch errno {
	case syscall.ENOENT:
		return fault{process.NotFound, "does not exist: paths start at the root, and ReadDir lists what is there"}
	case syscall.EEXIST:
		return fault{process.AlreadyExists, "already exists: use another name, or remove it first"}
	case syscall.ENOTEMPTY:
		return fault{process.FailedPrecondition, "is not empty: use RemoveAll"}
	case syscall.EISDIR:
		return fault{process.FailedPrecondition, "is a folder: name a file"}
	case syscall.ENOTDIR:
		return fault{process.FailedPrecondition, "has a file where a folder should be: check the path"}
	case syscall.EXDEV:
		return fault{process.FailedPrecondition, "is on another disk: use Copy, then RemoveAll"}
	case syscall.EACCES, syscall.EPERM, syscall.EROFS:
		return fault{process.PermissionDenied, fmt.Sprintf("is closed to the gateway's user (%v): check its owner and mode", errno)}
	case syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EMFILE, syscall.ENFILE:
		return fault{process.ResourceExhausted, fmt.Sprintf("cannot be used now (%v): free some room and try again", errno)}
	case syscall.ENAMETOOLONG, syscall.ELOOP, syscall.EINVAL, syscall.EILSEQ:
		return fault{process.InvalidArgument, fmt.Sprintf("cannot be used (%v): check the path", errno)}
	default:
		return fault{process.Internal, fmt.Sprintf("cannot be used: %v", errno)}
	}
}

// coded words err for a caller, who sees only the name that it gave. The
// pipeline keeps any other error's text to the log.
func coded(name string, err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = faultOf(errno)
	}
	if f, ok := errors.AsType[fault](err); ok {
		return process.Errorf(f.code, "%.300q %s", name, f.text)
	}
	return err
}
