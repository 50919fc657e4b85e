package matrix

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
)

// A Remedy is a documented setting or hook that avoids some causes. The path applies it when its job names it.
type Remedy struct {
	Name string `yaml:"name"`
	// How says what to do, and Cost what is given up for it.
	How  string `yaml:"how"`
	Cost string `yaml:"cost"`
	// Leaves lists the scenarios of its causes that it does not mend, and Breaks those that it makes worse.
	Leaves []string `yaml:"leaves"`
	Breaks []string `yaml:"breaks"`
}

// Remedies returns those of a path.
func Remedies(path string) []Remedy { return remediesByFile()["remedies/"+path+".yaml"] }

var remediesByFile = sync.OnceValue(func() map[string][]Remedy { return readLists[Remedy]("remedies/*.yaml") })

// FindRemedy returns the named remedy of a path.
func FindRemedy(path, name string) (Remedy, error) {
	var names []string
	for _, remedy := range Remedies(path) {
		if names = append(names, remedy.Name); remedy.Name == name {
			return remedy, nil
		}
	}
	if names == nil {
		return Remedy{}, fmt.Errorf("%s has no remedies: name with --path one that has %q", path, name)
	}
	return Remedy{}, fmt.Errorf("%s: %w", path, suggest.Unknown("remedy", name, names))
}

// wordRemedies says for each remedy of a cause what to do, and what that costs. After adds sentences to each.
func wordRemedies(path string, cause Cause, after func(remedy string) []string) string {
	var sentences []string
	for i, name := range cause.Remedies {
		remedy, err := FindRemedy(path, name)
		if err != nil {
			panic(err) // as in readLists
		} else if i > 0 {
			sentences = append(sentences, "Or:")
		}
		sentences = append(sentences, remedy.How, "Cost: "+remedy.Cost)
		left := slice.Keep(remedy.Leaves, func(name string) bool { return slices.Contains(cause.Scenarios, name) })
		if len(left) > 0 {
			sentences = append(sentences, "It can still fail "+strings.Join(left, ", ")+".")
		}
		if remedy.Breaks != nil {
			sentences = append(sentences, "It does worse in "+strings.Join(remedy.Breaks, ", ")+".")
		}
		sentences = append(sentences, after(name)...)
	}
	return strings.Join(sentences, " ")
}

func howToTry(remedy string) []string { return []string{"To try it, add --remedy " + remedy + "."} }
