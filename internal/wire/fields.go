package wire

import (
	"encoding/json"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
)

// TopLevel returns a request's fields but the named ones, each in one spelling.
// A field that is null, or stream: false, says no more than its absence.
func (r *Request) TopLevel(except ...string) map[string]string {
	var raw map[string]json.RawMessage
	_ = json.Unmarshal(r.Body, &raw) // what does not parse has no fields
	values := map[string]string{}
	for name, value := range raw {
		if slices.Contains(except, name) {
			continue
		}
		if text := rawjson.Canonical(string(value)); text != "null" && (name != "stream" || text != "false") {
			values[name] = text
		}
	}
	return values
}
