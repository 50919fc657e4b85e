package judge

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
)

// hearHistory checks that the request after a turn holds every result so far,
// each under its own call. It returns what else that request newly tells the model.
func (h *hearing) hearHistory(turn int) (told []string) {
	request := h.requests[turn]
	echoes, orphans := request.Echoes()
	h.sortSharedIDs(turn, echoes)
	echoOf := h.pair(turn, echoes)
	taken := make([]bool, len(echoes))
	for i, ran := range h.run.ToolCalls {
		at, echoed := echoOf[i]
		switch {
		case ran.Turn > turn:
		case echoed:
			taken[at] = true
			h.hearEcho(turn, i, echoes[at])
			if len(echoes[at].Results) == 0 {
				orphans = withoutResultOf(ran, orphans)
			}
		default:
			h.charge(i, record.UnansweredCall, turn, h.quietly(), "request %d does not hold the call %s, which ran", turn+1, showRun(ran))
			orphans = withoutResultOf(ran, orphans)
		}
	}
	var spare []string
	for i, echo := range echoes {
		if !taken[i] {
			spare = append(spare, echo.Results...)
		}
	}
	spare = append(spare, orphans...)
	told, h.spare = spare[min(h.spare, len(spare)):], len(spare)
	for _, message := range request.Messages[min(len(h.requests[turn-1].Messages), len(request.Messages)):] {
		if text := string(message.Content); message.Role != "tool" && message.Role != "assistant" && soundsLikeError(text) && len(told) == 0 {
			told = append(told, text)
		}
	}
	return told
}

// sortSharedIDs gives each call its own result where a reply gave several calls
// one id, since nothing then says in which order they must be answered.
func (h *hearing) sortSharedIDs(turn int, echoes []chat.Echo) {
	shared := map[string]bool{}
	for _, exchange := range h.run.Wire[:turn] {
		seen := map[string]bool{}
		for _, call := range exchange.Said.Calls {
			shared[call.ID], seen[call.ID] = shared[call.ID] || seen[call.ID], true
		}
	}
	for i, echo := range echoes {
		if !shared[echo.ID] {
			continue
		}
		key := chat.Key(echo.Name, echo.Arguments)
		at := slices.IndexFunc(echoes[i:], func(other chat.Echo) bool {
			return other.ID == echo.ID && len(other.Results) > 0 && slices.ContainsFunc(h.run.ToolCalls, func(ran record.ToolCall) bool {
				return keyOf(ran) == key && carries(other.Results[0], ran.Output())
			})
		})
		if at > 0 {
			echoes[i].Results, echoes[i+at].Results = echoes[i+at].Results, echo.Results
		}
	}
}

func withoutResultOf(ran record.ToolCall, results []string) []string {
	if i := slices.IndexFunc(results, func(result string) bool { return carries(result, ran.Output()) }); i >= 0 {
		return slices.Delete(results, i, i+1)
	}
	return results
}

// pair finds the echo of each tool run so far, closest matches first.
func (h *hearing) pair(turn int, echoes []chat.Echo) (echoOf map[int]int) {
	echoOf, taken := map[int]int{}, make([]bool, len(echoes))
	echoKeys := make([]string, len(echoes))
	for i, echo := range echoes {
		echoKeys[i] = chat.Key(echo.Name, echo.Arguments)
	}
	for _, want := range []struct{ arguments, result bool }{{true, true}, {true, false}, {false, true}} {
		for i, ran := range h.run.ToolCalls {
			if _, paired := echoOf[i]; paired || ran.Turn > turn {
				continue
			}
			key := keyOf(ran)
			for at, echo := range echoes {
				if taken[at] || echo.Name != ran.Name || want.arguments && echoKeys[at] != key {
					continue
				}
				if !want.result || len(echo.Results) > 0 && carries(echo.Results[0], ran.Output()) {
					echoOf[i], taken[at] = at, true
					break
				}
			}
		}
	}
	return echoOf
}

func (h *hearing) hearEcho(turn, i int, echo chat.Echo) {
	ran, verdict := h.run.ToolCalls[i], h.quietly()
	switch {
	case len(echo.Results) == 0:
		h.charge(i, record.UnansweredCall, turn, verdict, "request %d has no result for %s", turn+1, showRun(ran))
	case len(echo.Results) > 1 && !h.ranAgain(i):
		h.charge(i, record.RepeatedResult, turn, verdict, "request %d answers %s %d times", turn+1, showRun(ran), len(echo.Results))
	case !carries(echo.Results[0], ran.Output()):
		if soundsLikeError(echo.Results[0]) {
			verdict = record.Loud
		}
		h.charge(i, record.WrongResult, turn, verdict, "%s gave: %s\nrequest %d says: %s", showRun(ran), clip(ran.Output()), turn+1, clip(echo.Results[0]))
	case chat.Key(echo.Name, echo.Arguments) != keyOf(ran):
		h.charge(i, record.WrongHistory, turn, verdict, "the model asked for %s\nrequest %d says that it asked for %s", showRun(ran), turn+1, show(echo.Call))
	}
}

// ranAgain reports whether a second run of the same call already has its finding.
func (h *hearing) ranAgain(i int) bool {
	for other := range h.charged {
		if other != i && keyOf(h.run.ToolCalls[other]) == keyOf(h.run.ToolCalls[i]) {
			return true
		}
	}
	return false
}

// charge records a finding about a tool run, unless that run has one.
func (h *hearing) charge(ran int, code record.Code, turn int, verdict record.Verdict, format string, args ...any) {
	if !h.charged[ran] {
		h.charged[ran] = true
		h.find(code, turn, verdict, format, args...)
	}
}

// hearText checks that what the model said beside its calls stays in the history.
func (h *hearing) hearText(turn int, said record.Said) {
	if text := spoken(said.Text); !strings.Contains(h.requests[turn].TextOf("assistant"), text) {
		h.find(record.LostText, turn, h.quietly(), "reply %d had text beside its calls: %q\nrequest %d does not hold it", turn, clip(text), turn+1)
	}
}

// spoken is a text without inline reasoning, which a loop may keep or drop.
func spoken(text string) string {
	if _, after, found := strings.Cut(text, "</think>"); found && strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		text = after
	}
	return strings.TrimSpace(text)
}

// carries reports whether a message holds a tool's output, bare or in any wrapping.
func carries(message, output string) bool {
	output = strings.TrimSpace(output)
	if holdsWhole(message, output) || holdsWhole(chat.Canonical(message), chat.Canonical(output)) {
		return true
	}
	value, _ := chat.Decode(message)
	return anyString(value, func(inner string) bool { return carries(inner, output) })
}

// holdsWhole is strings.Contains, except that 78 is not found in 178.
func holdsWhole(text, part string) bool {
	if part == "" {
		return true
	}
	digit := func(s string, i int) bool { return i >= 0 && i < len(s) && s[i] >= '0' && s[i] <= '9' }
	for from := 0; ; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return false
		}
		from += at
		runsOn := digit(part, 0) && digit(text, from-1) || digit(part, len(part)-1) && digit(text, from+len(part))
		if !runsOn {
			return true
		}
	}
}

func anyString(value any, match func(string) bool) bool {
	switch value := value.(type) {
	case string:
		return match(value)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return anyString(item, match) })
	case map[string]any:
		for _, item := range value {
			if anyString(item, match) {
				return true
			}
		}
	}
	return false
}
