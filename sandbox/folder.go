package sandbox

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
)

// A local is the part of a sandbox that the gateway runs itself. Its folder is made
// after its row and deleted before it, so a crash leaves no folder without a row.
type local struct {
	dir string
	key []byte

	// life orders starts and kills, and guards run. It comes before Manager.mu.
	life sync.Mutex
	run  *run

	// Manager.mu guards the rest.
	execs map[string]*feed
	used  time.Time
	// awake says that its jail has been started, so that beats are due.
	awake bool
	// breach is why the guard killed it.
	breach string
}

// A setup is what a jail is started with. It holds the token, so it is stored encrypted.
type setup struct {
	Env    map[string]string `json:"env"`
	Egress []string          `json:"egress"`
	Mounts []jail.Mount      `json:"mounts"`
	// ByAdmin says that its egress stands without a list from the operator.
	ByAdmin bool `json:"by_admin"`
}

func (m *Manager) newLocal(id string) *local {
	return &local{dir: filepath.Join(m.cfg.Dir, id), key: m.cfg.Key, execs: map[string]*feed{}}
}

func (l *local) workspace() string { return filepath.Join(l.dir, "workspace") }
func (l *local) home() string      { return filepath.Join(l.dir, "home") }
func (l *local) setupFile() string { return filepath.Join(l.dir, "setup") }

func (l *local) aead() cipher.AEAD {
	block, _ := aes.NewCipher(l.key) // neither fails for a key of 32 bytes
	gcm, _ := cipher.NewGCMWithRandomNonce(block)
	return gcm
}

func (l *local) prepare(s setup) error {
	data, _ := json.Marshal(s) // strings always encode
	data = l.aead().Seal(nil, nil, data, []byte(filepath.Base(l.dir)))
	err := errors.Join(os.MkdirAll(l.workspace(), 0o700), os.Mkdir(l.home(), 0o700), os.WriteFile(l.setupFile(), data, 0o600))
	if err != nil {
		return errors.Join(process.ErrUnwritten, err)
	}
	return nil
}

func (l *local) setup() (s setup, err error) {
	data, err := os.ReadFile(l.setupFile())
	if err == nil {
		data, err = l.aead().Open(nil, nil, data, []byte(filepath.Base(l.dir)))
	}
	if err != nil || json.Unmarshal(data, &s) != nil {
		return setup{}, process.Errorf(process.FailedPrecondition,
			"the sandbox's setup in the state folder is damaged: save its files with sandbox.ReadFile, and create another")
	}
	return s, nil
}

// erase deletes the folders of those that have one. A failure is tried again at the next start.
func (m *Manager) erase(boxes ...*box) {
	for _, b := range boxes {
		if b.local == nil {
			continue
		}
		b.local.halt()
		if err := removeAll(b.local.dir); err != nil {
			m.cfg.Log.Error("could not delete a sandbox's folder", "path", b.local.dir, "error", err)
		}
	}
}

// removeAll also deletes folders that were made read-only, as Go's module cache is.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = root.Chmod(path, 0o700) // RemoveAll reports what is left
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// findFolders tells which sandboxes are local, and finishes removals that were cut short.
func (m *Manager) findFolders() error {
	entries, err := os.ReadDir(m.cfg.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		b := m.registered[entry.Name()]
		if b == nil {
			// Deleting it would turn a forgotten --db into lost work.
			m.cfg.Log.Warn("a sandbox's folder is not known to this database: delete it if it is not needed", "path", filepath.Join(m.cfg.Dir, entry.Name()))
		} else if b.local, b.isLocal = m.newLocal(b.id), true; b.removed {
			m.erase(b)
		}
	}
	return nil
}

// lookupLocal finds one of the caller's sandboxes that the gateway runs, ended or not.
func (m *Manager) lookupLocal(ctx context.Context, id string) (*box, error) {
	caller := process.CallerFrom(ctx).Identity
	if err := m.await(ctx, caller, id); err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	b, err := m.find(caller, reference{SandboxID: id})
	switch {
	case err != nil:
		return nil, err
	case b.elsewhere() != nil:
		return nil, b.elsewhere()
	case b.local == nil && b.isLocal:
		return nil, process.Errorf(process.FailedPrecondition, "sandbox %s has ended, and its files are with a replica that is gone: make another with sandbox.Create", id)
	case b.local == nil:
		return nil, process.Errorf(process.FailedPrecondition,
			"the gateway did not start sandbox %s, so it cannot reach inside it: run the command in the sandbox itself, or make one with sandbox.Create", id)
	}
	b.local.used = m.now()
	return b, nil
}
