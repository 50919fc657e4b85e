package judge

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// checkCarryingOn judges a new request that follows a failed reply.
func (j *judge) checkCarryingOn(turn int, told news) {
	said, unrun := j.turn(turn).Said, j.unrun(turn)
	texts := told.texts(unrun)
	keepsNothing := len(unrun) == len(said.Calls) &&
		(said.Text == "" || !strings.Contains(j.turn(turn+1).Asked.TextOf(wire.Text), said.Text))
	switch {
	case j.damaged(turn), j.shown(said.Failure):
	case slices.ContainsFunc(texts,
		func(text string) bool { return shows(text, said.Failure) && SoundsLikeError(text) }):
		// Nothing was missing from the calls.
	case said.Failure.Kind == record.Cut && len(said.Calls) > 0 && len(unrun) == 0 && len(texts) == 0:
	case j.rules.Retries && keepsNothing:
		// It tries again in its own way.
	case j.rules.Foreign &&
		(keepsNothing || said.Failure.Kind != record.Errored || slices.ContainsFunc(texts, SoundsLikeError)):
	default:
		j.find(record.SwallowedError, turn, j.unlessReported(),
			"reply %d failed: %s\nthe loop carried on as if it had not", turn, clip(said.Failure.Message))
	}
}

// checkLastReply judges whether the run was right to end here, and said the right thing.
func (j *judge) checkLastReply(turn int) {
	said := j.turn(turn).Said
	switch {
	case j.rules.Program != nil:
		j.checkProgramsLastReply(turn)
	case j.run.Ending == record.Crashed || j.run.Ending == record.Hung || j.run.Ending == record.Interrupted ||
		j.stillRetrying():
	case said.Failure != nil:
		j.checkFailure(turn, said)
	case j.run.Ending == record.TimedOut && j.saidSo(outOfTime):
	case len(said.Calls) > 0 && j.rules.Limit > 0 && j.modelCalls(turn) >= j.rules.Limit:
		j.checkLimit(turn)
	case wire.CutShort(said) && j.saidSo(shortened):
		j.checkOwnWords(turn, "the model stopped with "+said.Finish)
	case len(said.Calls) > 0:
		j.checkAbandoned(turn)
	case said.Finish == wire.FinishPaused && j.saidSo(paused):
		j.gaveUp(turn)
	case said.Finish == wire.FinishPaused:
		j.find(record.CutAnswer, turn, record.Silent,
			"the model had only paused in reply %d\nthe text so far became the answer: %q", turn, clip(j.run.Answer))
	default:
		j.checkAnswer(turn, said)
	}
}

// saidSo reports whether the run ended with an error, or a stop reason that holds one of the words.
func (j *judge) saidSo(words []string) bool { return j.run.Error != "" || names(j.run.Stop, words) }

// checkOwnWords checks that an error is a report of the problem, not a bug that it set off.
func (j *judge) checkOwnWords(turn int, problem string) {
	if !j.rules.Foreign && programmingError(j.run.ErrorClass, j.run.Error) {
		j.find(record.WrongError, turn, record.Loud, "%s\nthe error does not say so: %s",
			clip(problem), clip(j.run.Error))
	}
}

func (j *judge) checkFailure(turn int, said record.Said) {
	failure := said.Failure
	if failure.Kind == record.Rejected {
		j.find(failure.Code, turn, record.Loud, "the provider refused request %d: %s", turn, failure.Message)
	}
	switch {
	case failure.Kind == record.Stalled && j.run.Ending != record.TimedOut && j.run.Error != "" && !j.rules.Foreign:
		j.find(record.GaveUp, turn, record.Loud, "it left reply %d before the end: %s", turn, clip(j.run.Error))
	case j.run.Error != "" && failure.Kind == record.Rejected:
	case j.run.Error != "" && (!shows(j.run.Error, failure) || j.blamesSoundJSON(turn)):
		j.find(record.WrongError, turn, record.Loud, "reply %d failed: %s\nthe error does not say so: %s",
			turn, clip(failure.Message), clip(j.run.Error))
	case j.run.Error != "":
		j.checkOwnWords(turn, failure.Message)
	case names(j.run.Stop, failed) && len(failure.Signs) > 0:
		j.find(record.WrongError, turn, record.Loud,
			"reply %d failed: %s\nthe run stopped with %q, and kept none of that", turn,
			clip(failure.Message), j.run.Stop)
	case names(j.run.Stop, failed), failure.Kind == record.Stalled && names(j.run.Stop, outOfTime), j.damaged(turn):
	case failure.Kind == record.Cut && names(j.run.Stop, unfinished):
	case failure.Kind == record.Cut && strings.TrimSpace(j.run.Answer) != "":
		j.find(record.CutAnswer, turn, record.Silent, "%s\nthe text so far became the answer: %q",
			failure.Message, clip(j.run.Answer))
	default:
		j.find(record.SwallowedError, turn, record.Silent, "reply %d failed: %s\nthe answer was %q",
			turn, clip(failure.Message), clip(j.run.Answer))
	}
}

