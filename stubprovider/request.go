package stubprovider

import (
	"net/http"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/chat"
)

// A Request is what a client sent.
type Request struct {
	Model    string
	Stream   bool
	Messages []Message
	// Tools names the tools on offer.
	Tools  []string
	Header http.Header
	// Body is the JSON as it arrived, for every other field.
	Body []byte
}

// A Message is one entry of a request's history.
type Message struct {
	Role string
	// Content is the message's text, whether it came as a string or in parts.
	Content    string
	ToolCallID string
}

func newRequest(asked provider.Request) Request {
	request := Request{Model: asked.Model, Stream: asked.Stream, Header: asked.HTTP.Header.Clone(), Body: asked.Body}
	for _, message := range chat.Messages(asked.Request) {
		request.Messages = append(request.Messages, Message{message.Role, string(message.Content), message.ToolCallID})
	}
	request.Tools = append(request.Tools, wire.ToolNames(asked.Tools)...)
	return request
}
