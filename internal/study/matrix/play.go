package matrix

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// play fills in a path's cells and its scores. Each cell begins when the one before it has ended, or is only waiting.
func (r *Result) play(ctx context.Context, l *lab.Lab, path driver.Path, mute muteRuns, progress func()) error {
	group, ctx := errgroup.WithContext(ctx)
	tables := slice.Drop(r.Tables, func(t *Table) bool { return t.Column(path.Name()) < 0 })
	for _, t := range tables {
		p := t.Column(path.Name())
		for m, stream := range t.Modes {
			setup := lab.Repeatable(t.API, stream)
			setup.Remedy = t.remedy
			play := player(l, path, setup)
			if run, isMute := mute[t]; isMute {
				play = unplayable(run)
			}
			column := lab.NewColumn(path.Name(), t.API, stream, play)
			column.Races = true
			for s, played := range t.Scenarios {
				next, letNextBegin := context.WithCancel(ctx)
				group.Go(func() error {
					defer letNextBegin()
					made, err := t.cellOf(context.WithValue(ctx, waitingKey{}, letNextBegin), column, played,
						t.Paths[p], stream)
					t.At(s, p)[m] = made
					progress()
					return cmp.Or(err, ctx.Err())
				})
				if <-next.Done(); ctx.Err() != nil {
					return cmp.Or(group.Wait(), ctx.Err())
				}
			}
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, t := range tables {
		p := t.Column(path.Name())
		var size record.Lines
		if api := t.API.Info().Name; t.Paths[p].Speaks(api) {
			size = lines.Total(lines.For(api, path.Sources()), true)
		}
		t.Scores[p] = t.score(p, size)
	}
	return nil
}

// waitingKey finds, in a cell's context, the function to call when the cell is only waiting.
type waitingKey struct{}

// longBackoff is how much longer than it was asked to a path must wait, before its next cell is worth another process.
const longBackoff = time.Second

// retriesTimeoutMS leaves room for backoffs of 5, 10 and 20 seconds, which are Fantasy's.
const retriesTimeoutMS = 45_000

func player(l *lab.Lab, path driver.Path, shared lab.Setup) lab.Player {
	return func(ctx context.Context, s *scenario.Scenario) (lab.Result, error) {
		setup, waiting := shared, ctx.Value(waitingKey{}).(context.CancelFunc)
		if s.Script.Retries {
			setup.Settings.TimeoutMS = retriesTimeoutMS
			var stop func()
			setup.Notify, stop = onLongBackoff(waiting)
			defer stop()
		}
		if s.Script.Restart {
			// A new process is not warm. With the next cell begun, all the restarts fall together.
			setup.Settings.TimeoutMS += int(firstRequestTimeout.Milliseconds())
			setup.Restarting = waiting
		}
		// Another process of a Go path costs next to nothing, so there every cell that has a wait overlaps.
		if (s.Script.Retries || s.Script.Cancel.Reply > 0) && path.Info().Language == "go" {
			waiting()
		}
		return l.Play(ctx, s, path, setup)
	}
}

// onLongBackoff returns a listener that calls waiting when nothing has followed a failed reply for long.
func onLongBackoff(waiting func()) (notify func(record.Event), stop func()) {
	var mu sync.Mutex
	timer := time.AfterFunc(time.Hour, waiting)
	notify = func(event record.Event) {
		mu.Lock()
		defer mu.Unlock()
		if timer.Stop(); event.Exchange != nil && event.Exchange.Said.Failure != nil {
			timer.Reset(longBackoff + time.Duration(event.Exchange.RetryAfterMS)*time.Millisecond)
		}
	}
	return notify, func() { notify(record.Event{}) }
}

func (t *Table) cellOf(
	ctx context.Context, column *lab.Column, s *scenario.Scenario, info record.PathInfo, stream bool,
) (record.Cell, error) {
	if reason := t.unplayed(info, stream); reason != "" {
		return column.Skip(s, reason), nil
	}
	made, err := column.Cell(ctx, s)
	if made.Run != nil {
		made.Again = t.again(s, info, stream)
	}
	return made, err
}

// unplayed says why a path has no cells in a mode, or returns "".
func (t *Table) unplayed(info record.PathInfo, stream bool) string {
	if !info.Speaks(t.API.Info().Name) {
		return lab.Unspoken(info, t.API)
	} else if info.AlwaysStreams && !stream {
		return "the path cannot ask for plain JSON"
	}
	return ""
}

// again returns the command that plays one cell.
func (t *Table) again(s *scenario.Scenario, info record.PathInfo, stream bool) string {
	cell := selection.Cell{Command: "matrix", Subject: s.Ref(), Path: info.Name, API: t.API.Info().Name, Stream: stream}
	if t.remedy != "" {
		cell.Flags = []string{"--remedy", t.remedy}
	}
	return cell.Again(secret.Set{})
}
