package grade

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// runProbe gives the agent one plain answer, and learns how it asks and what it prints.
func (g *grader) runProbe(ctx context.Context) error {
	if err := g.learnFinalTool(ctx); err != nil {
		return err
	}
	reply := g.newAnswer(plainAnswer)
	probe, err := g.try(ctx, reply.after(), newTalk(probePrompt))
	if err != nil {
		return err
	}
	hint := g.finalToolHint(probe)
	if problem := g.diagnose(probe); problem != "" {
		return errors.New(strings.TrimSpace(problem+" "+hint) + excerpt(probe.exit))
	} else if hint != "" && slices.ContainsFunc(wire.ToolNames(probe.offered), finalName.MatchString) {
		g.warn(hint)
	}
	if len(g.Calls) > 0 && len(probe.offered) == 0 {
		return fmt.Errorf("the agent's requests offer no tools, so it cannot be asked for %s. "+
			"relay grades agents that send `tools`", g.Calls[0].Name)
	}
	if g.probe = probe; len(probe.Exchanges) == 0 && len(g.Calls) > 0 {
		return g.checkCalls(ctx) // it offers none of them
	}
	if len(probe.Exchanges) == 0 && !g.MCP {
		return fmt.Errorf("the agent offers none of the tools that the scenario files call: %s",
			strings.Join(slices.Compact(g.judgedTools), ", "))
	}
	if g.ErrorText != "" {
		if line := printed.Match(probe.output(), regexp.MustCompile(g.ErrorText)); line != "" {
			return fmt.Errorf("--error-text matches what the agent prints when all goes well, "+
				"so every failure would count as reported. Make it narrower. It matches: %.200q", line)
		}
	}
	g.channel = channelFor(probe.Stdout, reply)
	shown := g.channel.join(probe.Stdout)
	g.prints, g.bare = reply.canBeFollowed(shown), reply.isAll(shown)
	if g.MCP {
		if err := g.probeMCP(ctx); err != nil {
			return err
		}
	}
	g.api = probe.Exchanges[0].Asked.API
	// A tool that only a second agent has marks no request as the first's.
	g.judgedTools = slices.DeleteFunc(g.judgedTools, func(tool string) bool {
		return !g.offers(tool) && slices.ContainsFunc(g.Calls, func(call Call) bool { return call.Name == tool })
	})
	return g.checkCalls(ctx)
}

// diagnose returns what keeps an agent from being graded, and the fix.
func (g *grader) diagnose(probe *attempt) string {
	asked, unserved := len(probe.Exchanges) > 0 || probe.asideLast(), slices.DeleteFunc(probe.Others(), isSideCall)
	// An agent may try a route that is not served, and then do without it.
	failed := !asked || probe.Exit != 0
	switch {
	case probe.unspoken != "" && failed:
		return probe.unspoken + "."
	case !asked && len(probe.All) > 0:
		return "the stub could not read the agent's request: " + probe.All[0].Asked.Err.Error()
	case len(unserved) > 0 && failed:
		return fmt.Sprintf("the agent called %s, and relay's stub serves only POST %s. "+
			"Give it a client of one of those, and turn off what else it asks of the provider.",
			unserved[0], apis.Routes())
	case !asked && g.Listen != "":
		return fmt.Sprintf("the command ended (%s), and no request reached the stub. Start the service first, "+
			"with the variables above, which give it %s/v1 as its base URL.", probe.how, g.fixed.origin)
	case !asked && probe.stopped:
		return fmt.Sprintf("the agent never called the stub within %s. If it is slow to start, raise --timeout. %s",
			g.Timeout, neverCalled)
	case !asked:
		return fmt.Sprintf("the agent ended (%s) and never called the stub. %s", probe.how, neverCalled)
	case g.FinalTool != "" && (len(probe.Exchanges) > 1 || probe.Exit != 0 && !probe.stopped):
		return fmt.Sprintf("the agent did not end well on a call of %s. "+
			"If that needs other arguments, give them with --answer, with {marker} in one that it prints.", g.FinalTool)
	case probe.stopped && probe.Runaway:
		return fmt.Sprintf("the agent was still asking after %d plain answers. "+
			"If it needs a structured reply, give one with --answer.", lab.MostRequests)
	case probe.stopped:
		return fmt.Sprintf("the agent got a plain answer, but had not exited after %s. "+
			"It must answer one prompt and exit; if it is only slow, raise --timeout.", g.Timeout)
	case probe.Exit != 0:
		return fmt.Sprintf("the agent failed (%s) on a plain answer, so no scenario was played. "+
			"If it needs a structured reply, give one with --answer; "+
			"if it reads its input, give that with --stdin.", probe.how)
	}
	return ""
}

// isSideCall reports whether the stub answers a "METHOD /path" that asks the model nothing.
func isSideCall(request string) bool {
	request = strings.TrimRight(request, "/")
	method, path, _ := strings.Cut(request, " ")
	return method == http.MethodHead || strings.HasSuffix(request, wire.ModelsRoute) ||
		apis.Counting(request) != nil || apis.StateRoute(method, path) != nil
}

const neverCalled = "Its client must obey HTTPS_PROXY (Node does from 22.21), " +
	"or take its base URL from its SDK's variable, such as OPENAI_BASE_URL, " +
	"or from an argument that holds {base_url} or {origin}. " +
	"If it reads its prompt from stdin, give one with --stdin."

func excerpt(e exit) string {
	const shown = 15
	if lines := lastLines(e.Stderr, shown); len(lines) > 0 {
		return "\nIts stderr ended with:\n  " + strings.Join(lines, "\n  ")
	}
	if lines := lastLines(e.Stdout, shown); len(lines) > 0 {
		return "\nIts stderr was empty. Its stdout ended with:\n  " + strings.Join(lines, "\n  ")
	}
	return "\nIt printed nothing."
}
