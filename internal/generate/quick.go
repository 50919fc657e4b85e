package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/matrix"
)

const quickFile = "internal/scenario/quick.txt"

// silentCauses lists, for each silent cause of each path in each API and mode, the scored scenarios that show it.
// `relay grade --quick` picks by that, among those that need no feature.
func silentCauses(played *matrix.Result) string {
	var lines []string
	for _, t := range played.Tables {
		for m, stream := range t.Modes {
			for p, info := range t.Paths {
				for _, cause := range matrix.Causes(info.Name, t.API) {
					var shownBy []string
					for s, one := range t.Scenarios {
						if one.ScoredIn(t.API, stream) && one.Needs == nil &&
							slices.Contains(cause.Scenarios, one.Name) && t.At(s, p)[m].Verdict == record.Silent {
							shownBy = append(shownBy, one.Name)
						}
					}
					if shownBy != nil {
						lines = append(lines,
							fmt.Sprintln(t.API.Info().Name, record.ModeName(stream), strings.Join(shownBy, " ")))
					}
				}
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}
