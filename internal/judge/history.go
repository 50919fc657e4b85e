package judge

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// checkHistory checks that the request after a turn holds every result so far,
// each under its own call. It returns what else that request newly tells the model.
func (j *runJudge) checkHistory(turn int) (told []string) {
	request := j.turn(turn + 1).Asked
	echoes, orphans := wire.Echoes(request.Items)
	j.sortSharedIDs(turn, echoes)
	runs := slices.DeleteFunc(slices.Clone(j.run.ToolCalls), func(ran record.ToolCall) bool { return ran.Turn > turn })
	pairs := wire.Match(wire.Runs(runs), wire.Echoed(echoes))
	for i, pair := range pairs {
		if pair.SameArguments || pair.SameResult {
			j.checkEcho(turn, i, echoes[pair.At])
		} else {
			pairs[i].At = -1 // the name alone does not make an echo this run's
			j.findOnce(i, record.UnansweredCall, turn, j.unlessReported(), "request %d does not hold the call %s, which ran", turn+1, showRun(runs[i]))
		}
		if pairs[i].At < 0 || len(echoes[pair.At].Results) == 0 {
			orphans = withoutResultOf(runs[i], orphans)
		}
	}
	var spare []string
	for _, echo := range append(wire.Unpaired(echoes, pairs), wire.Echo{Results: orphans}) {
		spare = append(spare, echo.Results...)
	}
	told, j.spare = spare[min(j.spare, len(spare)):], len(spare)
	notes := request.NotesSince(j.turn(turn).Asked)
	if at := slices.IndexFunc(notes, soundsLikeError); at >= 0 && len(told) == 0 {
		return notes[at : at+1]
	}
	return told
}

// sortSharedIDs gives each call its own result where a reply gave several calls
// one id, since nothing then says in which order they must be answered.
func (j *runJudge) sortSharedIDs(turn int, echoes []wire.Echo) {
	shared := map[string]bool{}
	for _, exchange := range j.run.Wire[:turn] {
		seen := map[string]bool{}
		for _, call := range exchange.Said.Calls {
			shared[call.ID], seen[call.ID] = shared[call.ID] || seen[call.ID], true
		}
	}
	for i, echo := range echoes {
		if !shared[echo.ID] {
			continue
		}
		key := wire.Key(echo.Name, echo.Arguments)
		at := slices.IndexFunc(echoes[i:], func(other wire.Echo) bool {
			return other.ID == echo.ID && len(other.Results) > 0 && slices.ContainsFunc(j.run.ToolCalls, func(ran record.ToolCall) bool {
				return keyOf(ran) == key && wire.Carries(other.Results[0], ran.Output())
			})
		})
		if at > 0 {
			echoes[i].Results, echoes[i+at].Results = echoes[i+at].Results, echo.Results
		}
	}
}

func withoutResultOf(ran record.ToolCall, results []string) []string {
	if i := slices.IndexFunc(results, func(result string) bool { return wire.Carries(result, ran.Output()) }); i >= 0 {
		return slices.Delete(results, i, i+1)
	}
	return results
}

func (j *runJudge) checkEcho(turn, i int, echo wire.Echo) {
	ran, verdict := j.run.ToolCalls[i], j.unlessReported()
	switch {
	case len(echo.Results) == 0:
		j.findOnce(i, record.UnansweredCall, turn, verdict, "request %d has no result for %s", turn+1, showRun(ran))
	case len(echo.Results) > 1 && !j.ranAgain(i):
		j.findOnce(i, record.RepeatedResult, turn, verdict, "request %d answers %s %d times", turn+1, showRun(ran), len(echo.Results))
	case !wire.Carries(echo.Results[0], ran.Output()):
		if soundsLikeError(echo.Results[0]) {
			verdict = record.Loud
		}
		j.findOnce(i, record.WrongResult, turn, verdict, "%s gave: %s\nrequest %d says: %s", showRun(ran), clip(ran.Output()), turn+1, clip(echo.Results[0]))
	case wire.Key(echo.Name, echo.Arguments) != keyOf(ran):
		j.findOnce(i, record.WrongHistory, turn, verdict, "the model asked for %s\nrequest %d says that it asked for %s", showRun(ran), turn+1, show(echo.Call))
	}
}

// ranAgain reports whether a second run of the same call already has its finding.
func (j *runJudge) ranAgain(i int) bool {
	for other := range j.faulted {
		if other != i && keyOf(j.run.ToolCalls[other]) == keyOf(j.run.ToolCalls[i]) {
			return true
		}
	}
	return false
}

// findOnce records a finding about a tool run, unless that run has one.
func (j *runJudge) findOnce(ran int, code record.Code, turn int, verdict record.Verdict, format string, args ...any) {
	if !j.faulted[ran] {
		j.faulted[ran] = true
		j.find(code, turn, verdict, format, args...)
	}
}

// checkText checks that what the model said beside its calls stays in the history.
func (j *runJudge) checkText(turn int, said record.Said) {
	if text := spoken(said.Text); !strings.Contains(j.turn(turn+1).Asked.TextOf(wire.Text), text) {
		j.find(record.LostText, turn, j.unlessReported(), "reply %d had text beside its calls: %q\nrequest %d does not hold it", turn, clip(text), turn+1)
	}
}

// spoken is a text without inline reasoning, which a loop may keep or drop.
func spoken(text string) string {
	if _, after, found := strings.Cut(text, "</think>"); found && strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		text = after
	}
	return strings.TrimSpace(text)
}
