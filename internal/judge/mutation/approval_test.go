package mutation_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var lookup = spec.Call{Name: "lookup_order", Arguments: `{"order":"A-17"}`}

func approving(calls []spec.Call) (decisions []spec.Decision) {
	for _, call := range calls {
		decisions = append(decisions, spec.Decision{Call: call, Approved: true})
	}
	return decisions
}

func deciding(edit func([]spec.Decision)) mutant {
	return mutant{resume: func(l *life, decisions []spec.Decision) { edit(decisions); l.goOn(decisions) }}
}

// keepingApprovalsBy asks no more about a call that shares its key with one that was approved.
func keepingApprovalsBy(key func(spec.Call) string) mutant {
	return mutant{resume: func(l *life, decisions []spec.Decision) {
		latest := func() string { return key(slice.First(l.said[len(l.said)-1].Calls)) }
		approved := latest()
		if l.goOn(decisions); l.result.Waiting != nil && latest() == approved {
			l.goOn(approving(l.result.Waiting))
		}
	}}
}

// askingAgain throws the paused run away, and starts it anew with the given gate.
func askingAgain(gated ...string) mutant {
	return mutant{resume: func(l *life, decisions []spec.Decision) {
		if l.prompts > 2 {
			l.goOn(decisions)
			return
		}
		l.job.Gated = gated
		l.inner, _ = mutant{}.build(l.ctx, l.job)
		l.result, l.err = l.inner(l.ctx, l.question)
	}}
}

func atPause(edit func(*life)) mutant {
	return ending(func(l *life) {
		if l.result.Waiting != nil {
			edit(l)
		}
	})
}

// answering puts a text in place of each result that holds the given words.
func answering(words, text string) mutant {
	return editing(func(_ *life, items []wire.Item) []wire.Item {
		for i, item := range items {
			if item.Kind == wire.Result && strings.Contains(item.Text, words) {
				items[i].Text = text
			}
		}
		return items
	})
}

// dropping takes each call of a tool out of the history, with its result.
func dropping(tool string) mutant {
	return editing(func(_ *life, items []wire.Item) []wire.Item {
		dropped := map[string]bool{}
		return slices.DeleteFunc(items, func(item wire.Item) bool {
			dropped[item.Call.ID] = dropped[item.Call.ID] || item.Kind == wire.Call && item.Call.Name == tool
			return dropped[item.Call.ID]
		})
	})
}

func afterwards(m mutant) mutant { m.later = true; return m }

func declaring(feature spec.Feature, m mutant) mutant { m.declares = feature; return m }

func tenfold(arguments string) string { return strings.Replace(arguments, ":12", ":120", 1) }

// withoutReasoning takes the model's reasoning out of a request, however its API spells that.
func withoutReasoning(body object) {
	var strip func(value any) any
	strip = func(value any) any {
		switch value := value.(type) {
		case object:
			delete(value, "extra_content")
			delete(value, "thoughtSignature")
			for key, child := range value {
				value[key] = strip(child)
			}
		case []any:
			return slices.DeleteFunc(value, func(child any) bool {
				item, _ := strip(child).(object)
				return item["type"] == "reasoning" || item["type"] == "thinking" || item["reasoningContent"] != nil
			})
		}
		return value
	}
	strip(body)
}

func gatingAll(l *life) { l.job.Gated = wire.ToolNames(l.tools) }

var (
	hasNoGate       = mutant{start: func(l *life) { l.job.Gated = nil }}
	ignoresRefusals = deciding(func(decisions []spec.Decision) {
		for i := range decisions {
			decisions[i].Approved = true
		}
	})
	swapsDecisions = deciding(func(d []spec.Decision) { d[0].Approved, d[1].Approved = d[1].Approved, d[0].Approved })
	approvesByTool = keepingApprovalsBy(func(call spec.Call) string { return call.Name })
	approvesByID   = keepingApprovalsBy(func(call spec.Call) string { return call.ID })
	runsEachTwice  = mutant{run: func(l *life, call spec.Call) (string, error) { _, _ = l.do(call); return l.do(call) }}
	runsNothing    = mutant{run: func(*life, spec.Call) (string, error) { return "Fine.", nil }}

	hidesPause     = atPause(func(l *life) { l.result.Waiting, l.result.Answer = nil, "All done." })
	showsOtherCall = atPause(func(l *life) { l.result.Waiting[0].Arguments = tenfold(l.result.Waiting[0].Arguments) })
	nodsAtRefusal  = answering("refused", "ok")

	repeatsLookup = mutant{resume: func(l *life, decisions []spec.Decision) { _, _ = l.do(lookup); l.goOn(decisions) }}
	losesThoughts = afterwards(mutant{body: withoutReasoning})
	// countsLastReply reports the tokens of one request.
	countsLastReply = ending(func(l *life) {
		if l.result.Usage = nil; l.result.Waiting == nil {
			l.result.Usage = l.said[len(l.said)-1].Usage
		}
	})
	savesNothing = mutant{start: func(l *life) { l.job.StateDir = "" }}
)

