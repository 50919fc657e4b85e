package grade

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

const plainAnswer = "is the scripted reply"

// An unplayable says why a scenario cannot be played to the agent, and what would change that.
type unplayable struct{ why, remedy string }

func (u unplayable) Error() string { return u.why }

// A plan is a scenario made ready for the agent: its conversation, and the answers that belong to each prompt.
type plan struct {
	lab.Conversation
	casting
	served  toolset
	prompts []string
	answers [][]answer
	// besideAnswer is that for another user, if there is one.
	besideAnswer answer
}

// A casting is one way to play a scenario: with these named calls, and this second agent or none.
type casting struct {
	calls  []Call
	second *second
}

// plans returns the conversations in which a scenario is played.
func (g *grader) plans(ctx context.Context, s *scenario.Scenario) (plans []plan, err error) {
	if err := g.checkFit(s); err != nil {
		return nil, err
	}
	if ordinary := g.ordinaryCalls(); s.Ref() == scenario.EachCall && len(ordinary) > 0 {
		for _, named := range ordinary {
			one := *s
			one.File, one.Script.Replies = s.Name, []script.Reply{{Calls: []script.Call{named.Call}, Verbatim: true}}
			p, _ := g.plan(&one, casting{second: g.ownerOf(ctx, named.Name)}) // a file's own calls can always be played
			plans = append(plans, p)
		}
		return plans, nil
	}
	castings, err := g.castings(ctx, s)
	for _, c := range castings {
		p, lack := g.plan(s, c)
		if err = cmp.Or(err, lack); lack == nil {
			plans = append(plans, p)
		}
		// Every gate and every second agent is tried in the plainest scenario, and one of them in the others.
		if lack == nil && !slices.Contains(scenario.ForEach, s.Ref()) {
			break
		}
	}
	if len(plans) == 0 {
		return nil, err
	}
	return plans, nil
}

// checkFit says why the agent cannot play a scenario, whichever calls are named, or returns nil.
func (g *grader) checkFit(s *scenario.Scenario) error {
	morePrompts := len(s.Script.Then) > 0 || s.Script.Beside != nil
	switch reason := lab.Unfit(s, g.probe.Exchanges[0].Asked); {
	case reason != "":
		return unplayable{why: reason}
	case g.SkipAdvisory && !s.ScoredIn(g.api, g.streams()):
		return unplayable{
			"it is advisory, and never fails the gate: name it with --scenario to play it",
			"--scenario, being advisory",
		}
	case s.Script.Cancel.Reply > 0:
		return unplayable{why: "relay has no way to cancel a program's prompt; in Go, relaytest plays it"}
	case s.Script.Restart && g.Listen != "":
		return unplayable{why: "relay does not start the service, so it cannot restart it"}
	case len(s.Script.Agents) > 1:
		return unplayable{why: "it has several second agents, and grade plays one at a time"}
	case g.MCP && (s.Gated() != nil || s.Script.Agents != nil):
		return unplayable{why: "it needs the agent's own gates or agents, and with --mcp only relay's tools are called"}
	case morePrompts && !g.FollowUps:
		return unplayable{needsFollowUps, "--follow-ups"}
	case morePrompts && g.FinalTool != "":
		return unplayable{why: "it needs a second prompt, and relay cannot follow a history whose answers are calls"}
	}
	return nil
}

// ordinaryCalls returns the named calls that run with no more ado.
func (g *grader) ordinaryCalls() []Call {
	return slice.Drop(g.Calls, func(c Call) bool { return c.Flag == Gated || c.Flag == Handoff })
}

// castings returns the ways in which a scenario may be played, the plainest first.
// One about approvals is played inside the agent that has the gated tool.
func (g *grader) castings(ctx context.Context, s *scenario.Scenario) (all []casting, _ error) {
	if agents := s.Script.Agents; agents != nil {
		for _, found := range g.secondsAs(ctx, agents[0].As) {
			all = append(all, casting{g.Calls, found})
		}
		if all == nil && agents[0].As == script.AsHandoff {
			return nil, unplayable{"it needs a handoff: add --handoff 'NAME={…}'", "--handoff"}
		} else if all == nil {
			return nil, unplayable{
				"it needs a --call whose tool asks another agent, and returns its answer", "an agent as a tool",
			}
		}
		return all, nil
	}
	if s.Gated() == nil || ownTools(s) != nil {
		return []casting{{calls: g.Calls}}, nil
	}
	for i, call := range g.Calls {
		if call.Flag == Gated {
			all = append(all, casting{slices.Concat(g.Calls[i:], g.Calls[:i]), g.ownerOf(ctx, call.Name)})
		}
	}
	if all == nil {
		return nil, errNeedsGate
	}
	return all, nil
}

