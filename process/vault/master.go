package vault

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/store"
)

// KeyVariable is the variable that replaces the key file.
const KeyVariable = "YAOGATE_MASTER_KEY"

func (v *Vault) readKeys(ctx context.Context) error {
	if err := v.cfg.DB.Migrate(ctx, "vault", migrations); err != nil {
		return err
	}
	query := `SELECT wrapped FROM vault_keys`
	if v.cfg.DB.Shared() {
		query += ` FOR SHARE` // waits for a rotation that did not see this replica join
	}
	return v.cfg.DB.Query(ctx, store.Into(&v.wrapped), query)
}

// CheckKey refuses a master key that Open would, and makes no vault where there is none.
func CheckKey(ctx context.Context, cfg Config) error {
	v := &Vault{cfg: cfg}
	if err := v.readKeys(ctx); err != nil || v.wrapped == nil {
		return err
	}
	return v.unlock()
}

// alone refuses a rotation that would leave another replica with the old keys.
func alone(tx *store.Tx) error {
	n, err := tx.Others()
	if err == nil && n > 0 {
		err = fmt.Errorf("the master key cannot be rotated while other replicas or commands use the database (%d now): stop them all, wait out the lease of any that was killed, rotate, and start them with the new key", n)
	}
	return err
}

// create has the master key on disk before anything depends on it. Of programs
// that start together, all take the keys of the first.
func (v *Vault) create(ctx context.Context) error {
	master, err := parseKey(v.cfg.MasterKey, KeyVariable)
	if v.cfg.MasterKey == "" {
		master, err = ensureKeyFile(v.cfg.KeyFile)
	}
	if err != nil {
		return err
	}
	wrapped := seal(master, slices.Concat(newKey(), newKey()), ringLabel)
	if _, err := v.cfg.DB.Exec(ctx, `INSERT INTO vault_keys (id, wrapped) VALUES (1, $1) ON CONFLICT DO NOTHING`, wrapped); err != nil {
		return err
	}
	return v.readKeys(ctx)
}

// unlock unwraps the ring, and finishes a rotation that the database has seen.
func (v *Vault) unlock() error {
	source := KeyVariable
	master, err := parseKey(v.cfg.MasterKey, source)
	if v.cfg.MasterKey == "" {
		if next, err := readKeyFile(v.nextFile()); err == nil && v.unwrap(next) {
			return v.promote()
		}
		source = v.cfg.KeyFile
		master, err = readKeyFile(source)
	}
	var hint string
	if v.cfg.DB.Postgres() {
		hint = "; every replica needs the same " + KeyVariable + ", and if the first had none, the key is in master.key in its state folder"
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the master key is missing, and this database's vault is locked with one: set %s to it, or put back %s%s", KeyVariable, source, hint)
	case err == nil && !v.unwrap(master):
		return fmt.Errorf("the master key in %s is wrong for this database: give the one that its vault was created with, or last rotated to%s", source, hint)
	}
	return err
}

func (v *Vault) unwrap(master []byte) (ok bool) {
	v.ring, ok = unseal(master, v.wrapped, ringLabel)
	return ok
}

// Rotate replaces the master key, and adds a data key for the values to come. If
// the key is in a file, the new one is made and saved there. Otherwise it is
// newMaster, which the operator has saved already. The caller has the state folder
// to itself.
func Rotate(ctx context.Context, cfg Config, newMaster string) error {
	_, notLeft := os.Stat((&Vault{cfg: cfg}).nextFile())
	steps, err := rotation(ctx, cfg, newMaster)
	for i := 0; err == nil && i < len(steps); i++ {
		err = steps[i]()
	}
	// That may have used the key that a crash left behind, which backups hold by now.
	if err == nil && notLeft == nil && cfg.MasterKey == "" {
		return Rotate(ctx, cfg, "")
	}
	return err
}

// rotation returns Rotate's steps. Each is atomic, and the vault opens after any.
func rotation(ctx context.Context, cfg Config, newMaster string) (steps []func() error, err error) {
	v := &Vault{cfg: cfg}
	if err := v.readKeys(ctx); err != nil {
		return nil, err
	}
	if v.wrapped == nil {
		return nil, errors.New("this database has no vault yet, and so no key to rotate: check --dir, --state and --db")
	}
	if err := cfg.DB.Tx(ctx, alone); err != nil { // before a key file is made
		return nil, err
	}
	var next []byte
	rewrap := func() error {
		return cfg.DB.Tx(ctx, func(tx *store.Tx) error {
			switch n, err := tx.Exec(`UPDATE vault_keys SET wrapped = $1 WHERE wrapped = $2`, seal(next, slices.Concat(v.ring, newKey()), ringLabel), v.wrapped); {
			case err != nil:
				return err
			case n == 0:
				return errors.New("someone else has just rotated the master key: use theirs")
			}
			return alone(tx)
		})
	}
	if cfg.MasterKey == "" {
		// A next key that was left behind is used again, in case its commit is still on the way.
		save := func() (err error) { next, err = ensureKeyFile(v.nextFile()); return err }
		return []func() error{save, rewrap, v.promote}, v.unlock()
	}
	if next, err = parseKey(newMaster, "the input"); err != nil {
		return nil, err
	}
	if old, _ := parseKey(cfg.MasterKey, KeyVariable); bytes.Equal(old, next) {
		return nil, fmt.Errorf("the new key is the one in %s: make another with `openssl rand -base64 32`", KeyVariable)
	}
	if v.unwrap(next) {
		return nil, nil // an earlier try got through
	}
	return []func() error{rewrap}, v.unlock()
}

func (v *Vault) nextFile() string { return v.cfg.KeyFile + ".next" }

func (v *Vault) promote() error {
	// Another command that starts may have done it.
	if err := os.Rename(v.nextFile(), v.cfg.KeyFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return syncFolder(v.cfg.KeyFile)
}

func parseKey(text, source string) ([]byte, error) {
	key, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Trim(text, "\uFEFF \t\r\n"), "="))
	if err != nil || len(key) != keyBytes {
		return nil, fmt.Errorf("%s does not hold a master key, which is %d bytes in base64, as from `openssl rand -base64 32`", source, keyBytes)
	}
	return key, nil
}

func readKeyFile(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the master key: %w", err)
	}
	return parseKey(string(text), path)
}

// ensureKeyFile returns the key at path, having made one if there was none. The
// file appears whole, and is never replaced.
func ensureKeyFile(path string) ([]byte, error) {
	f, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(f.Name())
	_, err = f.WriteString(base64.StdEncoding.EncodeToString(newKey()) + "\n")
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = os.Link(f.Name(), path)
	}
	if err == nil || errors.Is(err, fs.ErrExist) {
		err = syncFolder(path)
	}
	if err != nil {
		return nil, fmt.Errorf("save the master key: %w; %s can hold it instead", err, KeyVariable)
	}
	return readKeyFile(path)
}

func syncFolder(path string) error {
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
