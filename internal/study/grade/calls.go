package grade

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/wire/chat"
)

// An Outcome is what the user says comes of a call.
type Outcome string

// The outcomes, each named for its flag.
const (
	Works Outcome = "--call"
	Fails Outcome = "--failing-call"
	Empty Outcome = "--empty-call"
)

// A Call is one that the user allows the agent to run.
type Call struct {
	stub.Call
	Outcome Outcome
}

func (c Call) String() string { return c.Name + "=" + c.Arguments }

func (c Call) key() string { return chat.Key(c.Name, c.Arguments) }

var toolName = regexp.MustCompile(`^[^\s={}"']+$`)

// ParseCall reads NAME={…}. A bare NAME has no arguments.
func ParseCall(outcome Outcome, typed string) (Call, error) {
	name, arguments, given := strings.Cut(typed, "=")
	if name, arguments = strings.TrimSpace(name), strings.TrimSpace(arguments); !given {
		arguments = "{}"
	}
	if !toolName.MatchString(name) {
		return Call{}, fmt.Errorf(`%s takes NAME={…}, such as 'get_weather={"city":"Paris"}', not %.80q`, outcome, typed)
	}
	if !chat.IsObject(arguments) {
		return Call{}, fmt.Errorf(`%s %s: the arguments %.80q are not a JSON object. Quote the whole of it, so that the shell keeps the inner quotes: '%s={"name":"value"}'`,
			outcome, name, arguments, name)
	}
	return Call{stub.Call{Name: name, Arguments: arguments}, outcome}, nil
}
