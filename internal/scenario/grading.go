package scenario

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

//go:embed grade/*.yaml
var gradeFiles embed.FS

// Two of [OfGrade] take their parts from the flags of grade.
const EachCall, ProseForTyped = "each-call", "prose-for-typed"

// Unasked is the scenario in which a gated call is never approved.
const Unasked = "approval-pending"

// ForEach lists the scenarios that grade plays with each gated call, handoff or agent that is named.
var ForEach = []string{Unasked, "handoff", "agent-tool"}

// OfGrade returns the scenarios about what only someone's own agent has, such as an MCP server or a typed result.
// No path has those, so they are not in the catalogue.
func OfGrade() []*Scenario { return slices.Clone(ofGrade()) }

var ofGrade = sync.OnceValue(func() (scenarios []*Scenario) {
	inCatalogue := func(name string) (*Scenario, error) {
		if at := slices.Index(Names(catalogue()), name); at >= 0 {
			return catalogue()[at], nil
		}
		return nil, suggest.Unknown("scenario", name, Names(catalogue()))
	}
	files, _ := fs.Glob(gradeFiles, "grade/*.yaml")
	for _, file := range files {
		data, _ := gradeFiles.ReadFile(file)
		s, err := parse(path.Base(file), data, inCatalogue)
		if err != nil {
			panic(err) // the files are part of the binary, and tests load them
		}
		scenarios = append(scenarios, s)
	}
	return scenarios
})

// silentCauses has a line for each silent cause of the matrix in each mode: the API, the mode,
// and the scenarios that show it. `make generate` writes it.
//
//go:embed quick.txt
var silentCauses string

// SilentCauses returns, for each silent cause of the matrix in an API and mode, the scenarios that show it.
func SilentCauses(api wire.API, stream bool) (causes [][]string) {
	for line := range strings.Lines(silentCauses) {
		if names, ok := strings.CutPrefix(line, api.Info().Name+" "+record.ModeName(stream)+" "); ok {
			causes = append(causes, strings.Fields(names))
		}
	}
	return causes
}

// essentials lists what every quick grade plays. Of each entry it takes the first that can be played.
var essentials = [][]string{
	{"one-call"}, {"parallel-calls-plain", "same-call-twice"}, {EachCall}, {"http-500-after-tool", "http-500"},
	{"stream-cut-mid-text", "length-mid-text"}, {ProseForTyped},
}

// ofFeatures lists what it plays besides, to an agent that has a gate or a handoff.
var ofFeatures = []string{Unasked, "approval-refused", "approval-approved", "handoff"}

// quickSize is how many scenarios a quick grade plays, apart from those.
const quickSize = 14

// Quick picks among the scenarios that an agent can play: the essential ones, and then, each time,
// the one that shows the most silent causes of its API and mode that are not shown yet.
func Quick(api wire.API, stream bool, playable []*Scenario) (picked []*Scenario) {
	besides := slice.Keep(playable, func(s *Scenario) bool { return slices.Contains(ofFeatures, s.Name) })
	playable = slice.Keep(playable, func(s *Scenario) bool { return s.Needs == nil })
	unshown := SilentCauses(api, stream)
	without := func(s *Scenario) [][]string {
		return slice.Drop(unshown, func(shownBy []string) bool { return slices.Contains(shownBy, s.Name) })
	}
	pick := func(s *Scenario) { picked, unshown = append(picked, s), without(s) }
	for _, names := range essentials {
		for _, name := range names {
			if at := slices.Index(Names(playable), name); at >= 0 {
				pick(playable[at])
				break
			}
		}
	}
	for len(picked) < quickSize && len(playable) > 0 {
		best := slices.MinFunc(playable, func(a, b *Scenario) int { return len(without(a)) - len(without(b)) })
		if len(without(best)) == len(unshown) {
			break
		}
		pick(best)
	}
	return append(picked, besides...)
}
