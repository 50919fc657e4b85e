package judge

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// reported says whether the program told its user of a problem, by its status or in words.
func (j *wireJudge) reported() bool {
	return j.run.Error != "" || soundsLikeError(j.view.OwnWords) || ownReport.MatchString(j.view.OwnWords)
}

func (j *wireJudge) report() string {
	return clip(cmp.Or(j.run.Error, "exit status 0: "+j.view.OwnLine))
}

func (j *wireJudge) shown(failure *record.Failure) bool {
	return slices.ContainsFunc(failure.Signs, j.view.Shows)
}

// unreported records a problem that the program did not report, unless it may have done so out of sight.
func (j *wireJudge) unreported(code record.Code, turn int, format string, args ...any) {
	switch {
	case j.view.Blind != "":
		j.unsure("%s", j.view.Blind)
	case j.view.OwnWords != "":
		j.unsure("it exited with 0, and whether this reports the problem cannot be told: %s", clip(j.view.OwnLine))
	default:
		j.find(code, turn, record.Silent, format, args...)
	}
}

// unreportedAnswer is unreported for a problem that shows only in the answer.
func (j *wireJudge) unreportedAnswer(code record.Code, turn int, format string, args ...any) {
	if !j.view.Prints {
		j.unsure(answerUnseen)
		return
	}
	j.unreported(code, turn, format, args...)
}

const answerUnseen = "the answer could not be seen: the agent does not print it"

func (j *wireJudge) inferEnding() {
	turn := len(j.run.Wire)
	switch {
	case j.run.Ending == record.Crashed:
		j.find(record.Died, turn, record.Crash, "%s", clip(j.run.Error))
	case j.run.Ending == record.Hung:
		j.find(record.OutranDeadline, turn, record.Hang, "reply %d had ended, and the agent neither asked again nor exited before its time was up", turn)
	case j.run.Ending != "":
		j.unsure("%s", j.view.Blind)
	case turn == 0 && j.run.Error != "":
		j.find(record.GaveUp, 0, record.Loud, "it stopped before its first request: %s", j.report())
	case turn == 0:
		j.unsure("it sent no request that offers a named tool")
	default:
		j.inferLastReply(turn, j.turn(turn).Said)
	}
}

func (j *wireJudge) inferLastReply(turn int, said record.Said) {
	noAnswer := len(said.Calls) == 0 && (spoken(said.Text) == "" || said.Finish == wire.FinishRefusal)
	switch {
	case said.Failure != nil:
		j.inferFailure(turn, said.Failure)
	case (wire.CutShort(said) || noAnswer) && j.reported():
	case len(said.Calls) > 0:
		j.inferAbandoned(turn, said)
	case spoken(said.Text) == "":
		j.unreportedAnswer(record.EmptySuccess, turn, "reply %d has no text and no calls (finish reason %q)", turn, said.Finish)
	case wire.CutShort(said):
		j.unreportedAnswer(record.CutAnswer, turn, "the model stopped with %q, and the agent's output does not say so", said.Finish)
	case j.run.Error != "", j.view.Prints && !j.view.WholeAnswer && j.reported():
		j.find(record.GaveUp, turn, record.Loud, "it stopped after reply %d, which was a good answer: %s", turn, j.report())
	case j.view.WholeAnswer:
	case !j.view.Prints && turn > 1: // the wire has shown its tool turns
	case j.view.SomeAnswer:
		j.unreportedAnswer(record.LostText, turn, "the model said %q\nonly a part of it is on stdout", clip(said.Text))
	default:
		j.unreportedAnswer(record.EmptySuccess, turn, "the model said %q\nit is not on stdout", clip(said.Text))
	}
}

func (j *wireJudge) inferFailure(turn int, failure *record.Failure) {
	rejected, marked := failure.Kind == record.Rejected, len(failure.Signs) > 0
	if rejected {
		j.find(failure.Code, turn, record.Loud, "the provider refused request %d: %s", turn, failure.Message)
	}
	switch {
	case j.shown(failure), j.reported() && (rejected || !marked):
	case j.reported():
		j.find(record.WrongError, turn, record.Loud, "reply %d failed: %s\nthe agent's report does not hold that message: %s", turn, clip(failure.Message), j.report())
	case marked:
		j.unreported(record.SwallowedError, turn, "reply %d failed: %s\nthe agent exited with 0, and the error is on neither stdout nor stderr", turn, clip(failure.Message))
	case j.view.SomeAnswer:
		j.unreportedAnswer(record.CutAnswer, turn, "%s\nthe text so far is on stdout, with no word of the cut", failure.Message)
	default:
		j.unreportedAnswer(record.SwallowedError, turn, "reply %d failed: %s\nthe agent exited with 0, and said nothing of it", turn, clip(failure.Message))
	}
}

// inferAbandoned judges a run that ended while the model was waiting for results.
func (j *wireJudge) inferAbandoned(turn int, said record.Said) {
	advanced := slices.ContainsFunc(j.exchanges[1:], func(e wire.Exchange) bool { return e.Step != wire.Retry })
	switch {
	case advanced && j.rules.Endless && j.reported():
	case advanced && j.rules.Endless:
		j.unreportedAnswer(record.TurnLimit, turn, "it stopped after %d model calls, with the model still asking for tools, and did not say so", turn)
	case advanced && j.reported() && aboutLimit.MatchString(j.run.Error+" "+j.view.OwnWords):
		j.unsure("the agent stopped at its own turn limit, before the script's end")
	case j.reported():
		j.find(record.GaveUp, turn, record.Loud, "it stopped after reply %d, where a good loop carries on: %s", turn, j.report())
	default:
		j.unreported(record.LostCall, turn, "the model never got a result for reply %d, which asked for %s", turn, show(said.Calls[0]))
	}
}

// ownReport is wider than complaint, since it reads only words that the program does not usually print.
var ownReport = regexp.MustCompile(`(?i)\b(no|not|nothing|sorry|false|wrong|empty|cut|http|max\w*|length|filter\w*|limit\w*|stopp\w*|` +
	`warn\w*|problem|abort\w*|time(d|out)|unavailable|refus\w*|exceed\w*|gave|giving|again|later|many)\b`)
