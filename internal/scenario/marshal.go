package scenario

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/base/yamlfile"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Marshal writes a scenario as a file that Parse reads back, and leaves out what
// is unset. Arguments and schemas are written as text, so that their spelling survives.
func Marshal(s *Scenario) ([]byte, error) {
	file := mapping(0,
		entry{"format", countNode(Format)},
		entry{"name", textNode(s.Name)},
		entry{"class", textNode(s.Class)},
		entry{"ordinary", flagNode(s.Ordinary)},
		entry{"about", textNode(s.About)},
		entry{"good", textNode(s.Good)},
		entry{"evidence", evidenceNode(s.Evidence)},
		entry{"control", controlNode(s.Control)},
		entry{"apis", apisNode(s)},
		entry{"mode", textNode(string(s.Mode))},
		entry{"prompt", textNode(s.Prompt)},
		entry{"tools", toolsNode(s.Tools)},
		entry{"turns", listNode(0, s.Script.Replies, s.replyNode)},
		entry{"answer", textNode(s.Script.Answer)},
		entry{"then", listNode(0, s.Script.Then, s.followUpNode)},
		entry{"retries", flagNode(s.Script.Retries)},
		entry{"cancel", cancelNode(s.Script.Cancel)},
		entry{"dialects", namesNode(s.Script.Dialects)},
		entry{"faults", listNode(yaml.FlowStyle, s.Script.Faults, faultNode)},
		entry{"demands", namesNode(s.Script.Demands)},
		entry{"delivery", deliveryNode(s.Script.Delivery)},
		entry{"focus", namesNode(s.Focus)},
		entry{"own_tools", flagNode(s.OwnTools)},
		entry{"tries", countNode(s.Tries)},
	)
	if len(s.Settings) > 0 {
		_, patch, err := yamlfile.Open("the settings of "+s.Name, s.Settings)
		if err != nil {
			return nil, err
		}
		file.Content = append(file.Content, textNode("settings"), patch)
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(file); err != nil {
		return nil, fmt.Errorf("cannot write the scenario %s: %w", s.Name, err)
	}
	return out.Bytes(), encoder.Close()
}

func evidenceNode(e Evidence) *yaml.Node {
	providers := func(seen map[string]string) *yaml.Node {
		var entries []entry
		for _, provider := range slices.Sorted(maps.Keys(seen)) {
			entries = append(entries, entry{provider, stringNode(seen[provider])})
		}
		return mapping(yaml.FlowStyle, entries...)
	}
	return mapping(0,
		entry{"grade", textNode(e.Grade)}, entry{"recorded", providers(e.Recorded)},
		entry{"reported", providers(e.Reported)}, entry{"note", textNode(e.Note)}, entry{"urls", listNode(0, e.URLs, stringNode)})
}

// apisNode lists the APIs only where they are fewer than Parse would work out.
func apisNode(s *Scenario) *yaml.Node {
	anywhere := *s
	anywhere.APIs = nil
	if len(anywhere.Applies()) == len(s.Applies()) {
		return nil
	}
	return namesNode(s.APIs)
}

// controlNode names a built-in control. Parse works out any other again.
func controlNode(control *Scenario) *yaml.Node {
	if control == nil {
		return nil
	}
	if builtIn, _ := BuiltIn(control.Name); builtIn != control {
		return nil
	}
	return textNode(control.Name)
}

func toolsNode(tools []Tool) *yaml.Node {
	if tools != nil && len(tools) == 0 {
		return &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	}
	return listNode(0, tools, func(tool Tool) *yaml.Node {
		result := stringNode(tool.Result)
		if tool.Result == "ok" {
			result = nil
		}
		return mapping(0,
			entry{"name", textNode(tool.Name)}, entry{"description", textNode(tool.Description)},
			entry{"parameters", textNode(string(tool.Parameters))}, entry{"result", result}, entry{"error", textNode(tool.Error)},
			entry{"delay_ms", countNode(tool.DelayMS)}, entry{"mcp", textNode(tool.MCP)})
	})
}

func (s *Scenario) followUpNode(next script.FollowUp) *yaml.Node {
	return mapping(0, entry{"prompt", textNode(next.Prompt)}, entry{"turns", listNode(0, next.Replies, s.replyNode)}, entry{"answer", textNode(next.Answer)})
}

func cancelNode(cancel script.Cancel) *yaml.Node {
	during := map[bool]string{false: duringReply, true: duringTools}[cancel.InTools]
	return nodeIf(cancel.Reply > 0, mapping(yaml.FlowStyle, entry{"turn", countNode(cancel.Reply)}, entry{"during", textNode(during)}))
}

func (s *Scenario) replyNode(reply script.Reply) *yaml.Node {
	text := textNode(reply.Text)
	if len(reply.Calls) == 0 {
		text = stringNode(reply.Text)
	}
	return mapping(0,
		entry{"text", text}, entry{"calls", listNode(0, reply.Calls, s.callNode)}, entry{"finish", textNode(reply.Finish)},
		entry{"forever", flagNode(reply.Forever)}, entry{"verbatim", flagNode(reply.Verbatim)})
}

func (s *Scenario) callNode(call script.Call) *yaml.Node {
	offered := slices.ContainsFunc(s.ToolsOr(spec.Tools()), func(tool spec.Tool) bool { return tool.Name == call.Name })
	return mapping(yaml.FlowStyle,
		entry{"name", textNode(call.Name)}, entry{"arguments", textNode(call.Arguments)},
		entry{"invalid", flagNode(!offered || !jsontext.IsObject(call.Arguments))})
}

func faultNode(fault script.Fault) *yaml.Node {
	if fault == (script.Fault{Name: fault.Name}) {
		return stringNode(fault.Name)
	}
	return mapping(yaml.FlowStyle, entry{"name", stringNode(fault.Name)}, entry{"turn", countNode(fault.Reply)},
		entry{"times", countNode(fault.Times)}, entry{"retry_after", countNode(fault.RetryAfter)})
}

func deliveryNode(d wire.Delivery) *yaml.Node {
	return mapping(yaml.FlowStyle,
		entry{"piece", countNode(d.Piece)}, entry{"bytes", countNode(d.Bytes)},
		entry{"key_order", countNode(d.KeyOrder)}, entry{"ascii", flagNode(d.ASCII)})
}

// An entry is a key and its value. A nil value stands for "unset", and is left out.
type entry struct {
	key   string
	value *yaml.Node
}

func mapping(style yaml.Style, entries ...entry) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode, Style: style}
	for _, e := range entries {
		if e.value != nil {
			n.Content = append(n.Content, stringNode(e.key), e.value)
		}
	}
	return nodeIf(len(n.Content) > 0, n)
}

func listNode[T any](style yaml.Style, items []T, node func(T) *yaml.Node) *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode, Style: style}
	for _, item := range items {
		n.Content = append(n.Content, node(item))
	}
	return nodeIf(len(items) > 0, n)
}

func namesNode[T ~string](names []T) *yaml.Node {
	return listNode(yaml.FlowStyle, names, func(name T) *yaml.Node { return stringNode(string(name)) })
}

// stringNode writes what cannot be seen as escapes, so that a reader sees it and no editor changes it.
func stringNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func textNode(text string) *yaml.Node { return nodeIf(text != "", stringNode(text)) }

func countNode(count int) *yaml.Node {
	return nodeIf(count != 0, &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(count)})
}

func flagNode(flag bool) *yaml.Node {
	return nodeIf(flag, &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
}

func nodeIf(set bool, n *yaml.Node) *yaml.Node {
	if !set {
		return nil
	}
	return n
}
