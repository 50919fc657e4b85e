package page

import (
	"embed"
	"regexp"
	"strings"
)

//go:embed scripts/*.mjs
var scriptFiles embed.FS

// Scripts returns the modules that draw a matrix, each after those that it imports.
// A page that takes in a matrix's <main> needs them.
func Scripts() (modules []string) {
	for _, name := range []string{"dom", "view", "ranking", "search", "grid", "keys", "wire", "cell", "explorer"} {
		text, _ := scriptFiles.ReadFile("scripts/" + name + ".mjs") // they are part of the binary
		modules = append(modules, string(text))
	}
	return modules
}

var linkage = regexp.MustCompile(`(?m)^import [^;]*;\n|^export `)

// Bundle makes one script of modules, since a page that is one file can import nothing.
// Their top-level names must differ.
func Bundle(modules ...string) string {
	// A browser reads CRLF as LF before it checks the script's hash.
	return linkage.ReplaceAllString(strings.ReplaceAll(strings.Join(modules, "\n"), "\r\n", "\n"), "")
}
