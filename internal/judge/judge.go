// Package judge reads a log, and says whether each prompt, tool, call, result and text was carried through,
// once and unchanged.
//
//	ruling := judge.Judge(log)
//	fmt.Println(ruling.Verdict, ruling.Findings)
//
// Each checker is a pure function of the log, and says only what was damaged, or what it cannot tell.
// Whether the caller was told is decided afterwards. The judge knows no path, scenario, observer or API.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
)

// The checkers. Those of a turn look at one request, and at what became of the reply before it.
var (
	turnCheckers = []func(*turn, *report){
		checkPrompts, checkPrefix, checkTools, checkAskingAgain, checkCalls, checkEchoes, checkResults, checkTexts,
		checkMemory, checkRetry, checkRuns, checkWithheld, checkOwnKit,
	}
	promptCheckers = []func(*prompt, *report){
		checkApprovals, checkEarlyRuns, checkCancel, checkPauses, checkAgents, checkEnding,
		checkLimit, checkShown, checkClaims,
	}
)

// A Violation is one thing that a loop did wrong or, if its verdict is a skip, one that relay cannot tell.
type Violation struct {
	record.Finding
	// Request is the number of the request in which it shows, or 0.
	Request int
	// Remedy names what would turn a skip into a verdict. Suspected says that what was seen points to a fault.
	Remedy    string
	Suspected bool

	prompt *prompt
	// subject, unless nil, is equal in the violations that are one defect.
	subject any
	// news, unless nil, is what a report must be about to tell the caller of it.
	news *news
	// certain is true if it stands however a reply is read.
	certain bool
}

// A Ruling is the judge's word on a log.
type Ruling struct {
	Verdict  record.Verdict
	Findings []record.Finding
	// Flagged is as in [record.Cell].
	Flagged bool
	// Skip says why the verdict is a skip.
	Skip Violation
	// Calls holds, for each tool run, the number of the call in its reply that it stands for, or 0.
	Calls []int
}

// Judge returns the word on a log.
func Judge(log *eventlog.Log) Ruling {
	c := read(log)
	ruling := Rule(c.check())
	unread, differs := withoutFlags(log)
	if differs && (ruling.Verdict == record.Pass || ruling.Verdict == record.Loud) {
		unaware := Rule(Check(unread))
		if unaware.Verdict == record.Pass {
			ruling = unaware // an error that is only recorded, beside a sound answer, stops nobody
		}
		ruling.Flagged = unaware.Verdict == record.Silent && !cutWhileRetrying(log, ruling)
	}
	for _, r := range c.ran {
		number := 0
		if r.after != nil {
			number = slices.Index(r.after.calls, r.call) + 1
		}
		ruling.Calls = append(ruling.Calls, number)
	}
	return ruling
}

// Check returns every violation in a log, each with its own verdict.
func Check(log *eventlog.Log) []Violation { return read(log).check() }

func (c *conversation) check() (all []Violation) {
	var out report
	for _, p := range c.prompts {
		out.prompt = p
		checkSeparation(p, &out)
	}
	// Where two conversations are mixed, nobody can say which request is whose.
	mixed := len(out.violations) > 0
	for _, p := range c.prompts {
		if out.prompt = p; mixed || !p.canBeJudged(&out) {
			break
		}
		for _, t := range p.turns {
			out.request = t.number
			for _, check := range turnCheckers {
				check(t, &out)
			}
		}
		out.request = 0
		for _, check := range promptCheckers {
			check(p, &out)
		}
	}
	if unseen := c.Lacks(eventlog.Subject); unseen != nil {
		out.unseen(unseen)
	}
	for _, v := range out.violations {
		if v.settle(); v.Verdict != "" {
			all = append(all, *v)
		}
	}
	return all
}

// Rule makes one finding of the violations with one code, and gives the worst verdict. One defect counts once.
func Rule(violations []Violation) Ruling {
	r := Ruling{Verdict: record.Pass, Findings: []record.Finding{}}
	counted := map[any]record.Verdict{}
	for _, v := range violations {
		earlier, seen := counted[v.subject]
		switch {
		case v.Verdict == record.Skip && (r.Skip.Detail == "" || v.Suspected && !r.Skip.Suspected):
			r.Skip = v
		case v.Verdict != record.Skip && (v.subject == nil || !seen || record.Worse(earlier, v.Verdict) != earlier):
			counted[v.subject] = v.Verdict
			r.add(v)
		}
	}
	isShownOnly := func(f record.Finding) bool { return f.Verdict == record.Pass }
	isWorst := func(f record.Finding) bool { return f.Code.Harm() == record.Unapproved }
	r.Findings = append(slice.Drop(r.Findings, isShownOnly), slice.Keep(r.Findings, isShownOnly)...)
	r.Findings = append(slice.Keep(r.Findings, isWorst), slice.Drop(r.Findings, isWorst)...)
	if r.Verdict.Failed() {
		r.Skip = Violation{}
	} else if r.Skip.Detail != "" {
		r.Verdict = record.Skip
	}
	return r
}

