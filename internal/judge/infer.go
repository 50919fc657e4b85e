package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A View is what can be seen of a program, besides the wire and its exit status.
type View struct {
	// Prints is true if it printed a plain answer when it was probed.
	Prints bool
	// WholeAnswer and SomeAnswer say how much of this run's answer it printed.
	WholeAnswer, SomeAnswer bool
	// Shows reports whether a text is on its stdout or stderr.
	Shows func(text string) bool
	// OwnWords is what it printed that neither the model said nor the probe showed, and OwnLine where that begins.
	OwnWords, OwnLine string
	// Usual returns what it answers to a call that is plainly spelled, if it does.
	Usual func(spec.Call) (result string, ok bool)
	// Blind, if set, says why the end of the run cannot be judged.
	Blind string
}

// A wireJudge judges a run from its requests and output alone.
type wireJudge struct {
	*runJudge
	view View
}

// Infer is [Judge] for a program whose tools cannot be watched. The run's Error
// is set if it exited with a failure. Where the view cannot tell, the verdict is Skip.
func Infer(run *record.Run, exchanges []wire.Exchange, rules Rules, view View) {
	j := &wireJudge{runJudge: &runJudge{run: run, exchanges: exchanges, rules: rules}, view: view}
	j.rules.Doubt = ""
	for turn := 1; turn < len(exchanges); turn++ {
		if j.turn(turn+1).Step != wire.Retry {
			j.inferTurn(turn, j.turn(turn).Said)
		}
	}
	j.inferEnding()
	// An agent that was stopped early has a reason of its own, which says more.
	j.rules.Doubt = cmp.Or(j.rules.Doubt, rules.Doubt)
	j.decide()
}

// Complains reports whether a tool message reads like an error.
func Complains(result string) bool { return soundsLikeError(result) }

// unsure notes something that cannot be told from outside. The first becomes the reason for a skip.
func (j *wireJudge) unsure(format string, args ...any) {
	j.rules.Doubt = cmp.Or(j.rules.Doubt, fmt.Sprintf(format, args...))
}

// inferTurn compares a reply's calls with what the next request adds to the history.
func (j *wireJudge) inferTurn(turn int, said record.Said) {
	if len(said.Calls) == 0 {
		j.inferCarryingOn(turn, said)
		return
	}
	added, told := j.additions(turn)
	pairs := wire.Match(wire.Calls(said.Calls), wire.Echoed(added))
	echoes, spare := make([]*wire.Echo, len(pairs)), wire.Unpaired(added, pairs)
	for i, pair := range pairs {
		if pair.At >= 0 {
			echoes[i] = &added[pair.At]
		}
	}
	for _, echo := range spare {
		told = append(told, echo.Results...)
	}
	var lost []string
	for i, call := range said.Calls {
		canRun := runnable(call, said, j.rules.Tools)
		switch echo := echoes[i]; {
		case echo == nil && (said.Failure != nil || wire.CutShort(said)): // it may drop a broken reply and ask again
		case echo == nil && canRun:
			lost = append(lost, "lost: "+show(call))
		case echo == nil && len(told) == 0:
			j.find(record.UnansweredCall, turn, j.unlessReported(), "the model was never told that this call of reply %d could not run: %s", turn, show(call))
		case echo == nil:
		case len(echo.Results) == 0:
			j.find(record.UnansweredCall, turn, j.unlessReported(), "request %d has no result for %s", turn+1, show(call))
		case len(echo.Results) > 1:
			j.find(record.RepeatedResult, turn, j.unlessReported(), "request %d answers %s %d times", turn+1, show(call), len(echo.Results))
		case canRun:
			j.inferAnswered(turn, said, call, *echo)
		case slices.Contains(j.rules.Tools, call.Name):
			j.inferDamaged(turn, call, *echo)
		}
	}
	if len(lost) > 0 {
		j.inferLost(turn, said, lost, told)
	} else {
		j.inferSpare(turn, said, spare)
	}
	j.inferSwap(turn, said, echoes)
	if said.Failure == nil && !wire.CutShort(said) {
		j.checkText(turn, said)
	}
}

func (j *wireJudge) inferCarryingOn(turn int, said record.Said) {
	failure, next := said.Failure, j.turn(turn+1).Asked
	if failure == nil || failure.Kind != record.Errored || said.Text == "" || j.shown(failure) {
		return
	}
	if _, told := j.additions(turn); strings.Contains(next.TextOf(wire.Text), said.Text) && !slices.ContainsFunc(told, soundsLikeError) {
		j.find(record.SwallowedError, turn, j.unlessReported(), "reply %d failed: %s\nrequest %d holds its text as if it had not", turn, clip(failure.Message), turn+1)
	}
}

// An agent may trim a long history, so only a short one must be kept whole.
const shortHistory = 3
