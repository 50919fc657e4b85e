package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/study/grade"
)

// projectText returns the file that --save writes. It refuses what would leak, and what would replace someone's file.
func (g *gradeCommand) projectText(parsed *kong.Context) ([]byte, error) {
	if len(g.Header) > 0 {
		return nil, fmt.Errorf("the value of a --header is a secret, and %s is checked in: "+
			"leave --save out, or write the file without the header, and type that on each run", g.file())
	}
	secrets := grade.Options{Command: g.Command}.Secrets()
	root := &yaml.Node{Kind: yaml.MappingNode, HeadComment: "`relay grade` reads this. The keys are its flags."}
	var leak error
	add := func(name string, value *yaml.Node, texts []string) {
		if !slices.Equal(texts, secret.HideIn(secrets, texts)) {
			leak = fmt.Errorf("the %s holds a secret, and %s is checked in: pass it in the environment", name, g.file())
		}
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: name}, value)
	}
	add("format", &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(projectFormat)}, nil)
	if len(g.Command) > 0 {
		add("command", listNode(g.Command, yaml.FlowStyle), g.Command)
	}
	for _, flag := range typedFlags(parsed, append([]string{"json"}, oneRunOnly...)...) {
		switch texts := valuesOf(flag); {
		case flag.IsSlice():
			add(flag.Name, listNode(texts, 0), texts)
		case flag.IsBool(), flag.Target.CanInt():
			add(flag.Name, &yaml.Node{Kind: yaml.ScalarNode, Value: texts[0]}, nil)
		default:
			add(flag.Name, textNode(texts[0]), texts)
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(leak, encoder.Encode(root), encoder.Close()); err != nil {
		return nil, err
	}
	if old, err := os.ReadFile(g.file()); err == nil && len(old) > 0 && !bytes.Equal(old, text.Bytes()) {
		return nil, fmt.Errorf("%s is there already, and --save would overwrite it: edit it, or delete it", g.file())
	}
	return text.Bytes(), nil
}

// saveProject checks again, since a file may have appeared during the run.
func (g *gradeCommand) saveProject(c *console, parsed *kong.Context) error {
	text, err := g.projectText(parsed)
	if err == nil {
		err = atomicfile.Write(g.file(), text)
	}
	if err == nil {
		c.notef("wrote %s: check it in, and `relay grade` alone repeats this", g.file())
	}
	return err
}

func listNode(texts []string, style yaml.Style) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: style}
	for _, text := range texts {
		list.Content = append(list.Content, textNode(text))
	}
	return list
}

// textNode keeps a text on one line, since the library's block texts lose or misplace white space.
func textNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if strings.ContainsAny(text, "\r\n") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}
