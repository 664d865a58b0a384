package jail

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/process"
)

// filter is a seccomp program that shuts what namespaces leave open: the host's
// keyrings, sockets to a hypervisor, typing into a terminal, setuid files that
// would work on the host, and the kernel's riskiest interfaces.
func filter() ([]byte, error) {
	arch, ok := map[string]uint32{
		"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64, "riscv64": unix.AUDIT_ARCH_RISCV64,
	}[runtime.GOARCH]
	if !ok {
		return nil, process.Errorf(process.FailedPrecondition,
			"local sandboxes need amd64, arm64 or riscv64: start a container yourself and use sandbox.Register")
	}
	const (
		numberAt, archAt, argsAt = 0, 4, 16 // in struct seccomp_data
		x32Calls                 = 0x40000000
		load                     = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		equal                    = unix.BPF_JMP | unix.BPF_JEQ
		anyOf                    = unix.BPF_JMP | unix.BPF_JSET
	)
	type op = unix.SockFilter
	refuse := func(errno unix.Errno) op { return op{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(errno)} }
	// Another instruction set numbers its calls differently.
	program := []op{
		{Code: load, K: archAt}, {Code: equal, K: arch, Jt: 1}, refuse(unix.ENOSYS),
		{Code: load, K: numberAt}, {Code: unix.BPF_JMP | unix.BPF_JGE, K: x32Calls, Jf: 1}, refuse(unix.ENOSYS),
	}
	for _, call := range []uint32{
		unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_SYSLOG,
		unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_IO_URING_SETUP,
		unix.SYS_OPENAT2, // a filter cannot see its mode
	} {
		program = append(program, op{Code: equal, K: call, Jf: 1}, refuse(unix.ENOSYS))
	}
	for _, rule := range []struct{ call, arg, value uint32 }{
		{unix.SYS_SOCKET, 0, unix.AF_VSOCK}, {unix.SYS_IOCTL, 1, unix.TIOCSTI},
	} {
		program = append(program,
			op{Code: load, K: numberAt}, op{Code: equal, K: rule.call, Jf: 3},
			op{Code: load, K: argsAt + 8*rule.arg}, op{Code: equal, K: rule.value, Jf: 1}, refuse(unix.EPERM))
	}
	// The calls that set a file's mode, and which argument that is.
	modes := [][2]uint32{{unix.SYS_FCHMOD, 1}, {unix.SYS_FCHMODAT, 2}, {unix.SYS_FCHMODAT2, 2}, {unix.SYS_MKNODAT, 2}, {unix.SYS_OPENAT, 3}}
	if arch == unix.AUDIT_ARCH_X86_64 {
		const open, creat, chmod, mknod = 2, 85, 90, 133 // the others lack these
		modes = append(modes, [][2]uint32{{open, 2}, {creat, 1}, {chmod, 1}, {mknod, 1}}...)
	}
	for _, mode := range modes {
		program = append(program,
			op{Code: load, K: numberAt}, op{Code: equal, K: mode[0], Jf: 3},
			op{Code: load, K: argsAt + 8*mode[1]}, op{Code: anyOf, K: unix.S_ISUID | unix.S_ISGID, Jf: 1}, refuse(unix.EPERM))
	}
	return binary.Append(nil, binary.NativeEndian, append(program, op{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}))
}
