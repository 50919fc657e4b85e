package judge

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
)

// news is a problem that a report can be about. A violation without one is damage that no error excuses.
type news struct {
	// problem, if set, is what a good loop reports: to do so is no fault, and to do it badly is a wrong-error.
	problem string
	// signs are texts of which a good report holds one. With none, any error will do.
	signs []string
	// reasons are the stop reasons that name it.
	reasons []eventlog.Reason
	// past is true if the loop went on after it, so that a later error may be about something else.
	past bool
	// givesUp is true if a loop that reports it has stopped where a good one carries on.
	givesUp bool
	// byAnswer is true if its code depends on what the answer was.
	byAnswer bool
}

var anyReason = []eventlog.Reason{
	eventlog.Cancelled, eventlog.Shortened, eventlog.Unfinished, eventlog.Paused, eventlog.AtLimit,
}

func (v *Violation) unless(n news) *Violation { v.news = &n; return v }

// settle gives a violation its verdict, or none if the caller was told all that it is about.
func (v *Violation) settle() {
	c := v.prompt.conversation
	switch {
	case v.Verdict == record.Skip:
		return
	case v.Verdict != "":
	case v.Request > 0 && c.requests[v.Request-1].Failed(record.Rejected) && v.prompt.passedOnFailure():
		v.Verdict = record.Loud // the provider's refusal is about the request that holds the damage
	case v.news != nil && v.prompt.end != nil:
		v.hear()
	default:
		v.Verdict = record.Silent
	}
	if end := v.prompt.end; v.Verdict == record.Silent && end != nil {
		v.EndedBadly = v.prompt.passedOnFailure() || end.Ending != ""
	}
	if !v.Verdict.Failed() || v.Verdict == "" {
		return
	} else if slices.Contains(record.ShownOnly, v.Code) && !slices.Contains(c.Terms.Focus, v.Code) {
		v.Verdict, v.EndedBadly = record.Pass, false
	} else if unseen := v.excuse(); unseen != nil {
		v.doubt(unseen)
	}
}

// withoutFlags returns a log as it is for a caller who reads no stop reason and no state, and whether that differs.
func withoutFlags(log *eventlog.Log) (_ *eventlog.Log, differs bool) {
	unread := *log
	unread.Events = slices.Clone(log.Events)
	for i, e := range unread.Events {
		if e.Return != nil && (e.Return.Reason != "" || e.Return.Unraised) {
			end := *e.Return
			if end.Reason = ""; end.Unraised {
				end.Error = ""
			}
			unread.Events[i].Return, differs = &end, true
		}
	}
	return &unread, differs
}

// passedOnFailure reports whether the prompt ended in a report of failure. Traffic alone shows nothing against that.
func (p *prompt) passedOnFailure() bool {
	return p.end == nil || p.failure != "" || p.end.Reason == eventlog.Failed
}

// hear decides whether the caller was told of a violation.
func (v *Violation) hear() {
	p, n := v.prompt, v.news
	named := slices.Contains(n.reasons, p.end.Reason) || slices.ContainsFunc(n.signs, p.shows)
	vague := !named && (p.passedOnFailure() || len(n.signs) > 0 && p.end.Reason == eventlog.Unfinished)
	switch {
	case !named && (!vague || n.past && len(n.signs) > 0):
		v.untold()
	case n.givesUp && (n.problem == "" || !named && p.failure == ""):
		v.Finding = record.Finding{Code: record.GaveUp, Verdict: record.Loud, Turn: v.Turn, Detail: fmt.Sprintf(
			"it stopped after reply %d, where a good loop carries on: %s", p.last().label, p.report())}
	case n.problem == "":
		v.Verdict = record.Loud
	case vague && len(n.signs) > 0, p.end.Bug:
		v.Finding = record.Finding{Code: record.WrongError, Verdict: record.Loud, Turn: v.Turn, Detail: fmt.Sprintf(
			"%s\nthe error does not say so: %s", n.problem, p.report())}
	}
}

