package lab

import (
	"fmt"
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Unequal lists how a request differs from that of the named other path, in all but the facets of except.
func Unequal(request, other *wire.Request, otherName string, except ...string) []string {
	ours, theirs := request.API.Facets(request), other.API.Facets(other)
	all := maps.Clone(ours)
	maps.Copy(all, theirs)
	var differences []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if ours[name] != theirs[name] && !slices.Contains(except, name) {
			differences = append(differences, difference(name, ours, theirs, otherName))
		}
	}
	return differences
}

// noteUnequal holds each run's first request against the settings, and what they leave open against the first run's.
func noteUnequal(results []Result, trial Trial, given spec.Settings) {
	var ofFirst []string
	for i := range results {
		r := &results[i]
		if len(r.Exchanges) == 0 {
			continue
		}
		var lines []string
		request, noted := r.Exchanges[0].Asked, slices.Clone(ofFirst)
		trial.Stream = r.Stream
		for _, d := range trial.deviations(request, given) {
			if noted = append(noted, d.facet); d.line != "" {
				lines = append(lines, d.line)
			}
			if !slices.Contains(r.Unsent, d.setting) {
				r.Unsent = append(r.Unsent, d.setting)
			}
		}
		if first := results[0]; i == 0 {
			ofFirst = noted
		} else if len(first.Exchanges) > 0 {
			lines = append(lines, Unequal(request, first.Exchanges[0].Asked, first.Path, noted...)...)
		}
		r.Unequal = slices.Concat(r.Unequal, secret.HideIn(trial.Secrets(), lines))
		r.Unsent = secret.HideIn(trial.Secrets(), r.Unsent)
	}
}

func difference(name string, ours, theirs map[string]string, otherName string) string {
	return fmt.Sprintf("%s: %s; %s: %s", name, sent(ours, name), otherName, sent(theirs, name))
}

func sent(facets map[string]string, name string) string {
	if value, ok := facets[name]; ok {
		return safe.Brief(value, 200)
	}
	return "not sent"
}
