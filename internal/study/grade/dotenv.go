package grade

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/textfile"
)

// assignment matches one entry of a .env file. The Go libraries refuse a whole file for one odd line,
// where the agent's own loader skips that line and takes the keys around it.
var assignment = regexp.MustCompile(
	`(?m)^[ \t\x{a0}]*(?:export[ \t]+)?["']?([\w.-]+)["']?[ \t\x{a0}]*(?:=|: )[ \t\x{a0}]*` +
		"(?:\"((?:\\\\.|[^\"\\\\])*)\"|'([^']*)'|`([^`]*)`|((?:\\S#|[^#\\n])*))")

// template matches the files that only show which variables there are.
var template = regexp.MustCompile(`\.(example|sample|template|dist)$`)

// dotenvPairs returns, as NAME=VALUE, what the agent may load from .env files. The nearest come last.
func dotenvPairs(command []string) (pairs []string) {
	for _, file := range slices.Backward(dotenvFiles(command)) {
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, _ := limit.ReadFile(file, "a .env file", limit.SourceFile) // then the agent cannot read it either
		text := strings.ReplaceAll(string(textfile.Decode(data)), "\r", "\n")
		for _, found := range assignment.FindAllStringSubmatch(text, -1) {
			pairs = append(pairs, found[1]+"="+strings.TrimSpace(strings.Join(found[2:], "")))
		}
	}
	return pairs
}

// dotenvFiles lists where loaders look:
// in the working folder, beside a file that the command names, and in the folders above both.
func dotenvFiles(command []string) (files []string) {
	if len(command) == 0 {
		return nil
	}
	folders := []string{"."}
	for _, word := range command[1:] {
		// The word may be --env-file=FILE.
		name := word[strings.LastIndex(word, "=")+1:]
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			folders = append(folders, filepath.Dir(name))
			if strings.Contains(filepath.Base(name), ".env") {
				files = append(files, name)
			}
		}
	}
	for _, folder := range append(folders, filepath.Dir(command[0])) {
		folder, _ = filepath.Abs(folder)
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), ".env.") && !template.MatchString(entry.Name()) {
				files = append(files, filepath.Join(folder, entry.Name()))
			}
		}
		for ; !slices.Contains(files, filepath.Join(folder, ".env")); folder = filepath.Dir(folder) {
			files = append(files, filepath.Join(folder, ".env"))
		}
	}
	return files
}
