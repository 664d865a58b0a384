package docs

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced     = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	target     = regexp.MustCompile(`\]\(([^)\s]*)\)`)
	link       = regexp.MustCompile(`\[([^]]*)\]\([^)]*\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the ids that GitHub gives a page's headings.
func anchors(text string) (ids []string) {
	seen := map[string]int{}
	for _, m := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		slug := strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(link.ReplaceAllString(m[1], "$1")), ""), " ", "-")
		id := slug
		if seen[slug] > 0 {
			id = fmt.Sprint(slug, "-", seen[slug])
		}
		seen[slug]++
		ids = append(ids, id)
	}
	return ids
}

// markdownFiles leaves out hidden folders and installed packages.
func markdownFiles(t *testing.T) (pages []string) {
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, path == "..":
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "target", "dist"}, entry.Name())):
			return fs.SkipDir
		case filepath.Ext(path) == ".md":
			pages = append(pages, path)
		}
		return nil
	})
	if err != nil || len(pages) == 0 {
		t.Fatalf("found %d pages: %v", len(pages), err)
	}
	return pages
}

func TestRelativeLinksResolve(t *testing.T) {
	for _, page := range markdownFiles(t) {
		prose := inlineCode.ReplaceAllString(fenced.ReplaceAllString(read(t, page), ""), "")
		for _, m := range target.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(m[1], ":") {
				continue
			}
			name, anchor, _ := strings.Cut(m[1], "#")
			path := page
			if name != "" {
				path = filepath.Join(filepath.Dir(page), name)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s links to %s: %v", page, m[1], err)
			} else if anchor != "" && !slices.Contains(anchors(read(t, path)), anchor) {
				t.Errorf("%s links to %s, but no heading has that anchor", page, m[1])
			}
		}
	}
}

func TestReadmeLinksToEveryPage(t *testing.T) {
	readme := read(t, "../README.md")
	pages, _ := filepath.Glob("*.md")
	for _, page := range pages {
		if !strings.Contains(readme, "](docs/"+page+")") {
			t.Errorf("the README's table of docs lacks %s", page)
		}
	}
}

// make check-clients runs these files, so the page's examples work if they are the same.
func TestClientExamplesAreTheOnesThatRun(t *testing.T) {
	page := read(t, "clients.md")
	for file, from := range map[string]string{
		"typescript/test/example.ts":                "import",
		"python/tests/example.py":                   "import",
		"rust/examples/hello.rs":                    "use",
		"kotlin/src/test/kotlin/yaogate/Example.kt": "suspend fun main",
	} {
		_, code, found := strings.Cut(read(t, "../proto/clients/"+file), from)
		if !found || !strings.Contains(page, from+code+"```") {
			t.Errorf("clients.md does not show %s as it is", file)
		}
	}
}
