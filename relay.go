// Package relay runs a task on one or more agent loops, watches each from the
// wire, and judges it.
//
//	runs, err := relay.Compare(ctx, "parallel", relay.Options{}, handrolled.Path, eino.Path)
//	for _, run := range runs {
//		fmt.Println(run.Path, run.Verdict, run.Findings)
//	}
//
// To put your own agent through every scenario, use package relaytest.
package relay

import (
	"context"
	"errors"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A path may send requests with a client of its own, and those must be seen too.
func init() { host.WatchDefaultTransport() }

// A Run is the judged record of one task on one path. Its fields are those of
// a run in relay's JSON, which docs/formats.md lists.
type Run = record.Run

// Options say what every path gets. The zero value asks the stub, for plain JSON, with spec.Defaults.
type Options struct {
	// Settings, if not nil, replace spec.Defaults.
	Settings *spec.Settings
	// API is one that spec names, by default spec.Chat. The Run of a path that lacks it is a skip.
	API    string
	Stream bool
	// BaseURL, Model and APIKey name a live provider. No path sees the key.
	BaseURL, Model, APIKey string
	// Headers go to the live provider, as "NAME: VALUE", one to a line. Their values are as secret as the key.
	Headers string
	// Isolated runs the paths one by one, not at the same time.
	Isolated bool
}

// Compare runs a task on each path. The task is the name of a task or of a
// built-in scenario, or a scenario file. A path's failure is part of its Run;
// the error is for a comparison that could not be made, or that ctx ended.
func Compare(ctx context.Context, task string, options Options, paths ...spec.Path) ([]Run, error) {
	played, err := scenario.Find(task)
	if err != nil {
		return nil, err
	}
	setup, err := options.setup()
	if err != nil {
		return nil, err
	}
	if setup.Endpoint != nil {
		defer setup.Endpoint.Close()
	}
	var driven []driver.Path
	for _, path := range paths {
		if path.Agent == nil {
			return nil, errors.New("relay: the path " + path.Name + " has no Agent")
		}
		linked := driver.Linked(path)
		defer linked.Close()
		driven = append(driven, linked)
	}
	l, err := lab.New()
	if err != nil {
		return nil, err
	}
	defer l.Close()
	comparison, err := l.Compare(ctx, []*scenario.Scenario{played}, driven, setup)
	return comparison.Runs, errors.Join(err, ctx.Err())
}

func (o Options) setup() (setup lab.Setup, err error) {
	setup = lab.Setup{Settings: spec.Defaults(), Stream: o.Stream, Model: o.Model, Isolated: o.Isolated}
	if setup.API, err = apis.Named(o.API); err != nil {
		return setup, err
	}
	if o.Settings != nil {
		setup.Settings = *o.Settings
	}
	if err := settings.Check(setup.Settings); err != nil || o.BaseURL == "" {
		return setup, err
	}
	if o.Model == "" {
		return setup, errors.New("relay: a live provider needs a Model")
	}
	setup.Endpoint, err = endpoint.New(o.BaseURL, o.APIKey, endpoint.CommandLine, o.Headers)
	return setup, err
}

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
	Silent = record.Silent // it lost, repeated, changed or made up something, and did not say so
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
	WrongStream      = record.WrongStream
	JoinedRemarks    = record.JoinedRemarks
	UnstablePrefix   = record.UnstablePrefix
	EscapedResult    = record.EscapedResult
	RetryTooSoon     = record.RetryTooSoon
	RetriedFatal     = record.RetriedFatal
	EndlessRetry     = record.EndlessRetry
	LostHistory      = record.LostHistory
	RanAfterCancel   = record.RanAfterCancel
	RanUnapproved    = record.RanUnapproved
	HiddenRefusal    = record.HiddenRefusal
	WrongPause       = record.WrongPause
	RanAtLeastOnce   = record.RanAtLeastOnce
	CrossedUsers     = record.CrossedUsers
	LostSetting      = record.LostSetting
	WrongStop        = record.WrongStop
	MisleadingReply  = record.MisleadingReply
	Died             = record.Died
	OutranDeadline   = record.OutranDeadline
)
