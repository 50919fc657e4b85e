package recording

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// enoughEvents of one API settle whose stream it is. One would not, since servers mix in each other's keep-alives.
const enoughEvents = 8

// recognise returns the API in which body is a model's reply, whole or streamed.
// It returns nil for a bare error, and for anything else.
func recognise(body []byte) wire.API {
	if !wire.IsStream(body) {
		return takenFor(firstValue(body), wire.ReplyBody, wire.ReplyEvent)
	}
	var best wire.API
	votes := map[wire.API]int{}
	for event := range wire.Events(body) {
		api := takenFor(event.Data, wire.ReplyBody, wire.ReplyEvent)
		if api == nil {
			continue
		}
		if votes[api]++; votes[api] > votes[best] || votes[api] == votes[best] && api == apis.Default {
			best = api
		}
		if votes[best] == enoughEvents {
			break
		}
	}
	return best
}

// unframe returns the API in whose binary frames a body is, and their text. It returns nil for any other body.
func unframe(body []byte) (wire.API, []byte) {
	for _, api := range apis.All {
		if frames := api.Info().Frames; frames != nil && frames.Whole(body) > 0 {
			return api, frames.Text(body)
		}
	}
	return nil, nil
}

// takenFor returns the first API that takes data for one of the classes, or nil.
func takenFor(data []byte, classes ...wire.Class) wire.API {
	for _, api := range apis.All {
		if slices.Contains(classes, api.Classify(data)) {
			return api
		}
	}
	return nil
}

// firstValue returns the JSON value that data starts with, or nil.
func firstValue(data []byte) (value json.RawMessage) {
	_ = json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte(wire.ByteOrderMark)))).Decode(&value)
	return value
}

// otherKind names what the first JSON value of data seems to be, if that is no reply that relay replays, or returns "".
func otherKind(data []byte) string {
	var top rawjson.Fields
	value := firstValue(data)
	_ = json.Unmarshal(value, &top) // what does not parse shows nothing
	unspoken := ", which relay does not speak. It replays what comes from " + apis.Routes()
	switch {
	case top.Has("runs"):
		return "it is a report of relay's, not traffic: save that with relay run --record FILE"
	case top.Has("done"):
		return "it comes from Ollama's own API" + unspoken
	case takenFor(value, wire.RequestBody) != nil:
		return "it starts with a request, and more follows: save one request alone, or record the traffic"
	}
	return ""
}
