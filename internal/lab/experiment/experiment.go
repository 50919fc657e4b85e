// Package experiment gives the same scenarios to several paths, and compares the runs.
package experiment

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/spec"
)

// StubName is the provider of a comparison that used no endpoint.
const StubName = "stub"

// A Setup is what is held equal between the runs.
type Setup struct {
	Settings spec.Settings
	Stream   bool
	// Endpoint is the live provider, or nil for the stub.
	Endpoint *endpoint.Endpoint
	Model    string
	// Isolated runs the paths one by one, not at the same time.
	Isolated bool
	Tools    tools.Options
	// OnlyTools, unless nil, names the tools that are offered.
	OnlyTools []string
	// PageURL, if set, is fetched instead of the sample page.
	PageURL string
	// Flags are the command-line flags that repeat the settings, for each run's Again.
	Flags []string
	// Notify is as in lab.Trial.
	Notify func(record.Event)
}

// Compare runs each scenario on each path. When ctx ends, it returns the runs so far.
func Compare(ctx context.Context, l *lab.Lab, scenarios []*scenario.Scenario, paths []driver.Path, setup Setup) (record.Comparison, error) {
	comparison := record.Comparison{
		Format: record.Format, Provider: StubName, Model: cmp.Or(setup.Model, stub.Model),
		Isolated: setup.Isolated || len(paths) == 1, Settings: setup.Settings, Runs: []record.Run{},
	}
	if setup.Endpoint != nil {
		comparison.Provider = setup.Endpoint.String()
	}
	for _, path := range paths {
		comparison.Paths = append(comparison.Paths, path.Info())
	}
	for _, s := range scenarios {
		runs := make([]record.Run, len(paths))
		var group errgroup.Group
		if setup.Isolated {
			group.SetLimit(1)
		}
		for i, path := range paths {
			group.Go(func() (err error) {
				runs[i], err = Run(ctx, l, s, path, setup)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return comparison, err
		}
		for i := 1; i < len(runs); i++ {
			runs[i].Unequal = judge.Unequal(runs[i], runs[0])
		}
		if comparison.Runs = append(comparison.Runs, runs...); ctx.Err() != nil {
			break
		}
	}
	return comparison, nil
}

// Run runs one scenario on one path.
func Run(ctx context.Context, l *lab.Lab, s *scenario.Scenario, path driver.Path, setup Setup) (record.Run, error) {
	run, reached, err := Play(ctx, l, s, path, setup)
	if setup.Endpoint == nil && run.Verdict == record.Pass && !reached && run.Ending == "" {
		run.Verdict, run.Reason = record.Skip, "the scenario's behaviour never reached the path"
		if !s.Allows(run.Stream) {
			run.Reason += map[bool]string{false: ": it needs --stream", true: ": it needs a run that does not stream"}[run.Stream]
		}
	}
	return run, err
}

// Play is Run without its skip: it reports whether the scenario's behaviour reached the path.
func Play(ctx context.Context, l *lab.Lab, s *scenario.Scenario, path driver.Path, setup Setup) (run record.Run, reached bool, err error) {
	held, err := settings.Apply(setup.Settings, s.Settings)
	if err != nil {
		return run, false, fmt.Errorf("%s: %w", s.Ref(), err)
	}
	session := &stub.Session{Play: s.Play}
	provider := http.Handler(session)
	if setup.Endpoint != nil {
		provider = setup.Endpoint.Handler()
	}
	offered := slices.DeleteFunc(s.ToolsOr(l.RealTools(setup.Tools)), func(tool spec.Tool) bool {
		return setup.OnlyTools != nil && !slices.Contains(setup.OnlyTools, tool.Name)
	})
	run, err = l.Run(ctx, path, lab.Trial{
		Task: s.Name, Prompt: strings.ReplaceAll(s.Prompt, "{{url}}", cmp.Or(setup.PageURL, l.SampleURL)),
		Model: setup.Model, Stream: setup.Stream, Settings: held, Tools: offered,
		Provider: provider, Focus: s.Focus, Notify: setup.Notify,
	})
	if err != nil {
		return run, false, err
	}
	if setup.Endpoint != nil {
		run.Hint = setup.Endpoint.Hint(run)
	}
	ownPage := setup.PageURL != "" && strings.Contains(s.Prompt, "{{url}}")
	if s.Correct != nil && run.Answer != "" && run.Ending == "" && !ownPage {
		run.Correct = new(s.Correct(run))
	}
	run.Again = again(s, run, setup)
	return run, session.Reached(), nil
}

func again(s *scenario.Scenario, run record.Run, setup Setup) string {
	words := []string{"relay", "run", s.Ref()}
	if s.Asked {
		words = []string{"relay", "run", "--prompt=" + s.Prompt}
	}
	if run.Stream {
		words = append(words, "--stream")
	}
	words = append(words, "--path", run.Path)
	if setup.Endpoint != nil {
		words = append(words, "--base-url", setup.Endpoint.String(), "--model", setup.Model)
	}
	return safe.Command(append(words, setup.Flags...)...)
}
