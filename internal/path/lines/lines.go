// Package lines sorts the lines of a path's files into agent, bridge and plumbing.
//
//	sources, err := lines.FromFS(path.Sources)
//	tally, files, err := lines.Count(lines.For(api, sources), stream)
//	fmt.Println(tally) // 52 (+11 = 63)
//
// A file's base name gives its group, so that none escapes: path.* is plumbing,
// bridge.* is bridge, stream.* is agent code that only streaming needs, and any
// other is agent. In agent code, a trailing "// bridge" moves its line to the
// bridge. "// Held equal" marks its own line if it trails code, and otherwise
// the code below it, up to the next blank line.
//
// Code that only a second prompt needs is counted apart: memory.*, and a line with a
// trailing "// memory". The same holds for retries, approval, restart and team, which is
// the code for further agents. The remedies that the findings
// offer are off, and count for nobody: remedies.*, and a line with a trailing "// remedies".
//
// Lines count only for the API in use. A folder named for an API holds a whole agent for it.
// Else a file named for an API, such as responses.go, counts only for that one,
// and responses.bridge.go is its bridge. Python spells that responses_bridge.py, and its marks start with #.
package lines

import (
	"path"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/loccount"
)

// Groups of files, and marks of lines.
const (
	agent     = "agent"
	bridge    = "bridge"
	streaming = "stream"
	plumbing  = "plumbing"
	equal     = "equal"
	memory    = "memory"
	retries   = "retries"
	approval  = "approval"
	restart   = "restart"
	team      = "team"
	remedies  = "remedies"
)

// Counted is one file with its count.
type Counted struct {
	Source
	// Group is "agent", "stream", "bridge", "plumbing", or one that is counted apart.
	Group string `json:"group"`
	// Code and Tokens are the whole file's, whether or not the tally has them.
	Code   int `json:"code"`
	Tokens int `json:"tokens"`
	// Marks[i] is "", "agent", "equal", "bridge" or a group that is counted apart, for line i+1. Plumbing has none.
	Marks []string `json:"marks"`
}

// Count tallies sources and lists each, in the order given. Stream files are
// always listed, but tallied only when stream is true. A file that cannot be
// counted is an error, and the tally then says so too.
func Count(sources []Source, stream bool) (record.Lines, []Counted, error) {
	var tally record.Lines
	if len(sources) == 0 {
		tally.Uncounted = "the path shows no sources"
	}
	files := make([]Counted, 0, len(sources))
	for _, source := range sources {
		file, err := loccount.Count(source.Name, []byte(source.Text))
		if err != nil {
			return record.Lines{Uncounted: err.Error()}, nil, err
		}
		group := groupOf(source.Name)
		marks := markLines(group, source.Text, file.Lines)
		if stream || group != streaming {
			add(&tally, marks, file.Lines)
		}
		files = append(files, Counted{Source: source, Group: group, Code: file.Code, Tokens: file.Tokens, Marks: marks})
	}
	return tally, files, nil
}

// Total is Count's tally alone.
func Total(sources []Source, stream bool) record.Lines {
	tally, _, _ := Count(sources, stream)
	return tally
}

// IsApart reports whether a group or mark is of the code that is counted apart.
func IsApart(group string) bool { return apartIn(&record.Lines{}, group) != nil }

// apartIn returns the figure of a group that is counted apart, or nil.
func apartIn(t *record.Lines, group string) *int {
	switch group {
	case memory:
		return &t.Memory
	case retries:
		return &t.Retries
	case approval:
		return &t.Approval
	case restart:
		return &t.Restart
	case team:
		return &t.Team
	}
	return nil
}

func groupOf(name string) string {
	stem, rest, _ := strings.Cut(dotted(path.Base(name)), ".")
	if slices.Contains(apiNames, stem) {
		stem, _, _ = strings.Cut(rest, ".") // as in messages.bridge.go
	}
	switch {
	case stem == "path", stem == remedies:
		return plumbing
	case stem == bridge, stem == streaming, IsApart(stem):
		return stem
	}
	return agent
}

func add(t *record.Lines, marks []string, lines []loccount.Line) {
	for i, mark := range marks {
		if figure := apartIn(t, mark); figure != nil {
			*figure++
			continue
		}
		switch mark {
		case "":
			continue
		case bridge:
			t.Bridge++
		case equal:
			t.Agent++
			t.Equal++
		default:
			t.Agent++
		}
		t.Total++
		t.Tokens += lines[i].Tokens
	}
}
