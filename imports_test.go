package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/yaogate/yaogate/"

// layers run from the outside in, and a package imports only from its own and later ones.
// It belongs to the first that matches, so a new package is a family until it is named here.
var layers = []struct{ name, packages string }{
	{"a program or a test's helper", `\.|bench(/.*)?|internal/(servertest|statetest|store/storetest|console/consoletest)`},
	{"the command line", `internal/cli(/.*)?`},
	{"a command that opens a gateway", `internal/(backup|doctor)`},
	{"the wiring", `internal/server`},
	{"a door", `grpc|.*/door|mcp/bridge|internal/(web|entry|routes|console|oauth)`},
	{"a family", `.*`},
}

// leaves are the packages that import nothing else of ours than this.
var leaves = map[string]string{"process": "", "grpc/pb": "", "grpc/client": "grpc/pb", "internal/proctree/supervisor": ""}

func layerOf(pkg string) (i int) {
	for !regexp.MustCompile(`^(` + layers[i].packages + `)$`).MatchString(pkg) {
		i++
	}
	return i
}

// Files are read rather than listed by go, so that those for other systems count too.
func TestImportsRunOneWay(t *testing.T) {
	seen := map[[2]string]bool{}
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name() == "node_modules" || entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			from := path.Dir(file)
			to, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if !ours || seen[[2]string{from, to}] {
				continue
			}
			seen[[2]string{from, to}] = true
			if only, leaf := leaves[from]; leaf && to != only {
				t.Errorf("%s imports %s, but %s must stand by itself", file, to, from)
			} else if inner, outer := layerOf(from), layerOf(to); outer < inner {
				t.Errorf("%s, of %s, imports %s, which is %s: declare an interface, and have internal/server supply it", file, layers[inner].name, to, layers[outer].name)
			}
		}
		return nil
	})
	if err != nil || !seen[[2]string{"internal/server", "process"}] {
		t.Fatalf("the imports were not read: %v", err)
	}
}
