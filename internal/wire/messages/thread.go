package messages

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// A thread asks the provider to hold the conversation, so that a later request sends only what is new.
// The History of such a request is its preamble, and then every message. Other requests have none.
type thread struct {
	Previous string `json:"previous_message_id"`
}

// A preamble is what a thread takes from the request that creates it.
type preamble struct {
	System content `json:"system,omitempty"`
	Tools  []tool  `json:"tools,omitempty"`
}

// threadNotFound has the code by which the SDKs know to send the whole history again.
var threadNotFound = wire.Demand{
	Status: http.StatusNotFound, Message: "the thread was not found",
	Envelope: errorBody("not_found_error", `%s,"details":{"error_code":"thread_not_found"}`),
}

// resolveThread puts what the provider holds of a thread into body, and sets the request's History.
func resolveThread(request *wire.Request, body *requestBody, store *wire.Store) {
	request.History = []json.RawMessage{nil}
	added := body.Messages
	if id := body.Thread.Previous; id != "" {
		if held, ok := store.Get(id); ok {
			var inherited preamble
			_ = json.Unmarshal(held[0], &inherited) // relay wrote it
			if body.System == nil {
				body.System = inherited.System
			}
			if body.Tools == nil {
				body.Tools = inherited.Tools
			}
			request.History, body.Messages = slices.Clone(held), append(messagesOf(held), added...)
		} else {
			request.Unresolved = []string{id}
		}
	}
	request.History[0] = rawjson.Of(body.preamble)
	for _, m := range added {
		request.History = append(request.History, rawjson.Of(m))
	}
}

func messagesOf(history []json.RawMessage) []message {
	all := make([]message, len(history)-1)
	for i := range all {
		_ = json.Unmarshal(history[i+1], &all[i]) // relay wrote it
	}
	return all
}

// Keeps implements [wire.API]. Under the id of a thread's reply stands the whole history, with that reply.
func (API) Keeps(request *wire.Request, reply []byte) map[string][]json.RawMessage {
	if request.History == nil {
		return nil
	}
	var r reader
	said := r.read(reply)
	if said.Failure != nil || r.id == "" {
		return nil
	}
	return map[string][]json.RawMessage{r.id: append(slices.Clip(request.History), rawjson.Of(r.asMessage(said.Text)))}
}

// replyID differs from reply to reply, as a real one does: some frameworks merge messages that share it.
// In a thread it differs between conversations too, since a shared stub holds them all.
func replyID(request *wire.Request, number int) string {
	id := "msg_relay" + strconv.Itoa(number)
	if request.History == nil {
		return id
	}
	sum := sha256.Sum256(request.Body)
	return fmt.Sprintf("%s_%x", id, sum[:10])
}
