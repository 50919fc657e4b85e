package judge

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
)

// Unequal lists how a run's first request differs from that of the run it is compared with.
func Unequal(run, other record.Run) []string {
	if len(run.Wire) == 0 || len(other.Wire) == 0 {
		return nil
	}
	ours, theirs := Facets(run.Wire[0].Request), Facets(other.Wire[0].Request)
	all := maps.Clone(ours)
	maps.Copy(all, theirs)
	var differences []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if ours[name] != theirs[name] {
			differences = append(differences, fmt.Sprintf("%s: %s; %s: %s", name, sent(ours, name), other.Path, sent(theirs, name)))
		}
	}
	return differences
}

func sent(facets map[string]string, name string) string {
	if value, ok := facets[name]; ok {
		return clip(value)
	}
	return "not sent"
}

// Facets takes a request apart into what must be equal, each in one spelling.
// A field that is null, or stream: false, says no more than its absence.
func Facets(body string) map[string]string {
	facets := map[string]string{}
	var fields map[string]json.RawMessage
	request, err := chat.Parse([]byte(body))
	if err != nil || json.Unmarshal([]byte(body), &fields) != nil {
		return facets
	}
	for name, value := range fields {
		text := chat.Canonical(string(value))
		if name != "messages" && name != "tools" && text != "null" && (name != "stream" || text != "false") {
			facets[name] = text
		}
	}
	for _, message := range request.Messages {
		facets[message.Role+" message"] += string(message.Content)
	}
	var tools []struct{ Function map[string]json.RawMessage }
	_ = json.Unmarshal(fields["tools"], &tools) // chat.Parse has accepted it
	var order []string
	for i, tool := range request.Offered() {
		order = append(order, tool.Name)
		facets["tool order"] = strings.Join(order, ", ")
		for name, value := range tools[i].Function {
			if name != "name" {
				facets[tool.Name+" "+name] = chat.Canonical(string(value))
			}
		}
	}
	return facets
}
