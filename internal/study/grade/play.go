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
	}
	var plays []script.Script
	var replies []answer
	for _, round := range s.Script.Rounds() {
		turns, lack := substitute(s, round, g.Calls, wire.ToolNames(g.probe.offered))
		if lack != nil {
			return lab.Skipped(lack.Error()), nil
		}
		play, reply := g.script(s, *round, turns)
		plays, replies = append(plays, play), append(replies, reply)
	}
	var conversation judge.Conversation
	var rounds []lab.Result
	at := newTalk("")
	for i, prompt := range s.PromptsFor("the page") {
		at.prompt, at.oneOfSeveral = prompt, len(plays) > 1
		t, err := g.attempt(ctx, plays[i], at)
		if err != nil {
			return lab.Result{}, err
		}
		if other := g.strayed(t, s); other != nil {
			return lab.Skipped("the agent spoke the " + g.api.Info().Title + " API in the probe, and the " + other.Info().Title + " API here"), nil
		}
		run, rules := g.prepare(ctx, s, &plays[i], t, replies[i])
		conversation.Judge(&run.Run, t.exchanges, rules)
		if rounds = append(rounds, run); run.EndsConversation() {
			break
		}
	}
	return lab.Join(rounds), ctx.Err()
}

// prepare returns one start of the agent as a run, and what to judge it by.
func (g *grader) prepare(ctx context.Context, s *scenario.Scenario, round *script.Script, t *attempt, reply answer) (lab.Result, judge.Rules) {
	run := lab.Result{Run: record.Run{Task: s.Name, Path: g.name(), API: g.api.Info().Name, MS: record.Times{Total: t.totalMS}}, Unreached: !t.reached, Took: t.totalMS}
	run.SetExchanges(t.exchanges)
	routines := g.routinesIn(ctx, t)
	rules := judge.Rules{
		Tools: slices.Concat(t.offered, g.probe.offered), Focus: s.Focus, Foreign: true, Retries: round.Retries, Endless: round.Endless(), Excuse: round.Ambiguity(g.api),
		Program:   g.observe(ctx, t, reply, routines),
		Unwatched: t.logProblem != nil || slices.ContainsFunc(routines, func(r routine) bool { return !r.logged }),
	}
	if len(s.Script.Then) > 0 {
		run.Prompt, rules.Prompt = t.prompt, t.prompt
	}
	if run.Unreached {
		rules.Doubt = lab.NeverReached
	}
	if !rules.Unwatched {
		run.ToolCalls = t.runs
	}
	g.setEnding(t, &run.Run, rules.Program)
	run.Suspect = run.Ending == record.Hung || run.Ending == record.Crashed && t.status < 0
	return run, rules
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
func (g *grader) script(s *scenario.Scenario, play script.Script, turns []script.Reply) (script.Script, answer) {
	text := plainAnswer
	if play.Answer != "" && (s.File != "" || !strings.Contains(play.Answer, "{{")) {
		text = play.Answer
	}
	last := len(turns) - 1
	endsInText := last >= 0 && turns[last].Ends() && strings.TrimSpace(turns[last].Text) != ""
	if endsInText {
		text = turns[last].Text
	}
	reply := newAnswer(g.Answer, text)
	if endsInText {
		turns[last].Text = reply.text
	}
	play.Replies, play.Answer = turns, reply.text
	return play, reply
}
