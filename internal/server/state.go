package server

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

	"github.com/yaogate/yaogate/process"
)

const (
	lockFile     = "lock"
	endpointFile = "endpoint.json"
	// stateWait is how long a server waits for commands to leave its state
	// folder, and a command for a server to finish starting.
	stateWait = 30 * time.Second
	statePoll = 20 * time.Millisecond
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

// lockState creates the state folder and locks it until the file is closed. A
// server needs it alone, since it keeps tokens in memory.
func lockState(ctx context.Context, dir string, alone bool) (_ *os.File, err error) {
	if err := prepareState(dir); err != nil {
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
	for deadline := time.Now().Add(stateWait); ctx.Err() == nil; time.Sleep(statePoll) {
		switch err := flock(f, syscall.LOCK_SH); {
		case errors.Is(err, syscall.EWOULDBLOCK):
			return nil, fmt.Errorf("%w (%s): stop it, or choose another with --state", ErrServing, dir)
		case err != nil:
			return nil, fmt.Errorf("lock %s: %w", f.Name(), err)
		}
		// No server has it, so an endpoint is that of one that was killed.
		_ = os.Remove(filepath.Join(dir, endpointFile))
		if !alone || flock(f, syscall.LOCK_EX) == nil {
			return f, nil
		}
		_ = flock(f, syscall.LOCK_UN)
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("another yaogate command is using %s: let it finish, or choose another folder with --state", dir)
		}
	}
	return nil, ctx.Err()
}

func flock(f *os.File, how int) error { return syscall.Flock(int(f.Fd()), how|syscall.LOCK_NB) }

// prepareState makes the folder private and invisible to git, unless it holds
// someone else's files too.
func prepareState(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		return err
	}
	_ = os.Chmod(dir, 0o700) // a mounted volume may not be ours; the files are private anyway
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600)
}

// Find returns the gateway that serves from stateDir, and its admin token. It
// waits for one that is still starting.
func Find(stateDir string) (e Endpoint, adminToken string, running bool) {
	f, err := os.Open(filepath.Join(stateDir, lockFile))
	if err != nil {
		return e, "", false
	}
	defer f.Close()
	for deadline := time.Now().Add(stateWait); flock(f, syscall.LOCK_SH) != nil && time.Now().Before(deadline); time.Sleep(statePoll) {
		if data, err := os.ReadFile(filepath.Join(stateDir, endpointFile)); err == nil && json.Unmarshal(data, &e) == nil {
			return e, readAdminToken(stateDir), true
		}
	}
	return e, "", false
}

func readAdminToken(stateDir string) string {
	data, _ := os.ReadFile(AdminTokenPath(stateDir)) // a missing token is refused where it is used
	return strings.TrimSpace(string(data))
}

// ensureAdmin writes a new admin token if the file holds none that works.
func (s *Server) ensureAdmin(ctx context.Context) (*process.Identity, error) {
	stateDir, tokens := s.cfg.StateDir, s.tokens
	id, _, err := tokens.Identify(ctx, process.Credentials{Token: readAdminToken(stateDir)})
	if err == nil && id.Scopes.Admin() {
		return id, nil
	}
	var token string
	if s.db.Shared() {
		token, err = tokens.SharedAdmin(ctx, s.vault.Key("admin token"))
	} else {
		token, err = tokens.MintAdmin(ctx)
	}
	if err != nil {
		return nil, err
	}
	if err := writePrivate(AdminTokenPath(stateDir), []byte(token+"\n")); err != nil {
		return nil, err
	}
	id, _, err = tokens.Identify(ctx, process.Credentials{Token: token})
	return id, err
}

// writePrivate replaces a file whole, with mode 0600.
func writePrivate(path string, data []byte) error {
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
