package wiretest

import (
	"fmt"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// questions holds each API's plainest request. Its first value is the question, and its second whether to stream.
var questions = map[string]string{
	spec.Chat:      `{"stream":%[2]t,"messages":[{"role":"user","content":%[1]s}]}`,
	spec.Responses: `{"stream":%[2]t,"input":%[1]s}`,
	spec.Messages:  `{"stream":%[2]t,"max_tokens":64,"messages":[{"role":"user","content":%[1]s}]}`,
	spec.Gemini:    `{"contents":[{"role":"user","parts":[{"text":%[1]s}]}]}`,
	spec.Converse:  `{"messages":[{"role":"user","content":[{"text":%[1]s}]}]}`,
}

// Asking returns a request with one question, for a test that goes through every API.
func Asking(api wire.API, question string, stream bool) *wire.Request {
	info, route := api.Info(), ""
	if info.RoutePattern != nil {
		route = info.RouteTo("model", stream)
	}
	return wire.ParseAt(api, route,
		fmt.Appendf(nil, questions[info.Name], rawjson.Encoder{}.String(nil, question), stream))
}
