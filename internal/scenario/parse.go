package scenario

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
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

// validNames holds what the oneof tags of a file refer to.
var validNames = sync.OnceValue(func() yamlfile.Names {
	names := yamlfile.Names{
		"class": Classes, "grade": Grades, "API": apis.Names(apis.All),
		"mode": {"stream", "json"}, "moment": {"reply", duringTools},
		"decision": {script.Approve, script.Reject}, "role": {script.AsHandoff, script.AsTool},
	}
	names["dialect"], names["fault"], names["demand"] = apis.Parts(apis.All...)
	for _, code := range slices.Concat(record.ShownOnly, record.AboutRuns, []record.Code{record.WrongStream}) {
		names["focus"] = append(names["focus"], string(code))
	}
	return names
})

type parser struct {
	*yamlfile.Reader
	s    Scenario
	find func(name string) (*Scenario, error)
}

func parse(name string, data []byte, find func(string) (*Scenario, error)) (*Scenario, error) {
	reader, root, err := yamlfile.Open(name, data)
	if err != nil {
		return nil, err
	}
	p := &parser{Reader: reader, find: find}
	var f file
	p.Format(root, Format)
	p.checkFiller(root)
	if p.Decode(root, &f, validNames()); p.Err() != nil {
		return nil, p.Err()
	}
	p.take(f)
	p.s.Name = cmp.Or(p.s.Name, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	p.inherit(p.named("script", f.Base))
	p.checkScript(f.Script)
	p.s.Needs = p.s.NeededFeatures()
	p.s.Control = cmp.Or(p.s.Control, p.s.Plain())
	if strings.TrimSpace(p.s.Prompt) == "" {
		p.Fail(root, "a scenario needs a prompt, or `script:` with the name of a built-in one")
	}
	if p.Err() == nil {
		p.settleAPIs(root)
	}
	return &p.s, p.Err()
}

// take makes the file's scenario.
func (p *parser) take(f file) {
	p.s = f.Scenario
	p.s.Script, p.s.Control = f.Script, p.named("control", f.Control)
	if f.Cancel != nil {
		p.s.Script.Cancel = script.Cancel{Reply: max(f.Cancel.Turn, 1), InTools: f.Cancel.During == duringTools}
	}
	if f.Tools != nil {
		p.s.Tools = []Tool{}
		for i, tool := range *f.Tools {
			p.addTool(i, tool)
		}
	}
	if !f.Settings.IsZero() {
		p.s.Settings = yamlfile.JSON(&f.Settings)
		if _, err := settings.Apply(spec.Defaults(), p.s.Settings); err != nil {
			p.Fail(&f.Settings, "%v", err)
		}
	}
	for i, address := range p.s.Evidence.URLs {
		if !isWebAddress(address) {
			p.Fail(p.At("evidence", "urls", i),
				"each of urls must be one http:// or https:// address with no spaces, not %.80q", address)
		}
	}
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
		p.Fail(root, "nothing can be played: "+
			"some of the mode, dialects, faults and demands need a stream, and others plain JSON, "+
			"or no one API has them all. `relay scenarios --parts --api NAME` lists an API's")
	}
	for _, name := range p.s.APIs {
		if !slices.Contains(applies, name) {
			p.Fail(root, "nothing can be played in the API %s: it lacks one of the dialects, faults and demands, "+
				"or they need different modes. `relay scenarios --parts --api %[1]s` lists its own", name)
		}
	}
	p.s.APIs = applies
	p.s.OrdinaryOn = slice.Keep(p.s.OrdinaryOn, func(name string) bool { return slices.Contains(applies, name) })
	p.s.Ordinary, p.s.Script.Strict = len(p.s.OrdinaryOn) > 0, p.s.OrdinaryOn
}

// named returns the built-in scenario that a key names, or nil.
func (p *parser) named(key, name string) *Scenario {
	if name == "" {
		return nil
	}
	s, err := p.find(name)
	if err != nil {
		p.Fail(p.At(key), "%v", err)
		return nil
	}
	return s
}

// inherit fills in what the file leaves to its script, if it names one, and to the defaults.
func (p *parser) inherit(base *Scenario) {
	s, own := &p.s, &p.s.Script
	if base != nil {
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
		if own.Agents == nil {
			own.Agents = base.Script.Agents
		}
		own.Beside, own.Restart = cmp.Or(own.Beside, base.Script.Beside), own.Restart || base.Script.Restart
		if s.Focus == nil {
			s.Focus = base.Focus
		}
		s.Control = cmp.Or(s.Control, base)
	}
	if own.Agents != nil {
		own.Given = wire.ToolNames(s.ToolsOr(spec.Tools()))
	}
	switch {
	case s.Class != "":
	case len(own.AllFaults()) > 0:
		s.Class = Fault
	case len(own.Demands) > 0:
		s.Class = Demand
	case len(own.Dialects) > 0:
		s.Class = Dialect
	default:
		s.Class = Standard
	}
}

// isWebAddress also refuses what cannot be seen, so that an address is shown as it is.
func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	unseen := strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return err == nil && !unseen && address.Hostname() != "" && (address.Scheme == "http" || address.Scheme == "https")
}

var toolName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

func (p *parser) addTool(i int, t fileTool) {
	parameters := json.RawMessage(cmp.Or(t.Parameters, `{"type":"object","properties":{}}`))
	var schema struct{ Type string }
	switch {
	case json.Unmarshal(parameters, &schema) != nil || schema.Type != "object":
		p.Fail(p.At("tools", i, "parameters"), "parameters must be a JSON Schema with `type: object`")
	case t.MCP != "" && !rawjson.IsObject(t.MCP):
		p.Fail(p.At("tools", i, "mcp"),
			"mcp must be a tool's result as MCP sends it, such as {content: [{type: text, text: Done}]}")
	case !toolName.MatchString(t.Name):
		p.Fail(p.At("tools", i), "a tool needs a name of 1 to 64 letters, digits, _ . or -, not %.80q", t.Name)
	case slices.ContainsFunc(p.s.Tools, func(other Tool) bool { return other.Name == t.Name }):
		p.Fail(p.At("tools", i), "there are two tools named %q", t.Name)
	}
	p.s.Tools = append(p.s.Tools, Tool{
		Tool:   spec.Tool{Name: t.Name, Description: t.Description, Parameters: parameters},
		Result: *cmp.Or(t.Result, new("ok")), Error: t.Error, DelayMS: t.DelayMS, MCP: t.MCP, Approval: t.Approval,
	})
}
