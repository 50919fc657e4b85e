package stubprovider

import (
	"net/http"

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

func newRequest(header http.Header, parsed *chat.Request, body []byte) Request {
	request := Request{Model: parsed.Model, Stream: parsed.Stream, Header: header.Clone(), Body: body}
	for _, message := range parsed.Messages {
		request.Messages = append(request.Messages, Message{message.Role, string(message.Content), message.ToolCallID})
	}
	for _, tool := range parsed.Offered() {
		request.Tools = append(request.Tools, tool.Name)
	}
	return request
}
