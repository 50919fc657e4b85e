package main

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
)

const (
	quickFile = "internal/scenario/quick.txt"
	quickSize = 12
)

// quickSets picks the scenarios of `relay grade --quick` for each API: each time, the one that shows
// the most silent causes that are not shown yet. It also returns the least share of an API's causes that they show.
func quickSets(played *matrix.Result) (text string, leastShare float64) {
	var sets strings.Builder
	leastShare = 1
	for _, t := range played.Tables {
		playable := slice.Drop(t.Scenarios, func(s *scenario.Scenario) bool {
			return len(s.Script.Then) > 0 || len(s.Settings) > 0 || judge.Unfit(s, nil) != ""
		})
		unshown := silentCauses(t)
		total := len(unshown)
		without := func(s *scenario.Scenario) [][]*scenario.Scenario {
			shows := func(shownBy []*scenario.Scenario) bool { return slices.Contains(shownBy, s) }
			return slice.Drop(unshown, shows)
		}
		for range quickSize {
			best := slices.MinFunc(playable, func(a, b *scenario.Scenario) int {
				return len(without(a)) - len(without(b))
			})
			unshown = without(best)
			playable = slices.DeleteFunc(playable, func(s *scenario.Scenario) bool { return s == best })
			sets.WriteString(t.API.Info().Name + " " + best.Name + "\n")
		}
		leastShare = min(leastShare, float64(total-len(unshown))/float64(total))
	}
	return sets.String(), leastShare
}

// silentCauses returns, for each silent cause of each path, the scored scenarios that show it.
func silentCauses(t *matrix.Table) (causes [][]*scenario.Scenario) {
	isSilent := func(c record.Cell) bool { return c.Verdict == record.Silent }
	for p, info := range t.Paths {
		for _, cause := range matrix.Causes(info.Name, t.API) {
			var shownBy []*scenario.Scenario
			for s, played := range t.Scenarios {
				if played.Scored() && slices.Contains(cause.Scenarios, played.Name) &&
					slices.ContainsFunc(t.At(s, p), isSilent) {
					shownBy = append(shownBy, played)
				}
			}
			if shownBy != nil {
				causes = append(causes, shownBy)
			}
		}
	}
	return causes
}
