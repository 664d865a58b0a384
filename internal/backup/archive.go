package backup

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	format           = 1
	manifestFile     = "yaogate-backup.json"
	maxManifestBytes = 1 << 20
)

// A Manifest says what an archive holds.
type Manifest struct {
	Format  int       `json:"format"`
	Version string    `json:"yaogate_version"`
	Created time.Time `json:"created"`
	// Database is the database's file in the archive, which tells its kind.
	Database string `json:"database"`
	layout
	// SHA256 has the checksum of every other file.
	SHA256 map[string]string `json:"sha256"`
}

// HasKey reports whether the master key is in the archive.
func (m *Manifest) HasKey() bool { return m.SHA256[keyFile] != "" }

// pack writes a zip of all the files in dir, and the manifest, to path.
func pack(ctx context.Context, path, dir string, m *Manifest) error {
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	return create(path, func(out io.Writer) error {
		archive := zip.NewWriter(out)
		add := func(name string) (io.Writer, error) {
			header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: m.Created}
			header.SetMode(0o600)
			return archive.CreateHeader(header)
		}
		m.SHA256 = map[string]string{}
		for _, file := range files {
			w, err := add(file.Name())
			if err == nil {
				m.SHA256[file.Name()], err = copyFile(ctx, w, os.DirFS(dir), file.Name())
			}
			if err != nil {
				return err
			}
		}
		w, err := add(manifestFile)
		if err != nil {
			return err
		}
		return errors.Join(json.NewEncoder(w).Encode(m), archive.Close())
	})
}

// openArchive reads an archive's manifest. The caller closes the archive.
func openArchive(path string) (*zip.ReadCloser, *Manifest, error) {
	archive, err := zip.OpenReader(path)
	if _, isFileError := errors.AsType[*fs.PathError](err); isFileError {
		return nil, nil, err
	}
	if err != nil {
		return nil, nil, damaged(path, err)
	}
	var m Manifest
	f, err := archive.Open(manifestFile)
	if err == nil {
		var text []byte
		if text, err = io.ReadAll(io.LimitReader(f, maxManifestBytes)); err == nil {
			err = json.Unmarshal(text, &m)
		}
	}
	switch {
	case m.Format > format:
		err = fmt.Errorf("%s was written by a newer yaogate (it has format %d, and this build reads %d): upgrade yaogate", path, m.Format, format)
	case err != nil:
		err = damaged(path, err)
	case m.Format != format || m.Database != sqliteFile && m.Database != postgresFile || m.SHA256[m.Database] == "":
		err = damaged(path, errors.New("it names no database"))
	default:
		return archive, &m, nil
	}
	return nil, nil, errors.Join(err, archive.Close())
}

// unpack checks an archive and puts its files in dir. Only names from a fixed
// list are written, and only as plain files, so no entry can lead elsewhere.
func unpack(ctx context.Context, path, dir string) (*Manifest, error) {
	archive, m, err := openArchive(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	if len(archive.File) != len(m.SHA256)+1 {
		return nil, damaged(path, errors.New("its files are not those that it lists"))
	}
	for name, want := range m.SHA256 {
		if name != m.Database && !slices.Contains(keyFiles, name) {
			return nil, damaged(path, fmt.Errorf("it lists the unknown file %q", name))
		}
		var got string
		err := create(filepath.Join(dir, name), func(w io.Writer) (err error) {
			got, err = copyFile(ctx, w, archive, name)
			return err
		})
		if ours, ok := errors.AsType[*fs.PathError](err); ctx.Err() != nil || ok && filepath.Dir(ours.Path) == dir {
			return nil, err // a full disk, say
		}
		if err == nil && got != want {
			err = fmt.Errorf("the checksum of %s differs", name)
		}
		if err != nil {
			return nil, damaged(path, err)
		}
	}
	return m, nil
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged, or is not a yaogate backup (%w): use another copy", path, cause)
}

// copyFile returns the checksum of what it copied.
func copyFile(ctx context.Context, w io.Writer, from fs.FS, name string) (string, error) {
	f, err := from.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	sum := sha256.New()
	for err == nil {
		if _, err = io.CopyN(io.MultiWriter(w, sum), f, 1<<20); err == nil {
			err = ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// create writes a new private file, through to the disk.
func create(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Sync(), f.Close())
}

func syncDir(dir string) error {
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
