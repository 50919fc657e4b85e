// Package account reads the files that tell of traffic and do not hold its bytes: traces and transcripts.
//
//	if format := account.FormatOf(start); format != nil {
//		told, err := format.Read(file)
//	}
//
// Such a file leaves things out. Each place where it may have is a [Gap], from which nobody is accused.
package account

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// An Account is what one file tells.
type Account struct {
	// Kind names the sort of file, and Unchecked says what it does not show.
	Kind, Unchecked string
	Exchanges       []Exchange
	Notes           []string
}

// An Exchange is one call of a model.
type Exchange struct {
	// Run names its trace. Exchanges of different ones never join one conversation.
	Run, Model string
	Tools      []spec.Tool
	// History is the request's. Of a transcript it is the prompt, and what was added since the request before.
	History []wire.Item
	// Status is 0 if the file has no reply. That of a failure is a guess, unless its Error names one.
	Status int
	Error  string
	Said   record.Said
	Seen
}

// Seen is what a file shows of an exchange besides its messages, and what it does not.
type Seen struct {
	// Where names its place in the file.
	Where string
	// Place, if set, is what the file itself says of the exchange that this one goes on from.
	Place *wire.Place
	// Runs are tools that ran for the reply's calls. Others may have run unseen.
	Runs []record.ToolCall
	Gaps []Gap
}

// A Gap is something that a file may have left out of an exchange, or changed.
type Gap struct {
	// Why completes a sentence that starts with the request, such as "request 2".
	Why string
	// Explains lists the findings that may come of it.
	Explains []record.Code
	// Possible is true if nothing shows that anything is missing. It then matters only where the request has such a
	// finding. Any other gap also rules out a pass, and bears on the requests that go on from this one.
	Possible bool
}

func (s *Seen) lacks(explains []record.Code, format string, args ...any) {
	s.Gaps = append(s.Gaps, Gap{Why: fmt.Sprintf(format, args...), Explains: explains})
}

func (s *Seen) mayLack(why string, explains ...record.Code) {
	s.Gaps = append(s.Gaps, Gap{Why: why, Explains: explains, Possible: true})
}

var (
	// anyFinding may come of a gap in the list of messages.
	anyFinding = record.Codes()
	// aboutPairs are the findings on which calls and results a history holds.
	aboutPairs = []record.Code{record.LostCall, record.UnansweredCall, record.RepeatedResult}
	// aboutValues are the others.
	aboutValues = slices.DeleteFunc(record.Codes(), func(c record.Code) bool { return slices.Contains(aboutPairs, c) })
)

var (
	statusInError = regexp.MustCompile(`(?i)(?:^|(?:error|code|status|http)\W{1,4})([45]\d\d)\b`)
	badRequest    = regexp.MustCompile(`(?i)bad.?request|invalid_request_error|INVALID_ARGUMENT|ValidationException`)
	aboutTools    = regexp.MustCompile(
		`(?i)tool.?(call|use|result|message|output)|function.?(call|response)|role .tool`)
)

// fail makes the reply an error.
func (e *Exchange) fail(message string) {
	e.Status, e.Error, e.Said = http.StatusInternalServerError, wire.Excerpt(message), record.Said{}
	if match := statusInError.FindStringSubmatch(message); match != nil {
		e.Status, _ = strconv.Atoi(match[1])
	} else if badRequest.MatchString(message) {
		e.Status = http.StatusBadRequest
	}
	if wire.IsRefusal(e.Status) {
		e.lacks(nil, "was refused, and the file does not show why: %s", e.Error)
	}
}

// Read returns the exchange as if it had been sent in the given API. It has no bytes.
func (e *Exchange) Read(api wire.API) wire.Exchange {
	read := wire.Exchange{Asked: &wire.Request{API: api, Model: e.Model, Tools: e.Tools, Items: e.History}}
	read.API, read.Status, read.Said = api.Info().Name, e.Status, e.Said
	for i, item := range e.History {
		if i == 0 || !item.Kind.FromModel() || !e.History[i-1].Kind.FromModel() {
			read.Asked.Messages++
		}
	}
	if e.Status != http.StatusOK {
		read.Said.Failure = &record.Failure{Kind: record.Errored, Message: e.Error}
	}
	return read
}

// refusedForItsCalls reports whether the provider confirms that something was wrong with the calls and results sent.
func (e *Exchange) refusedForItsCalls() bool {
	return wire.IsRefusal(e.Status) && aboutTools.MatchString(e.Error)
}

// say makes the reply of the model's items.
func (e *Exchange) say(items []wire.Item, finish string) {
	e.Status = http.StatusOK
	e.Said = record.Said{Text: (&wire.Request{Items: items}).TextOf(wire.Text), Finish: wire.FinishStop}
	for _, item := range items {
		if item.Kind == wire.Call {
			item.Call.Arguments = wire.OrEmpty(item.Call.Arguments)
			e.Said.Calls, e.Said.Finish = append(e.Said.Calls, item.Call), wire.FinishCalls
		}
	}
	if wire.CutShort(record.Said{Finish: finish}) {
		e.Said.Finish = finish
	}
}

func (a *Account) notef(format string, args ...any) {
	a.Notes = append(a.Notes, fmt.Sprintf(format, args...))
}

// ErrNoCalls is the error of a sound file that tells of no call of a model.
var ErrNoCalls = errors.New("tells of no call of a model")

// A Format is one sort of file.
type Format struct {
	kind, unchecked string
	shows           func(outline) bool
	read            func(*Account, *stream) error
}

var formats = []*Format{
	{"OpenTelemetry trace", uncheckedInTrace, isOTLP, readOTLP},
	{"Langfuse export", uncheckedInTrace, isLangfuse, readLangfuse},
	{"Claude Code transcript", uncheckedInTranscript, isClaudeCode, readClaudeCode},
	{"Codex transcript", uncheckedInTranscript, isCodex, readCodex},
}

// FormatOf returns the format of a file that starts with the given text, or nil.
func FormatOf(start []byte) *Format {
	keys := outlineOf(start)
	return slice.First(slice.Keep(formats, func(f *Format) bool { return f.shows(keys) }))
}

// Read returns what a file of the format tells, which is at least one exchange.
func (f *Format) Read(file io.Reader) (*Account, error) {
	a := &Account{Kind: f.kind, Unchecked: f.unchecked}
	if err := f.read(a, newStream(file)); err != nil {
		return nil, err
	} else if len(a.Exchanges) == 0 {
		return nil, fmt.Errorf("the %s %w", f.kind, ErrNoCalls)
	}
	return a, nil
}
