package main

import (
	"os"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/apis"
)

// recordFlags save a run's traffic.
type recordFlags struct {
	File string `name:"record" placeholder:"FILE" help:"Also save the traffic, for relay replay."`
}

// keysInEnvironment returns the keys that relay could know of. A prompt or a fetched page may hold one.
func keysInEnvironment() (keys []string) {
	variables := []string{"RELAY_API_KEY"}
	for _, preset := range endpoint.Presets() {
		variables = append(variables, preset.KeyVariable)
	}
	for _, api := range apis.All {
		variables = append(variables, api.Info().KeyVariables...)
	}
	for _, variable := range variables {
		keys = append(keys, secret.Bare(os.Getenv(variable)))
	}
	return keys
}

func (f recordFlags) saveTraffic(c *console, comparison record.Comparison) error {
	if f.File == "" {
		return nil
	}
	if old, err := os.Stat(f.File); err == nil && old.Mode().IsRegular() && old.Size() > 0 && !slices.ContainsFunc(comparison.Runs, record.Run.Answered) {
		c.notef("no path got an answer, so %s stays as it was; to save the traffic of a failure, name a new file", f.File)
		return nil
	}
	traffic := recording.FromComparison(comparison, secret.Of(keysInEnvironment()...))
	if len(traffic.Exchanges) == 0 {
		c.notef("no request was sent, so %s was not written", f.File)
		return nil
	}
	if err := traffic.Save(f.File); err != nil {
		return err
	}
	c.notef("traffic saved; play it to every path with: %s", safe.Command("relay", "replay", f.File))
	return nil
}
