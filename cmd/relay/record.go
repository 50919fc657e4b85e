package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
)

// recordFlags save a run's traffic.
type recordFlags struct {
	File string `name:"record" placeholder:"FILE" help:"Also save the traffic, for relay replay."`
}

// open holds the file until the run is saved. It returns nil if none was named.
func (f recordFlags) open() (*recording.Writer, error) {
	if f.File == "" {
		return nil, nil
	}
	file, err := recording.Open(f.File, "")
	if err == nil && file.HoldsProxied() {
		return nil, errors.Join(file.Close(),
			fmt.Errorf("%s holds traffic that relay stub recorded, and would be overwritten: "+
				"name another file, or delete it", f.File))
	}
	return file, err
}

func saveTraffic(c *console, file *recording.Writer, comparison record.Comparison) error {
	if file == nil {
		return nil
	}
	if file.HoldsAny() && !slices.ContainsFunc(comparison.Runs, record.Run.Answered) {
		c.notef("no path got an answer, so %s stays as it was; to save the traffic of a failure, name a new file",
			file.Name)
		return nil
	}
	traffic := recording.FromComparison(comparison)
	if len(traffic.Exchanges) == 0 {
		c.notef("no request was sent, so %s was not written", file.Name)
		return nil
	}
	if err := traffic.Save(file.Name); err != nil {
		return err
	}
	c.notef("traffic saved; play it to every path with: %s", safe.Command("relay", "replay", file.Name))
	return nil
}
