package responses

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

var stateRoutes = []wire.StateRoute{
	{Method: http.MethodPost, Path: regexp.MustCompile(`/conversations$`), Serve: createConversation},
	{Method: http.MethodGet, Path: regexp.MustCompile(`/responses/resp_[^/]+$`), Serve: retrieveResponse},
}

// ownConversation starts the id of a conversation that the stub made. Each begins empty and grows by requests
// to the model alone, so a log of those can be read again without the call that made it.
const ownConversation = "conv_relay"

func createConversation(_ string, body []byte, _ *wire.Store) (int, []byte) {
	var asked struct {
		Items    []json.RawMessage
		Metadata map[string]string
	}
	asked.Metadata = map[string]string{}
	if len(body) > 0 && json.Unmarshal(body, &asked) != nil {
		return http.StatusBadRequest,
			API{}.Error(http.StatusBadRequest, "the request is not the JSON of a conversation")
	} else if len(asked.Items) > 0 {
		return http.StatusBadRequest, API{}.Error(http.StatusBadRequest,
			"relay's stub makes only empty conversations: send the items as the input of the first response")
	}
	metadata, _ := json.Marshal(asked.Metadata) // strings always do
	return http.StatusOK, fmt.Appendf(nil, `{"id":%q,"object":"conversation","created_at":%d,"metadata":%s}`,
		ownConversation+strings.ToLower(rand.Text()), wire.Created, metadata)
}

// conversationOf returns the id in a request's "conversation", which is a string or an object.
func conversationOf(field loose) string {
	if rawjson.IsObject(string(field)) {
		return rawjson.FieldsOf([]byte(field)).Text("id")
	}
	return string(field)
}

// conversationIn is conversationOf for a whole request. Most have none, and are not parsed again.
func conversationIn(request *wire.Request) string {
	var body struct{ Conversation loose }
	if bytes.Contains(request.Body, []byte(`"conversation"`)) {
		_ = json.Unmarshal(request.Body, &body) // it has been parsed before
	}
	return conversationOf(body.Conversation)
}

// bodyKey is where a store holds a response itself. Under its bare id stands its history.
func bodyKey(id string) string { return "body of " + id }

func retrieveResponse(route string, _ []byte, store *wire.Store) (int, []byte) {
	id := path.Base(route)
	if kept, ok := store.Get(bodyKey(id)); ok {
		return http.StatusOK, kept[0]
	}
	return http.StatusNotFound, API{}.Error(http.StatusNotFound, "no response is stored under the id "+wire.Excerpt(id))
}
