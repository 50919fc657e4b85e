package manual

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
)

// readPages returns the pages that match some patterns, by their files.
func readPages(t *testing.T, root fs.FS, patterns ...string) map[string]page {
	pages := map[string]page{}
	for _, pattern := range patterns {
		files, err := fs.Glob(root, pattern)
		require.NoError(t, err)
		require.NotEmpty(t, files, pattern)
		for _, file := range files {
			text, err := fs.ReadFile(root, file)
			require.NoError(t, err)
			pages[file] = parsePage(string(text))
		}
	}
	return pages
}

// leadsSomewhere reports whether a file is there and, if it is a page, has the anchor.
func leadsSomewhere(root fs.FS, pages map[string]page, file, anchor string) bool {
	_, err := fs.Stat(root, file)
	return err == nil && (anchor == "" || slices.Contains(pages[file].anchors, anchor))
}

func deadLinks(root fs.FS, pages map[string]page) (dead []string) {
	for file, p := range pages {
		for _, link := range p.links {
			target, err := url.Parse(link)
			if err == nil && target.IsAbs() {
				continue
			}
			linked := file
			if err == nil && target.Path != "" {
				linked = path.Join(path.Dir(file), target.Path)
			}
			if err != nil || !leadsSomewhere(root, pages, linked, target.Fragment) {
				dead = append(dead, fmt.Sprintf("%s: %s", file, link))
			}
		}
	}
	return dead
}

var (
	sourceFile = regexp.MustCompile(`\.(go|mjs|ts|py|sh|yml|html)$|^Makefile$`)
	// citedPage leaves out another project's docs, which stand after a slash.
	citedPage = regexp.MustCompile(`[^/\w](docs/[\w/-]+\.md)(?:#([\w-]+))?`)
)

// deadCitations returns the pages that comments and messages name, and that are not there.
func deadCitations(root fs.FS, pages map[string]page) (dead []string, _ error) {
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".venv", "node_modules", "bin", "dist"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !sourceFile.MatchString(entry.Name()) || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(root, file)
		for _, cited := range citedPage.FindAllStringSubmatch(string(text), -1) {
			if !leadsSomewhere(root, pages, cited[1], cited[2]) {
				dead = append(dead, fmt.Sprintf("%s: %s", file, cited[0][1:]))
			}
		}
		return err
	})
	return dead, err
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	root := os.DirFS(testenv.Root())
	pages := readPages(t, root, "*.md", "docs/*.md", "docs/findings/*.md", "internal/selfbench/README.md")
	assert.Empty(t, deadLinks(root, pages))
	dead, err := deadCitations(root, pages)
	require.NoError(t, err)
	assert.Empty(t, dead)
}

func TestADeadLinkIsFound(t *testing.T) {
	root := fstest.MapFS{
		"main.go": {Data: []byte("// See docs/a.md#the-gate-1, docs/gone.md and https://example.com/docs/b.md.")},
		"docs/a.md": {Data: []byte("# The `gate`!\n## The gate\n" +
			"[a](#the-gate) [b](a.md#the-gate-1) [c](../main.go) [d](https://example.com/gone)\n" +
			"[e](#gone) ![f](gone.png)\n\n| g |\n|---|\n| [h](a.md#the-gate-2) |\n")},
	}
	pages := readPages(t, root, "docs/*.md")
	assert.Equal(t, []string{"docs/a.md: #gone", "docs/a.md: gone.png", "docs/a.md: a.md#the-gate-2"},
		deadLinks(root, pages))
	dead, err := deadCitations(root, pages)
	require.NoError(t, err)
	assert.Equal(t, []string{"main.go: docs/gone.md"}, dead)
}
