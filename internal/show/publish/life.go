package publish

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/matrix"
)

// retriesAndMemory says what a pass leaves open:
// whether a path recovers or only reports, and what carries its conversation.
func retriesAndMemory(r *matrix.Result) (d doc.Doc) {
	d.Heading(2, doc.Bold, "Retries and memory")
	d.Text(doc.Plain, 0, "Each path on its default API, with its default retries. "+
		"It also passes by reporting a fault, so the table names those that it recovers from. "+
		"The lines are counted apart from all other figures.")
	table := doc.Table{
		Head:    []string{"path", "recovers from", "lines for retries", "memory", "lines for memory"},
		Numbers: []int{2, 4},
	}
	for _, info := range r.Paths {
		at := slices.Index(r.APIs, info.DefaultAPI)
		if at < 0 {
			continue
		}
		t := r.Tables[at]
		p := t.Column(info.Name)
		loc := t.Scores[p].LOC
		table.Add(info.Name, cmp.Or(strings.Join(recoveries(t, p), ", "), "nothing"), strconv.Itoa(loc.Retries),
			cmp.Or(info.Memory, "none: "+info.NoMemory), strconv.Itoa(loc.Memory))
	}
	d.Table(table)
	return d
}

// recoveries names the faults that a path recovers from, each with the mode if it does so in one alone.
func recoveries(t *matrix.Table, p int) (faults []string) {
	for s, played := range t.Scenarios {
		cells := slice.Drop(t.At(s, p), func(c record.Cell) bool { return c.Verdict == record.Skip })
		recovered := slice.Keep(cells, func(c record.Cell) bool { return c.Recovered })
		if len(recovered) == 0 {
			continue
		}
		name := played.Script.Faults[0].Name
		if len(recovered) < len(cells) {
			name += " (" + record.ModeName(recovered[0].Stream) + ")"
		}
		faults = append(faults, name)
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}
