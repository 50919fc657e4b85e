package lab

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// Compare runs each scenario on each path. When ctx ends, it returns the runs so far.
func (l *Lab) Compare(
	ctx context.Context, scenarios []*scenario.Scenario, paths []driver.Path, setup Setup,
) (record.Comparison, error) {
	comparison := record.Comparison{
		Format: record.Format, Provider: stub.Name, Model: setup.Secrets().Hide(setup.ModelName()),
		Isolated: setup.Isolated || len(paths) == 1, Settings: secret.HideIn(setup.Secrets(), setup.Settings),
		Runs: []record.Run{},
	}
	if setup.Endpoint != nil {
		comparison.Provider = setup.Endpoint.String()
	}
	for _, path := range paths {
		comparison.Paths = append(comparison.Paths, path.Info())
	}
	for _, s := range scenarios {
		results := make([]Result, len(paths))
		var group errgroup.Group
		if setup.Isolated {
			group.SetLimit(1)
		}
		for i, path := range paths {
			group.Go(func() (err error) {
				results[i], err = l.Play(ctx, s, path, setup)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return comparison, err
		}
		trial, err := l.Trial(s, setup)
		if err != nil {
			return comparison, err
		}
		noteUnequal(results, trial, setup.Settings)
		for _, result := range results {
			comparison.Runs = append(comparison.Runs, result.Run)
		}
		if ctx.Err() != nil {
			break
		}
	}
	return comparison, nil
}
