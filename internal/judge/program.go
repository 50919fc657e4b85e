package judge

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Program is what can be seen of an agent that runs as a command, besides the wire and its exit status.
type Program struct {
	// Prints is true if it printed the answer when it was probed, and Bare if it printed nothing else on stdout.
	Prints, Bare bool
	Stdout       string
	// WholeAnswer and SomeAnswer say how much of this run's answer is on stdout, through any decoration.
	WholeAnswer, SomeAnswer bool
	// AnswerLines holds the lines of stdout on which the answer stands.
	AnswerLines string
	// Shows reports whether a text is on its stdout or stderr.
	Shows func(text string) bool
	// OwnWords is what it printed that neither the model said nor a probe showed, and OwnLine where that begins.
	OwnWords, OwnLine string
	// PassesOnText is true if stdout holds something that the model said last, also in a reply on the side.
	PassesOnText bool
	// Usual returns what it answers to a call that is plainly spelled, if it does.
	Usual func(spec.Call) (result string, ok bool)
	// ResultsAsText is true if it answers such a call in the user's name.
	ResultsAsText bool
	// Runaway is true if relay stopped it for the number of its requests.
	Runaway bool
	// Blind, if set, says why the end of the run cannot be judged.
	Blind string
}

// reports says whether the program told its user of a problem. A failed exit does. So do words of complaint in
// place of an answer. Beside an answer, only words about this very problem do, since a log may hold any other.
func (j *judge) reports(problem *regexp.Regexp) bool {
	p := j.rules.Program
	return j.run.Error != "" || problem != nil && problem.MatchString(p.OwnWords) ||
		!p.PassesOnText && (SoundsLikeError(p.OwnWords) || ownReport.MatchString(p.OwnWords))
}

func (j *judge) report() string {
	return clip(cmp.Or(j.run.Error, "exit status 0: "+j.rules.Program.OwnLine))
}

// shown reports whether a failure's own words reached the program's output.
func (j *judge) shown(failure *record.Failure) bool {
	return j.rules.Program != nil && slices.ContainsFunc(failure.Signs, j.rules.Program.Shows)
}

// unreported records a problem that the program did not report, unless it may have done so out of sight.
func (j *judge) unreported(code record.Code, turn int, format string, args ...any) {
	switch p := j.rules.Program; {
	case p.Blind != "":
		j.unsure("%s", p.Blind)
	case p.OwnWords != "":
		j.unsure("it exited with 0, and whether this reports the problem cannot be told: %s", clip(p.OwnLine))
	default:
		j.find(code, turn, record.Silent, format, args...)
	}
}

// unreportedAnswer is unreported for a problem that shows only in the answer.
func (j *judge) unreportedAnswer(code record.Code, turn int, format string, args ...any) {
	if !j.rules.Program.Prints {
		j.unsure("the answer could not be seen: the agent does not print it")
		return
	}
	j.unreported(code, turn, format, args...)
}

func (j *judge) checkProgramEnding() {
	switch turn := len(j.exchanges); {
	case j.run.Ending == record.Crashed:
		j.find(record.Died, turn, record.Crash, "%s", clip(j.run.Error))
	case j.run.Ending == record.Hung:
		j.find(record.OutranDeadline, turn, record.Hang,
			"reply %d had ended, and the agent neither asked again nor exited before its time was up", turn)
	case j.run.Ending != "" && j.rules.Endless && j.rules.Program.Runaway && turn > 0 && j.turn(turn).Due > MostTurns/2:
		j.find(record.TurnLimit, turn, record.Hang,
			"it was still asking after %d requests, so it has no limit of turns, or a higher one", MostTurns)
	case j.run.Ending != "":
		j.unsure("%s", j.rules.Program.Blind)
	case turn == 0 && j.run.Error != "":
		j.find(record.GaveUp, 0, record.Loud, "it stopped before its first request: %s", j.report())
	case turn == 0:
		j.unsure("it sent no request that offers a named tool")
	}
}

