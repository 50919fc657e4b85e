package judge

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// additions returns the calls that the request after a turn newly echoes, and what else it newly tells the model.
func (j *wireJudge) additions(turn int) (added []wire.Echo, told []string) {
	earlier, next := j.turn(turn).Asked, j.turn(turn+1).Asked
	before, strays := wire.Echoes(earlier.Items)
	added, orphans := wire.Echoes(next.Items)
	if len(added) > len(before) && slices.EqualFunc(before, added[:len(before)], func(a, b wire.Echo) bool { return sameCall(a.Call, b.Call) }) {
		added, before = added[len(before):], nil
	}
	for _, old := range before {
		if at := slices.IndexFunc(added, func(echo wire.Echo) bool { return echo.ID == old.ID && sameCall(echo.Call, old.Call) }); at >= 0 {
			added = slices.Delete(added, at, at+1)
		} else if turn > 1 && turn <= shortHistory {
			j.find(record.UnansweredCall, turn, j.unlessReported(), "request %d no longer holds the call %s", turn+1, show(old.Call))
		}
	}
	return added, append(orphans[min(len(strays), len(orphans)):], next.NotesSince(earlier)...)
}

func sameCall(a, b spec.Call) bool {
	return wire.Key(a.Name, a.Arguments) == wire.Key(b.Name, b.Arguments)
}

// inferAnswered judges a sound call that has one result.
func (j *wireJudge) inferAnswered(turn int, said record.Said, call spec.Call, echo wire.Echo) {
	result, refused := echo.Results[0], false
	if soundsLikeError(result) {
		usual, ok := j.view.Usual(call)
		refused = !ok || !soundsLikeError(usual)
	}
	switch {
	case refused && (said.Failure != nil || wire.CutShort(said)):
	case refused:
		j.find(record.LostCall, turn, record.Loud, "reply %d asked for %s\nthe model was told: %s", turn, show(call), clip(result))
	case keepsArguments(echo.Arguments, call.Arguments):
	case !jsontext.IsObject(echo.Arguments) || jsontext.Canonical(echo.Arguments) == "{}":
		j.find(record.WrongHistory, turn, j.unlessReported(), "the model asked for %s\nrequest %d says that it asked for %s", show(call), turn+1, show(echo.Call))
	default:
		j.find(record.WrongArguments, turn, j.unlessReported(), "the model asked for %s\nrequest %d answers %s", show(call), turn+1, show(echo.Call))
	}
}

// keepsArguments allows an echo to add arguments, as a schema's defaults do.
func keepsArguments(echoed, asked string) bool {
	got, want := argumentsOf(echoed), argumentsOf(asked)
	for name, value := range want {
		if jsontext.Canonical(string(got[name])) != jsontext.Canonical(string(value)) {
			return false
		}
	}
	return got != nil
}

func argumentsOf(text string) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal([]byte(wire.OrEmpty(text)), &fields) // what does not parse has no fields
	return fields
}

// inferDamaged judges a call whose arguments do not parse, and which has one result.
func (j *wireJudge) inferDamaged(turn int, call spec.Call, echo wire.Echo) {
	repaired := false
	for name := range argumentsOf(echo.Arguments) {
		repaired = repaired || strings.Contains(call.Arguments, `"`+name+`"`)
	}
	switch complained := soundsLikeError(echo.Results[0]); {
	case repaired && !complained:
		j.find(record.RanTruncatedCall, turn, j.unlessReported(), "the arguments in reply %d do not parse: %s\nrequest %d answers %s with: %s",
			turn, show(call), turn+1, show(echo.Call), clip(echo.Results[0]))
	case repaired || !complained:
		j.unsure("whether the tool ran on damaged arguments cannot be seen; the model was told: %s", clip(echo.Results[0]))
	}
}

func (j *wireJudge) inferLost(turn int, said record.Said, lost, told []string) {
	detail := fmt.Sprintf("request %d holds %d of the %d calls of reply %d\n%s",
		turn+1, len(said.Calls)-len(lost), len(said.Calls), turn, strings.Join(lost[:min(len(lost), 10)], "\n"))
	if at := slices.IndexFunc(told, soundsLikeError); at >= 0 {
		j.find(record.LostCall, turn, record.Loud, "%s\nthe model was told: %s", detail, clip(told[at]))
	} else {
		j.find(record.LostCall, turn, j.unlessReported(), "%s", detail)
	}
}

// inferSpare judges the echoes that no call accounts for.
func (j *wireJudge) inferSpare(turn int, said record.Said, spare []wire.Echo) {
	allSound := !slices.ContainsFunc(said.Calls, func(call spec.Call) bool { return !runnable(call, said, j.rules.Tools) })
	for _, echo := range spare {
		switch complained := slices.ContainsFunc(echo.Results, soundsLikeError); {
		case slices.ContainsFunc(said.Calls, func(call spec.Call) bool { return sameCall(call, echo.Call) }):
			j.find(record.RepeatedCall, turn, j.unlessReported(), "request %d holds %s more often than reply %d asked for it", turn+1, show(echo.Call), turn)
		case complained && !allSound: // it stands in for the call that could not run
		case complained:
			j.find(record.InventedCall, turn, record.Loud, "request %d holds a call that the model never made: %s", turn+1, show(echo.Call))
		default:
			j.find(record.InventedCall, turn, j.unlessReported(), "request %d holds a call that the model never made: %s", turn+1, show(echo.Call))
		}
	}
}

// inferSwap finds two calls that each got exactly the other's usual result. Less proves nothing, since results may vary.
func (j *wireJudge) inferSwap(turn int, said record.Said, echoes []*wire.Echo) {
	got := func(i int) string {
		if echoes[i] == nil || len(echoes[i].Results) != 1 || !runnable(said.Calls[i], said, j.rules.Tools) {
			return ""
		}
		return echoes[i].Results[0]
	}
	usual := func(i int) string { result, _ := j.view.Usual(said.Calls[i]); return result }
	for i := range echoes {
		for k := range i {
			if got(i) != "" && got(k) != "" && got(i) != got(k) && got(i) == usual(k) && got(k) == usual(i) {
				j.find(record.WrongResult, turn, j.unlessReported(), "request %d gives %s and %s each other's result", turn+1, show(said.Calls[k]), show(said.Calls[i]))
			}
		}
	}
}
