package report

import (
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/spec"
)

// Features lists some in words.
func Features(features []spec.Feature) string {
	var names []string
	for _, feature := range features {
		names = append(names, string(feature))
	}
	return strings.Join(names, ", ")
}

func headOf(abilities []spec.Feature) []string {
	head := []string{"path"}
	for _, ability := range abilities {
		head = append(head, string(ability))
	}
	return head
}

// FeatureTable says which abilities each available path has.
func FeatureTable(infos []record.PathInfo) doc.Table {
	table := doc.Table{Head: headOf(spec.Abilities())}
	for _, info := range infos {
		row := []string{info.Name}
		for _, ability := range spec.Abilities() {
			if info.Features[ability] != "" {
				row = append(row, "yes")
			} else {
				row = append(row, "-")
			}
		}
		if info.Available {
			table.Add(row...)
		}
	}
	return table
}
