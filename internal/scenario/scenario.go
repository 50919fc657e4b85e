// Package scenario holds what paths are put through: the tasks, the catalogue
// of provider behaviours, and users' own files, all in one format.
package scenario

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// Format is the version of the scenario file format.
const Format = 1

// The classes. Advisory scenarios are shown and not scored.
const (
	Standard = "standard"
	Dialect  = "dialect"
	Fault    = "fault"
	Demand   = "demand"
	Advisory = "advisory"
)

// Classes lists the classes in the order of reports.
var Classes = []string{Standard, Dialect, Fault, Demand, Advisory}

// A Scenario is a prompt and tools, and what the stub does with them. It is not changed once loaded.
// The yaml tags here and in its script are the keys of a scenario file; file.go has the rest.
type Scenario struct {
	Name  string `json:"name" yaml:"name,omitempty"`
	Class string `json:"class" yaml:"class,omitempty" oneof:"class"`
	// OrdinaryOn names the APIs whose own provider, working normally, sends such replies to everyday prompts.
	// Ordinary is true if there is one.
	OrdinaryOn []string `json:"ordinary_on,omitempty" yaml:"ordinary,omitempty" oneof:"API" text:"all"`
	Ordinary   bool     `json:"ordinary,omitempty" yaml:"-"`
	// About says what happens, and Good what a good loop does.
	About    string   `json:"about" yaml:"about,omitempty"`
	Good     string   `json:"good" yaml:"good,omitempty"`
	Evidence Evidence `json:"evidence" yaml:"evidence,omitempty"`
	// APIs names those in which it exists.
	// Nil means wherever its parts do; in a scenario that was read, they are listed.
	APIs []string `json:"apis,omitempty" yaml:"apis,omitempty" oneof:"API"`
	// Control is the scenario without this one's behaviour, or nil.
	Control *Scenario `json:"-" yaml:"-"`
	// Needs lists the features without which an agent cannot play it.
	Needs []spec.Feature `json:"needs,omitempty" yaml:"-"`
	// File is where a user's scenario came from.
	File string `json:"file,omitempty" yaml:"-"`

	Prompt string `json:"-" yaml:"prompt,omitempty"`
	// Asked is true for a scenario that is only a prompt that the user typed.
	Asked bool `json:"-" yaml:"-"`
	// Tools replace the shared ones, unless nil.
	Tools  []Tool        `json:"-" yaml:"-"`
	Script script.Script `json:"-" yaml:"-"`
	Mode   wire.Mode     `json:"-" yaml:"mode,omitempty" oneof:"mode"`
	// Settings is a patch for settings.Apply.
	Settings json.RawMessage `json:"-" yaml:"-"`
	Focus    []record.Code   `json:"-" yaml:"focus,omitempty" oneof:"focus"`
	// OwnTools is true if the scenario is about these very tools and calls, so that none can stand in for them.
	OwnTools bool `json:"-" yaml:"own_tools,omitempty"`
	// Tries, if above 1, is how often the matrix plays a scenario that sets off a race.
	// The first run that fails counts.
	Tries int `json:"tries,omitempty" yaml:"tries,omitempty" most:"100"`
	// Correct, if set, says whether a run's answer is right.
	Correct func(record.Run) bool `json:"-" yaml:"-"`
}

// Evidence says why a behaviour is believed to exist.
type Evidence struct {
	// Grade is one of Grades.
	Grade string `json:"grade,omitempty" yaml:"grade,omitempty" oneof:"grade"`
	// Recorded and Reported map a provider to the version or date, or to "" if unknown.
	Recorded map[string]string `json:"recorded,omitempty" yaml:"recorded,omitempty"`
	Reported map[string]string `json:"reported,omitempty" yaml:"reported,omitempty"`
	Note     string            `json:"note,omitempty" yaml:"note,omitempty"`
	// URLs are the http or https addresses of the reports or documents.
	URLs []string `json:"urls,omitempty" yaml:"urls,omitempty"`
	// APIs and Mode, if set, say where it holds. Elsewhere the scenario is advisory.
	APIs []string  `json:"apis,omitempty" yaml:"apis,omitempty" oneof:"API"`
	Mode wire.Mode `json:"mode,omitempty" yaml:"mode,omitempty" oneof:"mode"`
}

// Grades lists the grades of evidence: the format itself, recorded traffic, a
// public report, a constructed example, a disputed report, or a find of relay hunt.
var Grades = []string{"documented", "recorded", "reported", "constructed", "disputed", "hunted"}

// A Tool is a tool with a canned outcome.
// In Result, {{arguments}} stands for what it was called with, and {{filler}} for 128 KiB of text.
type Tool struct {
	spec.Tool
	Result string
	Error  string
	// DelayMS is how long it takes.
	DelayMS int
	// MCP, if set, is the whole result as JSON, for when the tool is served over MCP.
	MCP string
	// Approval is true if it may run only once a person has approved the call.
	Approval bool
}

