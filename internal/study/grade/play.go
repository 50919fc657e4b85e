package grade

import (
	"context"
	"slices"
	"strings"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

const plainAnswer = "is the scripted reply"

// play is the lab.Player of the agent.
func (g *grader) play(ctx context.Context, s *scenario.Scenario) (lab.Result, error) {
	if reason := judge.Unfit(s, g.probe.exchanges[0].Asked); reason != "" {
		return lab.Skipped(reason), nil
	}
	if g.SkipAdvisory && !s.Scored() {
		return lab.Skipped("it is advisory, and never fails the gate: name it with --scenario to play it"), nil
	}
	if s.Script.Cancel.Reply > 0 {
		return lab.Skipped("relay has no way to cancel a program's prompt; in Go, relaytest plays it"), nil
	} else if len(s.Script.Then) > 0 && !g.FollowUps {
		return lab.Skipped(needsFollowUps), nil
	} else if len(s.Script.Then) > 0 && g.FinalTool != "" {
		return lab.Skipped("it needs a second prompt, and relay cannot follow a history whose answers are calls"), nil
	}
	served, err := toolsOf(s)
	if err != nil {
		return lab.Result{}, err
	}
	var plays []script.Script
	var replies []answer
	for _, round := range s.Script.Rounds() {
		turns, lack := g.turnsOf(s, round, served)
		if lack != nil {
			return lab.Skipped(lack.Error()), nil
		}
		play, reply := g.script(s, *round, turns, served)
		plays, replies = append(plays, play), append(replies, reply)
	}
	var conversation judge.Conversation
	var rounds []lab.Result
	var output record.Output
	at := newTalk("")
	at.served = served
	for i, prompt := range s.PromptsFor("the page") {
		at.prompt, at.oneOfSeveral = prompt, len(plays) > 1
		t, err := g.attempt(ctx, plays[i], at)
		if err != nil {
			return lab.Result{}, err
		}
		if other := g.strayed(t, s); other != nil {
			return lab.Skipped("the agent spoke the " + g.api.Info().Title + " API in the probe, and the " +
				other.Info().Title + " API here"), nil
		}
		if g.MCP && len(t.exchanges) == 0 && t.asideLast {
			return lab.Skipped("the agent did not offer this scenario's tools: " +
				"it must ask the MCP server for them anew, and wait for them"), nil
		}
		run, rules := g.prepare(ctx, s, &plays[i], t, replies[i])
		if g.MCP {
			rules.Served, rules.Parts = served.owed(g.prefix)
		}
		output.Stdout += t.stdout
		output.Stderr += t.stderr
		output.Exit = t.status
		run.Output = &output
		conversation.Judge(&run.Run, t.exchanges, rules)
		if excuse := g.excuse(t, g.routinesIn(ctx, t)); excuse != "" && run.Verdict.Failed() {
			run.Verdict, run.Reason, run.Findings, run.Suspect = record.Skip, excuse, []record.Finding{}, false
			return lab.Join(append(rounds, run)), ctx.Err()
		}
		if rounds = append(rounds, run); run.EndsConversation() {
			break
		}
	}
	return lab.Join(rounds), ctx.Err()
}

// turnsOf returns the replies to one prompt, with calls that the agent may run. Its error says why there are none.
func (g *grader) turnsOf(s *scenario.Scenario, round *script.Script, served toolset) ([]script.Reply, error) {
	if g.MCP {
		return g.overMCP(round, served)
	}
	return substitute(s, round, g.Calls, wire.ToolNames(g.probe.offered))
}

// prepare returns one start of the agent as a run, and what to judge it by.
func (g *grader) prepare(
	ctx context.Context, s *scenario.Scenario, round *script.Script, t *attempt, reply answer,
) (lab.Result, judge.Rules) {
	run := lab.Result{
		Run:       record.Run{Task: s.Name, Path: g.name(), API: g.api.Info().Name, MS: record.Times{Total: t.totalMS}},
		Unreached: !t.reached, Took: t.totalMS,
	}
	run.SetExchanges(t.exchanges)
	routines := g.routinesIn(ctx, t)
	rules := judge.Rules{
		Tools: slices.Concat(t.offered, g.probe.offered), Focus: s.Focus, Foreign: true, Retries: round.Retries,
		Endless: round.Endless(), Excuse: round.Ambiguity(g.api),
		Program:   g.observe(ctx, t, reply, routines),
		Unwatched: t.logProblem != nil || slices.ContainsFunc(routines, func(r routine) bool { return !r.logged }),
	}
	if len(s.Script.Then) > 0 {
		run.Prompt, rules.Prompt = t.prompt, t.prompt
	}
	if run.Unreached {
		rules.Doubt = lab.NeverReached
	}
	if refused := g.toolRefusals(t); len(refused) > 0 && g.asksFor(t, Empty) {
		rules.Doubt = toolWasRefused + g.explain(refused) // so its result was not empty
	}
	if t.cutAfterAnswer {
		rules.Excuse = "the reply broke off only after the final tool's whole call, which an agent may trust"
	}
	if !rules.Unwatched {
		run.ToolCalls = t.runs
	}
	g.setEnding(t, &run.Run, rules.Program)
	run.Suspect = run.Ending == record.Hung || run.Ending == record.Crashed && t.status < 0 ||
		g.fixed != nil && t.askedTwice()
	return run, rules
}

// asksFor reports whether the model asked for a call that was named with the flag.
func (g *grader) asksFor(t *attempt, flag Flag) bool {
	return slices.ContainsFunc(t.exchanges, func(e wire.Exchange) bool {
		return slices.ContainsFunc(e.Said.Calls, func(call spec.Call) bool { return g.isNamed(call, flag) })
	})
}

// strayed returns the API to which an agent changed, if the run then says nothing of the scenario in the graded one.
// It may fall back on another provider, as long as the script can be played there too.
func (g *grader) strayed(t *attempt, s *scenario.Scenario) wire.API {
	for i, exchange := range t.exchanges {
		if asked := exchange.Asked; asked.API != g.api && (i == 0 || !s.Allows(asked.API, asked.Stream)) {
			return asked.API
		}
	}
	return nil
}

// script returns the script of one prompt with the given replies, and an answer that belongs to this run.
func (g *grader) script(
	s *scenario.Scenario, play script.Script, turns []script.Reply, served toolset,
) (script.Script, answer) {
	text := plainAnswer
	if play.Answer != "" && (s.File != "" || !strings.Contains(play.Answer, "{{")) {
		text = g.renameIn(play.Answer, served)
	}
	last := len(turns) - 1
	endsInText := last >= 0 && turns[last].Ends() && strings.TrimSpace(turns[last].Text) != ""
	if endsInText {
		text = turns[last].Text
	}
	reply := g.newAnswer(text)
	if endsInText {
		turns[last].Text = reply.text
	}
	play.Replies, play.Answer, play.AnswerCall = turns, reply.text, reply.call
	play.KeepValues = !g.MCP // relay's own tools are harmless
	return play, reply
}
