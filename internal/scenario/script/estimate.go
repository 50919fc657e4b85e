package script

import (
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const (
	bytesPerToken    = 4
	tokensPerMessage = 3
)

// InputTokens estimates what a request says, not how it is spelled: spacing, ids
// and the form of its content do not count.
func InputTokens(request *wire.Request) int {
	size := request.Messages * tokensPerMessage * bytesPerToken
	for _, item := range request.Items {
		size += len(item.Text) + len(item.Call.Name) + unspaced(item.Call.Arguments)
	}
	for _, tool := range request.Tools {
		size += len(tool.Name) + len(tool.Description) + unspaced(string(tool.Parameters))
	}
	return size/bytesPerToken + 1
}

func outputTokens(said record.Said) int {
	size := len(said.Text)
	for _, call := range said.Calls {
		size += len(call.Name) + unspaced(call.Arguments)
	}
	return size/bytesPerToken + 1
}

func unspaced(text string) int {
	return len(text) - strings.Count(text, " ") - strings.Count(text, "\n") - strings.Count(text, "\t")
}
