// Package statetest checks that the state which each earlier version wrote still opens.
//
// A fixture is testdata/NNN.zip, with an app, its state folder and a backup of that, and
// NNN.json, with the probes that read it all back. Neither is ever replaced: when a
// stored format changes, extend contents_test.go and add another with
//
//	go test ./internal/statetest -run TestAddFixture -add
//
// Every secret in a fixture is fake, and its tokens work on no other state.
package statetest

import (
	"archive/zip"
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"testing"
)

const (
	stateDir = "state" // in an archive
	advice   = "store one in internal/statetest/contents_test.go, and run go test ./internal/statetest -run TestAddFixture -add"
)

//go:embed testdata/*.zip
var embedded embed.FS

var (
	id = regexp.MustCompile(`[0-9A-Z]{26}`)
	// unformatted are the files that only a running gateway has, and those whose form is a sandbox's own.
	unformatted = regexp.MustCompile(`(?s)^(endpoint\.json|yaogate\.db-(wal|shm)|sandboxes/\*/(workspace|home)/.*)$`)
)

// CheckFiles fails the test if a state folder on SQLite has a kind of file that the newest fixture lacks.
func CheckFiles(t testing.TB, dir string) {
	t.Helper()
	paths, err := fs.Glob(embedded, "testdata/*.zip")
	must(t, err)
	data, err := embedded.ReadFile(slices.Max(paths))
	must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	state, err := fs.Sub(archive, stateDir)
	must(t, err)
	kept := kinds(t, state)
	for kind := range kinds(t, os.DirFS(dir)) {
		if !kept[kind] {
			t.Errorf("the newest state fixture has no %s: %s", kind, advice)
		}
	}
}

// kinds returns the paths in a state folder, with * for each id.
func kinds(t testing.TB, state fs.FS) map[string]bool {
	found := map[string]bool{}
	must(t, fs.WalkDir(state, ".", func(path string, _ fs.DirEntry, err error) error {
		if kind := id.ReplaceAllString(path, "*"); !unformatted.MatchString(kind) {
			found[kind] = true
		}
		if path != "." && errors.Is(err, fs.ErrNotExist) { // a running gateway has just removed it
			return nil
		}
		return err
	}))
	return found
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
