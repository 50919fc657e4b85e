package wire

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// OrEmpty reads absent arguments as {}, which is what a model means by them.
func OrEmpty(arguments string) string {
	if trimmed := strings.TrimSpace(arguments); trimmed == "" || trimmed == "null" {
		return "{}"
	}
	return arguments
}

// Key identifies a call by its name and the value of its arguments.
func Key(name, arguments string) string { return name + " " + rawjson.Canonical(OrEmpty(arguments)) }

// A Sighting is a call as it was seen in one place: in a reply, as a tool's run, or in a history.
type Sighting struct {
	id, name, key string
	result        *string
}

// Calls returns the sightings of a reply's calls.
func Calls(calls []spec.Call) (all []Sighting) {
	for _, call := range calls {
		all = append(all, Sighting{id: call.ID, name: call.Name, key: Key(call.Name, call.Arguments)})
	}
	return all
}

// Runs returns the sightings of tools that ran.
func Runs(runs []record.ToolCall) (all []Sighting) {
	for _, ran := range runs {
		all = append(all, Sighting{
			name: ran.Name, key: Key(ran.Name, string(ran.Arguments)), result: new(ran.Output()),
		})
	}
	return all
}

// Echoed returns the sightings of a history's calls.
func Echoed(echoes []Echo) (all []Sighting) {
	for _, echo := range echoes {
		seen := Sighting{id: echo.ID, name: echo.Name, key: Key(echo.Name, echo.Arguments)}
		if len(echo.Results) > 0 {
			seen.result = &echo.Results[0]
		}
		all = append(all, seen)
	}
	return all
}

// A Pair is the partner that [Match] found for a sighting, and what the two share besides the tool's name.
type Pair struct {
	// At is the partner's index, or -1 if there is none.
	At                                int
	SameArguments, SameResult, SameID bool
}

// closestFirst lists what two sightings may share. A loop may change ids, and a faulty one arguments or results.
var closestFirst = []Pair{
	{SameArguments: true, SameID: true, SameResult: true}, {SameArguments: true, SameID: true},
	{SameArguments: true, SameResult: true}, {SameArguments: true}, {SameResult: true}, {SameID: true}, {},
}

// Match finds the same calls in two places. It returns a pair for each of the earlier
// sightings, and uses each of the later ones at most once, closest matches first.
func Match(earlier, later []Sighting) []Pair {
	pairs, taken := slices.Repeat([]Pair{{At: -1}}, len(earlier)), make([]bool, len(later))
	for _, want := range closestFirst {
		for i, a := range earlier {
			for at := 0; pairs[i].At < 0 && at < len(later); at++ {
				if !taken[at] && want.holds(a, later[at]) {
					want.At, taken[at] = at, true
					pairs[i] = want
				}
			}
		}
	}
	return pairs
}

func (p Pair) holds(a, b Sighting) bool {
	return a.name == b.name && (!p.SameArguments || a.key == b.key) && (!p.SameID || a.id != "" && a.id == b.id) &&
		(!p.SameResult || a.result != nil && b.result != nil && Carries(*b.result, *a.result))
}

// Unpaired returns those of the later items that no pair holds.
func Unpaired[T any](later []T, pairs []Pair) (rest []T) {
	for at, item := range later {
		if !slices.ContainsFunc(pairs, func(pair Pair) bool { return pair.At == at }) {
			rest = append(rest, item)
		}
	}
	return rest
}
