package scenario

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/yamlfile"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// Parse reads a user's scenario, in YAML or JSON. An error names the file and the line.
func Parse(file string, data []byte) (*Scenario, error) {
	s, err := parse(file, data, named)
	if err != nil {
		return nil, err
	}
	s.File = file
	if s.Control != nil && s.Control.Name == s.Name {
		s.Name += "-file"
	}
	return s, nil
}

type parser struct {
	*yamlfile.Reader
	s    Scenario
	find func(name string) (*Scenario, error)
	base *Scenario
	// checks wait until the whole file is read, since its keys come in any order.
	checks []func()
}

func parse(file string, data []byte, find func(string) (*Scenario, error)) (*Scenario, error) {
	reader, root, err := yamlfile.Open(file, data)
	if err != nil {
		return nil, err
	}
	p := &parser{Reader: reader, find: find}
	p.s.Name = strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	p.Format(root, Format)
	p.checkFiller(root)
	p.Fields(root, p.topLevel())
	p.inherit()
	for _, check := range p.checks {
		check()
	}
	if strings.TrimSpace(p.s.Prompt) == "" {
		p.Fail(root, "a scenario needs a prompt, or `script:` with the name of a built-in one")
	}
	p.settleAPIs(root)
	return &p.s, p.Err()
}

// checkFiller refuses a text that could never be played, wherever it stands.
func (p *parser) checkFiller(n *yaml.Node) {
	if size := script.FillerSize(n.Value); size > limit.Scripted {
		p.Fail(n, "this text's {{filler}} stand for %s, and the limit for a reply or a result is %s: use at most %d",
			limit.Size(size), limit.Size(limit.Scripted), limit.Scripted/len(script.Filler))
	}
	for _, child := range n.Content {
		p.checkFiller(child)
	}
}

// settleAPIs lists the APIs in which the scenario exists, and refuses one that cannot be played where it says.
func (p *parser) settleAPIs(root *yaml.Node) {
	applies := apis.Names(p.s.Applies())
	if applies == nil && p.s.APIs == nil {
		p.Fail(root, "nothing can be played: some of the mode, dialects, faults and demands need a stream, and others plain JSON, "+
			"or no one API has them all. `relay scenarios --parts --api NAME` lists an API's")
	}
	for _, name := range p.s.APIs {
		if !slices.Contains(applies, name) {
			p.Fail(root, "nothing can be played in the API %s: it lacks one of the dialects, faults and demands, "+
				"or they need different modes. `relay scenarios --parts --api %[1]s` lists its own", name)
		}
	}
	p.s.APIs = applies
}

func (p *parser) topLevel() yamlfile.Fields {
	s := &p.s
	dialects, _, demands := apis.Parts(apis.All...)
	return yamlfile.Fields{
		"format":   func(*yaml.Node) {},
		"name":     func(n *yaml.Node) { s.Name = cmp.Or(p.Text(n), s.Name) },
		"class":    func(n *yaml.Node) { s.Class = p.OneOf(n, "class", Classes) },
		"ordinary": p.Flag(&s.Ordinary),
		"about":    p.Into(&s.About),
		"good":     p.Into(&s.Good),
		"evidence": p.evidence,
		"script":   func(n *yaml.Node) { p.base = p.named(n) },
		"control":  func(n *yaml.Node) { s.Control = p.named(n) },
		"prompt":   p.Into(&s.Prompt),
		"answer":   p.Into(&s.Script.Answer),
		"mode":     func(n *yaml.Node) { s.Mode = wire.Mode(p.OneOf(n, "mode", []string{"stream", "json"})) },
		"tools":    func(n *yaml.Node) { s.Tools = []Tool{}; p.Each(n, p.tool) },
		"turns":    p.replies(&s.Script.Replies),
		"then":     func(n *yaml.Node) { p.Each(n, p.followUp) },
		"retries":  p.Flag(&s.Script.Retries),
		"cancel":   p.cancel,
		"faults":   func(n *yaml.Node) { p.Each(n, p.fault) },
		"dialects": func(n *yaml.Node) {
			s.Script.Dialects = p.SomeOf(n, "dialect", dialects)
		},
		"demands":   func(n *yaml.Node) { s.Script.Demands = p.SomeOf(n, "demand", demands) },
		"tries":     p.atMost(100, "tries", &s.Tries),
		"apis":      func(n *yaml.Node) { s.APIs = p.SomeOf(n, "API", apis.Names(apis.All)) },
		"focus":     p.focus,
		"own_tools": p.Flag(&s.OwnTools),
		"edition":   func(*yaml.Node) {},
		"delivery": func(n *yaml.Node) {
			d := &s.Script.Delivery
			p.Fields(n, yamlfile.Fields{
				"piece": p.Count(&d.Piece), "bytes": p.Count(&d.Bytes), "key_order": p.Count(&d.KeyOrder), "ascii": p.Flag(&d.ASCII),
			})
		},
		"settings": func(n *yaml.Node) {
			s.Settings = p.JSON(n)
			if _, err := settings.Apply(spec.Defaults(), s.Settings); err != nil {
				p.Fail(n, "%v", err)
			}
		},
	}
}

