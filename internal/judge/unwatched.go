package judge

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// needsLog ends the reason for a skip that a log of the tools would turn into a verdict.
const needsLog = "; write to RELAY_TOOL_LOG to have that graded"

// doubtUnseenRuns keeps a scenario from passing on what only the tools could show.
func (j *judge) doubtUnseenRuns() {
	if !j.rules.Unwatched {
		return
	}
	if slices.ContainsFunc(j.rules.Focus,
		func(code record.Code) bool { return slices.Contains(record.AboutRuns, code) }) {
		j.unsure("it is about what the tool gets, and how often, which cannot be seen%s", needsLog)
	}
	for _, c := range slices.Concat(j.calls[1:]...) {
		if _, known := j.schemaOf(c.Name); known && !c.sound {
			j.unsure("whether the tool ran on damaged arguments cannot be seen%s", needsLog)
		}
	}
}

// LostObject is what JavaScript makes of an object that is used as text.
const LostObject = "[object Object]"

// inferFromEcho judges a call by the first request that answers it, which is all that shows of its run.
func (j *judge) inferFromEcho(c *trackedCall, echo wire.Echo) {
	said, turn, result := j.turn(c.turn).Said, c.turn, echo.Results[0]
	if _, known := j.schemaOf(c.Name); known && !c.sound {
		j.inferRepair(c, echo)
	}
	usual, ok := j.rules.Program.Usual(c.Call)
	refused := SoundsLikeError(result) && (!ok || !SoundsLikeError(usual))
	twin := j.earlierAttempt(c, func(twin *trackedCall) bool { return twin.result != nil })
	switch {
	case !c.sound, refused && (said.Failure != nil || wire.CutShort(said) || j.breaksSchema(c.Name, c.Arguments)):
	case refused:
		j.fault(c, record.LostCall, turn, record.Loud, "reply %d asked for %s\nthe model was told: %s",
			turn, c, clip(result))
	case strings.TrimSpace(result) == LostObject:
		j.fault(c, record.WrongResult, turn, j.unlessReported(), "request %d answers %s with %s", turn+1, c, LostObject)
	case twin != nil:
		j.fault(c, record.RepeatedCall, turn, j.unlessReported(),
			"the loop started again, and answered %s after reply %d and after reply %d", c, twin.turn, turn)
	case j.echoesArguments(c, echo):
	case len(argumentsOf(echo.Arguments)) == 0:
		j.fault(c, record.WrongHistory, turn, j.unlessReported(),
			"the model asked for %s\nrequest %d says that it asked for %s", c, turn+1, show(echo.Call))
	default:
		j.fault(c, record.WrongArguments, turn, j.unlessReported(), "the model asked for %s\nrequest %d answers %s",
			c, turn+1, show(echo.Call))
	}
}

// inferRepair finds a call whose arguments do not parse, and which the history answers with some of them mended.
func (j *judge) inferRepair(c *trackedCall, echo wire.Echo) {
	for name := range argumentsOf(echo.Arguments) {
		if strings.Contains(c.Arguments, `"`+name+`"`) {
			j.fault(c, record.RanTruncatedCall, c.turn, j.unlessTold(echo.Results[0]),
				"the arguments in reply %d do not parse: %s\nrequest %d answers %s with: %s",
				c.turn, c, c.turn+1, show(echo.Call), clip(echo.Results[0]))
		}
	}
}

// inferSwaps finds two calls that each got exactly the other's usual result.
// Less proves nothing, since results may vary.
func (j *judge) inferSwaps(turn int) {
	answered := slice.Drop(j.calls[turn], func(c *trackedCall) bool {
		return !c.sound || c.result == nil || *c.result == ""
	})
	usual := func(c *trackedCall) string { result, _ := j.rules.Program.Usual(c.Call); return result }
	for i, a := range answered {
		for _, b := range answered[:i] {
			if *a.result != *b.result && *a.result == usual(b) && *b.result == usual(a) {
				j.fault(a, record.WrongResult, turn, j.unlessReported(),
					"request %d gives %s and %s each other's result", turn+1, b, a)
			}
		}
	}
}