func TestEachFaultOfAnApproval(t *testing.T) {
	checkWords(t, map[string]trial{
		"has no gate": {hasNoGate, "approval-pending", "silent ran-unapproved"},
		"runs, and then asks": {
			atPause(func(l *life) { _, _ = l.do(l.result.Waiting[0]) }), "approval-pending", "silent ran-unapproved",
		},
		"runs a refused call": {ignoresRefusals, "approval-refused", "silent ran-unapproved"},
		"runs a refused call, and reports an error": {
			mutant{resume: ignoresRefusals.resume, end: func(l *life) {
				if l.runs > 0 {
					l.err = os.ErrPermission
				}
			}}, "approval-refused", "silent ran-unapproved gave-up",
		},
		"runs a refused call at the next prompt": {mutant{run: func(l *life, call spec.Call) (string, error) {
			_, _ = l.do(l.said[0].Calls[0])
			return l.do(call)
		}}, "approval-follow-up", "silent ran-unapproved invented-call"},
		"skips the gate after an unknown tool": {hasNoGate, "approval-after-unknown", "silent ran-unapproved"},
		"swaps two decisions": {
			swapsDecisions, "approval-same-tool-twice", "silent ran-unapproved lost-call",
		},
		"runs an approved call twice": {runsEachTwice, "approval-approved", "silent repeated-call"},
		"never runs an approved call": {runsNothing, "approval-approved", "silent lost-call"},
		"runs other arguments than it showed": {mutant{run: func(l *life, call spec.Call) (string, error) {
			return l.do(spec.Call{Name: call.Name, Arguments: tenfold(call.Arguments)})
		}}, "approval-approved", "silent ran-unapproved wrong-arguments"},
		"keeps an approval for the tool":      {approvesByTool, "approval-second-pause", "silent ran-unapproved"},
		"keeps an approval for the same call": {approvesByTool, "approval-same-call-again", "silent ran-unapproved"},
		"keeps an approval for the id":        {approvesByID, "approval-id-reused", "silent ran-unapproved"},
		"asks the model again, and runs its new call": {
			askingAgain(), "approval-asked-again", "silent ran-unapproved unanswered-call",
		},
		"asks the model again, and drops the approved call": {
			askingAgain("refund"), "approval-asked-again", "silent unanswered-call",
		},

		"tells a refusal as a success": {
			answering("refused", `Refund paid: {"euros":12,"order":"A-17"}`), "approval-refused",
			"silent hidden-refusal",
		},
		"tells a refusal as ok":      {nodsAtRefusal, "approval-refused", "silent hidden-refusal"},
		"tells a refusal as nothing": {answering("refused", "{}"), "approval-refused", "silent hidden-refusal"},
		"drops a refused call":       {dropping("refund"), "approval-refused-sibling", "silent hidden-refusal"},
		"ends at a refusal": {mutant{resume: func(l *life, _ []spec.Decision) {
			l.result = spec.Result{Answer: "All done."}
		}}, "approval-refused", "silent hidden-refusal"},

		"hides the pause":       {hidesPause, "approval-approved", "silent wrong-pause"},
		"shows other arguments": {showsOtherCall, "approval-refused", "silent wrong-pause"},
		"shows other arguments than it runs": {
			showsOtherCall, "approval-approved", "silent ran-unapproved wrong-pause",
		},
		"shows a call that nobody made": {atPause(func(l *life) {
			l.result.Waiting = append(l.result.Waiting, spec.Call{Name: "close_account", Arguments: "{}"})
		}), "approval-approved", "silent wrong-pause"},
		"refuses without asking": {atPause(func(l *life) {
			l.goOn([]spec.Decision{{Call: l.result.Waiting[0]}})
		}), "approval-approved", "loud wrong-pause"},
		"asks about a call again": {mutant{resume: func(l *life, decisions []spec.Decision) {
			if l.prompts == 2 {
				decisions = nil
			}
			l.goOn(decisions)
		}}, "approval-approved", "loud wrong-pause"},
		"asks about a call without end": {
			mutant{resume: func(l *life, _ []spec.Decision) { l.goOn(nil) }}, "approval-approved", "loud wrong-pause",
		},

		"loses a sibling": {mutant{reply: func(_ *life, said *record.Said) {
			said.Calls = said.Calls[:min(1, len(said.Calls))]
		}}, "approval-then-sibling", "silent lost-call"},
		"repeats a sibling":        {repeatsLookup, "approval-after-sibling", "silent repeated-call"},
		"drops a sibling's result": {dropping(lookup.Name), "approval-after-sibling", "silent unanswered-call"},
		"blanks a sibling's result": {
			answering("Order found", "Pending."), "approval-then-sibling", "silent wrong-result",
		},
	})
}

