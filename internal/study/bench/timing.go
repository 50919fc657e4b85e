package bench

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/wire"
)

// burst is the number of runs in a row whose median is one sample. The first of them meets cold caches.
const burst = 5

// A subject is a path or floor in one mode. It drops out at its first bad run.
type subject struct {
	*runner
	work    *workload
	samples []float64
	last    timedRun
	err     error
}

func (e *subject) timings(ctx context.Context, count int) (times []float64) {
	for range count {
		if e.err == nil && ctx.Err() == nil {
			e.last, e.err = e.run(ctx, e.work, taskTimeout)
		}
		// A process keeps one agent, and the path's other mode replaces it.
		// A new one may put off work until it is first asked.
		if e.err == nil && e.last.setupUS > 0 {
			e.last, e.err = e.run(ctx, e.work, taskTimeout)
		}
		times = append(times, e.last.us)
	}
	return times
}

// measureTime takes one sample of every subject in each round, in a fresh
// random order, so that a busy spell or a slow neighbour falls on all alike.
func (s *session) measureTime(ctx context.Context) error {
	works := map[bool]*workload{}
	for _, stream := range s.Modes() {
		work, err := s.prebuild(ctx, s.task, stream)
		if err != nil {
			return err
		}
		defer work.close()
		works[stream] = work
	}
	runners, release := s.runners()
	defer release()
	var subjects []*subject
	for _, r := range runners {
		s.showf("warming up %s", r.name())
		for _, stream := range s.modesFor(r) {
			e := &subject{runner: r, work: works[stream]}
			e.timings(ctx, s.Warmup)
			subjects = append(subjects, e)
		}
	}
	for round := 0; round < s.Samples && ctx.Err() == nil; round++ {
		s.showf("timing: round %d of %d", round+1, s.Samples)
		for _, i := range rand.Perm(len(subjects)) {
			subjects[i].samples = append(subjects[i].samples, median(subjects[i].timings(ctx, burst)))
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.result.addTimes(subjects)
}

func (r *Result) addTimes(subjects []*subject) error {
	for _, e := range subjects {
		if e.floor && e.err != nil {
			return fmt.Errorf("%s could not send the bare round trips: %w", e.path.Name(), e.err)
		} else if e.floor {
			r.Floors = append(r.Floors, Floor{e.path.Info().Language, r.API, e.work.job.Stream, timingOf(e.samples)})
		}
	}
	for _, e := range subjects {
		if !e.floor {
			r.Rows = append(r.Rows, e.row(r.Floors))
		}
	}
	r.compareRows()
	return nil
}

func (e *subject) row(floors []Floor) Row {
	row := newRow(e.path, e.work.api, e.work.job.Stream)
	if e.err != nil {
		row.NotComparable = e.err.Error()
		return row
	}
	row.Timing = timingOf(e.samples)
	row.BytesSent, row.TokensSent = e.work.sent(e.last.requests)
	for _, floor := range floors {
		if floor.Language == row.Language && floor.Stream == row.Stream {
			d := difference(FloorName(floor.Language), floor.Timing, row.Timing)
			row.VsFloor, row.FloorDiffers = &d.Ratio, d.Significant
		}
	}
	return row
}

func newRow(path driver.Path, api wire.API, stream bool) Row {
	row := Row{
		Path: path.Name(), API: api.Info().Name, Stream: stream, Language: path.Info().Language, Timing: timingOf(nil),
	}
	row.LOC = lines.Total(lines.For(row.API, path.Sources()), stream)
	return row
}
