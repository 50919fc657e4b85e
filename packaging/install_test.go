//go:build full && unix

package main

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
)

// uvProject takes relay-grade from the folder vendor alone. With --find-links, the next `uv add` would ask PyPI for it.
const uvProject = `
[project]
name = "agent"
version = "1"
requires-python = ">=3.10"

[tool.uv]
index = [{ name = "vendor", url = "vendor", format = "flat", explicit = true }]
sources.relay-grade = { index = "vendor" }
`

func TestEachPackageGradesWithoutGo(t *testing.T) {
	t.Parallel()
	dist := testenv.Packages(t)
	for name, way := range map[string]struct {
		tools          []string
		install, relay string
	}{
		"pip": {nil, `python3 -m venv --without-pip .venv &&
			python3 -m pip --python .venv/bin/python install --no-index --find-links vendor relay-grade`,
			`. .venv/bin/activate && relay`},
		"uv":  {[]string{"uv"}, `uv add --dev relay-grade`, `uv run relay`},
		"npm": {[]string{"node", "npm", "npx"}, `npm install -D --ignore-scripts ./vendor/*.tgz`, `npx --no -- relay`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, append(way.tools, "python3")...)
			p.link("vendor", dist)
			p.write("pyproject.toml", uvProject)
			p.write("package.json", "{}")
			p.write("agent.py", read(t, "testdata/agent.py"))
			p.run(0, "! command -v go && ! command -v relay")
			p.run(0, way.install)

			// The agent starts the installed relay again, as its MCP server.
			grade := way.relay + " grade --mcp --scenario one-call"
			assert.Contains(t, p.run(0, grade+" -- python3 agent.py"), "1 pass")
			assert.Contains(t, p.run(1, grade+" --scenario length-mid-text -- python3 agent.py"),
				"length-mid-text: silent, cut-answer")
		})
	}
}

// Scripts that print their platform stand for the binaries, which take minutes to compile.
func TestOneBuildServesEveryPlatform(t *testing.T) {
	t.Parallel()
	find(t, "uv")
	find(t, "npm")
	dist := t.TempDir()
	args := []string{"v1.2.3-4-g0123456-dirty", dist}
	for _, platform := range []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"} {
		args = append(args, platform+"="+write(t, filepath.Join(t.TempDir(), "relay"), "#!/bin/sh\necho "+platform))
	}
	require.NoError(t, run(args, io.Discard, io.Discard))

	t.Run("a uv lock file", func(t *testing.T) {
		p := newProject(t, "uv", "python3")
		p.link("vendor", dist)
		p.write("pyproject.toml", uvProject)
		p.run(0, "uv add --dev --no-sync relay-grade && uv lock --upgrade")
		for target, want := range map[string]string{
			"x86_64-manylinux_2_17": "linux/amd64", "x86_64-unknown-linux-musl": "linux/amd64",
			"aarch64-manylinux_2_28": "linux/arm64", "aarch64-unknown-linux-musl": "linux/arm64",
			"x86_64-apple-darwin": "darwin/amd64", "aarch64-apple-darwin": "darwin/arm64",
			"x86_64-pc-windows-msvc": "windows/amd64",
		} {
			p.run(0, "uv sync --frozen --reinstall --python-platform "+target)
			command := ".venv/bin/relay"
			if want == "windows/amd64" {
				command += ".exe"
			}
			assert.Equal(t, want+"\n", p.run(0, command), target)
		}
	})

	t.Run("an npm lock file", func(t *testing.T) {
		p := newProject(t, "node", "npm")
		p.write("package.json", "{}")
		p.link("vendor", dist)
		p.run(0, "npm install -D --package-lock-only --os darwin --cpu arm64 ./vendor/*.tgz && npm ci")
		assert.Contains(t, p.read("package-lock.json"), `"version": "1.2.4-dev.4.g0123456.dirty"`)
		for _, on := range [][3]string{
			{"linux", "x64", "linux/amd64"}, {"linux", "arm64", "linux/arm64"}, {"darwin", "x64", "darwin/amd64"},
			{"darwin", "arm64", "darwin/arm64"}, {"win32", "x64", "windows/amd64"},
		} {
			assert.Equal(t, on[2]+"\n", p.run(0, p.nodeOn(on[0], on[1])+" node_modules/.bin/relay"))
		}
		assert.Equal(t, "relay: this package has no binary for freebsd-x64 (it has darwin-arm64, darwin-x64, "+
			"linux-arm64, linux-x64, win32-x64). In a clone of relay, run `make dist` with freebsd/amd64 among its "+
			"PLATFORMS, and install that package.\n", p.run(2, p.nodeOn("freebsd", "x64")+" node_modules/.bin/relay"))
	})
}

// nodeOn returns the command for a Node.js that says that it runs on this platform.
func (p *project) nodeOn(platform, arch string) string {
	return "node --require " + p.write("platform.cjs",
		`Object.defineProperties(process, {platform: {value: "`+platform+`"}, arch: {value: "`+arch+`"}})`)
}
