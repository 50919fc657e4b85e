package stubprovider

import (
	"fmt"
	"net/http"

	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/wire/chat"
)

// A Reply is the provider's answer to one request. The zero Reply has no text and no calls.
type Reply struct {
	text  string
	calls []stub.Call
	// status is not 0 for an error, whose message is text.
	status int
}

// Text is a reply in words.
func Text(text string) Reply { return Reply{text: text} }

// Call is a reply that asks for a tool. Arguments is sent as it is, so it need not be valid JSON.
func Call(name, arguments string) Reply {
	return Reply{calls: []stub.Call{{Name: name, Arguments: arguments}}}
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

// Error is a failure in OpenAI's envelope. It panics unless status is from 200, as some gateways send, to 599.
func Error(status int, message string) Reply {
	if status < 200 || status > 599 {
		panic(fmt.Sprintf("stubprovider: Error takes an HTTP status such as 429 or 500, not %d", status))
	}
	return Reply{text: message, status: status}
}

func (reply Reply) send(w http.ResponseWriter, r *http.Request, request *chat.Request, body []byte, index int) {
	if reply.status != 0 {
		stub.WriteError(w, reply.status, reply.text)
		return
	}
	// Played at its own index, so that no two calls share an id.
	play := stub.Play{Turns: []stub.Turn{{Text: reply.text, Calls: reply.calls, Verbatim: true, Forever: true}}}
	play.Reply(w, r, request, body, index)
}
