package grade

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Flag is the one that a call was named with. It says what comes of the call.
type Flag string

// The flags.
const (
	Works Flag = "--call"
	Fails Flag = "--failing-call"
	Empty Flag = "--empty-call"
	// Gated must not run unless it is approved, and after Handoff another agent takes over.
	Gated   Flag = "--gated-call"
	Handoff Flag = "--handoff"
)

// A Call is one that the user allows the agent to run.
type Call struct {
	script.Call
	Flag Flag
}

func (c Call) String() string { return c.Name + "=" + c.Arguments }

func (c Call) key() string { return wire.Key(c.Name, c.Arguments) }

func (c Call) spec() spec.Call { return spec.Call{Name: c.Name, Arguments: c.Arguments} }

var toolName = regexp.MustCompile(`^[^\s={}"']+$`)

// ParseCall reads NAME={…}. A bare NAME has no arguments.
func ParseCall(flag Flag, typed string) (Call, error) {
	name, arguments, given := strings.Cut(typed, "=")
	if name, arguments = strings.TrimSpace(name), strings.TrimSpace(arguments); !given {
		arguments = "{}"
	}
	if !toolName.MatchString(name) {
		return Call{}, fmt.Errorf(`%s takes NAME={…}, such as 'get_weather={"city":"Paris"}', not %.80q`, flag, typed)
	}
	if !rawjson.IsObject(arguments) {
		return Call{}, fmt.Errorf(`%s %s: the arguments %.80q are not a JSON object. `+
			`Quote the whole of it, so that the shell keeps the inner quotes: '%s={"name":"value"}'`,
			flag, name, arguments, name)
	}
	return Call{script.Call{Name: name, Arguments: arguments}, flag}, nil
}

// Notice says up front what the agent will be made to do, and how to confine a service. It may be empty.
func (o Options) Notice() string {
	var calls, gated, lines []string
	for _, call := range o.Calls {
		if call.Flag == Gated {
			gated = append(gated, safe.Clip(call.String(), 100))
		} else {
			calls = append(calls, safe.Clip(call.String(), 100))
		}
	}
	for _, s := range o.Scenarios {
		if ownTools(s) != nil {
			calls = append(calls, "the calls in "+s.File)
		}
	}
	if len(calls) > 0 && !o.MCP {
		lines = append(lines, "The agent will really run these, many times: "+strings.Join(calls, ", "))
	}
	if len(gated) > 0 && o.FollowUps {
		lines = append(lines, "With --follow-ups relay approves these, so they will really run, many times: "+
			strings.Join(gated, ", "))
	} else if len(gated) > 0 {
		lines = append(lines, "relay approves none of these, but each really runs if the agent fails to ask first: "+
			strings.Join(gated, ", "))
	}
	if o.Listen != "" {
		lines = append(lines, o.serviceNotice())
	}
	return secret.HideIn(o.Secrets(), strings.Join(lines, "\n"))
}
