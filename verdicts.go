package relay

import "github.com/relay/relay/internal/record"

// The parts of a [Run].
type (
	// A Verdict is the judge's word on a run: the worst of its findings.
	Verdict = record.Verdict
	// A Finding is one thing that a loop did wrong.
	Finding = record.Finding
	// A Code is the stable name of a kind of finding.
	Code = record.Code
)

// The verdicts, mildest first.
const (
	Skip   = record.Skip   // relay could not tell; the run's Reason says why
	Pass   = record.Pass   // the loop did the right thing
	Loud   = record.Loud   // it stopped or complained where a good loop carries on
	Silent = record.Silent // it lost, repeated, changed or made up something, and reported success
	Hang   = record.Hang   // it outran its deadline
	Crash  = record.Crash  // it panicked or died
)

// The codes. docs/method.md says what earns each.
const (
	LostCall         = record.LostCall
	RepeatedCall     = record.RepeatedCall
	InventedCall     = record.InventedCall
	WrongArguments   = record.WrongArguments
	RanTruncatedCall = record.RanTruncatedCall
	UnansweredCall   = record.UnansweredCall
	RepeatedResult   = record.RepeatedResult
	WrongResult      = record.WrongResult
	WrongHistory     = record.WrongHistory
	LostText         = record.LostText
	LostField        = record.LostField
	RejectedRequest  = record.RejectedRequest
	SwallowedError   = record.SwallowedError
	WrongError       = record.WrongError
	CutAnswer        = record.CutAnswer
	EmptySuccess     = record.EmptySuccess
	GaveUp           = record.GaveUp
	TurnLimit        = record.TurnLimit
	HiddenRetry      = record.HiddenRetry
	WrongUsage       = record.WrongUsage
	TraceMismatch    = record.TraceMismatch
	OutsideRequest   = record.OutsideRequest
	LostPrompt       = record.LostPrompt
	WrongSchema      = record.WrongSchema
	InventedText     = record.InventedText
	LeakedReasoning  = record.LeakedReasoning
	UnstablePrefix   = record.UnstablePrefix
	EscapedResult    = record.EscapedResult
	Died             = record.Died
	OutranDeadline   = record.OutranDeadline
)
