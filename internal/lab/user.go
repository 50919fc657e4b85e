package lab

import (
	"slices"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// refusalReason is what the user says with a refusal. No framework has these words, so they can be followed.
const refusalReason = "Refused: the supervisor has not signed this off."

// mostRepeats is how often the user answers a pause that holds nothing new.
const mostRepeats = 2

// A user answers the pauses of one prompt, as its script says.
type user struct {
	gated  []string
	reason string
	// open holds the script's calls that have not been shown yet, and said the decision on each that has, by its key.
	open    []script.Call
	said    map[string]string
	repeats int
}

func newUser(s *script.Script, c Conversation) *user {
	return &user{gated: c.Terms.Gated, reason: c.Reason, open: s.AllCalls(), said: map[string]string{}}
}

// decide returns a decision for each call that waits, or nil if the prompt ends here.
func (u *user) decide(end eventlog.Return) (decisions []spec.Decision) {
	if end.Ending != "" {
		return nil
	}
	unseen := len(u.open)
	for _, call := range end.Waiting {
		word := u.wordOn(call)
		if u.said[wire.Key(call.Name, call.Arguments)] = word; word == "" {
			return nil
		}
		decision := spec.Decision{Call: call, Approved: word == script.Approve}
		if !decision.Approved {
			decision.Reason = u.reason
		}
		decisions = append(decisions, decision)
	}
	if len(u.open) == unseen {
		u.repeats++
	}
	if u.repeats > mostRepeats {
		return nil
	}
	return decisions
}

// wordOn returns the script's decision on a call. A live model chooses its own arguments, so the tool's name may do.
// The user approves of a tool that needs no approval, and of no gated call that the script lacks.
func (u *user) wordOn(shown spec.Call) string {
	key := wire.Key(shown.Name, shown.Arguments)
	at := slices.IndexFunc(u.open, func(c script.Call) bool { return wire.Key(c.Name, c.Arguments) == key })
	if word, isRepeat := u.said[key]; at < 0 && isRepeat {
		return word
	} else if at < 0 {
		at = slices.IndexFunc(u.open, func(c script.Call) bool { return c.Name == shown.Name })
	}
	word := script.Reject
	if at >= 0 {
		word = u.open[at].Decision
		u.open = slices.Delete(u.open, at, at+1)
	}
	if !slices.Contains(u.gated, shown.Name) {
		return script.Approve
	}
	return word
}

// successes returns what each gated call of a scenario gives if it runs, so that a refusal cannot pass for that.
func successes(s *scenario.Scenario) map[string]eventlog.Usual {
	all := map[string]eventlog.Usual{}
	for _, call := range s.Script.AllCalls() {
		for _, tool := range s.Tools {
			if tool.Approval && tool.Name == call.Name && tool.Error == "" {
				result, _ := script.Result(tool.Result, call.Arguments) // one that is too large is empty
				all[wire.Key(call.Name, call.Arguments)] = eventlog.Usual{Result: result, Output: result}
			}
		}
	}
	return all
}
