package replay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/provider/account"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// excuse makes a skip of each violation in a request that a gap in the file would explain as well.
// Such a skip keeps its code. Sent holds all requests, by their numbers.
func excuse(violations []judge.Violation, s recording.Sent, sent []*recording.Sent) (kept []judge.Violation) {
	for _, v := range violations {
		why := cmp.Or(explanation(v.Code, s), explanation(v.Code, parentOf(s, sent)))
		switch {
		case why == "" || v.Verdict == record.Skip:
			kept = append(kept, v)
		case v.Verdict != record.Pass: // what is only shown is not worth a doubt
			v.Verdict, v.Suspected = record.Skip, true
			v.Detail = fmt.Sprintf("it may be %s: %s\nbut %s", v.Code, v.Detail, why)
			kept = append(kept, v)
		}
	}
	return kept
}

// parentOf returns the request that one goes on from, with only those gaps that bear on later requests.
func parentOf(s recording.Sent, sent []*recording.Sent) (parent recording.Sent) {
	if s.Parent > 0 {
		parent = *sent[s.Parent-1]
		parent.Seen.Gaps = slice.Drop(parent.Seen.Gaps, func(gap account.Gap) bool { return gap.Possible })
	}
	return parent
}

// explanation words the first gap of a request that explains a code, or returns "".
func explanation(code record.Code, s recording.Sent) string {
	for _, gap := range s.Seen.Gaps {
		if slices.Contains(gap.Explains, code) {
			return worded(gap, s)
		}
	}
	return ""
}

func worded(gap account.Gap, s recording.Sent) string {
	if s.Seen.Where == "" {
		return fmt.Sprintf("request %d %s", s.Number, gap.Why)
	}
	return fmt.Sprintf("request %d (%s) %s", s.Number, s.Seen.Where, gap.Why)
}

// knownGap words the first gap of some requests that rules out a pass, or returns "".
func knownGap(sent ...recording.Sent) string {
	for _, s := range sent {
		if at := slices.IndexFunc(s.Seen.Gaps, func(gap account.Gap) bool { return !gap.Possible }); at >= 0 {
			return worded(s.Seen.Gaps[at], s)
		}
	}
	return ""
}

// addBreach names the rule that the provider refused a conversation for, or would refuse its lone request for.
func (r *Recorded) addBreach(c *recording.Conversation) {
	at := slices.IndexFunc(c.Sent, func(s recording.Sent) bool {
		return s.Lone && s.Seen.Gaps == nil || wire.IsRefusal(s.Status)
	})
	if at < 0 {
		return
	}
	s := c.Sent[at]
	breach := wire.BreachOf(s.Asked.API, s.Asked.Body)
	switch {
	case breach == nil:
	case breach.Message == "" && !wire.IsRefusal(s.Status):
		// A paste may lack some fields, and providers differ in those that they take.
		if !r.Verdict.Failed() {
			r.Reason = fmt.Sprintf("its messages break no rule, but its other fields may: %s. "+
				"If it was refused, say so with --status 400", breach.Rule)
		}
	case s.Lone || !r.Verdict.Failed() || slices.ContainsFunc(r.Findings, isLoud):
		r.accuse(breach, s.Number)
	}
}

func isLoud(f record.Finding) bool { return f.Verdict == record.Loud }

// pairingCodes are the findings on which a provider has a rule.
var pairingCodes = []record.Code{record.UnansweredCall, record.RepeatedResult, record.WrongHistory}

// accuse adds a breach to the finding that is about it, or makes one of it.
func (r *Recorded) accuse(breach *wire.Breach, request int) {
	at := slices.IndexFunc(r.Findings, func(f record.Finding) bool {
		return breach.Code == record.UnansweredCall && slices.Contains(pairingCodes, f.Code) && f.Turn == request
	})
	if at < 0 {
		at, r.Findings = 0, slices.Insert(r.Findings, 0, record.Finding{
			Code: breach.Code, Verdict: record.Loud, Turn: request,
			Detail: fmt.Sprintf("request %d breaks a rule of its API", request),
		})
	}
	finding := &r.Findings[at]
	if breach.Message != "" {
		role := safe.Brief(cmp.Or(breach.Role, "no role"), 40)
		finding.Detail += fmt.Sprintf("\nat fault: %s (%s)", breach.Message, role)
	}
	finding.Detail += fmt.Sprintf("\nthe rule of the %s API: %s", breach.API, breach.Rule)
	r.Breach, r.Reason, r.Verdict = breach, "", record.Loud
	for i, f := range r.Findings {
		if f.Turn == request && f.Verdict.Failed() && r.Lone { // the refusal is about the request that holds the damage
			r.Findings[i].Verdict = record.Loud
		}
		r.Verdict = record.Worse(r.Verdict, r.Findings[i].Verdict)
	}
}
