package judge

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A conversation is a log in which each call has been paired with its run and its echoes. Checkers only read it.
type conversation struct {
	*eventlog.Log
	prompts  []*prompt
	requests []*turn
	ran      []*run
	// errorText is that of the terms, or nil.
	errorText *regexp.Regexp
	// legs counts the pauses so far.
	legs int
}

// A prompt is one slice of the log. Where prompts are not seen, one holds all.
type prompt struct {
	*conversation
	eventlog.Prompt
	earlier  []*prompt
	turns    []*turn
	runs     []*run
	cancelMS float64
	pauses   []*eventlog.Return
	waits    []*wait
	// beside is the prompt that another user asked at the same time, or nil.
	beside *prompt
	// end is nil if no return was seen, and failure is the error that it reported.
	end     *eventlog.Return
	failure string
}

// A turn is a request and its reply.
type turn struct {
	wire.Exchange
	of *prompt
	// number counts through the log, and label within the prompt.
	number, label int
	// leg counts the pauses before it.
	leg int
	// furthest is the latest reply that was due to a turn which it comes after.
	furthest int
	// parent is the turn that it comes after, and next the first that comes after it. Either may be nil.
	parent, next *turn
	// base is the turn whose request it must still hold, and kept lists the turns since whose replies it must hold.
	base *turn
	kept []*turn
	// own is the request without what it holds of earlier prompts, which is in recalled.
	own      *wire.Request
	recalled []wire.Item
	// questions holds the user's messages of which one set off this turn.
	questions []string
	// agent is the second agent that sent it, or nil. Its first turn has the call that it answers as its caller.
	agent  *eventlog.Agent
	caller *call
	// handedOver is true if an agent that the terms do not name seems to have taken over.
	handedOver bool
	calls      []*call
	// runs are those that began after it, and before the next request.
	runs []*run
	history
}

// A call is one that the model made.
type call struct {
	spec.Call
	turn *turn
	key  string
	// known is true if the agent has its tool, and sound if its arguments parse too.
	known, sound bool
	// ran is its run, if one was seen, and result what the model was first told of it, if anything.
	ran    *run
	result *string
	// gated is true if it needs an approval, and wait is set once the caller has been shown it.
	gated bool
	wait  *wait
	// agent is the second agent that it calls on, or nil, and opened that agent's first turn.
	agent  *eventlog.Agent
	opened *turn
}

// started reports whether a call was seen to be carried out: by a tool, or by a second agent.
func (c *call) started() bool { return c.ran != nil || c.opened != nil }

func (c *call) String() string { return show(c.Call) }

func show(call spec.Call) string { return clip(call.Name + " " + call.Arguments) }

// outcome returns what came of a call, and whether anything is known to have.
func (c *call) outcome() (string, bool) {
	if c.ran != nil {
		return c.ran.Output(), true
	}
	return *cmp.Or(c.result, new("")), c.result != nil
}

// A run is a tool's run, after a turn or none, and for a call or none.
type run struct {
	*eventlog.ToolRun
	after *turn
	call  *call
	// wait is that of its call, if a decision had come when it began. Leg counts the pauses before it.
	wait *wait
	leg  int
}

func (r *run) key() string { return wire.Key(r.Name, string(r.Arguments)) }

func (r *run) String() string { return clip(r.Name + " " + string(r.Arguments)) }

func (c *conversation) sees(fact eventlog.Fact) bool { return c.Lacks(fact) == nil }

func (p *prompt) last() *turn {
	if len(p.turns) == 0 {
		return nil
	}
	return p.turns[len(p.turns)-1]
}

