package converse

import (
	"encoding/json"
	"strings"

	"github.com/relay/relay/internal/wire"
)

// Logged implements [wire.Framing]. The SDKs show a frame as an object with one key, which is its name.
func (framing) Logged(chunk []byte) []byte {
	var named map[string]json.RawMessage
	if json.Unmarshal(chunk, &named) != nil || len(named) != 1 {
		return nil
	}
	for name, payload := range named {
		header, class := eventType, API{}.Classify(payload)
		if strings.HasSuffix(name, "Exception") {
			header = exceptionType
		} else if class != wire.ReplyEvent && class != wire.StreamEnd {
			return nil
		}
		if !strings.ContainsAny(name, " \r\n") {
			return []byte(header + " " + name + dataLine + string(payload) + frameEnd)
		}
	}
	return nil
}
