package page

import (
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
)

// A bar is a stretch of time, in percent of the longest run beside it.
type bar struct {
	// Kind is model, tools, loop or, on a timeline, pause or second: a second agent's or user's request.
	Kind     string
	X, Width float64
	Name     string
	MS       float64
}

// thinnestBar keeps a very short step visible.
const thinnestBar = 0.4

func length(span record.Span) float64 { return span.EndMS - span.StartMS }

// timeScale is the milliseconds that a full bar stands for.
func timeScale(runs []record.Run) float64 {
	scale := 0.001
	for _, run := range runs {
		scale = max(scale, run.MS.Total)
		for _, exchange := range run.Wire {
			scale = max(scale, exchange.EndMS)
		}
		for _, call := range run.ToolCalls {
			scale = max(scale, call.EndMS)
		}
		for _, pause := range run.Pauses {
			scale = max(scale, pause.MS)
		}
	}
	return scale
}

// splitBars stacks a run's time as the path's own clock splits it.
func splitBars(times record.Times, scale float64) []bar {
	bars := []bar{{Kind: "model", MS: times.Model}, {Kind: "tools", MS: times.Tools}, {Kind: "loop", MS: times.Loop}}
	x := 0.0
	for i, part := range bars {
		bars[i].Name, bars[i].X, bars[i].Width = part.Kind, x, 100*part.MS/scale
		x += bars[i].Width
	}
	return bars
}

// timelineBars places each request, tool and pause where relay's clock saw it.
func timelineBars(run record.Run, scale float64) []bar {
	var bars []bar
	add := func(kind, name string, span record.Span) {
		x := min(100*span.StartMS/scale, 100-thinnestBar)
		bars = append(bars, bar{
			Kind: kind, Name: name, X: x, Width: max(100*length(span)/scale, thinnestBar), MS: length(span),
		})
	}
	for _, pause := range run.Pauses {
		add("pause", pauseName(pause), pauseSpan(run, pause))
	}
	rest := run.Wire
	for _, round := range run.AllRounds() {
		own := rest[:min(round.ModelCalls, len(rest))]
		for _, exchange := range own {
			switch {
			case round.Beside:
				add("second", "request, of the other user", exchange.Span)
			case exchange.Agent != "":
				add("second", "request"+report.Sender(exchange), exchange.Span)
			default:
				add("model", "request", exchange.Span)
			}
		}
		rest = rest[len(own):]
	}
	for _, call := range run.ToolCalls {
		add("tools", call.Name, call.Span)
	}
	return bars
}

func pauseName(pause record.Pause) string {
	switch {
	case pause.Waiting == nil:
		return "restart"
	case pause.Restarted:
		return "pause and restart"
	}
	return "pause"
}

// pauseSpan lasts until the next request or tool, since relay does not see when the agent has taken up its work.
func pauseSpan(run record.Run, pause record.Pause) record.Span {
	var next []float64
	if pause.Turn < len(run.Wire) {
		next = append(next, run.Wire[pause.Turn].StartMS)
	}
	if pause.Runs < len(run.ToolCalls) {
		next = append(next, run.ToolCalls[pause.Runs].StartMS)
	}
	if next == nil {
		return record.Span{StartMS: pause.MS, EndMS: pause.MS}
	}
	return record.Span{StartMS: pause.MS, EndMS: max(slices.Min(next), pause.MS)}
}

// Shows reports whether the run's timeline has a bar of that kind.
func (r runView) Shows(kind string) bool {
	return slices.ContainsFunc(r.Timeline, func(b bar) bool { return b.Kind == kind })
}
