package app

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type strs = map[string]string

func folder(t *testing.T, files strs) string {
	t.Helper()
	dir := t.TempDir()
	for path, content := range files {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestPrecedence(t *testing.T) {
	manifest, dotenv := `{"server": {"grpc_addr": "file:1"}}`, "YAO_GRPC_PORT=2"
	for _, tt := range []struct {
		files, flags strs
		environ      []string
		want         string
	}{
		{want: "127.0.0.1:9099"},
		{files: strs{"app.yao": manifest}, want: "file:1"},
		{files: strs{"app.yao": manifest, ".env": dotenv}, want: "file:2"},
		{files: strs{"app.yao": manifest, ".env": dotenv}, environ: []string{"YAO_GRPC_PORT=3", "YAO_GRPC_HOST=::1"}, want: "[::1]:3"},
		{files: strs{".env": dotenv}, environ: []string{"YAO_GRPC_PORT=3"}, flags: strs{"grpc-addr": ":4"}, want: ":4"},
	} {
		if cfg, err := LoadConfig(folder(t, tt.files), tt.flags, tt.environ); err != nil || cfg.GRPCAddr != tt.want {
			t.Errorf("got %+v, %v, want %s", cfg, err, tt.want)
		}
	}
}

func TestAPathInAFlagStartsWhereItWasTyped(t *testing.T) {
	dir := t.TempDir()
	typed, _ := filepath.Abs("bin/chrome")
	own := filepath.Join(dir, "own")
	if err := os.WriteFile(own, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for value, want := range (strs{"./own": own, "bin/chrome": typed, "chrome": "chrome", "": ""}) {
		if cfg, err := LoadConfig(dir, strs{"chromium": value}, nil); err != nil || cfg.Chromium != want {
			t.Errorf("%q: got %+v, %v, want %s", value, cfg, err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	manifest := "{\n  // the app\n  \"name\": \"$ENV.WHO and $ENV.UNSET\", /* too */\n  \"server\": {\"max_message\": 4096,},\n} // end"
	dotenv := "# note\nexport WHO='Zoë \"Z\"' # who\n"
	for name, save := range map[string]func(string) string{
		"plain": func(s string) string { return s },
		"BOM":   func(s string) string { return "\ufeff" + s },
		"CRLF":  func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"UTF-16": func(s string) string {
			out, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return out
		},
	} {
		for _, file := range []string{"app.yao", "app.jsonc", "app.json"} {
			cfg, err := LoadConfig(folder(t, strs{file: save(manifest), ".env": save(dotenv)}), nil, nil)
			if err != nil || cfg.Manifest.Name != `Zoë "Z" and $ENV.UNSET` || cfg.MaxMessage != 4096 {
				t.Errorf("%s %s: got %+v, %v", name, file, cfg, err)
			}
		}
	}
}

func TestFaultsStopTheStart(t *testing.T) {
	for want, files := range map[string]strs{
		"app.yao:3:":                         {"app.yao": "{\n  \"name\": \"a\"\n  \"version\": \"1\"\n}"},
		"app.yao:2:11: name must be a strin": {"app.yao": "{\n  \"name\": 7\n}"},
		"app.yao:1:12: expose must be":       {"app.yao": `{"expose": "exports"}`},
		"duplicate":                          {"app.yao": `{"expose": "exported", "expose": "all"}`},
		"the file must be an object":         {"app.yao": `[]`},
		".env:3:1: expected NAME=value":      {".env": "A=\"1\n1\"\nB=\"hunter2\nC=3\n"},
		".env:2:1: expected NAME=value":      {".env": "A=1\nhunter2"},
		"server.max_message in app.yao":      {"app.yao": `{"server": {"max_message": "lots"}}`},
		"YAO_HOST and YAO_PORT":              {".env": "YAO_PORT=99999"},
		"both --tls-cert and --tls-key":      {".env": "YAO_CERT=a.pem"},
		"postgres://":                        {".env": "YAOGATE_DB=mysql://u:hunter2@h"},
	} {
		if _, err := LoadConfig(folder(t, files), nil, nil); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestUnknownKeysAreWarnedOf(t *testing.T) {
	m, err := ReadManifest(folder(t, strs{"app.yao": "{\"xgen\": \"1.0\",\n\"exposed\": 1, \"server\": {\"grpc_adr\": 1}}"}), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(m.Warnings); len(m.Warnings) != 2 || !strings.Contains(got, `app.yao:2:1: unknown key "exposed": did you mean "expose"?`) || !strings.Contains(got, "grpc_addr") {
		t.Errorf("got %s", got)
	}
}

func TestIDs(t *testing.T) {
	dir := folder(t, strs{
		"connectors/acme/big-2.1.conn.yao": "", "connectors/cafe\u0301.conn.json": "", "connectors/Acme/big-2_1.conn.json": "",
		"connectors/.hidden.conn.yao": "", "connectors/readme.md": "",
	})
	if err := os.Symlink("..", filepath.Join(dir, "connectors/acme/loop")); err != nil {
		t.Fatal(err)
	}
	files, _, problems := list(dir, "connectors", []string{".conn.yao", ".*.json"})
	if len(files) != 2 || !strings.EqualFold(files[0].ID, "acme.big-2_1") || files[1].ID != "café" || len(problems) != 1 {
		t.Errorf("got %v, %v", files, problems)
	}
}
