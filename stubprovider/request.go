package stubprovider

import (
	"net/http"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// A Request is what a client sent.
type Request struct {
	// API is its name in spec, such as "responses", and empty for chat completions.
	API      string
	Model    string
	Stream   bool
	Messages []Message
	// Tools names the tools on offer.
	Tools  []string
	Header http.Header
	// Body is the JSON as it arrived, for every other field.
	Body []byte
}

// A Message is one entry of a request's history. A request in another API is put as chat
// completions would have it, with references resolved: the roles are system, user, assistant
// and tool, a reply's text and calls make one message, and each result makes one.
type Message struct {
	Role string
	// Content is the message's text, whether it came as a string or in parts.
	Content string
	// ToolCallID is that of the call which a result answers. For a call without one, it is like "weather #1".
	ToolCallID string
}

func newRequest(asked provider.Request) Request {
	request := Request{Model: asked.Model, Stream: asked.Stream, Header: asked.HTTP.Header.Clone(), Body: asked.Body}
	if name := asked.API.Info().Name; name != spec.Chat {
		request.API, request.Messages = name, messagesOf(asked.Items)
	} else {
		for _, message := range chat.Messages(asked.Request) {
			request.Messages = append(request.Messages, Message{
				message.Role, string(message.Content), message.ToolCallID,
			})
		}
	}
	request.Tools = append(request.Tools, wire.ToolNames(asked.Tools)...)
	return request
}

var roles = map[wire.Kind]string{
	wire.System: "system", wire.User: "user", wire.Result: "tool",
	wire.Text: "assistant", wire.Call: "assistant", wire.Served: "assistant",
}

func messagesOf(items []wire.Item) (messages []Message) {
	for i, item := range items {
		role := roles[item.Kind]
		if i == 0 || role != "assistant" || roles[items[i-1].Kind] != role {
			messages = append(messages, Message{Role: role})
		}
		last := &messages[len(messages)-1]
		if item.Kind == wire.Result {
			last.ToolCallID = item.Call.ID
		}
		if item.Kind != wire.Served {
			last.Content += item.Text
		}
	}
	return messages
}