func read(log *eventlog.Log) *conversation {
	c := &conversation{Log: log}
	if log.Terms.ErrorText != "" {
		c.errorText, _ = regexp.Compile(log.Terms.ErrorText) // one that does not compile matches nothing
	}
	paired := map[*prompt]int{}
	for _, e := range log.Events {
		if e.Prompt != nil || len(c.prompts) == 0 {
			asked := *cmp.Or(e.Prompt, &eventlog.Prompt{})
			c.addPrompt(asked)
		}
		p := c.prompts[max(e.Of, 1)-1]
		if e.Tool == nil {
			p.pairRuns(p.runs[paired[p]:])
			paired[p] = len(p.runs)
		}
		switch {
		case e.Request != nil && e.Request.Step != wire.Aside:
			p.addTurn(*e.Request, cmp.Or(e.Label, len(p.turns)+1))
		case e.Tool != nil && (c.sees(eventlog.Runs) || e.Tool.Traced):
			r := &run{ToolRun: e.Tool, after: p.last(), leg: c.legs}
			p.runs, c.ran = append(p.runs, r), append(c.ran, r)
			if r.after != nil {
				r.after.runs = append(r.after.runs, r)
			}
		case e.Pause != nil:
			p.pauses, c.legs = append(p.pauses, e.Pause), c.legs+1
			p.addWaits(e.Pause.Waiting)
		case e.Decision != nil:
			p.addDecision(e.Decision)
		case e.Return != nil:
			p.addWaits(e.Return.Waiting)
			p.end, p.failure = p.whole(e.Return), cmp.Or(e.Return.Error, c.errorLine(e.Return.Output))
		}
		p.cancelMS = cmp.Or(e.CancelMS, p.cancelMS)
	}
	for _, p := range c.prompts {
		if p.end == nil && !c.sees(eventlog.Prompts) { // traffic has no return
			p.pairRuns(p.runs[paired[p]:])
		}
	}
	return c
}

func (c *conversation) addPrompt(asked eventlog.Prompt) {
	p := &prompt{conversation: c, Prompt: asked, earlier: slices.Clip(c.prompts)}
	if n := len(c.prompts); asked.Beside && n > 0 {
		p.earlier, p.beside, c.prompts[n-1].beside = nil, c.prompts[n-1], p
	}
	c.prompts = append(c.prompts, p)
}

// errorLine returns the line of an output in which the error text first matches, or "".
func (c *conversation) errorLine(output *record.Output) string {
	if c.errorText == nil || output == nil {
		return ""
	} else if line := printed.Match(output.Stdout+"\n"+output.Stderr, c.errorText); line != "" {
		return "exit status 0: " + line
	}
	return ""
}

func (p *prompt) addTurn(e wire.Exchange, label int) {
	t := &turn{Exchange: e, of: p, number: len(p.requests) + 1, label: label, own: e.Asked, leg: p.legs}
	p.requests, p.turns, t.base, t.agent = append(p.requests, t), append(p.turns, t), t, p.agentNamed(e.Thread)
	if len(p.earlier) > 0 {
		t.splitOffRecalled()
	}
	if t.questions = []string{p.Text}; p.Text == "" {
		t.questions = openingQuestions(t.own)
	}
	if e.Step == wire.Branch {
		t.branchFrom(p.requests[e.Parent-1])
	} else if e.Parent > 0 {
		t.follow(p.requests[e.Parent-1])
	} else if len(p.earlier) > 0 && p.earlier[len(p.earlier)-1].last() != nil {
		t.handedOver = p.earlier[len(p.earlier)-1].last().handedOver
	}
	t.readHistory()
	t.readReply()
}

// splitOffRecalled parts what a request recalls of earlier prompts from what belongs to its own.
func (t *turn) splitOffRecalled() {
	at := lastAsked(t.Asked.Items, t.of.Text)
	if at < 0 {
		return
	}
	own := *t.Asked
	t.recalled = own.Items[:at]
	own.Items = append(slice.Keep(t.recalled, func(i wire.Item) bool { return i.Kind == wire.System }),
		own.Items[at:]...)
	t.own = &own
}

// follow gives a turn what it inherits from its parent.
func (t *turn) follow(parent *turn) {
	t.parent, parent.next, t.base = parent, cmp.Or(parent.next, t), parent.base
	t.furthest = max(parent.furthest, parent.Due)
	t.kept = slice.Keep(append(slices.Clip(parent.kept), parent), func(k *turn) bool { return k.Due < t.Due })
	if t.of.sees(eventlog.Prompts) {
		t.questions, t.handedOver = parent.questions, parent.handedOver || t.isHandoff()
		return
	}
	// Any client may trim, clear or sum up all but the last reply.
	t.base, t.kept = parent, slice.Keep(t.kept, func(k *turn) bool { return k == parent })
	if t.Step != wire.NewPrompt {
		t.questions = parent.questions
	}
}

// isHandoff reports whether a request answers calls with another system prompt, and with other tools too.
func (t *turn) isHandoff() bool {
	system := strings.TrimSpace(t.own.TextOf(wire.System))
	return len(t.parent.calls) > 0 && system != "" && !wire.SameToolNames(t.own, t.base.own) &&
		!strings.Contains(wire.Steady(system), wire.Steady(strings.TrimSpace(t.base.own.TextOf(wire.System))))
}

// isWhole reports whether the request can be held against the earlier ones.
func (t *turn) isWhole() bool {
	return t.Asked.Err == nil && len(t.Asked.Unresolved) == 0 && !t.handedOver
}

