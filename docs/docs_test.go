// Package docs keeps the manual's one table of settings and limits true.
package docs

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
)

var update = flag.Bool("update", false, "write the table")

const tableHead = "| Page | Setting or limit | Default or value |\n|---|---|---|\n"

var (
	// gathered matches a table of settings or of limits, whose rows are its group.
	gathered = regexp.MustCompile(`(?m)^\| (?:Flag \| Variables|What \| Limit|Limit) \|.*\n\|-.*\n((?:\|.*\n)+)`)
	link     = regexp.MustCompile(`\[([^]]*)\]\([^)]*\)`)
)

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestGeneratedFilesAreFresh(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	var settings, limits string
	for _, page := range pages {
		for _, table := range gathered.FindAllStringSubmatch(read(t, page), -1) {
			for row := range strings.Lines(link.ReplaceAllString(table[1], "$1")) {
				cells := strings.Split(strings.Trim(row, "|\n"), " |")
				start := fmt.Sprintf("| [%s](%s) |%s", strings.TrimSuffix(page, ".md"), page, cells[0])
				if strings.HasPrefix(table[0], "| Flag") {
					settings += fmt.Sprintf("%s,%s |%s |\n", start, cells[1], strings.TrimRight(cells[2], " "))
				} else {
					limits += fmt.Sprintf("%s |%s |\n", start, strings.TrimRight(cells[1], " "))
				}
			}
		}
	}
	for _, s := range app.Settings() {
		if !strings.Contains(settings, "`--"+s.Flag+"`") {
			t.Errorf("configuration.md lacks --%s", s.Flag)
		}
	}
	text, _, _ := strings.Cut(read(t, "operations.md"), tableHead)
	if text += tableHead + settings + limits; *update {
		if err := os.WriteFile("operations.md", []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if read(t, "operations.md") != text {
		t.Error("operations.md is stale: run make generate")
	}
}
