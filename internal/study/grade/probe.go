package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// runProbe gives the agent one plain answer, and learns how it asks and what it prints.
func (g *grader) runProbe(ctx context.Context) error {
	reply := newAnswer(g.Answer, plainAnswer)
	probe, err := g.attempt(ctx, script.Script{Replies: []script.Reply{{Text: reply.text, Verbatim: true, Forever: true}}})
	if err != nil {
		return err
	}
	if problem := g.diagnose(probe); problem != "" {
		return errors.New(problem + excerpt(probe.exit))
	}
	for _, call := range g.Calls {
		if names := wire.ToolNames(probe.offered); len(names) == 0 {
			return fmt.Errorf("the agent's requests offer no tools, so it cannot be asked for %s. relay grades agents that send `tools`", call.Name)
		} else if !slices.Contains(names, call.Name) {
			return fmt.Errorf("%s names a tool that the agent does not offer: %w", call.Flag, suggest.Unknown("tool", call.Name, names))
		}
	}
	if len(probe.exchanges) == 0 {
		return fmt.Errorf("the agent offers none of the tools that the scenario files call: %s", strings.Join(slices.Compact(g.judgedTools), ", "))
	}
	g.probe = probe
	g.prints, g.bare = reply.canBeFollowed(probe.stdout), reply.isAll(probe.stdout)
	return nil
}

var chatOnly = "relay's stub serves only POST " + apis.Default.Info().Route + "."

// diagnose returns what keeps an agent from being graded, and the fix.
func (g *grader) diagnose(probe *attempt) string {
	asked := len(probe.exchanges) > 0 || len(probe.offered) > 0 || probe.asideLast
	other := slices.IndexFunc(probe.others, func(route string) bool { return !strings.HasSuffix(route, wire.ModelsRoute) })
	switch {
	case slices.ContainsFunc(probe.others, func(route string) bool { return strings.HasSuffix(route, "/responses") }) && (!asked || probe.status != 0):
		return "the agent called /responses, and " + chatOnly + " Switch it to chat completions: " +
			`set_default_openai_api("chat_completions") in the OpenAI Agents SDK, openai.chat(MODEL) in the AI SDK, OpenAIChatModel in Pydantic AI.`
	case other >= 0 && (!asked || probe.status != 0):
		return fmt.Sprintf("the agent called %s, and %s Give it an OpenAI-compatible client, and turn off what else it asks of the provider.", probe.others[other], chatOnly)
	case !asked && probe.unreadable != nil:
		return "the stub could not read the agent's request: " + probe.unreadable.Error()
	case !asked && probe.stopped:
		return fmt.Sprintf("the agent never called the stub within %s. If it is slow to start, raise --timeout. %s", g.Timeout, neverCalled)
	case !asked:
		return fmt.Sprintf("the agent ended (%s) and never called the stub. %s", probe.how, neverCalled)
	case probe.runaway:
		return fmt.Sprintf("the agent was still asking after %d plain answers. If it needs a structured reply, give one with --answer.", judge.MostRequests)
	case probe.stopped:
		return fmt.Sprintf("the agent got a plain answer, but had not exited after %s. It must answer one prompt and exit; if it is only slow, raise --timeout.", g.Timeout)
	case probe.status != 0:
		return fmt.Sprintf("the agent failed (%s) on a plain answer, so no scenario was played. If it needs a structured reply, give one with --answer; "+
			"if it reads its input, give that with --stdin.", probe.how)
	}
	return ""
}

const neverCalled = "It must take its base URL from OPENAI_BASE_URL, or from an argument that holds {base_url}. " +
	"A hard-coded URL bypasses the stub, and may have reached the real provider. If it reads its prompt from stdin, give one with --stdin."

func excerpt(e exit) string {
	const shown = 15
	if lines := lastLines(e.stderr, shown); len(lines) > 0 {
		return "\nIts stderr ended with:\n  " + strings.Join(lines, "\n  ")
	}
	if lines := lastLines(e.stdout, shown); len(lines) > 0 {
		return "\nIts stderr was empty. Its stdout ended with:\n  " + strings.Join(lines, "\n  ")
	}
	return "\nIt printed nothing."
}
