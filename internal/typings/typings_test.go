package typings_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	_ "github.com/yaogate/yaogate/internal/servertest" // makes this binary its own script worker
	"github.com/yaogate/yaogate/internal/typings"
	"github.com/yaogate/yaogate/process"
)

var update = flag.Bool("update", false, "write the generated files")

const referenceHead = `# Process reference

Written from the registry by ` + "`make generate`" + `. Each built-in is shown as a script sees it; over gRPC and HTTP its
arguments are a JSON array, and bytes are base64. A segment in capitals stands for the id of one of the app's files.
`

func processesOf(t *testing.T, dir string) []*process.Process {
	t.Helper()
	cfg, err := app.LoadConfig(dir, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	srv, err := server.Inspect(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	defer srv.Close()
	if problems := srv.Problems(); len(problems) > 0 {
		t.Errorf("%s: %v", dir, problems)
	}
	return srv.Pipeline().Registry().All()
}

func TestGeneratedFilesAreFresh(t *testing.T) {
	// The roots of fs.* have the same processes.
	builtins := slices.DeleteFunc(slices.Clone(processesOf(t, "testdata/one-of-each")), func(p *process.Process) bool {
		return strings.HasPrefix(p.Name, "fs.") && !strings.HasPrefix(p.Name, "fs.data.")
	})
	for _, p := range builtins {
		if p.Doc == "" {
			t.Errorf("%s has no description", p.Name)
		}
	}
	catalog, err := typings.Catalog(builtins)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"../../docs/processes.md": referenceHead + typings.Reference(builtins), "../../proto/processes.json": string(catalog)}
	configs, _ := filepath.Glob("../../examples/*/tsconfig.json")
	for _, config := range configs {
		want[filepath.Join(filepath.Dir(config), "yaogate.d.ts")] = string(typings.Declarations(processesOf(t, filepath.Dir(config))))
	}
	for path, text := range want {
		if *update {
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != text {
			t.Errorf("%s is stale: run make generate", path)
		}
	}
}

func TestSignature(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":"object"}`: `(input?: Record<string, any>) => any`,
		`{"type":"object","required":["z"],"properties":{"z":{"enum":["a",1]},"a-b":true}}`:                           `(input: { z: "a" | 1; "a-b"?: any }) => any`,
		`{"type":"object","properties":{"l":{"type":"array","items":{"anyOf":[{"type":"integer"},{"const":null}]}}}}`: `(input?: { l?: Array<number | null> }) => any`,
		`{"type":"object","properties":{"c":{"description":"ends */ here\nand goes on"}}}`:                            "(input?: {\n  /** ends *\\/ here and goes on */\n  c?: any\n}) => any",
	} {
		p, err := process.New(process.Spec{Name: "a.B", Input: json.RawMessage(schema)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := typings.Signature(p, ""); got != want {
			t.Errorf("%s:\n got %s\nwant %s", schema, got, want)
		}
	}
}
