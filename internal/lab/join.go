package lab

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// EndsConversation reports whether no further prompt can follow this one.
// After a request that the provider refused, the next would only be refused for the same reason.
func (r *Result) EndsConversation() bool {
	if last := len(r.Exchanges) - 1; last >= 0 && r.Exchanges[last].Failed(record.Rejected) {
		return true
	}
	return slices.Contains([]record.Ending{record.Crashed, record.Hung, record.Cancelled, record.Refused}, r.Ending)
}

// Join makes one result of the judged prompts of a conversation. It passes only if each of them does.
func Join(rounds []Result) Result {
	if len(rounds) == 1 {
		return rounds[0]
	}
	// The last one gives the answer and the ending.
	all := rounds[len(rounds)-1]
	all.Prompt = rounds[0].Prompt
	all.Trace = []spec.Step{}
	all.ToolCalls = []record.ToolCall{}
	all.Findings = []record.Finding{}
	all.Exchanges, all.ReportedUsage, all.Usage, all.Outside = nil, nil, nil, nil
	all.MS, all.Took, all.RefusedCalls, all.Verdict, all.Reason = record.Times{}, 0, 0, record.Pass, ""
	for i, r := range rounds {
		all.addFindings(r, i+1)
		all.addSteps(r)
		all.Rounds = append(all.Rounds, r.AllRounds()...)
		all.Verdict, all.Reason = record.Worse(all.Verdict, r.Verdict), cmp.Or(all.Reason, r.Reason)
		all.Unreached, all.Suspect = all.Unreached || r.Unreached, all.Suspect || r.Suspect
	}
	all.SetExchanges(all.Exchanges)
	if all.Verdict.Failed() {
		all.Reason = ""
	} else if all.Reason != "" {
		all.Verdict = record.Skip
	}
	return all
}

// addFindings keeps one finding for each code: the first of the worst.
func (r *Result) addFindings(round Result, number int) {
	for _, finding := range round.Findings {
		finding.Detail = fmt.Sprintf("in prompt %d: %s", number, finding.Detail)
		if finding.Turn > 0 {
			finding.Turn += len(r.Exchanges)
		}
		at := slices.IndexFunc(r.Findings, func(earlier record.Finding) bool { return earlier.Code == finding.Code })
		if at < 0 {
			r.Findings = append(r.Findings, finding)
		} else if earlier := r.Findings[at].Verdict; record.Worse(earlier, finding.Verdict) != earlier {
			r.Findings[at] = finding
		}
	}
}

// addSteps appends what happened in a round, with its turns and its clock going on from the earlier ones.
func (r *Result) addSteps(round Result) {
	later := func(span record.Span) record.Span {
		return record.Span{StartMS: span.StartMS + r.Took, EndMS: span.EndMS + r.Took}
	}
	for _, ran := range round.ToolCalls {
		ran.Span, ran.Turn = later(ran.Span), ran.Turn+len(r.Exchanges)
		r.ToolCalls = append(r.ToolCalls, ran)
	}
	for _, exchange := range round.Exchanges {
		if exchange.Span = later(exchange.Span); exchange.FirstByteMS > 0 {
			exchange.FirstByteMS += r.Took
		}
		r.Exchanges = append(r.Exchanges, exchange)
	}
	if round.CancelledMS > 0 {
		r.CancelledMS = round.CancelledMS + r.Took
	}
	if usage := round.ReportedUsage; usage != nil {
		soFar := cmp.Or(r.ReportedUsage, &spec.Usage{})
		r.ReportedUsage = &spec.Usage{Input: soFar.Input + usage.Input, Output: soFar.Output + usage.Output}
	}
	r.Trace, r.Outside = append(r.Trace, round.Trace...), append(r.Outside, round.Outside...)
	r.MS = record.Times{
		Total: r.MS.Total + round.MS.Total, Model: r.MS.Model + round.MS.Model, Tools: r.MS.Tools + round.MS.Tools,
		Loop: r.MS.Loop + round.MS.Loop,
	}
	r.Took, r.RefusedCalls = r.Took+round.Took, r.RefusedCalls+round.RefusedCalls
}
