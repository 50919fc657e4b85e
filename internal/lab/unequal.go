package lab

import (
	"fmt"
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/wire"
)

// Unequal lists how a request differs from that of the named other path.
func Unequal(request, other *wire.Request, otherName string) []string {
	ours, theirs := request.API.Facets(request), other.API.Facets(other)
	all := maps.Clone(ours)
	maps.Copy(all, theirs)
	var differences []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if ours[name] != theirs[name] {
			differences = append(differences,
				fmt.Sprintf("%s: %s; %s: %s", name, sent(ours, name), otherName, sent(theirs, name)))
		}
	}
	return differences
}

func sent(facets map[string]string, name string) string {
	if value, ok := facets[name]; ok {
		return safe.Brief(value, 200)
	}
	return "not sent"
}