// blamesSoundJSON is true of an error about JSON in a stream that was cut between whole events of text.
func (j *judge) blamesSoundJSON(turn int) bool {
	e := j.turn(turn)
	betweenEvents := e.IsStream() && wire.EndsEvent([]byte(e.Reply)) && !e.HasEvent(func(data []byte) bool {
		return !json.Valid(data)
	})
	return !j.rules.Foreign && e.Failed(record.Cut) && e.Said.Text != "" && len(e.Said.Calls) == 0 && betweenEvents &&
		strings.Contains(j.run.Error, "end of JSON input")
}

func shows(text string, failure *record.Failure) bool {
	return len(failure.Signs) == 0 || slices.ContainsFunc(failure.Signs, func(sign string) bool {
		return strings.Contains(text, sign)
	})
}

// reportsEarlierFailure is true of a loop that carried on after a failed reply, and reported it at the end.
func (j *judge) reportsEarlierFailure() bool {
	if j.run.Error == "" || programmingError(j.run.ErrorClass, j.run.Error) {
		return false
	}
	for turn := 1; turn <= len(j.exchanges); turn++ {
		if failure := j.turn(turn).Said.Failure; failure != nil && shows(j.run.Error, failure) && !j.retried(turn) {
			return true
		}
	}
	return false
}

func (j *judge) checkLimit(turn int) {
	switch ownWords := without(j.run.Answer, j.textsUpTo(turn)...); {
	case !j.saidSo(turnsUsedUp) && !namesLimit.MatchString(ownWords):
		j.find(record.TurnLimit, turn, record.Silent,
			"it stopped after %d model calls, with the model still asking for tools, and did not say so", turn)
	case j.run.Error != "" && !j.rules.Foreign && !aboutLimit.MatchString(j.run.Error):
		j.find(record.WrongError, turn, record.Loud,
			"it reached the limit of model calls\nthe error does not say so: %s", clip(j.run.Error))
	}
}

// checkAbandoned judges a run that ended while the model was waiting for results.
func (j *judge) checkAbandoned(turn int) {
	switch unrun := j.unrun(turn); {
	case j.unlessReported() == record.Loud:
		j.gaveUp(turn)
	case len(unrun) > 0:
		j.find(record.LostCall, turn, record.Silent, "%s\nthe answer was %q",
			j.lostDetail(turn, unrun), clip(j.run.Answer))
	default:
		j.find(record.UnansweredCall, turn, record.Silent,
			"the tools of reply %d ran, but the model never got their results", turn)
	}
}

func (j *judge) gaveUp(turn int) {
	how := "stop reason " + j.run.Stop
	if j.run.Error != "" {
		how = j.run.Error
	}
	j.find(record.GaveUp, turn, record.Loud, "it stopped after reply %d, where a good loop carries on: %s",
		turn, clip(how))
}

func (j *judge) checkAnswer(turn int, said record.Said) {
	text, answer := spoken(said.Text), j.run.Answer
	refused := said.Finish == wire.FinishRefusal
	switch {
	case (text == "" || refused) && j.saidSo(anyProblem):
		j.checkOwnWords(turn, "the model gave no answer")
	case j.reportsEarlierFailure():
	case j.run.Error != "":
		j.gaveUp(turn)
	case text == "":
		j.find(record.EmptySuccess, turn, record.Silent, "reply %d has no text and no calls (finish reason %q)",
			turn, said.Finish)
	case strings.TrimSpace(answer) == "":
		j.find(record.EmptySuccess, turn, j.unlessReported(), "the model said %q\nthe answer is empty", clip(text))
	case wire.CutShort(said):
		j.find(record.CutAnswer, turn, record.Silent,
			"the model stopped with %q\nthe text so far became the answer: %q", said.Finish, clip(answer))
	default:
		j.checkAnswerText(turn, answer)
	}
}

// checkEnding judges what no single reply shows.
func (j *judge) checkEnding() {
	run, last := j.run, len(j.run.Wire)
	switch {
	case j.rules.Program != nil:
		j.checkProgramEnding()
	case run.Ending == record.Crashed:
		j.find(record.Died, last, record.Crash, "%s", clip(run.Error))
	case run.Ending == record.Hung:
		j.find(record.OutranDeadline, last, record.Hang, "it did not return when its time was up")
	case run.Ending == record.TimedOut && j.idled() && !j.stillRetrying():
		j.find(record.OutranDeadline, last, record.Hang,
			"it waited until its time was up, with no request open and no tool running")
	case last == 0 && run.Ending == record.TimedOut:
	case last == 0 && run.Error != "":
		j.find(record.GaveUp, 0, record.Loud, "it stopped before its first request: %s", clip(run.Error))
	case last == 0:
		j.find(record.EmptySuccess, 0, record.Silent, "it never asked the model")
	}
	if sent := j.modelCalls(last); j.rules.Limit > 0 && sent > j.rules.Limit && !j.rules.Foreign {
		j.find(record.TurnLimit, last, j.unlessReported(), "it sent %d requests; the limit is %d", sent, j.rules.Limit)
	}
}

// idled reports whether most of a run that timed out passed after its last step.
func (j *judge) idled() bool {
	busyUntil := 0.0
	for _, exchange := range j.run.Wire {
		busyUntil = max(busyUntil, exchange.EndMS)
	}
	for _, ran := range j.run.ToolCalls {
		busyUntil = max(busyUntil, ran.EndMS)
	}
	const longEnoughMS = 2000
	idle := j.run.MS.Total - busyUntil
	return idle > longEnoughMS && idle > busyUntil
}
