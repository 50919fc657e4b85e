package judge

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// additions returns the calls that the request after a turn newly echoes, and what else it newly tells the model.
func (q *inquest) additions(turn int) (added []chat.Echo, told []string) {
	earlier, next := q.requests[turn-1], q.requests[turn]
	before, strays := earlier.Echoes()
	added, orphans := next.Echoes()
	if len(added) > len(before) && slices.EqualFunc(before, added[:len(before)], func(a, b chat.Echo) bool { return sameCall(a.Call, b.Call) }) {
		added, before = added[len(before):], nil
	}
	for _, old := range before {
		if at := slices.IndexFunc(added, func(echo chat.Echo) bool { return echo.ID == old.ID && sameCall(echo.Call, old.Call) }); at >= 0 {
			added = slices.Delete(added, at, at+1)
		} else if turn > 1 && turn <= shortHistory {
			q.find(record.UnansweredCall, turn, q.quietly(), "request %d no longer holds the call %s", turn+1, show(old.Call))
		}
	}
	told = orphans[min(len(strays), len(orphans)):]
	for _, message := range next.Messages[min(len(earlier.Messages), len(next.Messages)):] {
		if message.Role != "tool" && message.Role != "assistant" {
			told = append(told, string(message.Content))
		}
	}
	return added, told
}

func sameCall(a, b spec.Call) bool {
	return chat.Key(a.Name, a.Arguments) == chat.Key(b.Name, b.Arguments)
}

// matchEchoes finds each call's echo, closest matches first, and returns apart the echoes of no call.
func matchEchoes(calls []spec.Call, added []chat.Echo) (echoes []*chat.Echo, spare []chat.Echo) {
	echoes, spare = make([]*chat.Echo, len(calls)), slices.Clone(added)
	for _, matches := range []func(a, b spec.Call) bool{
		func(a, b spec.Call) bool { return a.ID == b.ID && sameCall(a, b) },
		sameCall,
		func(a, b spec.Call) bool { return a.ID == b.ID && a.Name == b.Name },
		func(a, b spec.Call) bool { return a.Name == b.Name },
	} {
		for i, call := range calls {
			if at := slices.IndexFunc(spare, func(echo chat.Echo) bool { return matches(call, echo.Call) }); at >= 0 && echoes[i] == nil {
				echoes[i] = new(spare[at])
				spare = slices.Delete(spare, at, at+1)
			}
		}
	}
	return echoes, spare
}

// inferAnswered judges a sound call that has one result.
func (q *inquest) inferAnswered(turn int, said record.Said, call spec.Call, echo chat.Echo) {
	result, refused := echo.Results[0], false
	if soundsLikeError(result) {
		usual, ok := q.view.Usual(call)
		refused = !ok || !soundsLikeError(usual)
	}
	switch {
	case refused && (said.Failure != nil || cutShort(said)):
	case refused:
		q.find(record.LostCall, turn, record.Loud, "reply %d asked for %s\nthe model was told: %s", turn, show(call), clip(result))
	case keepsArguments(echo.Arguments, call.Arguments):
	case !chat.IsObject(echo.Arguments) || chat.Canonical(echo.Arguments) == "{}":
		q.find(record.WrongHistory, turn, q.quietly(), "the model asked for %s\nrequest %d says that it asked for %s", show(call), turn+1, show(echo.Call))
	default:
		q.find(record.WrongArguments, turn, q.quietly(), "the model asked for %s\nrequest %d answers %s", show(call), turn+1, show(echo.Call))
	}
}

// keepsArguments allows an echo to add arguments, as a schema's defaults do.
func keepsArguments(echoed, asked string) bool {
	got, want := argumentsOf(echoed), argumentsOf(asked)
	for name, value := range want {
		if chat.Canonical(string(got[name])) != chat.Canonical(string(value)) {
			return false
		}
	}
	return got != nil
}

