package gate

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// comments holds those of a baseline, by the key or the scenario that each stands above or beside.
// The YAML library moves or drops a comment whose node changes its place, and a scenario does when its verdict changes.
type comments struct {
	above, beside map[string][]string
	// first opens the file, and last closes it.
	first, last []string
}

// quotedOrComment matches a quoted text, in which a # starts no comment, or else captures a comment.
var quotedOrComment = regexp.MustCompile(`(?:^|[\s\[{,])(?:"(?:[^"\\]|\\.)*"|'[^']*')|(?:^|\s)(#.*)`)

// entriesByLine returns the name of the first key or scenario on each line of a baseline, from 1.
func entriesByLine(root *yaml.Node) map[int]string {
	names := map[int]string{}
	add := func(n *yaml.Node, name string) {
		if names[n.Line] == "" {
			names[n.Line] = name
		}
	}
	for pair := range slices.Chunk(root.Content, 2) {
		add(pair[0], pair[0].Value+":")
		for i, item := range pair[1].Content {
			if pair[1].Kind == yaml.SequenceNode || i%2 == 0 {
				add(item, item.Value)
			}
		}
	}
	return names
}

func readComments(text string, root *yaml.Node) comments {
	c, entries := comments{above: map[string][]string{}, beside: map[string][]string{}}, entriesByLine(root)
	var waiting []string
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		var comment []string
		for _, found := range quotedOrComment.FindAllStringSubmatch(line, -1) {
			if found[1] != "" {
				comment = []string{strings.TrimSpace(found[1])}
			}
		}
		name := entries[i+1]
		if name == "" {
			waiting = append(waiting, comment...)
			continue
		}
		if len(c.beside) == 0 {
			c.first, waiting = waiting, nil
		}
		c.above[name], c.beside[name], waiting = append(c.above[name], waiting...), append(c.beside[name],
			comment...), nil
	}
	c.last = waiting
	return c
}

// addTo returns a baseline that has no comments with these. One whose entry is gone goes to the end.
func (c comments) addTo(text string) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return "", err
	}
	entries, out := entriesByLine(document.Content[0]), slices.Clone(c.first)
	placed := map[string]bool{}
	for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		if name := entries[i+1]; !placed[name] {
			placed[name] = true
			for _, comment := range c.above[name] {
				out = append(out, line[:len(line)-len(strings.TrimLeft(line, " "))]+comment)
			}
			line = strings.Join(append([]string{line}, c.beside[name]...), " ")
		}
		out = append(out, line)
	}
	for _, name := range slices.Sorted(maps.Keys(c.beside)) {
		if !placed[name] {
			out = slices.Concat(out, c.above[name], c.beside[name])
		}
	}
	return strings.Join(append(out, c.last...), "\n") + "\n", nil
}
