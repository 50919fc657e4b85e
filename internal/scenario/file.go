package scenario

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/yamlfile"
	"github.com/relay/relay/internal/scenario/script"
)

// A file is a scenario as it is stored. Its own fields are those that it spells in another way.
type file struct {
	Format   int           `yaml:"format"`
	Scenario Scenario      `yaml:",inline"`
	Base     string        `yaml:"script,omitempty"`
	Control  string        `yaml:"control,omitempty"`
	Tools    *[]fileTool   `yaml:"tools,omitempty"`
	Script   script.Script `yaml:",inline"`
	Cancel   *fileCancel   `yaml:"cancel,omitempty"`
	Settings yaml.Node     `yaml:"settings,omitempty"`
	// Edition stands in files that were copied from an earlier catalogue, and means nothing now.
	Edition int `yaml:"edition,omitempty"`
}

type fileTool struct {
	Name        string  `yaml:"name"`
	Description string  `yaml:"description,omitempty"`
	Parameters  string  `yaml:"parameters,omitempty" text:"json"`
	Result      *string `yaml:"result,omitempty" text:"json"`
	Error       string  `yaml:"error,omitempty"`
	DelayMS     int     `yaml:"delay_ms,omitempty" most:"60000"`
	MCP         string  `yaml:"mcp,omitempty" text:"json"`
	Approval    bool    `yaml:"approval,omitempty"`
}

type fileCancel struct {
	Turn   int    `yaml:"turn"`
	During string `yaml:"during,omitempty" oneof:"moment"`
}

const duringTools = "tools"

// Marshal writes a scenario as a file that Parse reads back, and leaves out what
// is unset. Arguments and schemas are written as text, so that their spelling survives.
func Marshal(s *Scenario) ([]byte, error) {
	f := file{Format: Format, Scenario: *s, Script: s.Script}
	// Parse works out the APIs in which all its parts exist, and any control that is not built in.
	if f.Scenario.APIs = nil; len(f.Scenario.Applies()) > len(s.Applies()) {
		f.Scenario.APIs = s.APIs
	}
	if s.Control != nil {
		if builtIn, _ := BuiltIn(s.Control.Name); builtIn == s.Control {
			f.Control = builtIn.Name
		}
	}
	if s.Tools != nil {
		f.Tools = &[]fileTool{}
	}
	for _, t := range s.Tools {
		*f.Tools = append(*f.Tools, fileTool{
			t.Name, t.Description, string(t.Parameters), &t.Result, t.Error, t.DelayMS, t.MCP, t.Approval,
		})
	}
	if cancel := s.Script.Cancel; cancel.InTools {
		f.Cancel = &fileCancel{cancel.Reply, duringTools}
	} else if cancel.Reply > 0 {
		f.Cancel = &fileCancel{Turn: cancel.Reply}
	}
	if len(s.Settings) > 0 {
		_, patch, err := yamlfile.Open("the settings of "+s.Name, s.Settings)
		if err != nil {
			return nil, err
		}
		f.Settings = *patch
	}
	data, err := yamlfile.Marshal(f)
	if err != nil {
		return nil, fmt.Errorf("cannot write the scenario %s: %w", s.Name, err)
	}
	return data, nil
}