func (r *Ruling) add(v Violation) {
	r.Verdict = record.Worse(r.Verdict, v.Verdict)
	if len(v.prompt.prompts) > 1 {
		v.Detail = fmt.Sprintf("in prompt %d: %s", slices.Index(v.prompt.prompts, v.prompt)+1, v.Detail)
	}
	at := slices.IndexFunc(r.Findings, func(earlier record.Finding) bool { return earlier.Code == v.Code })
	if at < 0 {
		r.Findings = append(r.Findings, v.Finding)
		return
	}
	const mostLines = 12
	earlier := &r.Findings[at]
	earlier.Verdict = record.Worse(earlier.Verdict, v.Verdict)
	if strings.Count(earlier.Detail, "\n") < mostLines {
		earlier.Detail += "\n" + v.Detail
	}
}

// canBeJudged reports whether relay has the whole of a prompt, and notes why not.
func (p *prompt) canBeJudged(out *report) bool {
	if p.end == nil {
		return true
	} else if p.end.Ending == record.Cancelled {
		out.unsure("the run was cancelled")
		return false
	}
	for _, t := range p.turns {
		switch {
		case t.Failed(record.OverLimit):
			out.unsure("relay stopped the run at one of its limits: %s", t.Said.Failure.Message)
		case t.Failed(record.OwnBug):
			out.unsure("relay failed on request %d, which is a bug of its own: %s", t.label, t.Said.Failure.Message)
		case t.Failed(record.Unreadable):
			out.unsure("relay cannot read reply %d: %s", t.label, clip(t.Said.Failure.Message))
		case len(t.Asked.Unresolved) > 0 && !t.Failed(record.Rejected):
			out.unsure("request %d refers to %s, which relay has not seen", t.label, clip(t.Asked.Unresolved[0]))
		default:
			continue
		}
		return false
	}
	return true
}

// A report gathers what the checkers return.
type report struct {
	violations []*Violation
	// prompt and request are those that are being checked.
	prompt  *prompt
	request int
}

// fail notes a violation that concerns the reply of a turn, or of none.
func (r *report) fail(code record.Code, t *turn, format string, args ...any) *Violation {
	v := &Violation{Request: r.request, prompt: r.prompt}
	v.Code, v.Detail = code, fmt.Sprintf(format, args...)
	if t != nil {
		v.Turn = t.number
	}
	r.violations = append(r.violations, v)
	return v
}

// unsure notes something that relay cannot tell.
func (r *report) unsure(format string, args ...any) *Violation {
	v := r.fail("", nil, format, args...)
	v.Verdict = record.Skip
	return v
}

func (r *report) unseen(fact *eventlog.Unknown) { r.unsure("%s", fact.Why).Remedy = fact.Remedy }

// needsRuns notes something that only the tools' runs could tell.
func (r *report) needsRuns(format string, args ...any) *Violation {
	unseen, v := r.prompt.Lacks(eventlog.Runs), r.unsure(format, args...)
	v.Detail, v.Remedy = v.Detail+"; "+unseen.Why, unseen.Remedy
	return v
}

// of names the thing that is damaged, so that its defect counts once.
func (v *Violation) of(subject any) *Violation { v.subject = subject; return v }

// once is for a fault that would show in every later request of its prompt.
func (v *Violation) once() *Violation { return v.of([2]any{v.prompt, v.Code}) }

// fix gives the violation a fix of its own.
func (v *Violation) fix(text string) *Violation { v.OwnFix = text; return v }

// loudIf is for damage that came out by itself, as an error in the conversation.
func (v *Violation) loudIf(cameOut bool) *Violation {
	if cameOut {
		v.Verdict = cmp.Or(v.Verdict, record.Loud)
	}
	return v
}

// mostQuoted is as much of a text as a finding quotes.
const mostQuoted = 200

func clip(text string) string { return safe.Brief(text, mostQuoted) }

// cutWhileRetrying reports whether a loop that has failed loudly was still at its retries when its time was up.
// How that end shows says nothing of the fault, and with a random backoff it comes by chance.
func cutWhileRetrying(log *eventlog.Log, ruling Ruling) bool {
	return log.Terms.AboutRetries && ruling.Verdict == record.Loud &&
		slices.ContainsFunc(log.Events, func(e eventlog.Event) bool {
			return e.Return != nil && e.Return.Ending == record.TimedOut
		})
}