// goesOn reports whether the request is whole, and takes up its parent's reply.
func (t *turn) goesOn() bool {
	return t.isWhole() && (t.Step == wire.Next || t.Step == wire.NewPrompt) && t.parent.Asked.Err == nil
}

// readReply lists the reply's calls. That of the final tool is no call, but the answer.
func (t *turn) readReply() {
	said := &t.Said
	if len(said.Calls) == 1 && said.Calls[0].Name == t.of.Terms.FinalTool && t.of.Terms.FinalTool != "" {
		said.Text, said.Calls = said.Calls[0].Arguments, nil
	}
	for _, made := range said.Calls {
		_, known := t.schemaOf(made.Name)
		// No arguments count as {}, unless the reply was cut.
		parses := rawjson.IsObject(made.Arguments) ||
			said.Failure == nil && !wire.CutShort(*said) && rawjson.IsObject(wire.OrEmpty(made.Arguments))
		c := &call{Call: made, turn: t, key: wire.Key(made.Name, made.Arguments)}
		if c.gated = slices.Contains(t.of.Terms.Gated, made.Name); t.agent == nil {
			c.agent = t.of.agentCalledBy(made)
		}
		c.known = known || c.agent != nil
		c.sound, t.calls = c.known && parses, append(t.calls, c)
	}
}

// schemaOf returns the schema of the named tool, and whether the agent has that tool.
func (t *turn) schemaOf(name string) (json.RawMessage, bool) {
	_, tools := t.given()
	if t.of.Terms.OwnTools {
		tools = slices.Concat(t.Asked.Tools, t.base.Asked.Tools)
	}
	if at := slices.IndexFunc(tools, func(tool spec.Tool) bool { return tool.Name == name }); at >= 0 {
		return tools[at].Parameters, true
	}
	return nil, t.of.Terms.OwnTools && len(tools) == 0 && name != ""
}

// pairRuns gives each run to a call of a reply that is still open. Only requests that overlap leave more than one so.
func (p *prompt) pairRuns(runs []*run) {
	if len(runs) == 0 {
		return
	}
	var open []*call
	if runs[0].Traced {
		open = runs[0].after.calls
	} else {
		open = slice.Keep(p.openCalls(), func(c *call) bool { return c.ran == nil })
	}
	// Of equal calls, a run is that of the one which may run.
	open = append(slice.Drop(open, (*call).withheld), slice.Keep(open, (*call).withheld)...)
	var ran []record.ToolCall
	var due []spec.Call
	for _, r := range runs {
		ran = append(ran, r.ToolCall)
	}
	for _, c := range open {
		due = append(due, spec.Call{Name: c.Name, Arguments: cmp.Or(p.Terms.Receives[c.key], c.Arguments)})
	}
	for i, pair := range wire.Match(wire.Runs(ran), wire.Calls(due)) {
		if pair.At >= 0 {
			c := open[pair.At]
			runs[i].call, runs[i].wait, c.ran = c, c.approval(), runs[i]
		}
	}
}

// earlierAttempt returns the same call in a reply that the loop has since asked for again, if that passes the test.
func (c *call) earlierAttempt(test func(*call) bool) *call {
	at := slices.Index(c.turn.calls, c)
	for t := c.turn.parent; t != nil && max(t.Due, t.furthest) >= c.turn.Due; t = t.parent {
		if t.Due == c.turn.Due && at < len(t.calls) && t.calls[at].key == c.key && test(t.calls[at]) {
			return t.calls[at]
		}
	}
	return nil
}

// openingQuestions returns the user's messages that end a request. One of them is the question.
func openingQuestions(request *wire.Request) (questions []string) {
	for _, item := range request.Items {
		if item.Kind == wire.User && strings.TrimSpace(item.Text) != "" {
			questions = append(questions, item.Text)
		} else if item.Kind != wire.User && item.Kind != wire.System {
			questions = nil
		}
	}
	return questions
}

// lastAsked returns where a prompt last stands in a history, or -1.
// An item that is just the prompt goes before one that quotes it.
func lastAsked(items []wire.Item, prompt string) int {
	prompt = strings.TrimSpace(prompt)
	for _, matches := range []func(text, prompt string) bool{strings.EqualFold, strings.Contains} {
		for at, item := range slices.Backward(items) {
			if item.Kind == wire.User && matches(strings.TrimSpace(item.Text), prompt) {
				return at
			}
		}
	}
	return -1
}