func (p *parser) named(n *yaml.Node) *Scenario {
	s, err := p.find(p.Text(n))
	if err != nil {
		p.Fail(n, "%v", err)
		return nil
	}
	return s
}

// inherit fills in what the file leaves to its script, and to the defaults.
func (p *parser) inherit() {
	s, own := &p.s, &p.s.Script
	if base := p.base; base != nil {
		s.Prompt, own.Answer = cmp.Or(s.Prompt, base.Prompt), cmp.Or(own.Answer, base.Script.Answer)
		if s.Tools == nil {
			s.Tools, s.OwnTools = base.Tools, s.OwnTools || base.OwnTools
		}
		if own.Replies == nil {
			own.Replies = base.Script.Replies
		}
		if own.Then == nil {
			own.Then = base.Script.Then
		}
		if s.Focus == nil {
			s.Focus = base.Focus
		}
		s.Control = cmp.Or(s.Control, base)
	}
	switch {
	case s.Class != "":
	case len(own.Faults) > 0:
		s.Class = Fault
	case len(own.Demands) > 0:
		s.Class = Demand
	case len(own.Dialects) > 0:
		s.Class = Dialect
	default:
		s.Class = Standard
	}
	s.Control = cmp.Or(s.Control, s.Plain())
}

func (p *parser) evidence(n *yaml.Node) {
	e := &p.s.Evidence
	p.Fields(n, yamlfile.Fields{
		"grade":    func(n *yaml.Node) { e.Grade = p.OneOf(n, "grade", Grades) },
		"recorded": func(n *yaml.Node) { e.Recorded = p.TextMap(n) },
		"reported": func(n *yaml.Node) { e.Reported = p.TextMap(n) },
		"note":     p.Into(&e.Note),
		"urls":     func(n *yaml.Node) { p.Each(n, p.evidenceURL) },
	})
}

// evidenceURL also refuses what cannot be seen, so that an address is shown as it is.
func (p *parser) evidenceURL(n *yaml.Node) {
	text := p.Text(n)
	address, err := url.Parse(text)
	unseen := strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	if err != nil || unseen || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		p.Fail(n, "each of urls must be one http:// or https:// address with no spaces, not %.80q", text)
	}
	p.s.Evidence.URLs = append(p.s.Evidence.URLs, text)
}

func (p *parser) focus(n *yaml.Node) {
	var codes []string
	for _, code := range slices.Concat(record.ShownOnly, record.AboutRuns) {
		codes = append(codes, string(code))
	}
	for _, code := range p.SomeOf(n, "focus", codes) {
		p.s.Focus = append(p.s.Focus, record.Code(code))
	}
}

var toolName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

func (p *parser) tool(n *yaml.Node) {
	tool := Tool{Tool: spec.Tool{Parameters: json.RawMessage(`{"type":"object","properties":{}}`)}, Result: "ok"}
	p.Fields(n, yamlfile.Fields{
		"name": p.Into(&tool.Name), "description": p.Into(&tool.Description), "error": p.Into(&tool.Error),
		"delay_ms": p.atMost(60_000, "delay_ms", &tool.DelayMS),
		"result":   func(n *yaml.Node) { tool.Result = p.TextOrJSON(n) },
		"mcp": func(n *yaml.Node) {
			if tool.MCP = p.TextOrJSON(n); !jsontext.IsObject(tool.MCP) {
				p.Fail(n, "mcp must be a tool's result as MCP sends it, such as {content: [{type: text, text: Done}]}")
			}
		},
		"parameters": func(n *yaml.Node) {
			var schema struct{ Type string }
			tool.Parameters = json.RawMessage(p.TextOrJSON(n))
			if json.Unmarshal(tool.Parameters, &schema) != nil || schema.Type != "object" {
				p.Fail(n, "parameters must be a JSON Schema with `type: object`")
			}
		},
	})
	if !toolName.MatchString(tool.Name) {
		p.Fail(n, "a tool needs a name of 1 to 64 letters, digits, _ . or -, not %.80q", tool.Name)
	}
	if slices.ContainsFunc(p.s.Tools, func(other Tool) bool { return other.Name == tool.Name }) {
		p.Fail(n, "there are two tools named %q", tool.Name)
	}
	p.s.Tools = append(p.s.Tools, tool)
}
