package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// runnable reports whether a call names a known tool and has arguments that parse.
func runnable(call spec.Call, said record.Said, tools []string) bool {
	arguments := call.Arguments
	if said.Failure == nil && !cutShort(said) {
		arguments = chat.OrEmpty(arguments)
	}
	return slices.Contains(tools, call.Name) && chat.IsObject(arguments)
}

func cutShort(said record.Said) bool {
	return said.Finish == "length" || said.Finish == "content_filter"
}

// hearRuns matches the tools that ran after a reply with the calls in it. It
// returns the calls that did not run, and whether any ran with other arguments.
func (h *hearing) hearRuns(turn int, said record.Said) (unrun []spec.Call, damaged bool) {
	asked := map[string][]int{}
	for i, call := range said.Calls {
		if runnable(call, said, h.rules.Tools) {
			key := chat.Key(call.Name, call.Arguments)
			asked[key] = append(asked[key], i)
		}
	}
	done := make([]bool, len(said.Calls))
	var strays []int
	for i, ran := range h.run.ToolCalls {
		if ran.Turn != turn {
			continue
		}
		if key := keyOf(ran); len(asked[key]) > 0 {
			done[asked[key][0]], asked[key] = true, asked[key][1:]
		} else {
			strays = append(strays, i)
		}
	}
	for _, stray := range strays {
		h.charged[stray] = true
		if meant := h.hearStray(turn, said, done, stray); meant >= 0 {
			done[meant], damaged = true, true
		}
	}
	for i, call := range said.Calls {
		if !done[i] {
			unrun = append(unrun, call)
		}
	}
	return unrun, damaged
}

// hearStray judges a tool run that matches no call, and returns the index of the call that it stands for, or -1.
func (h *hearing) hearStray(turn int, said record.Said, done []bool, stray int) (meant int) {
	ran := h.run.ToolCalls[stray]
	verdict := h.quietly()
	for i, call := range said.Calls {
		if done[i] || call.Name != ran.Name {
			continue
		}
		if ran.Error != "" {
			verdict = record.Loud
		}
		if runnable(call, said, h.rules.Tools) {
			h.find(record.WrongArguments, turn, verdict, "reply %d asked for %s\nit ran as %s", turn, show(call), showRun(ran))
		} else {
			h.find(record.RanTruncatedCall, turn, verdict, "the arguments in reply %d do not parse: %s\nit ran as %s", turn, show(call), showRun(ran))
		}
		return i
	}
	for i, other := range h.run.ToolCalls {
		if i != stray && other.Turn <= turn && !h.charged[i] && keyOf(other) == keyOf(ran) {
			h.find(record.RepeatedCall, turn, verdict, "ran again after reply %d, though asked for once: %s", turn, showRun(ran))
			return -1
		}
	}
	h.find(record.InventedCall, turn, verdict, "ran after reply %d, which did not ask for it: %s", turn, showRun(ran))
	return -1
}

// hearUnrun judges the calls that did not run in a turn that another request
// followed. Told is what that request tells the model besides real results.
func (h *hearing) hearUnrun(turn int, said record.Said, unrun []spec.Call, told []string) {
	var lost []spec.Call
	for _, call := range unrun {
		switch {
		case runnable(call, said, h.rules.Tools):
			lost = append(lost, call)
		case len(told) == 0:
			h.find(record.UnansweredCall, turn, h.quietly(), "the model was never told that this call of reply %d could not run: %s", turn, show(call))
		default:
			told = told[1:]
		}
	}
	complaint := slices.IndexFunc(told, soundsLikeError)
	switch {
	case len(lost) > 0 && complaint >= 0 && cutShort(said):
	case len(lost) > 0 && complaint >= 0:
		h.find(record.LostCall, turn, record.Loud, "%s\nthe model was told: %s", lostDetail(turn, said, unrun, lost), clip(told[complaint]))
	case len(lost) > 0:
		h.find(record.LostCall, turn, h.quietly(), "%s", lostDetail(turn, said, unrun, lost))
	case len(told) > 0:
		h.hearSurplus(turn, told[0])
	}
}

// hearSurplus judges a result that no call accounts for.
func (h *hearing) hearSurplus(turn int, result string) {
	for _, ran := range h.run.ToolCalls {
		if ran.Turn <= turn && ran.Output() != "" && carries(result, ran.Output()) {
			h.find(record.RepeatedResult, turn, h.quietly(), "request %d holds the result of %s more than once", turn+1, showRun(ran))
			return
		}
	}
	verdict := h.quietly()
	if soundsLikeError(result) {
		verdict = record.Loud
	}
	h.find(record.InventedCall, turn, verdict, "request %d answers a call that the model never made: %s", turn+1, clip(result))
}

func lostDetail(turn int, said record.Said, unrun, lost []spec.Call) string {
	var detail strings.Builder
	tools := "tools"
	if len(said.Calls) == 1 {
		tools = "tool"
	}
	fmt.Fprintf(&detail, "the model asked for %d %s in reply %d; %d ran", len(said.Calls), tools, turn, len(said.Calls)-len(unrun))
	for _, call := range lost[:min(len(lost), 10)] {
		detail.WriteString("\nlost: " + show(call))
	}
	return detail.String()
}

func keyOf(ran record.ToolCall) string { return chat.Key(ran.Name, string(ran.Arguments)) }

func show(call spec.Call) string { return clip(call.Name + " " + call.Arguments) }

func showRun(ran record.ToolCall) string { return clip(ran.Name + " " + string(ran.Arguments)) }
