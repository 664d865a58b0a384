// Package statedir is the state folder: its files, its lock, and how a command finds
// the gateway that serves from it.
package statedir

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// These are names in the folder.
const (
	DatabaseFile = "yaogate.db"
	KeyFile      = "master.key"
	// RestoringFile exists while the state may be part old and part new.
	RestoringFile = "restore.incomplete"
	// MovedFile says that PostgreSQL has replaced DatabaseFile.
	MovedFile    = "moved"
	lockFile     = "lock"
	endpointFile = "endpoint.json"
)

const (
	// Wait is how long a server waits for commands to leave its state
	// folder, and a command for a server to finish starting.
	Wait = 30 * time.Second
	Poll = 20 * time.Millisecond
)

// ErrServing says that a gateway is serving from the state folder.
var ErrServing = errors.New("a gateway is already serving from this state folder")

// An Endpoint is where a gateway listens.
type Endpoint struct {
	GRPCAddr string `json:"grpc_addr"`
	HTTPAddr string `json:"http_addr"`
	// TLSCert is the certificate's path, or "" without TLS.
	TLSCert string `json:"tls_cert,omitempty"`
}

// AdminTokenPath returns the file that holds the admin token.
func AdminTokenPath(stateDir string) string { return filepath.Join(stateDir, "admin.token") }

// MasterKeyPath returns the file that holds the master key, unless the environment does.
func MasterKeyPath(stateDir string) string { return filepath.Join(stateDir, KeyFile) }

// Check refuses a state that is half restored, or that PostgreSQL has replaced while
// db does not name it: tokens that were revoked since would work again.
func Check(stateDir, db string) error {
	moved := filepath.Join(stateDir, MovedFile)
	if _, err := os.Stat(moved); err == nil && db == "" {
		return fmt.Errorf("this state was moved to PostgreSQL: give its URL in YAOGATE_DB or --db. To go back to SQLite as it was then, delete %s", moved)
	}
	return Whole(stateDir)
}

// Whole returns an error if a restore began to change the state, and did not finish.
func Whole(stateDir string) error {
	if _, err := os.Stat(filepath.Join(stateDir, RestoringFile)); err == nil {
		return fmt.Errorf("a restore into %s did not finish: run yaogate restore again", stateDir)
	}
	return nil
}

// Lock creates the state folder and locks it until unlock is called. A
// server needs it alone, since it keeps tokens in memory.
func Lock(ctx context.Context, dir string, alone bool) (unlock func() error, err error) {
	if err := prepare(dir); err != nil {
		return nil, fmt.Errorf("state folder: %w; choose another with --state", err)
	}
	f, err := os.OpenFile(filepath.Join(dir, lockFile), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, fmt.Errorf("state folder: %w; choose another with --state", err)
	}
	defer func() {
		if err != nil {
			f.Close()
		}
	}()
	for deadline := time.Now().Add(Wait); ctx.Err() == nil; time.Sleep(Poll) {
		switch err := flock(f, syscall.LOCK_SH); {
		case errors.Is(err, syscall.EWOULDBLOCK):
			return nil, fmt.Errorf("%w (%s): stop it, or choose another with --state", ErrServing, dir)
		case err != nil:
			return nil, fmt.Errorf("lock %s: %w", f.Name(), err)
		}
		// No server has it, so an endpoint is that of one that was killed.
		_ = os.Remove(filepath.Join(dir, endpointFile))
		if !alone || flock(f, syscall.LOCK_EX) == nil {
			// Closing alone would leave it locked by a child that is between fork and exec.
			return func() error { return errors.Join(flock(f, syscall.LOCK_UN), f.Close()) }, nil
		}
		_ = flock(f, syscall.LOCK_UN)
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("another yaogate command is using %s: let it finish, or choose another folder with --state", dir)
		}
	}
	return nil, ctx.Err()
}

func flock(f *os.File, how int) error { return syscall.Flock(int(f.Fd()), how|syscall.LOCK_NB) }

// prepare makes the folder private and invisible to git, unless it holds
// someone else's files too.
func prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		return err
	}
	_ = os.Chmod(dir, 0o700) // a mounted volume may not be ours; the files are private anyway
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600)
}

// Announce lets Find find e, until withdraw is called.
func Announce(stateDir string, e Endpoint) (withdraw func(), err error) {
	data, _ := json.Marshal(e) // strings always encode
	path := filepath.Join(stateDir, endpointFile)
	return func() { _ = os.Remove(path) }, WritePrivate(path, data)
}

// Find returns the gateway that serves from stateDir, and its admin token. It
// waits for one that is still starting.
func Find(stateDir string) (e Endpoint, adminToken string, running bool) {
	f, err := os.Open(filepath.Join(stateDir, lockFile))
	if err != nil {
		return e, "", false
	}
	defer f.Close()
	for deadline := time.Now().Add(Wait); flock(f, syscall.LOCK_SH) != nil && time.Now().Before(deadline); time.Sleep(Poll) {
		if data, err := os.ReadFile(filepath.Join(stateDir, endpointFile)); err == nil && json.Unmarshal(data, &e) == nil {
			return e, AdminToken(stateDir), true
		}
	}
	return e, "", false
}

// AdminToken returns the admin token, or "".
func AdminToken(stateDir string) string {
	data, _ := os.ReadFile(AdminTokenPath(stateDir)) // a missing token is refused where it is used
	return strings.TrimSpace(string(data))
}

// WritePrivate replaces a file whole, with mode 0600.
func WritePrivate(path string, data []byte) error {
	f, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(data)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// Relocate has an error about a copy of the state name the original.
func Relocate(err error, copied, original string) error {
	return errors.New(strings.ReplaceAll(err.Error(), copied, original))
}
