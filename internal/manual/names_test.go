package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
)

// A product is what the docs may name.
type product struct {
	// flags holds those of each command, and under "" those of all.
	flags   map[string][]string
	targets []string
}

var (
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+) {2,}[A-Z]`)
	listedFlag    = regexp.MustCompile(`(?m)^ {2,6}(?:-\w, )?--(\[no-\])?([a-z-]+)`)
	listedTarget  = regexp.MustCompile(`(?m)^([a-z-]+):`)
)

func readProduct(t *testing.T) product {
	relay := testenv.Relay(t)
	help := func(words ...string) string {
		return icmd.RunCommand(relay, append(words, "--help")...).Assert(t, icmd.Success).Stdout()
	}
	p := product{flags: map[string][]string{}}
	for _, command := range listedCommand.FindAllStringSubmatch(help(), -1) {
		for _, flag := range listedFlag.FindAllStringSubmatch(help(command[1]), -1) {
			names := []string{"--" + flag[2]}
			if flag[1] != "" {
				names = append(names, "--no-"+flag[2])
			}
			p.flags[command[1]], p.flags[""] = append(p.flags[command[1]], names...), append(p.flags[""], names...)
		}
	}
	makefile, err := os.ReadFile(filepath.Join(testenv.Root(), "Makefile"))
	require.NoError(t, err)
	for _, target := range listedTarget.FindAllStringSubmatch(string(makefile), -1) {
		p.targets = append(p.targets, target[1])
	}
	return p
}

var (
	quoted = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	// Each of these ends where another command or the agent's own begins.
	relayCall = regexp.MustCompile(`(?:^|[\s/])relay +([a-z/]+)?(.*?)(?: -- |[|&;#]|$)`)
	makeCall  = regexp.MustCompile(`(?:^|\s)make((?: [a-z][a-z-]*)+)`)
	flagName  = regexp.MustCompile(`(?:^|\s)(--[a-z][a-z-]*)`)
)

// unknownNames returns the commands, flags and make targets in a page's code that the product lacks.
func (p product) unknownNames(in page) (unknown []string) {
	var lines []string
	for _, span := range in.spans {
		// A span may leave out "relay", or the command too.
		if first, _, _ := strings.Cut(span, " "); p.flags[first] != nil || flagName.MatchString(first) {
			span = "relay " + span
		}
		lines = append(lines, span)
	}
	for _, b := range in.blocks {
		if b.language == "sh" {
			lines = append(lines, strings.Split(strings.ReplaceAll(b.text, "\\\n", " "), "\n")...)
		}
	}
	for _, line := range lines {
		unknown = append(unknown, p.unknownIn(quoted.ReplaceAllString(line, "''"))...)
	}
	return unknown
}

func (p product) unknownIn(line string) (unknown []string) {
	line, _, _ = strings.Cut(line, " # ")
	for _, call := range relayCall.FindAllStringSubmatch(line, -1) {
		command := call[1]
		if strings.Contains(command, "/") { // a cause's place in relay's own source
			continue
		}
		if p.flags[command] == nil {
			unknown = append(unknown, "relay "+command)
			continue
		}
		for _, flag := range flagName.FindAllStringSubmatch(call[2], -1) {
			if !slices.Contains(p.flags[command], flag[1]) {
				unknown = append(unknown, strings.TrimSpace(command+" "+flag[1]))
			}
		}
	}
	for _, call := range makeCall.FindAllStringSubmatch(line, -1) {
		for _, target := range strings.Fields(call[1]) {
			if !slices.Contains(p.targets, target) {
				unknown = append(unknown, "make "+target)
			}
		}
	}
	return unknown
}

// The changelog is left out, since it also names what is gone.
func TestEveryCommandAndFlagExists(t *testing.T) {
	p := readProduct(t)
	for file, page := range readPages(t, os.DirFS(testenv.Root()), "README.md", "docs/*.md", "docs/findings/*.md") {
		assert.Empty(t, p.unknownNames(page), file)
	}
}

func TestAWrongCommandOrFlagIsFound(t *testing.T) {
	page := parsePage("`relay grade --quick`, `--no-stream-usage`, `make record test`, `npm ci --silent`.\n" +
		"`relay grad`, `--quik`, `hunt --quick`, `make record tset`.\n" +
		"~~~sh\nbin/relay grade --stdin 'a --b' \\\n  --html=x --runs 3 -- agent --own\n~~~\n")
	assert.Equal(t, []string{"relay grad", "--quik", "hunt --quick", "make tset", "grade --runs"},
		readProduct(t).unknownNames(page))
}
