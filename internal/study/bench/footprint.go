package bench

import (
	"context"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
)

// TasksForMemory is how many tasks a fresh process does before its peak memory is read.
const TasksForMemory = 10

// A Footprint is what a path costs besides time per task, and what it buys.
type Footprint struct {
	Path string `json:"path"`
	API  string `json:"api"`
	// StartMS is from starting the process to its greeting.
	// FirstTaskMS is its first task, cold, with the agent's set-up.
	StartMS     *float64 `json:"start_ms"`
	FirstTaskMS *float64 `json:"first_task_ms"`
	PeakRSS     *int64   `json:"peak_rss"`
	// WholeBinary says that the process was all of relay, with every linked framework in it.
	WholeBinary bool `json:"whole_binary,omitempty"`
	// InstalledBytes is a Go path's binary, or a Node path's packages without Node itself.
	InstalledBytes *int64 `json:"installed_bytes"`
	// Dependencies counts the Go modules linked in, or the npm packages installed.
	Dependencies *int `json:"dependencies"`
	// LOC is the size of the path with its streaming code.
	LOC record.Lines `json:"loc"`
	// SilentCauses counts the distinct causes of its silent failures in the matrix.
	SilentCauses *int `json:"silent_causes"`
	// Problem says why a figure is unknown.
	Problem string `json:"problem,omitempty"`
}

func (s *session) measureFootprints(ctx context.Context) error {
	for _, path := range s.Paths {
		s.result.Footprints = append(s.result.Footprints, Footprint{
			Path: path.Name(), API: s.result.API, LOC: newRow(path, s.api, true).LOC,
		})
	}
	if s.Starts == 0 {
		return nil
	}
	work, err := s.prebuild(ctx, s.task, slices.Contains(s.Modes(), true))
	if err != nil {
		return err
	}
	defer work.close()
	programs, remove := s.programs(ctx)
	defer remove()
	for i, program := range programs {
		footprint := &s.result.Footprints[i]
		s.showf("starting %s", footprint.Path)
		footprint.WholeBinary, footprint.Problem = program.wholeBinary, program.problem
		footprint.InstalledBytes, footprint.Dependencies = program.weigh()
		if program.command == nil {
			continue
		}
		if err := footprint.start(ctx, program.command, work, s.Starts); err != nil {
			footprint.Problem = "its cold start was not timed: " + err.Error()
		}
	}
	return nil
}

func (f *Footprint) start(ctx context.Context, command []string, work *workload, times int) error {
	var starts, firsts, peaks []float64
	for range times {
		start, timings, err := coldStart(ctx, worker.NewPool(f.Path, 1, command...), work)
		if err != nil {
			return err
		}
		starts, firsts = append(starts, start.Seconds()*1e3), append(firsts, (timings[0].setupUS+timings[0].us)/1e3)
		peaks = append(peaks, float64(timings[len(timings)-1].peakRSS))
	}
	f.StartMS, f.FirstTaskMS = new(round(median(starts), 3)), new(round(median(firsts), 3))
	if peak := int64(median(peaks)); peak > 0 {
		f.PeakRSS = &peak
	}
	return nil
}

func coldStart(
	ctx context.Context, fresh driver.Path, work *workload,
) (start time.Duration, timings []timedRun, err error) {
	defer fresh.Close()
	r, began := &runner{path: fresh}, time.Now()
	if err := r.open(ctx, work); err != nil {
		return 0, nil, err
	}
	defer r.release()
	start, timings = time.Since(began), make([]timedRun, TasksForMemory)
	for i := range timings {
		if timings[i], err = r.run(ctx, work, taskTimeout); err != nil {
			return 0, nil, err
		}
	}
	return start, timings, nil
}

func (s *session) countSilent(ctx context.Context) error {
	if !s.Silent {
		return nil
	}
	// A framework would otherwise gain by lacking a feature.
	forAll := slice.Keep(scenario.Catalogue(), func(s *scenario.Scenario) bool { return s.Needs == nil })
	chosen := selection.Selection{Paths: s.Paths, Scenarios: forAll, APIs: []wire.API{s.api}}
	played, err := matrix.Run(ctx, s.lab, matrix.Plan{Selection: chosen, Progress: func(done, total int) {
		s.showf("silent failures: %d of %d cells", done, total)
	}})
	if err != nil {
		return err
	}
	for i, score := range played.Scores {
		s.result.Footprints[i].SilentCauses = new(len(score.Silent))
	}
	return nil
}
