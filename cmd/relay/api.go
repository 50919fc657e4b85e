package main

import (
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
)

// chooseAPIs returns the APIs that --api names. Without the flag that is
// the provider's default, unless the scenarios exist only in others.
func (f providerFlags) chooseAPIs(typed []string, scenarios []*scenario.Scenario) ([]wire.API, error) {
	spoken, err := f.selectAPIs(typed)
	if err != nil || len(typed) > 0 || len(scenario.For(scenarios, spoken...)) > 0 {
		return spoken, err
	}
	var needed []string
	for _, s := range scenarios {
		needed = append(needed, s.Applies()[0].Info().Name)
	}
	return f.selectAPIs(needed)
}
