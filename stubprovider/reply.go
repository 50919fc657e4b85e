package stubprovider

import (
	"fmt"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/scenario/script"
)

// A Reply is the provider's answer to one request. The zero Reply has no text and no calls.
type Reply struct {
	text  string
	calls []script.Call
	// status is not 0 for an error, whose message is text.
	status int
}

// Text is a reply in words.
func Text(text string) Reply { return Reply{text: text} }

// Call is a reply that asks for a tool. Arguments is sent as it is, so it need not be valid JSON,
// except where the API sends it as an object: on Gemini, and on Messages and Converse without a stream.
func Call(name, arguments string) Reply {
	return Reply{calls: []script.Call{{Name: name, Arguments: arguments}}}
}

// Together makes one reply of several: parallel calls, or text beside calls. It panics on an Error.
func Together(parts ...Reply) Reply {
	var whole Reply
	for _, part := range parts {
		if part.status != 0 {
			panic("stubprovider: an Error is a reply of its own, and cannot be part of Together")
		}
		whole.text, whole.calls = whole.text+part.text, append(whole.calls, part.calls...)
	}
	return whole
}

// Error is a failure in the envelope of the request's API.
// It panics unless status is from 200, as some gateways send, to 599.
func Error(status int, message string) Reply {
	if status < 200 || status > 599 {
		panic(fmt.Sprintf("stubprovider: Error takes an HTTP status such as 429 or 500, not %d", status))
	}
	return Reply{text: message, status: status}
}

// answer makes the reply with the given number, from 1.
func (reply Reply) answer(request provider.Request, number int) provider.Reply {
	if reply.status != 0 {
		return provider.Error(request.API, reply.status, reply.text)
	}
	// It keeps its own number, so that no two calls share an id.
	always := script.Script{
		Replies: []script.Reply{{Text: reply.text, Calls: reply.calls, Verbatim: true, Forever: true}},
	}
	return provider.Prepared(request, always.Spell(request.Request, number), nil)
}