func (g *grader) plan(s *scenario.Scenario, c casting) (p plan, err error) {
	if p.served, err = toolsOf(s); err != nil {
		return p, err
	}
	if c.second != nil && len(s.Script.Then) > 0 {
		return p, unplayable{why: "it needs a second prompt, which relay does not give after a second agent"}
	}
	p.casting, p.prompts = c, s.PromptsFor("the page")
	asked := []string{""} // to one prompt, the agent may ask what it likes
	if len(p.prompts) > 1 || s.Script.Beside != nil {
		asked = p.prompts
	}
	p.Conversation = lab.NewConversation(s, g.api, asked)
	p.Terms.FinalTool, p.Terms.ErrorText, p.Terms.Usual = g.FinalTool, g.ErrorText, map[string]eventlog.Usual{}
	if p.Terms.OwnTools = !g.MCP; g.MCP {
		p.Terms.Tools = p.served.under(g.prefix)
	}
	if c.second != nil {
		agent := spec.SubAgent{Name: c.second.call.Name, Handoff: c.second.call.Flag == Handoff}
		p.Terms.Agents = []eventlog.Agent{{SubAgent: agent, Tool: agent.Name}}
	}
	p.Hide(eventlog.Claims, "", "")
	cast := newCast(s, c, wire.ToolNames(g.probe.offered))
	for i := range p.Prompts {
		round := *p.Prompts[i].Script
		if g.MCP {
			err = g.overMCP(&round, p.served)
		} else {
			err = cast.fill(&round)
		}
		if err = cmp.Or(err, g.checkDecisions(&round)); err != nil {
			return p, err
		}
		p.Prompts[i].Script, round.KeepValues = &round, !g.MCP // relay's own tools are harmless
		p.answers = append(p.answers, g.giveAnswers(s, &p.Prompts[i], p.served))
		g.giveOtherAnswers(&p, &round)
		maps.Copy(p.Terms.Receives, round.Receives())
	}
	if cast.gated != nil {
		p.Terms.Gated = cast.gatedTools()
	}
	return p, nil
}

// giveAnswers gives a prompt's script an answer that belongs to this run, and returns that after any prose before it.
func (g *grader) giveAnswers(s *scenario.Scenario, prompt *lab.Prompt, served toolset) (answers []answer) {
	play, text := prompt.Script, plainAnswer
	if play.Answer != "" && (s.File != "" || !strings.Contains(play.Answer, "{{")) {
		text = g.renameIn(play.Answer, served)
	}
	reply := g.newAnswer(text)
	if last := len(play.Replies) - 1; last >= 0 && play.Replies[last].Ends() &&
		strings.TrimSpace(play.Replies[last].Text) != "" {
		if turn := &play.Replies[last]; g.FinalTool != "" || s.Ref() == scenario.ProseForTyped && g.Answer != "" {
			answers, prompt.Prose = append(answers, newAnswer("", turn.Text)), last+1
			turn.Text = answers[0].text
		} else {
			reply = g.newAnswer(turn.Text)
			turn.Text = reply.text
		}
	}
	play.Answer, play.AnswerCall = reply.text, reply.call
	return append(answers, reply)
}

// giveOtherAnswers gives another user and a second agent their answers. After a handoff that is the run's own.
func (g *grader) giveOtherAnswers(p *plan, play *script.Script) {
	if play.Beside != nil {
		p.besideAnswer, play.Beside = g.newAnswer("is for the other user"), new(*play.Beside)
		play.Beside.Answer = p.besideAnswer.text
	}
	if p.second == nil {
		return
	}
	if agent := &play.Agents[0]; agent.As == script.AsHandoff {
		agent.Answer = play.Answer
	} else {
		agent.Answer = newAnswer("", "is the second agent's reply").text
	}
}
