package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/replay"
)

// providers holds each --like.
type providers []string

func (p providers) String() string { return strings.Join(p, ",") }

// A choice is the scenarios that --like and --scenario ask for.
type choice struct {
	scenarios []*scenario.Scenario
	// like names the providers and recordings, and spoken the APIs of the recordings.
	like   string
	spoken []string
	// files lists all that was read.
	files []string
}

// choose takes each --like as a provider's name, or else as a recording of one.
func (p providers) choose(refs []string) (c choice, err error) {
	if p.String() == "" {
		c.scenarios, err = scenario.Select(refs, "")
		c.files = filesOf(c.scenarios)
		return c, err
	}
	known := scenario.Catalogue()
	var names []string
	for _, typed := range p {
		name, unknown := scenario.ProviderName(typed)
		if _, missing := os.Stat(typed); unknown != nil && missing != nil && !strings.ContainsAny(typed, `./\`) {
			return c, unknown
		} else if unknown != nil {
			traffic, err := recording.ReadFile(typed, recording.Options{})
			if err != nil {
				return c, err
			} else if !traffic.HasBytes() {
				return c, fmt.Errorf("%s has no bytes of replies, so it shows no dialect: "+
					"give --like a recording, a cassette or a raw reply", typed)
			}
			var spoken []string
			name = strings.ReplaceAll(filepath.Base(typed), ",", " ")
			known, spoken = replay.AddEvidence(traffic, name, known)
			c.spoken, c.files = append(c.spoken, spoken...), append(c.files, typed)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	c.like = strings.Join(names, ",")
	c.scenarios, err = scenario.Add(scenario.Expected(known, c.like), refs)
	c.files = append(c.files, filesOf(c.scenarios)...)
	return c, err
}
