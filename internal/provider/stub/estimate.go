package stub

import (
	"strconv"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
)

const (
	bytesPerToken    = 4
	tokensPerMessage = 3
)

// estimateInput sizes what a request says, not how it is spelled: spacing, ids
// and the form of its content do not count.
func estimateInput(request *chat.Request) int {
	size := 0
	for _, message := range request.Messages {
		size += tokensPerMessage*bytesPerToken + len(message.Content)
		for _, call := range message.ToolCalls {
			size += len(call.Function.Name) + unspaced(string(call.Function.Arguments))
		}
	}
	for _, tool := range request.Tools {
		size += len(tool.Function.Name) + len(tool.Function.Description) + unspaced(string(tool.Function.Parameters))
	}
	return size/bytesPerToken + 1
}

func estimateOutput(said record.Said) int {
	size := len(said.Text)
	for _, call := range said.Calls {
		size += len(call.Name) + unspaced(call.Arguments)
	}
	return size/bytesPerToken + 1
}

func unspaced(text string) int {
	return len(text) - strings.Count(text, " ") - strings.Count(text, "\n") - strings.Count(text, "\t")
}

// callID carries the turn, so that a request shows where its conversation stands.
func callID(turn, call int) string {
	return "call_t" + strconv.Itoa(turn+1) + "n" + strconv.Itoa(call+1)
}

func turnOfID(id string) (turn int, ok bool) {
	rest, ours := strings.CutPrefix(id, "call_t")
	digits, _, _ := strings.Cut(rest, "n")
	turn, err := strconv.Atoi(digits)
	return turn - 1, ours && err == nil && turn > 0
}
