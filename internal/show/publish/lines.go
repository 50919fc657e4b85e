package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/study/matrix"
)

// LinesSaved is the README's sentence on how much code the frameworks remove, on the first API.
func LinesSaved(r *matrix.Result) string {
	table := r.Tables[0]
	standings := r.Rank(table)
	plain := map[string]record.Lines{}
	for _, s := range standings {
		if strings.HasPrefix(s.Path.Name, "handrolled") {
			plain[s.Path.Language] = s.Score.LOC
		}
	}
	var agent, total []float64
	for _, s := range standings {
		if loop := plain[s.Path.Language]; s.Path.Framework != "" && loop.Agent > 0 && s.Score.LOC.Agent > 0 {
			agent = append(agent, 100-100*float64(s.Score.LOC.Agent)/float64(loop.Agent))
			total = append(total, 100-100*float64(s.Score.LOC.Total)/float64(loop.Total))
		}
	}
	return fmt.Sprintf("On %s, a framework removes %.0f to %.0f%% of the plain loop's lines in its language, "+
		"or %.0f to %.0f%% if you also trace each step.\n",
		table.API.Info().Name, slices.Min(agent), slices.Max(agent), slices.Min(total), slices.Max(total))
}
