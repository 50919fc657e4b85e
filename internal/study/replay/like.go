package replay

import (
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/scenario"
)

// AddEvidence returns the scenarios, each that the traffic shows with that as evidence under the given name.
// It also names the APIs that were spoken.
func AddEvidence(
	traffic *recording.Recording, name string, among []*scenario.Scenario,
) (shown []*scenario.Scenario, spoken []string) {
	conversations := traffic.Conversations()
	for _, c := range conversations {
		if api := c.Exchanges[0].API; !slices.Contains(spoken, api) {
			spoken = append(spoken, api)
		}
	}
	dialects := Recognise(conversations)
	shown = slices.Clone(among)
	for i, s := range shown {
		if at := slices.IndexFunc(dialects, func(d Dialect) bool { return d.Name == s.Name }); at >= 0 {
			seen := *s
			seen.Evidence.Recorded = map[string]string{name: "in " + safe.Count(dialects[at].Replies, "reply")}
			maps.Copy(seen.Evidence.Recorded, s.Evidence.Recorded)
			shown[i] = &seen
		}
	}
	return shown, spoken
}
