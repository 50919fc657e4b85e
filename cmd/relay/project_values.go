package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"
	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"

	"github.com/relay/relay/internal/base/yamlfile"
)

const callPlaceholder = "NAME={…}"

// flagTexts returns what a key of a project file stands for on the command line: one text for each use of its flag.
func flagTexts(r *yamlfile.Reader, flag *kong.Flag, value *yaml.Node) (texts []string) {
	switch {
	case yamlfile.IsNull(value):
		return nil
	case flag.IsBool():
		var on bool
		r.Decode(value, &on, nil)
		return []string{strconv.FormatBool(on)}
	case flag.PlaceHolder == callPlaceholder:
		return callTexts(r, value)
	case flag.Name == "answer" && value.Kind != yaml.ScalarNode:
		return []string{string(yamlfile.JSON(value))}
	case !flag.IsSlice() && value.Kind == yaml.SequenceNode:
		r.Fail(value, "%s takes one value; put quotes around text that starts with a bracket", flag.Name)
		return nil
	}
	r.Decode(value, &texts, nil)
	return texts
}

// callTexts takes each call as it is typed after --call, or as a tool's name with its arguments below it.
func callTexts(r *yamlfile.Reader, n *yaml.Node) (texts []string) {
	switch n.Kind {
	case yaml.SequenceNode:
		for _, item := range n.Content {
			texts = append(texts, callTexts(r, item)...)
		}
	case yaml.MappingNode:
		for name, arguments := range r.Pairs(n) {
			switch {
			case strings.Contains(name.Value, "="):
				r.Fail(name, "YAML splits this call at its colon: put single quotes around the whole of it")
			case yamlfile.IsNull(arguments):
				texts = append(texts, name.Value)
			case arguments.Kind == yaml.ScalarNode:
				texts = append(texts, name.Value+"="+arguments.Value)
			default:
				texts = append(texts, name.Value+"="+string(yamlfile.JSON(arguments)))
			}
		}
	default:
		texts = []string{n.Value}
	}
	return texts
}

// commandWords takes the command as a list of words, or as one line.
func commandWords(r *yamlfile.Reader, n *yaml.Node) (words []string) {
	if yamlfile.IsNull(n) {
		return nil
	} else if n.Kind != yaml.ScalarNode {
		r.Decode(n, &words, nil)
		return words
	}
	words, err := splitCommand(n.Value)
	if err != nil {
		r.Fail(n, "the command %v", err)
	}
	return words
}

// splitCommand reads a line's quotes as a shell does, and refuses what only a running shell could do.
func splitCommand(line string) ([]string, error) {
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, errors.New("cannot be split into words, at " + err.Error())
	}
	plain := len(script.Stmts) <= 1
	for node := range syntax.Preorder(script) {
		switch node := node.(type) {
		case *syntax.File, *syntax.CallExpr, *syntax.Word, *syntax.SglQuoted, *syntax.DblQuoted:
		case *syntax.Stmt:
			plain = plain && !node.Background && !node.Negated
		case *syntax.Lit:
			plain = plain && !strings.HasPrefix(node.Value, "~/")
		default:
			plain = false
		}
	}
	if !plain {
		return nil, errors.New("needs a shell, and relay starts none: write it as [sh, -c, 'THE LINE']")
	}
	return shell.Fields(line, func(string) string { return "" })
}