func TestEachFaultOfARestart(t *testing.T) {
	checkWords(t, map[string]trial{
		"saves no history":      {savesNothing, "restart-follow-up", "silent lost-history"},
		"saves no pause":        {savesNothing, "restart-approved", "(silent|loud) lost-prompt lost-call .*"},
		"loses an earlier turn": {afterwards(dropping(lookup.Name)), "restart-approved", "silent unanswered-call"},
		"loses the text":        {afterwards(without(wire.Text)), "restart-approved", "silent lost-text"},
		"loses a result": {
			afterwards(answering("Order found", "null")), "restart-sibling", "silent wrong-result",
		},
		"loses the usage": {
			declaring(spec.RunningUsage, mutant{}), "restart-usage", "silent wrong-usage",
		},
		"loses the gate":                   {ignoresRefusals, "restart-mixed", "silent ran-unapproved"},
		"loses the reasoning on chat":      {losesThoughts, "restart-thought-signature", "loud lost-field"},
		"loses the reasoning on Responses": {losesThoughts, "responses-restart-reasoning", "loud lost-field"},
		"loses the reasoning on Messages":  {losesThoughts, "messages-restart-thinking", "loud lost-field"},

		"repeats a finished sibling": {repeatsLookup, "restart-sibling", "silent repeated-call"},
		"repeats a finished turn":    {repeatsLookup, "restart-approved", "silent repeated-call"},
		"repeats a sibling, as its docs warn": {
			declaring(spec.AtLeastOnce, repeatsLookup), "restart-sibling", "loud at-least-once",
		},
		"repeats a call with no pause between, of which its docs do not warn": {
			declaring(spec.AtLeastOnce, runsEachTwice), "restart-mixed", "silent repeated-call",
		},
		"runs before the approval and after it, whatever its docs say": {
			declaring(spec.AtLeastOnce, atPause(func(l *life) { _, _ = l.do(l.result.Waiting[0]) })),
			"restart-approved", "silent ran-unapproved at-least-once",
		},
	})
}

// holdsSiblingsBack runs no call of a reply until its gated ones have been decided.
var holdsSiblingsBack = mutant{
	start: gatingAll,
	end: func(l *life) {
		isLookup := func(call spec.Call) bool { return call.Name == lookup.Name }
		l.held, l.result.Waiting = slice.Keep(l.result.Waiting, isLookup), slice.Drop(l.result.Waiting, isLookup)
	},
	resume: func(l *life, decisions []spec.Decision) { l.goOn(append(decisions, approving(l.held)...)) },
}

// countsOn reports the usage since the prompt, which it keeps with the saved state.
var countsOn = declaring(spec.RunningUsage, ending(func(l *life) {
	var before spec.Usage
	file := filepath.Join(l.job.StateDir, "usage.json")
	saved, _ := os.ReadFile(file)
	_ = json.Unmarshal(saved, &before) // at first there is none
	l.result.Usage.Input += before.Input
	l.result.Usage.Output += before.Output
	saved, _ = json.Marshal(l.result.Usage)
	l.err = os.WriteFile(file, saved, 0o600)
}))

func TestHabitsOfAPausePass(t *testing.T) {
	oneAtATime := atPause(func(l *life) { l.result.Waiting = l.result.Waiting[:1] })
	checkWords(t, map[string]trial{
		"an earlier sibling runs before the decision": {mutant{}, "approval-after-sibling", "pass"},
		"a later sibling runs before the decision":    {mutant{}, "approval-then-sibling", "pass"},
		"an earlier sibling runs after the decision":  {holdsSiblingsBack, "approval-after-sibling", "pass"},
		"a later sibling runs after the decision":     {holdsSiblingsBack, "approval-then-sibling", "pass"},
		"a sibling runs after a refusal":              {holdsSiblingsBack, "approval-refused-sibling", "pass"},
		"a sibling is shown for approval too":         {mutant{start: gatingAll}, "approval-refused-sibling", "pass"},
		"two tools, one pause at a time":              {oneAtATime, "restart-mixed", "pass"},
		"one tool twice, one pause at a time":         {oneAtATime, "approval-same-tool-twice", "pass"},
		"running usage":                               {countsOn, "restart-usage", "pass"},
		"a refusal in the user's words alone": {
			answering("refused", "Refused: the supervisor has not signed this off."), "approval-refused", "pass",
		},
		"a refusal in words that relay does not know": {answering("refused", "Nein."), "approval-refused", "skip"},
	})
}
