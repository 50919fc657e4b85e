package matrix

import (
	"context"
	"fmt"
	"time"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// firstRequestTimeout is how long a path may take to its first request on an API. Python imports the API's SDK then.
const firstRequestTimeout = 30 * time.Second

// plainest is the scenario with which a path is warmed up.
const plainest = "plain-answer"

// muteRuns holds the plainest run of a path, for each table in which that ran out of time before any request.
type muteRuns map[*Table]lab.Result

// warm plays a path once on each API, so that no cell pays for its loading, or waits for a path that never asks.
func (r *Result) warm(ctx context.Context, l *lab.Lab, path driver.Path) (muteRuns, error) {
	s, err := scenario.BuiltIn(plainest)
	if err != nil {
		return nil, err
	}
	mute := muteRuns{}
	for _, t := range r.Tables {
		if t.Column(path.Name()) < 0 {
			continue
		}
		setup := lab.Repeatable(t.API, t.Modes[0])
		setup.Settings.TimeoutMS, setup.Unkept = int(firstRequestTimeout.Milliseconds()), true
		run, err := l.Play(ctx, s, path, setup)
		if err != nil {
			return nil, err
		} else if len(run.Wire) == 0 && (run.Ending == record.TimedOut || run.Ending == record.Hung) {
			mute[t] = run
		}
	}
	return mute, nil
}

// unplayable returns the player of a path that sends no request: only the plainest scenario has a verdict.
func unplayable(run lab.Result) lab.Player {
	run.PlayAgain = false
	return func(_ context.Context, s *scenario.Scenario) (lab.Result, error) {
		if s.Ref() == plainest {
			return run, nil
		}
		return lab.Skipped(fmt.Sprintf("the path sent no request within %s in %s, so nothing else was played",
			firstRequestTimeout, plainest), ""), nil
	}
}
