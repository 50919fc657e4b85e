package main

import (
	"os"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/apis"
)

// recordFlags save a run's traffic.
type recordFlags struct {
	File string `name:"record" placeholder:"FILE" help:"Also save the traffic, for relay replay."`
}

func (f recordFlags) check() error { return checkOutputs(f.File) }

func (f recordFlags) saveTraffic(c *console, comparison record.Comparison, secrets ...string) error {
	if f.File == "" {
		return nil
	}
	// A prompt or a fetched page may hold a key, too.
	keys := append([]string{os.Getenv("RELAY_API_KEY")}, secrets...)
	for _, preset := range endpoint.Presets() {
		keys = append(keys, os.Getenv(preset.KeyVariable))
	}
	for _, api := range apis.All {
		for _, variable := range api.Info().KeyVariables {
			keys = append(keys, os.Getenv(variable))
		}
	}
	traffic := recording.FromComparison(comparison, keys...)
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