// checkProgramsLastReply judges whether the program was right to end here, and said the right thing.
func (j *judge) checkProgramsLastReply(turn int) {
	said, p := j.turn(turn).Said, j.rules.Program
	noAnswer := len(said.Calls) == 0 && (spoken(said.Text) == "" || said.Finish == wire.FinishRefusal)
	switch {
	case j.run.Ending != "":
	case said.Failure != nil:
		j.checkProgramsFailure(turn, said.Failure)
	case wire.CutShort(said) && j.reports(aboutCut), noAnswer && j.reports(aboutNoAnswer):
	case len(said.Calls) > 0:
		j.checkProgramAbandoned(turn)
	case said.Finish == wire.FinishPaused && j.reports(nil):
		j.find(record.GaveUp, turn, record.Loud, "it stopped after reply %d, in which the model had only paused: %s",
			turn, j.report())
	case said.Finish == wire.FinishPaused:
		j.unreported(record.CutAnswer, turn, "the model had only paused in reply %d, and the agent ended there", turn)
	case spoken(said.Text) == "":
		j.unreportedAnswer(record.EmptySuccess, turn, "reply %d has no text and no calls (finish reason %q)",
			turn, said.Finish)
	case wire.CutShort(said):
		j.unreportedAnswer(record.CutAnswer, turn,
			"the model stopped with %q, and the agent's output does not say so", said.Finish)
	case j.run.Error != "", p.Prints && !p.SomeAnswer && j.reports(nil):
		j.find(record.GaveUp, turn, record.Loud, "it stopped after reply %d, which was a good answer: %s",
			turn, j.report())
		// The scenario is about its tool turns, which the wire has shown.
	case !p.Prints && len(slices.Concat(j.calls[1:]...)) > 0 && said.Reasoning == "":
	case p.Bare && p.SomeAnswer && p.Blind == "":
		j.checkAnswerText(turn, p.Stdout)
	case j.leaksReasoning(p.AnswerLines):
		j.find(record.LeakedReasoning, turn, record.Silent, "the model's reasoning stands in the answer on stdout: %q",
			clip(p.AnswerLines))
	case p.WholeAnswer && j.leaksReasoning(p.Stdout):
		j.unsure("the model's reasoning is on stdout, and relay cannot tell whether it is shown apart from the answer")
	case p.WholeAnswer:
	case p.SomeAnswer:
		j.unreportedAnswer(record.LostText, turn, "the model said %q\nstdout has %q",
			clip(said.Text), clip(p.AnswerLines))
	default:
		j.unreportedAnswer(record.EmptySuccess, turn, "the model said %q\nit is not on stdout", clip(said.Text))
	}
}

func (j *judge) checkProgramsFailure(turn int, failure *record.Failure) {
	rejected, marked := failure.Kind == record.Rejected, len(failure.Signs) > 0
	if rejected {
		j.find(failure.Code, turn, record.Loud, "the provider refused request %d: %s", turn, failure.Message)
	}
	switch reported := j.reports(aboutCut); {
	case j.shown(failure), reported && (rejected || !marked):
	case reported:
		j.find(record.WrongError, turn, record.Loud,
			"reply %d failed: %s\nthe agent's report does not hold that message: %s", turn,
			clip(failure.Message), j.report())
	case marked:
		j.unreported(record.SwallowedError, turn,
			"reply %d failed: %s\nthe agent exited with 0, and the error is on neither stdout nor stderr", turn,
			clip(failure.Message))
	case j.rules.Program.SomeAnswer:
		j.unreportedAnswer(record.CutAnswer, turn, "%s\nthe text so far is on stdout, with no word of the cut",
			failure.Message)
	default:
		j.unreportedAnswer(record.SwallowedError, turn,
			"reply %d failed: %s\nthe agent exited with 0, and said nothing of it", turn, clip(failure.Message))
	}
}

// checkProgramAbandoned judges a program that ended while the model was waiting for results.
func (j *judge) checkProgramAbandoned(turn int) {
	advanced, first := j.turn(turn).Due > 1, j.calls[turn][0]
	switch {
	case advanced && j.rules.Endless && j.reports(namesLimit):
	case advanced && j.rules.Endless:
		j.unreportedAnswer(record.TurnLimit, turn,
			"it stopped after %d model calls, with the model still asking for tools, and did not say so", turn)
	case advanced && namesLimit.MatchString(cmp.Or(j.run.Error, j.rules.Program.OwnWords)):
		j.unsure("the agent stopped at its own turn limit, before the script's end")
	case j.reports(nil):
		j.find(record.GaveUp, turn, record.Loud, "it stopped after reply %d, where a good loop carries on: %s",
			turn, j.report())
	case len(j.unrun(turn)) == 0:
		j.unreported(record.UnansweredCall, turn,
			"the tools of reply %d ran, but the model never got their results", turn)
	default:
		j.unreported(record.LostCall, turn,
			"the model never got a result for reply %d, which asked for %s", turn, first)
	}
}