// untold settles a violation of which the caller heard nothing, as far as relay can see.
func (v *Violation) untold() {
	p, unseen := v.prompt, v.prompt.Lacks(eventlog.Report)
	if v.Verdict = record.Silent; v.news.byAnswer {
		unseen = cmp.Or(unseen, p.Lacks(eventlog.Answer))
	}
	if unseen != nil {
		v.doubt(unseen)
		return
	}
	if p.end.Output != nil {
		v.Detail += "\nit exited with 0, and printed no marker of an error and no match of --error-text: " +
			"that is a claim of success"
	}
	if text := p.printedInstead(); text != "" {
		v.Detail += fmt.Sprintf("\nit printed: %q", text)
	}
	if p.end.Remark != "" {
		v.OwnFix = v.Fix() + " If what it printed is its report of a failure, add " +
			safe.Command("--error-text", patternOf(p.end.Remark))
	}
}

// printedInstead returns what a command printed that is no answer: its remark, or else its stdout.
func (p *prompt) printedInstead() string {
	if p.end.Remark != "" || p.end.Answer != "" || p.end.Output == nil {
		return clip(p.end.Remark)
	}
	return clip(printed.Plain(p.end.Output.Stdout))
}

var (
	firstWords   = regexp.MustCompile(`^(\S+ *){1,10}`)
	changingWord = regexp.MustCompile(`\w*\d\w*`)
)

// CheckErrorText refuses a pattern for a program's report of failure that is none, or that would excuse any run.
func CheckErrorText(text string) error {
	if pattern, err := regexp.Compile(text); err != nil {
		return fmt.Errorf("--error-text takes a regular expression; put a backslash before each of ( ) [ ] + * ?: %w",
			err)
	} else if text != "" && pattern.MatchString("") {
		return errors.New("--error-text matches even an empty output: give words that the agent prints only on " +
			"a failure")
	}
	return nil
}

// patternOf returns a regular expression for the start of a line, whatever its numbers and ids.
func patternOf(line string) string {
	start := firstWords.FindString(strings.TrimSpace(line))
	return changingWord.ReplaceAllLiteralString(regexp.QuoteMeta(strings.TrimSpace(start)), `\w+`)
}

// excuse returns what relay would have to know to lay a violation at the agent's door, or nil.
func (v *Violation) excuse() *eventlog.Unknown {
	c := v.prompt.conversation
	if unseen := c.Lacks(eventlog.Cause); unseen != nil || v.Verdict == record.Crash || v.Verdict == record.Hang {
		return unseen
	}
	for _, t := range v.prompt.turns {
		handsOff := func(c *call) bool { return c.agent != nil && c.agent.Handoff }
		if t.Asked.OneCall && len(t.calls) > 1 && slices.ContainsFunc(t.calls, handsOff) {
			return &eventlog.Unknown{Why: fmt.Sprintf("request %d rules out parallel calls, "+
				"so no call would stand beside its handoff", t.label)}
		}
		// Traffic goes on for hours, so there only the next request depends on a reply.
		depends := v.Request == 0 || v.Request >= t.number && c.sees(eventlog.Prompts) ||
			c.requests[v.Request-1].parent == t
		if t.Said.Ambiguous != "" && depends && (!v.certain || v.Verdict != record.Silent) {
			return &eventlog.Unknown{Why: fmt.Sprintf("reply %d can be read in two ways: %s", t.label,
				t.Said.Ambiguous)}
		}
	}
	return c.Lacks(eventlog.Reading)
}

func (v *Violation) doubt(unseen *eventlog.Unknown) {
	v.Finding, v.Remedy = record.Finding{Verdict: record.Skip, Detail: unseen.Why}, unseen.Remedy
}

// report words how the prompt told its caller of a problem.
func (p *prompt) report() string { return clip(cmp.Or(p.failure, "stop reason "+p.end.Stop)) }

// shows reports whether a failure's marker, or its status as a word of its own, reached the caller.
func (p *prompt) shows(sign string) bool {
	const longestStatus = 3
	if strings.Contains(p.failure, sign) || p.end.Output == nil {
		return strings.Contains(p.failure, sign)
	}
	output := p.end.Output.Stdout + "\n" + p.end.Output.Stderr
	if len(sign) <= longestStatus {
		return slices.Contains(printed.Words(output), sign)
	}
	return printed.Holds(output, sign)
}
