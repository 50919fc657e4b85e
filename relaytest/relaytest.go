// Package relaytest puts your own Go agent through relay's scenarios, under go test.
//
//	func TestAgent(t *testing.T) {
//		relaytest.Run(t, func(ctx context.Context, job relaytest.Job) (string, error) { … })
//	}
//
// Each scenario gets a scripted provider on loopback, and tools that record
// what really ran. It follows the API that the agent speaks (any that [spec]
// names) and whether it streams, and accepts its own retries
// and turn limit. With [FollowUps] it also plays further prompts, and with
// [Approvals], [TwoUsers] and [Supports] pauses, restarts and further agents.
// It imports no framework.
//
// It cannot see tools other than the job's, requests to other addresses, or the
// agent's own trace and token counts, and it cannot choose a request's fields:
// scenarios about those are skipped. It cannot end a goroutine, so an agent
// that ignores its context is reported as hung and left running, and a panic
// in a goroutine that the agent started ends the test binary. Nor can it end
// the process, so a restart does not clear what the agent keeps in a global.
package relaytest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// An Agent answers the job's prompt with the job's provider and tools, in a new
// conversation. It reports every failure as an error, also a reached turn limit
// or a cut reply, and returns when ctx ends.
type Agent func(ctx context.Context, job Job) (answer string, err error)

// A Conversation is your agent with its memory. It opens a conversation for a job that has no prompt, and
// returns the function that answers each prompt in it, as an [Agent] would. That is called again after it has failed.
type Conversation func(job Job) (ask func(ctx context.Context, prompt string) (answer string, err error))

// A Pausing is a [Conversation] that stops before each call of a tool in [Job.Gated], and returns the calls that wait.
// It is then asked with no prompt and a decision for each of them, and goes on.
type Pausing func(job Job) (ask func(
	ctx context.Context, prompt string, decisions []spec.Decision,
) (answer string, waiting []spec.Call, err error))

// A Service builds your agent once, for a job that has no prompt, and returns the function that answers any user.
// That is called from several goroutines at once, and each prompt is a new conversation.
type Service func(job Job) (ask func(ctx context.Context, prompt string) (answer string, err error))

// A Job is all that an Agent needs for one scenario.
type Job struct {
	// BaseURL ends in /v1; requests go to BaseURL and the route of any API, such as "/chat/completions".
	// A client that adds /v1 itself, as Anthropic's does, can take it as it is.
	BaseURL string
	APIKey  string
	Model   string
	Prompt  string
	Tools   []Tool
	// Gated names the tools that need an approval, whichever agent has them.
	Gated []string
	// StateDir, if set, is a folder for all that must outlast a restart. After each return the conversation is
	// then opened anew, with a copy of that folder under another name.
	StateDir string
	// Agents are those that yours may hand over to, or call as tools. Each must get its own System and Tools.
	Agents []spec.SubAgent
}

// A Tool is a function that the model may ask for.
type Tool struct {
	Name        string
	Description string
	// Parameters is a JSON Schema of an object.
	Parameters json.RawMessage
	// Call runs the tool on JSON text. Its error is meant for the model.
	Call func(ctx context.Context, arguments string) (string, error)
}

// Run plays each scenario to agent in a subtest of that name. A subtest fails
// if the agent loses something silently, panics or hangs. A loud or advisory
// failure is logged and skipped, so that only a pass shows as one.
func Run(t *testing.T, agent Agent, options ...Option) {
	t.Helper()
	s, err := open(t.Context(), agent, options)
	if err != nil {
		t.Fatal(safe.Terminal(err.Error()))
	}
	defer s.close()
	for _, played := range s.scenarios {
		t.Run(played.Name, func(t *testing.T) {
			t.Helper()
			result, err := s.grade(t.Context(), played)
			switch {
			case err != nil:
				t.Fatal(err)
			case result.fails:
				t.Errorf("%s\nagain: %s", result.text, again(t.Name()))
			case result.verdict != record.Pass:
				t.Skip(result.text)
			}
		})
	}
	if err := s.summary(); err != nil {
		t.Error(err)
	}
}

// Check is Run without a test. Its error lists every scenario that would fail.
func Check(ctx context.Context, agent Agent, options ...Option) error {
	s, err := open(ctx, agent, options)
	if err != nil {
		return err
	}
	defer s.close()
	var failures []error
	for _, played := range s.scenarios {
		result, err := s.grade(ctx, played)
		if err != nil {
			return err
		}
		if result.fails {
			failures = append(failures, fmt.Errorf("%s: %s", safe.Line(played.Name), result.text))
		}
	}
	return errors.Join(append(failures, s.summary())...)
}

func again(test string) string {
	levels := strings.Split(test, "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	return safe.Command("go", "test", "-run", strings.Join(levels, "/"))
}