// ClassIn returns the scenario's class in an API and mode: advisory, where its evidence does not hold.
func (s *Scenario) ClassIn(api wire.API, stream bool) string {
	if e := s.Evidence; e.APIs != nil && !slices.Contains(e.APIs, api.Info().Name) || !e.Mode.Allows(stream) {
		return Advisory
	}
	return s.Class
}

// ClassOn is [Scenario.ClassIn] for whichever mode is scored.
func (s *Scenario) ClassOn(api wire.API) string { return s.ClassIn(api, s.Evidence.Mode.Allows(true)) }

// ScoredIn reports whether the scenario counts in scores and gates, in an API and mode.
func (s *Scenario) ScoredIn(api wire.API, stream bool) bool {
	return s.ClassIn(api, stream) != Advisory
}

// Scored reports whether it does so anywhere.
func (s *Scenario) Scored() bool { return s.Class != Advisory }

// IsOrdinaryOn reports whether the API's own provider sends such replies every day.
func (s *Scenario) IsOrdinaryOn(api wire.API) bool {
	return slices.Contains(s.OrdinaryOn, api.Info().Name)
}

// Allows reports whether the scenario exists in the given API and mode.
func (s *Scenario) Allows(api wire.API, stream bool) bool {
	return (s.APIs == nil || slices.Contains(s.APIs, api.Info().Name)) && s.Mode.Allows(stream) &&
		s.Script.Allows(api, stream)
}

// AppliesTo reports whether the scenario exists in the given API, in any mode.
func (s *Scenario) AppliesTo(api wire.API) bool { return s.Allows(api, true) || s.Allows(api, false) }

// Unplayable says why the scenario does not exist in the given API and mode, or returns "".
func (s *Scenario) Unplayable(api wire.API, stream bool) string {
	switch {
	case s.Allows(api, stream):
		return ""
	case !s.AppliesTo(api):
		return "it happens only in the API " + strings.Join(apis.Names(s.Applies()), " or ")
	case stream:
		return "it happens only in a JSON reply"
	}
	return "it happens only in a stream"
}

// Applies returns the APIs in which the scenario exists.
func (s *Scenario) Applies() []wire.API {
	return slice.Keep(apis.All, func(api wire.API) bool { return s.AppliesTo(api) })
}

// PromptFor returns the first prompt, with page as the address to fetch.
func (s *Scenario) PromptFor(page string) string { return s.PromptsFor(page)[0] }

// PromptsFor is PromptFor for every prompt.
func (s *Scenario) PromptsFor(page string) (prompts []string) {
	for _, next := range append([]script.FollowUp{{Prompt: s.Prompt}}, s.Script.Then...) {
		prompts = append(prompts, strings.ReplaceAll(next.Prompt, "{{url}}", page))
	}
	return prompts
}

// Ref is what a command takes to find the scenario again.
func (s *Scenario) Ref() string { return cmp.Or(s.File, s.Name) }

// ToolsOr returns the scenario's own tools, ready to call, or shared if it has none.
func (s *Scenario) ToolsOr(shared []spec.Tool) []spec.Tool {
	if s.Tools == nil {
		return shared
	}
	tools := make([]spec.Tool, len(s.Tools))
	for i, canned := range s.Tools {
		tools[i] = canned.Tool
		tools[i].Call = func(ctx context.Context, arguments string) (string, error) {
			if canned.DelayMS > 0 {
				select {
				case <-time.After(time.Duration(canned.DelayMS) * time.Millisecond):
				case <-ctx.Done():
					return "", context.Cause(ctx)
				}
			}
			if canned.Error != "" {
				return "", errors.New(canned.Error)
			}
			return script.Result(canned.Result, arguments)
		}
	}
	return tools
}

// Plain returns the scenario without its dialects, faults, demands, cancel and delivery, or nil if it has none.
func (s *Scenario) Plain() *Scenario {
	own := s.Script
	parts := len(own.Dialects) + len(own.AllFaults()) + len(own.Demands) + own.Cancel.Reply
	if parts == 0 && own.Delivery == (wire.Delivery{}) {
		return nil
	}
	plain := *s
	plain.Name, plain.Control, plain.Tries = s.Name+" without its dialects, faults and demands", nil, 0
	plain.Ordinary, plain.OrdinaryOn = false, nil
	plain.Script = script.Script{
		Replies: own.Replies, Answer: own.Answer, Then: own.Then,
		Restart: own.Restart, Agents: slices.Clone(own.Agents), Beside: own.Beside, Given: own.Given,
	}
	for i := range plain.Script.Agents {
		plain.Script.Agents[i].Faults = nil
	}
	return &plain
}
