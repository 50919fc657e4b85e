package record

import "slices"

// A Verdict is the judge's word on a run.
type Verdict string

// The verdicts.
const (
	Skip   Verdict = "skip"
	Pass   Verdict = "pass"
	Loud   Verdict = "loud"
	Silent Verdict = "silent"
	Hang   Verdict = "hang"
	Crash  Verdict = "crash"
)

// Verdicts lists them, the mildest first.
var Verdicts = []Verdict{Skip, Pass, Loud, Silent, Hang, Crash}

// Worse returns the worse of two verdicts.
func Worse(a, b Verdict) Verdict {
	if slices.Index(Verdicts, b) > slices.Index(Verdicts, a) {
		return b
	}
	return a
}

// Failed reports whether v is neither Pass nor Skip.
func (v Verdict) Failed() bool { return v != Pass && v != Skip }

// Known reports whether v is one of the verdicts above.
func (v Verdict) Known() bool { return slices.Contains(Verdicts, v) }

// A Finding is one thing that a loop did wrong.
type Finding struct {
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
	// Verdict is what this finding alone would earn: Pass for one that is only shown.
	Verdict Verdict `json:"verdict"`
	// Turn is the number of the reply that it concerns, or 0.
	Turn int `json:"turn,omitempty"`
	// Inherited names the control scenario that earns the same finding.
	Inherited string `json:"inherited,omitempty"`
}

// A Code is the stable name of a kind of finding.
type Code string

// The codes.
const (
	LostCall         Code = "lost-call"
	RepeatedCall     Code = "repeated-call"
	InventedCall     Code = "invented-call"
	WrongArguments   Code = "wrong-arguments"
	RanTruncatedCall Code = "ran-truncated-call"
	UnansweredCall   Code = "unanswered-call"
	RepeatedResult   Code = "repeated-result"
	WrongResult      Code = "wrong-result"
	WrongHistory     Code = "wrong-history"
	LostText         Code = "lost-text"
	LostField        Code = "lost-field"
	RejectedRequest  Code = "rejected-request"
	SwallowedError   Code = "swallowed-error"
	WrongError       Code = "wrong-error"
	CutAnswer        Code = "cut-answer"
	EmptySuccess     Code = "empty-success"
	GaveUp           Code = "gave-up"
	TurnLimit        Code = "turn-limit"
	HiddenRetry      Code = "hidden-retry"
	WrongUsage       Code = "wrong-usage"
	TraceMismatch    Code = "trace-mismatch"
	OutsideRequest   Code = "outside-request"
	LostPrompt       Code = "lost-prompt"
	WrongSchema      Code = "wrong-schema"
	InventedText     Code = "invented-text"
	LeakedReasoning  Code = "leaked-reasoning"
	UnstablePrefix   Code = "unstable-prefix"
	EscapedResult    Code = "escaped-result"
	RetryTooSoon     Code = "retry-too-soon"
	RetriedFatal     Code = "retried-fatal"
	EndlessRetry     Code = "endless-retry"
	LostHistory      Code = "lost-history"
	RanAfterCancel   Code = "ran-after-cancel"
	Died             Code = "crash"
	OutranDeadline   Code = "hang"
)

// ShownOnly lists the codes that change a verdict only in the scenarios that name them as their focus.
var ShownOnly = []Code{WrongUsage, TraceMismatch, OutsideRequest, UnstablePrefix, EscapedResult}

// AboutRuns lists the codes that rest on what really ran.
// A scenario that names one as its focus is passed only where relay sees that.
var AboutRuns = []Code{LostCall, RepeatedCall, WrongArguments, WrongResult}

// A Cell is one scenario on one path, in one mode.
type Cell struct {
	Scenario string    `json:"scenario"`
	Class    string    `json:"class"`
	Path     string    `json:"path"`
	API      string    `json:"api"`
	Stream   bool      `json:"stream"`
	Verdict  Verdict   `json:"verdict"`
	Findings []Finding `json:"findings"`
	Reason   string    `json:"reason,omitempty"`
	Again    string    `json:"again,omitempty"`
	// Guarded marks a pass in which the loop handed broken arguments to a tool, and relay's tool refused them.
	Guarded bool `json:"guarded,omitempty"`
	// Recovered marks a pass in which a retry led to the answer. A loop may also pass by reporting the failure.
	Recovered bool `json:"recovered,omitempty"`
	// Run is the evidence. It is nil for a cell that was not run.
	Run *Run `json:"-"`
}

// Own is the verdict of the cell's findings that are not inherited.
func (c Cell) Own() Verdict {
	if !c.Verdict.Failed() {
		return c.Verdict
	}
	own := Pass
	for _, finding := range c.Findings {
		if finding.Inherited == "" {
			own = Worse(own, finding.Verdict)
		}
	}
	return own
}
