package files_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/files"
)

func TestRootAboveTheApp(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	check(t, os.Mkdir(filepath.Join(top, "app"), 0o700), os.WriteFile(filepath.Join(top, "key.pem"), nil, 0o600))
	cfg, err := app.LoadConfig(filepath.Join(top, "app"), map[string]string{"data-root": top}, []string{"YAO_CERT=../cert.pem", "YAO_KEY=../key.pem"})
	check(t, err)
	root := files.Root{Dir: cfg.DataDir, State: cfg.StateDir, Private: cfg.Private}

	f, err := root.Create("/uploads/a")
	check(t, err)
	_, err = f.WriteString("kept")
	check(t, err, f.Close())
	if _, err := root.Create("/uploads/a"); process.CodeOf(err) != process.AlreadyExists {
		t.Errorf("Create over a file: %v", err)
	}
	f, err = root.Open("uploads/a")
	check(t, err)
	defer f.Close()
	if got, err := io.ReadAll(f); string(got) != "kept" {
		t.Errorf("read %q, %v", got, err)
	}

	_, key := root.Open("key.pem")
	_, env := root.Create("app/.env")
	for what, err := range map[string]error{"the TLS key": key, "a new .env": env, "the app": root.RemoveAll(t.Context(), "app")} {
		if process.CodeOf(err) != process.PermissionDenied {
			t.Errorf("%s: %v", what, err)
		}
	}
}
