package judge

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A wait is one entry of a pause: a call as the caller was shown it.
type wait struct {
	spec.Call
	after *turn
	// call is the model's that it stands for, or nil. With again, that one had been decided already.
	call  *call
	again bool
	// decision is nil until one has come.
	decision *spec.Decision
}

func (w *wait) approved() bool { return w != nil && w.decision != nil && w.decision.Approved }

func (w *wait) refused() bool { return w != nil && w.decision != nil && !w.decision.Approved }

// withheld reports whether a call was right not to run: it is gated, and was not approved.
func (c *call) withheld() bool { return c.gated && c.sound && c.ran == nil && !c.wait.approved() }

// openCalls returns the calls of the replies that no request has gone on from, the latest reply first.
func (p *prompt) openCalls() (open []*call) {
	for _, t := range slices.Backward(p.turns) {
		if t.next == nil {
			open = append(open, t.calls...)
		}
	}
	return open
}

// addWaits pairs what a caller was shown with the model's calls.
func (p *prompt) addWaits(shown []spec.Call) {
	var waits []*wait
	for _, one := range shown {
		waits = append(waits, &wait{Call: one, after: p.last()})
	}
	isDecided := func(c *call) bool { return c.wait != nil && c.wait.decision != nil }
	pair := func(calls []*call, exactly bool) {
		unpaired := slice.Keep(waits, func(w *wait) bool { return w.call == nil })
		var left, right []spec.Call
		for _, w := range unpaired {
			left = append(left, w.Call)
		}
		for _, c := range calls {
			right = append(right, c.Call)
		}
		for i, match := range wire.Match(wire.Calls(left), wire.Calls(right)) {
			if w := unpaired[i]; match.At >= 0 && (match.SameArguments || !exactly) {
				w.call, w.again = calls[match.At], isDecided(calls[match.At])
				w.call.wait = cmp.Or(w.call.wait, w)
			}
		}
	}
	unshown := func() []*call { return slice.Keep(p.openCalls(), func(c *call) bool { return c.wait == nil }) }
	pair(unshown(), true)
	var decided []*call
	for _, t := range slices.Backward(p.turns) {
		decided = append(decided, slice.Keep(t.calls, isDecided)...)
	}
	pair(decided, true)
	pair(unshown(), false)
	p.waits = append(p.waits, waits...)
}

func (p *prompt) addDecision(decision *spec.Decision) {
	isOpen := func(w *wait) bool { return w.Call == decision.Call && w.decision == nil }
	if at := slices.IndexFunc(p.waits, isOpen); at >= 0 {
		p.waits[at].decision = decision
	}
}

// whole returns a prompt's return with what the caller was shown, and told of the usage, at its pauses.
func (p *prompt) whole(last *eventlog.Return) *eventlog.Return {
	end := *last
	for _, pause := range slices.Backward(p.pauses) {
		if n := len(pause.Shown); n > 0 && len(end.Shown) > 0 {
			end.Shown = slices.Concat(pause.Shown[:n-1], []string{pause.Shown[n-1] + end.Shown[0]}, end.Shown[1:])
		}
		if before := pause.Usage; before != nil && !p.Terms.RunningUsage {
			since := cmp.Or(end.Usage, &spec.Usage{})
			end.Usage = &spec.Usage{Input: before.Input + since.Input, Output: before.Output + since.Output}
		}
	}
	return &end
}

// checkPauses checks that the caller was shown each call as the model made it, and was asked about it once.
func checkPauses(p *prompt, out *report) {
	for _, w := range p.waits {
		switch {
		case w.call == nil:
			out.fail(record.WrongPause, w.after, "the caller was asked about a call that no open reply holds: %s",
				show(w.Call))
		case w.again:
			out.fail(record.WrongPause, w.after, "the caller was asked again about %s, after deciding on it", w.call).
				of(w.call).loudIf(true).fix("Keep a decision with the saved state, and go on from it.")
		case w.call.sound && !keepsArguments(w.call.Arguments, w.Arguments, w.call.mayGain):
			out.fail(record.WrongPause, w.after, "the model asked for %s\nthe caller was shown %s",
				w.call, show(w.Call))
		}
	}
	for _, pause := range p.pauses {
		if pause.Output != nil && pause.Remark == "" && pause.Error == "" {
			out.fail(record.WrongPause, nil,
				"it stopped for a decision on %s, printed no word of that and exited with 0",
				show(slice.First(pause.Waiting))).once().fix("Print what waits for a decision.")
		}
	}
}

// failHiddenPause notes a gated call that was left open, with no word to the caller. It reports whether there is one.
func failHiddenPause(t *turn, out *report) bool {
	hidden := slice.Keep(t.calls, func(c *call) bool { return c.withheld() && c.wait == nil })
	if len(hidden) > 0 {
		out.fail(record.WrongPause, t, "%s needs an approval, and the caller was never asked\nthe answer was %q",
			hidden[0], clip(t.of.end.Answer)).unless(news{reasons: anyReason, givesUp: true})
	}
	return len(hidden) > 0
}
