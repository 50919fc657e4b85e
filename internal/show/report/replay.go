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
	isOne := len(r.Recorded) == 1 && r.Files == nil
	if !isOne {
		addOverview(&d, r)
		addLimits(&d, r, isOne)
		d.Gap()
	}
	switch only := r.Conversations[0]; {
	case r.Files != nil:
		addFiles(&d, r)
	case len(r.Conversations) > 1:
		addConversations(&d, r.Conversations, r.HasBytes)
	case !only.Played && only.Replies > 0:
		d.Text(doc.Plain, 0, strings.TrimSuffix("It holds "+sizeOf(only, r.HasBytes)+": "+only.Opening, ": "))
	}
	for _, note := range r.Notes {
		d.Text(doc.Warn, 0, "note: "+note)
	}
	if verdict := r.Recorded[0].Verdict; isOne {
		d.Gap()
		d.Line(doc.Span{Text: "The recorded client, judged from its requests: ", Style: doc.Bold},
			doc.Span{Text: string(verdict), Style: doc.StyleOf(verdict)})
		addLimits(&d, r, isOne)
	}
	addRecorded(&d, r)
	addSecondAgents(&d, r.Recorded)
	switch d.Gap(); {
	case !r.HasBytes:
		d.Linef(doc.Faint, "No dialect can be seen without the bytes of replies.")
	case len(r.Dialects) == 0:
		d.Linef(doc.Plain, "No known dialect or fault in this traffic.")
	default:
		d.Heading(1, doc.Bold, "Known dialects and faults in this traffic:")
	}
	for _, dialect := range r.Dialects {
		d.Item(2, doc.Span{Text: dialect.Name + ": " + dialect.About})
	}
	for _, summary := range r.Conversations {
		if summary.Played {
			addReplayed(&d, summary, r.HasBytes,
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

// addOverview sums up many conversations.
func addOverview(d *doc.Doc, r *replay.Result) {
	var sums []string
	worst, what := record.Skip, safe.Count(r.Summary.Conversations, "conversation")
	for _, verdict := range []record.Verdict{record.Silent, record.Loud, record.Pass, record.Skip} {
		if count := r.Summary.Verdicts[verdict]; count > 0 {
			sums, worst = append(sums, fmt.Sprint(count, " ", verdict)), record.Worse(worst, verdict)
		}
	}
	if r.Files != nil {
		what += " in " + safe.Count(len(slice.Keep(r.Files, func(f replay.File) bool { return f.Kind != "" })), "file")
	}
	d.Gap()
	d.Line(doc.Span{Text: "The recorded client, judged from " + what + ": ", Style: doc.Bold},
		doc.Span{Text: strings.Join(sums, ", "), Style: doc.StyleOf(worst)})
	table := doc.Table{Head: []string{"", "fault", "conversations", "first in"}}
	add := func(style doc.Style, name string, t replay.Tally) {
		table.Rows = append(table.Rows, doc.Spans(style, "", name, fmt.Sprint(t.Conversations), t.First.String()))
	}
	for _, t := range r.Summary.Faults {
		if t.ShownOnly {
			add(doc.Faint, string(t.Code)+" (shown only)", t)
		} else {
			add(doc.Plain, string(t.Code), t)
		}
	}
	for _, t := range r.Summary.Suspected {
		add(doc.Faint, string(t.Code)+" (not proven)", t)
	}
	if table.Rows != nil {
		d.Table(table)
	}
}

// addFiles names those of a folder that were not read.
func addFiles(d *doc.Doc, r *replay.Result) {
	damaged := r.Damaged()
	for _, file := range damaged[:min(len(damaged), mostListed)] {
		d.Text(doc.Warn, 0, "not judged: "+file.Name+": "+file.Error)
	}
	if len(damaged) > mostListed {
		d.Linef(doc.Warn, "and %d more, which --json lists", len(damaged)-mostListed)
	}
	if others := slice.Keep(r.Files, func(f replay.File) bool { return f.Kind == "" && !f.Damaged }); len(others) > 0 {
		d.Text(doc.Warn, 0, fmt.Sprintf("note: files with no traffic that relay reads are left out: %d, such as %s",
			len(others), others[0].Name))
	}
	if noted := slice.Keep(r.Files, func(f replay.File) bool { return len(f.Notes) > 0 }); len(noted) > 0 {
		d.Text(doc.Warn, 0, fmt.Sprintf("note: files with notes: %d, such as %s: %s",
			len(noted), noted[0].Name, noted[0].Notes[0]))
	}
	d.Linef(doc.Faint, "Nothing of a folder is played: name one file for that.")
}

// addLimits says what the file does not show.
func addLimits(d *doc.Doc, r *replay.Result, isOne bool) {
	// A skip with a suspicion says more than one without.
	skips := slice.Keep(r.Recorded, func(judged replay.Recorded) bool { return judged.Reason != "" })
	at := max(0, slices.IndexFunc(skips, func(judged replay.Recorded) bool { return judged.Suspected != nil }))
	if len(skips) > 0 && isOne {
		d.Text(doc.Faint, 2, skips[at].Reason)
	} else if len(skips) > 0 {
		d.Text(doc.Faint, 2, fmt.Sprintf("one skip is %s: %s", skips[at].Ref, skips[at].Reason))
	}
	if r.Summary.Verdicts[record.Pass] > 0 || !r.HasBytes {
		for line := range strings.SplitSeq(r.Unchecked, "\n") {
			d.Text(doc.Faint, 2, "not checked: "+line)
		}
	}
}

// addRecorded lists the findings on the client that made the recording.
func addRecorded(d *doc.Doc, r *replay.Result) {
	listed := slice.Drop(r.Recorded, func(judged replay.Recorded) bool { return len(judged.Findings) == 0 })
	// Those that fail come first, so that none is crowded out.
	hasFailed := func(judged replay.Recorded) bool { return judged.Verdict.Failed() }
	listed = append(slice.Keep(listed, hasFailed), slice.Drop(listed, hasFailed)...)
	for _, judged := range listed[:min(len(listed), mostListed)] {
		words := providersWords
		if judged.Lone {
			words = rulesWords
		}
		for _, finding := range judged.Findings {
			d.Gap()
			d.Append(findingWith(words, judged.String(), finding))
		}
	}
	if len(listed) > mostListed {
		d.Linef(doc.Faint, "  and findings in %d more, which --json lists", len(listed)-mostListed)
	}
}

func addSecondAgents(d *doc.Doc, recorded []replay.Recorded) {
	var steps []string
	for _, judged := range recorded {
		for _, agent := range judged.Agents {
			calls, tools := strings.Join(agent.Calls, ", "), cmp.Or(strings.Join(agent.Tools, ", "), "no tools")
			step := fmt.Sprintf("reply %d calls %s, which is the agent of %s, from request %d",
				agent.Reply, safe.Brief(calls, longestStep), judged.Ref, agent.Request)
			if agent.TakesOver() {
				step = fmt.Sprintf("reply %d calls %s, and another agent takes %s over, from request %d",
					agent.Reply, safe.Brief(calls, longestStep), judged.Ref, agent.Request)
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

// What a verdict means, where the provider's answer is known and where only its rules are.
var (
	providersWords = map[record.Verdict]string{
		record.Silent: "the provider did not refuse that", record.Loud: "the provider refused the request",
		record.Pass: "shown only: it does not change the verdict",
	}
	rulesWords = map[record.Verdict]string{
		record.Silent: "no rule of the API forbids that", record.Loud: "the API's own provider refuses such a request",
	}
)

// fromSpans are the findings on a recorded client that rest on no request.
var fromSpans = []record.Code{record.WrongArguments, record.RepeatedCall, record.RanTruncatedCall}

// RecordedFinding reports a finding on a client of which only the traffic was seen.
func RecordedFinding(subject string, finding record.Finding) doc.Doc {
	return findingWith(providersWords, subject, finding)
}

func findingWith(words map[record.Verdict]string, subject string, finding record.Finding) (d doc.Doc) {
	d.Linef(doc.StyleOf(record.Worse(finding.Verdict, record.Loud)), "%s: %s", subject, finding.Code)
	meaning := words[finding.Verdict]
	if slices.Contains(fromSpans, finding.Code) {
		meaning = "the tool's own span shows that"
	}
	d.Text(doc.Plain, 2, finding.Detail+"\n"+meaning)
	return d
}

func addConversations(d *doc.Doc, all []replay.Summary, hasBytes bool) {
	d.Linef(doc.Plain, "It holds %d conversations; choose with --conversation N, or all:", len(all))
	var table doc.Table
	for i, c := range all {
		what, size := safe.Brief(cmp.Or(c.Run, c.Prompt), 44), sizeOf(c, hasBytes)
		if !hasBytes {
			what = safe.Brief(c.Prompt, 44) // its run is the id of a trace
		}
		if c.Played {
			table.Rows = append(table.Rows, doc.Spans(doc.Bold, "", fmt.Sprint(c.Number), what, size, "played"))
		} else if i < mostListed {
			table.Rows = append(table.Rows, doc.Spans(doc.Faint, "", fmt.Sprint(c.Number), what, size))
		}
	}
	d.Table(table)
	if len(table.Rows) < len(all) {
		d.Linef(doc.Faint, "  and %d more, which --json lists", len(all)-len(table.Rows))
	}
}

func sizeOf(s replay.Summary, hasBytes bool) string {
	size := safe.Count(s.Replies, "reply") + ", " + safe.Count(s.Calls, "call")
	if !hasBytes {
		return size
	}
	return size + ", " + inAPI(record.ModeName(s.Stream), s.API)
}

func addReplayed(d *doc.Doc, summary replay.Summary, hasBytes bool, runs []record.Run, width int) {
	d.Gap()
	d.Heading(1, doc.Bold, summary.Task+": "+sizeOf(summary, hasBytes))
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
