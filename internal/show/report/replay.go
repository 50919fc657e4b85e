package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/replay"
)

// Replay reports what a file holds, a line for each path, and the findings.
func Replay(r *replay.Result, width int) (d doc.Doc) {
	d.Text(doc.Faint, 0, strings.TrimSuffix(r.Kind+" from "+r.Provider, " from ")+
		"; tools are stand-ins, and nothing was executed or fetched")
	if len(r.Conversations) > 1 {
		addConversations(&d, r.Conversations)
	}
	for _, note := range r.Notes {
		d.Text(doc.Warn, 0, "note: "+note)
	}
	addRecorded(&d, r)
	addSecondAgents(&d, r.Recorded)
	d.Gap()
	if len(r.Dialects) == 0 {
		d.Linef(doc.Plain, "No known dialect or fault in this traffic.")
	} else {
		d.Heading(1, doc.Bold, "Known dialects and faults in this traffic:")
	}
	for _, dialect := range r.Dialects {
		d.Item(2, doc.Span{Text: dialect.Name + ": " + dialect.About})
	}
	for _, summary := range r.Conversations {
		if summary.Played {
			addReplayed(&d, summary,
				slice.Keep(r.Runs, func(run record.Run) bool { return run.Task == summary.Task }), width)
		}
	}
	for _, info := range r.Missing {
		d.Gap()
		d.Text(doc.Faint, 0, "not played: "+info.Fix)
	}
	return d
}

// mostListed bounds a list of conversations.
const mostListed = 20

// addRecorded reports on the client that made the recording.
func addRecorded(d *doc.Doc, r *replay.Result) {
	counts, worst := map[record.Verdict]int{}, record.Skip
	for _, judged := range r.Recorded {
		counts[judged.Verdict]++
		worst = record.Worse(worst, judged.Verdict)
	}
	var sums []string
	for _, verdict := range []record.Verdict{record.Silent, record.Loud, record.Pass, record.Skip} {
		if counts[verdict] > 0 {
			sums = append(sums, fmt.Sprint(counts[verdict], " ", verdict))
		}
	}
	if len(r.Recorded) == 1 {
		sums = []string{string(worst)}
	}
	d.Gap()
	d.Line(doc.Span{Text: "The recorded client, judged from its requests: ", Style: doc.Bold}, doc.Span{
		Text: strings.Join(sums, ", "), Style: doc.StyleOf(worst),
	})
	if counts[record.Pass] > 0 {
		d.Text(doc.Faint, 2, "not checked: "+r.Unchecked)
	}
	// Findings come before skips, so that none is crowded out.
	listed := slice.Drop(r.Recorded, func(judged replay.Recorded) bool { return len(judged.Findings) == 0 })
	for _, judged := range listed[:min(len(listed), mostListed)] {
		for _, finding := range judged.Findings {
			d.Gap()
			d.Append(RecordedFinding(fmt.Sprint("conversation ", judged.Conversation), finding))
		}
	}
	if len(listed) > mostListed {
		d.Linef(doc.Faint, "  and findings in %d more, which --json lists", len(listed)-mostListed)
	}
	if at := slices.IndexFunc(r.Recorded, func(judged replay.Recorded) bool { return judged.Reason != "" }); at >= 0 &&
		len(r.Recorded) == 1 {
		d.Text(doc.Faint, 2, r.Recorded[at].Reason)
	} else if at >= 0 {
		d.Text(doc.Faint, 2, fmt.Sprintf("the first skip is conversation %d: %s",
			r.Recorded[at].Conversation, r.Recorded[at].Reason))
	}
}

func addSecondAgents(d *doc.Doc, recorded []replay.Recorded) {
	var steps []string
	for _, judged := range recorded {
		for _, agent := range judged.Agents {
			calls, tools := strings.Join(agent.Calls, ", "), cmp.Or(strings.Join(agent.Tools, ", "), "no tools")
			step := fmt.Sprintf("reply %d calls %s, which is the agent of conversation %d, from request %d",
				agent.Reply, safe.Brief(calls, longestStep), judged.Conversation, agent.Request)
			if agent.TakesOver() {
				step = fmt.Sprintf("reply %d calls %s, and another agent takes conversation %d over, from request %d",
					agent.Reply, safe.Brief(calls, longestStep), judged.Conversation, agent.Request)
			}
			steps = append(steps, step+"; it offers "+safe.Brief(tools, longestStep))
		}
	}
	if steps == nil {
		return
	}
	d.Gap()
	d.Heading(1, doc.Bold, "Second agents in this traffic:")
	for _, step := range steps[:min(len(steps), mostListed)] {
		d.Item(2, doc.Span{Text: step})
	}
	if len(steps) > mostListed {
		d.Linef(doc.Faint, "  and %d more, which --json lists", len(steps)-mostListed)
	}
}

// RecordedFinding reports a finding on a client of which only the traffic was seen.
func RecordedFinding(subject string, finding record.Finding) (d doc.Doc) {
	d.Linef(doc.StyleOf(record.Worse(finding.Verdict, record.Loud)), "%s: %s", subject, finding.Code)
	d.Text(doc.Plain, 2, finding.Detail+"\n"+map[record.Verdict]string{
		record.Silent: "the provider did not refuse that", record.Loud: "the provider refused the request",
		record.Pass: "shown only: it does not change the verdict",
	}[finding.Verdict])
	return d
}

func addConversations(d *doc.Doc, all []replay.Summary) {
	d.Linef(doc.Plain, "It holds %d conversations; choose with --conversation N, or all:", len(all))
	var table doc.Table
	for i, c := range all {
		if what := safe.Clip(cmp.Or(c.Run, c.Prompt), 44); c.Played {
			table.Rows = append(table.Rows, doc.Spans(doc.Bold, "", fmt.Sprint(c.Number), what, sizeOf(c), "played"))
		} else if i < mostListed {
			table.Rows = append(table.Rows, doc.Spans(doc.Faint, "", fmt.Sprint(c.Number), what, sizeOf(c)))
		}
	}
	d.Table(table)
	if len(table.Rows) < len(all) {
		d.Linef(doc.Faint, "  and %d more, which --json lists", len(all)-len(table.Rows))
	}
}

func sizeOf(s replay.Summary) string {
	return fmt.Sprintf("%s, %s, %s",
		safe.Count(s.Replies, "reply"), safe.Count(s.Calls, "call"), inAPI(record.ModeName(s.Stream), s.API))
}

func addReplayed(d *doc.Doc, summary replay.Summary, runs []record.Run, width int) {
	d.Gap()
	d.Heading(1, doc.Bold, summary.Task+": "+sizeOf(summary))
	table := doc.Table{Head: []string{"", "path", "verdict", "calls run", "outcome"}}
	for _, run := range runs {
		ran := fmt.Sprintf("%d of %d", len(run.ToolCalls), summary.Calls)
		end := cmp.Or(strings.TrimSpace(run.Answer), fmt.Sprintf("no answer; stop %q", run.Stop))
		if run.Error != "" {
			end = "error: " + run.Error
		}
		end = safe.Brief(end, max(width-44, 20))
		if run.Verdict == record.Skip {
			ran, end = "-", run.Reason
		}
		table.Add("", run.Path, string(run.Verdict), ran, end)[2].Style = doc.StyleOf(run.Verdict)
	}
	d.Table(table)
	for _, run := range runs {
		addFindings(d, run.Path, run.Findings, run.Again)
	}
}
