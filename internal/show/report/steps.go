package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/show/doc"
)

func stepCell(step *align.Step) doc.Span {
	if step == nil {
		return doc.Span{Text: "-", Style: doc.Faint}
	}
	title, detail := safe.Clip(step.Title, longestStep), safe.Brief(step.Detail, longestStep)
	switch step.Kind {
	case align.Prompt:
		return doc.Span{Text: detail, Style: doc.Bold}
	case align.User:
		return doc.Span{Text: title + ": " + detail, Style: doc.Bold}
	case align.Hole:
		if step.Excused {
			return doc.Span{Text: "not run: " + title, Style: doc.Faint}
		}
		return doc.Span{Text: "NEVER RAN: " + title, Style: doc.Danger}
	case align.Held:
		return doc.Span{Text: title + ": " + detail, Style: doc.Faint}
	case align.Tool:
		return doc.Span{Text: title + " -> " + detail}
	case align.Agent:
		return doc.Span{Text: title + " " + detail}
	case align.Pause:
		for _, call := range step.Calls {
			title += "\n" + safe.Brief(call, longestStep)
		}
		return doc.Span{Text: title, Style: doc.Bold}
	case align.Decision:
		return doc.Span{Text: detail + ": " + title, Style: doc.Bold}
	case align.Restart, align.Waits:
		return doc.Span{Text: title + "\n" + detail, Style: doc.Bold}
	case align.Answer:
		return doc.Span{Text: safe.Clip(step.Detail, 4*longestOutcome)}
	case align.Error:
		return doc.Span{Text: title + ": " + safe.Clip(step.Detail, longestOutcome), Style: doc.Warn}
	}
	if step.Agent != "" {
		title = "[" + safe.Brief(step.Agent, longestStep) + "] " + title
	}
	return doc.Span{Text: title + "\n" + detail}
}

// lifecycleSteps lists a run's steps, one a line, if it had a pause, a restart, a second agent or a second user.
// In any other, the tools that ran say as much.
func lifecycleSteps(run record.Run) string {
	if run.Pauses == nil && !hasSecondAgent(run) &&
		!slices.ContainsFunc(run.Rounds, func(r record.Round) bool { return r.Beside }) {
		return ""
	}
	var lines []string
	for _, step := range align.Steps(run) {
		lines = append(lines, step.Label()+": "+safe.Brief(stepCell(&step).Text, 2*longestStep))
	}
	return strings.Join(lines, "\n")
}

// waitingEnd words the end of a run that was left waiting.
func waitingEnd(run record.Run) string {
	steps := align.Steps(run)
	return strings.TrimSpace(stepCell(&steps[len(steps)-1]).Text)
}

func hasSecondAgent(run record.Run) bool {
	return slices.ContainsFunc(run.Wire, func(e record.Exchange) bool { return e.Agent != "" })
}

// LinesApart gives the lines that are counted apart, where the run needed them.
func LinesApart(run record.Run) string {
	paused := slices.ContainsFunc(run.Pauses, func(p record.Pause) bool { return p.Waiting != nil })
	restarted := slices.ContainsFunc(run.Pauses, func(p record.Pause) bool { return p.Restarted })
	var parts []string
	for _, group := range []struct {
		needed  bool
		lines   int
		purpose string
	}{
		{paused || len(run.Rounds) > 1 && !run.Rounds[1].Beside, run.LOC.Memory, "its memory"},
		{paused, run.LOC.Approval, "approvals"},
		{restarted, run.LOC.Restart, "restarts"},
		{hasSecondAgent(run), run.LOC.Team, "further agents"},
	} {
		if group.needed && group.lines > 0 {
			parts = append(parts, safe.Count(group.lines, "line")+" for "+group.purpose)
		}
	}
	return strings.Join(parts, ", ")
}

// TurnName names a run's turn as its findings do: by its number within its prompt.
func TurnName(run record.Run, turn int) string {
	for i, round := range run.Rounds {
		if turn <= round.ModelCalls {
			return fmt.Sprintf("%d of prompt %d", turn, i+1)
		}
		turn -= round.ModelCalls
	}
	return fmt.Sprint(turn)
}

// Sender names the second agent that sent a request, in words that follow the request's name. It may be empty.
func Sender(exchange record.Exchange) string {
	if exchange.Agent == "" {
		return ""
	}
	return ", of the agent " + safe.Brief(exchange.Agent, longestStep)
}