func argumentsOf(text string) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal([]byte(chat.OrEmpty(text)), &fields) // what does not parse has no fields
	return fields
}

// inferDamaged judges a call whose arguments do not parse, and which has one result.
func (q *inquest) inferDamaged(turn int, call spec.Call, echo chat.Echo) {
	repaired := false
	for name := range argumentsOf(echo.Arguments) {
		repaired = repaired || strings.Contains(call.Arguments, `"`+name+`"`)
	}
	switch complained := soundsLikeError(echo.Results[0]); {
	case repaired && !complained:
		q.find(record.RanTruncatedCall, turn, q.quietly(), "the arguments in reply %d do not parse: %s\nrequest %d answers %s with: %s",
			turn, show(call), turn+1, show(echo.Call), clip(echo.Results[0]))
	case repaired || !complained:
		q.unsure("whether the tool ran on damaged arguments cannot be seen; the model was told: %s", clip(echo.Results[0]))
	}
}

func (q *inquest) inferLost(turn int, said record.Said, lost, told []string) {
	detail := fmt.Sprintf("request %d holds %d of the %d calls of reply %d\n%s",
		turn+1, len(said.Calls)-len(lost), len(said.Calls), turn, strings.Join(lost[:min(len(lost), 10)], "\n"))
	if at := slices.IndexFunc(told, soundsLikeError); at >= 0 {
		q.find(record.LostCall, turn, record.Loud, "%s\nthe model was told: %s", detail, clip(told[at]))
	} else {
		q.find(record.LostCall, turn, q.quietly(), "%s", detail)
	}
}

// inferSpare judges the echoes that no call accounts for.
func (q *inquest) inferSpare(turn int, said record.Said, spare []chat.Echo) {
	allSound := !slices.ContainsFunc(said.Calls, func(call spec.Call) bool { return !runnable(call, said, q.view.Tools) })
	for _, echo := range spare {
		switch complained := slices.ContainsFunc(echo.Results, soundsLikeError); {
		case slices.ContainsFunc(said.Calls, func(call spec.Call) bool { return sameCall(call, echo.Call) }):
			q.find(record.RepeatedCall, turn, q.quietly(), "request %d holds %s more often than reply %d asked for it", turn+1, show(echo.Call), turn)
		case complained && !allSound: // it stands in for the call that could not run
		case complained:
			q.find(record.InventedCall, turn, record.Loud, "request %d holds a call that the model never made: %s", turn+1, show(echo.Call))
		default:
			q.find(record.InventedCall, turn, q.quietly(), "request %d holds a call that the model never made: %s", turn+1, show(echo.Call))
		}
	}
}

// inferSwap finds two calls that each got exactly the other's usual result. Less proves nothing, since results may vary.
func (q *inquest) inferSwap(turn int, said record.Said, echoes []*chat.Echo) {
	got := func(i int) string {
		if echoes[i] == nil || len(echoes[i].Results) != 1 || !runnable(said.Calls[i], said, q.view.Tools) {
			return ""
		}
		return echoes[i].Results[0]
	}
	usual := func(i int) string { result, _ := q.view.Usual(said.Calls[i]); return result }
	for i := range echoes {
		for j := range i {
			if got(i) != "" && got(j) != "" && got(i) != got(j) && got(i) == usual(j) && got(j) == usual(i) {
				q.find(record.WrongResult, turn, q.quietly(), "request %d gives %s and %s each other's result", turn+1, show(said.Calls[j]), show(said.Calls[i]))
			}
		}
	}
}

// ownReport is wider than complaint, since it reads only words that the program does not usually print.
var ownReport = regexp.MustCompile(`(?i)\b(no|not|nothing|sorry|false|wrong|empty|cut|http|max\w*|length|filter\w*|limit\w*|stopp\w*|` +
	`warn\w*|problem|abort\w*|time(d|out)|unavailable|refus\w*|exceed\w*|gave|giving|again|later|many)\b`)
