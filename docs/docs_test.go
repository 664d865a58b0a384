// Package docs keeps the manual true: its links, its settings and its page of limits.
package docs

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
)

var update = flag.Bool("update", false, "write "+limitsPage)

const (
	limitsPage = "limits.md"
	limitsHead = `# Limits

<!-- make generate gathers this page from the others -->

Each heading links to the page that explains its limits. Those that you choose, such as a script worker's memory and the
calls in flight, are with the settings of [the gateway](configuration.md#settings), [sandboxes](sandboxes.md#settings)
and [the browser](browser.md#sessions).
`
)

var (
	limitsTable = regexp.MustCompile(`(?m)^\| (?:What \| Limit|Limit) \|.*\n(?:\|.*\n)+`)
	section     = regexp.MustCompile(`(?m)^##? (.*)`)
)

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// limitsOf returns a page's tables of limits, each under a heading that says what it is about.
func limitsOf(page, text string) string {
	var tables strings.Builder
	for _, at := range limitsTable.FindAllStringIndex(text, -1) {
		above := section.FindAllStringSubmatch(text[:at[0]], -1)
		title := fmt.Sprintf("[%s](%s)", above[0][1], page)
		if last := above[len(above)-1][1]; len(above) > 1 && last != "Limits" {
			title += ": " + last
		}
		fmt.Fprintf(&tables, "\n## %s\n\n%s", title, strings.ReplaceAll(text[at[0]:at[1]], "](#", "]("+page+"#"))
	}
	return tables.String()
}

func TestGeneratedFilesAreFresh(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	first := []string{"api.md", "scripts.md"} // they hold for every call
	head := []string{limitsHead}
	for _, page := range first {
		head = append(head, limitsOf(page, read(t, page)))
	}
	var tables []string
	for _, page := range pages {
		if page != limitsPage && !slices.Contains(first, page) {
			tables = append(tables, limitsOf(page, read(t, page)))
		}
	}
	slices.Sort(tables)
	want := strings.Join(append(head, tables...), "")
	if *update {
		if err := os.WriteFile(limitsPage, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if read(t, limitsPage) != want {
		t.Error(limitsPage + " is stale: run make generate")
	}
}

func TestEverySettingHasARow(t *testing.T) {
	page := read(t, "configuration.md")
	for _, s := range app.Settings() {
		if !regexp.MustCompile("(?m)^\\|[^|]*`--" + s.Flag + "`").MatchString(page) {
			t.Errorf("configuration.md lacks --%s", s.Flag)
		}
	}
}
