package jail

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/sandbox/pulse"
)

const (
	// initArg, as the only argument, makes this binary a jail's init.
	initArg = "sandbox-init"
	// spareThreads are made at the start, because Go dies if it cannot make one
	// when commands have used up the limit on processes.
	spareThreads = 6
)

// RunInitIfAsked turns the program into a jail's init, for good, if Start ran
// it as one. It must come before anything else that main does.
func RunInitIfAsked() {
	if len(os.Args) != 2 || os.Args[1] != initArg || os.Getpid() != 1 {
		return
	}
	quit(runInit())
}

// runInit serves until the gateway has gone. Its return ends all in the jail.
func runInit() error {
	conn, err := toConn(os.NewFile(3, "gateway"))
	if err != nil {
		return err
	}
	if err := closeInherited(); err != nil {
		return err
	}
	// Commands have the same user, and could otherwise take the socket.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return err
	}
	// Caught rather than ignored, which commands would inherit.
	signal.Notify(make(chan os.Signal, 1), unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGABRT, unix.SIGTERM)
	var s setup
	if err := json.NewDecoder(conn).Decode(&s); err != nil {
		return err
	}
	env := map[string]string{
		"PATH": filepath.Dir(Binary) + ":/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:" + Home + "/.local/bin",
		"HOME": Home, "USER": userName, "LANG": "C.UTF-8",
	}
	maps.Copy(env, s.Env)
	r := newRunner(env)
	if err := limit(s.Rlimits); err != nil {
		return err
	}
	if err := listen(conn, s.Ports); err != nil {
		return err
	}
	if s.Env["YAO_SANDBOX_ID"] != "" {
		go beat(s.Env)
	}
	for {
		files, err := receiveFiles(conn)
		if err != nil {
			return err
		}
		for _, f := range files {
			go r.serve(f)
		}
	}
}

// closeInherited closes what the gateway's own parent left open, which could lead outside.
func closeInherited() error {
	entries, err := os.ReadDir("/proc/self/fd")
	for _, entry := range entries {
		fd, _ := strconv.Atoi(entry.Name())
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); fd > 2 && err == nil && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(fd)
		}
	}
	return err
}

// beat sends heartbeats, and ends the jail when the gateway wants no more of it.
func beat(env map[string]string) {
	for name, value := range env {
		if strings.HasPrefix(name, "YAO_") {
			_ = os.Setenv(name, value) // FromEnv reports what is missing
		}
	}
	p, err := pulse.FromEnv()
	if err == nil {
		err = p.Run(context.Background())
	}
	quit(err)
}

func quit(why error) {
	fmt.Fprintln(os.Stderr, "sandbox init:", why)
	os.Exit(1)
}

// limit sets what commands will inherit.
func limit(limits []Rlimit) error {
	var locked sync.WaitGroup
	locked.Add(spareThreads)
	for range spareThreads {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		}()
	}
	locked.Wait()
	for _, l := range limits {
		if l.Resource == unix.RLIMIT_NPROC {
			threads, _ := runtime.ThreadCreateProfile(nil)
			l.Max = max(l.Max, l.Max+uint64(threads))
		}
		var old unix.Rlimit
		if err := unix.Getrlimit(l.Resource, &old); err != nil {
			return err
		}
		value := min(l.Max, old.Max)
		if err := unix.Setrlimit(l.Resource, &unix.Rlimit{Cur: value, Max: value}); err != nil {
			return err
		}
	}
	return nil
}

// listen opens ports in the jail's network and hands them to the gateway.
func listen(gateway *net.UnixConn, ports []int) error {
	var files []*os.File
	defer func() { closeAll(files...) }()
	for _, port := range ports {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
		if err != nil {
			return err
		}
		f, err := listener.File()
		closeAll(listener)
		if err != nil {
			return err
		}
		files = append(files, f)
	}
	return sendFiles(gateway, files...)
}
