package page

import "github.com/relay/relay/internal/record"

// A bar is a stretch of time, in percent of the longest run beside it.
type bar struct {
	// Kind is model, tools or loop.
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

// timelineBars places each request and tool where relay's clock saw it.
func timelineBars(run record.Run, scale float64) []bar {
	var bars []bar
	add := func(kind, name string, span record.Span) {
		x := min(100*span.StartMS/scale, 100-thinnestBar)
		bars = append(bars, bar{
			Kind: kind, Name: name, X: x, Width: max(100*length(span)/scale, thinnestBar), MS: length(span),
		})
	}
	for _, exchange := range run.Wire {
		add("model", "request", exchange.Span)
	}
	for _, call := range run.ToolCalls {
		add("tools", call.Name, call.Span)
	}
	return bars
}
