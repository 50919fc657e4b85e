package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// Title heads a cell's bug report.
func Title(c record.Cell) string {
	return fmt.Sprintf("%s, %s (%s): %s", c.Path, c.Scenario, record.Manner(c.API, c.Stream), c.Verdict)
}

// A Section is one part of a cell's bug report. Code follows Text, and either may be empty.
type Section struct {
	Style             doc.Style
	Title, Text, Code string
}

// Doc returns the section at the second level.
func (s Section) Doc() (d doc.Doc) {
	if s.Title != "" {
		d.Heading(2, s.Style, s.Title)
	}
	d.Text(doc.Plain, 4, s.Text)
	if s.Code != "" {
		d.Code(4, s.Code)
	}
	return d
}

// Cell is a bug report that a maintainer could act on.
func Cell(r *matrix.Result, c record.Cell) (d doc.Doc) {
	for _, section := range Sections(r, c) {
		d.Append(section.Doc())
	}
	return d
}

// Sections returns those of [Cell].
func Sections(r *matrix.Result, c record.Cell) (all []Section) {
	section := func(style doc.Style, title, text string) {
		if text != "" {
			all = append(all, Section{Style: style, Title: title, Text: safe.Clip(text, 4000)})
		}
	}
	section(doc.Bold, "Why it is skipped", c.Reason)
	if c.Flagged {
		section(doc.Warn, "Flagged", Flagged)
	}
	if c.Recovered {
		section(doc.Bold, "Recovered", Recovered)
	}
	if c.Attempts != nil {
		section(doc.Bold, "It was played again", fmt.Sprint("A run may have been the machine's doing: ", c.Attempts))
	}
	for _, finding := range c.Findings {
		style := doc.Bold // one that is only shown raises no alarm
		if finding.Verdict.Failed() {
			style = doc.StyleOf(finding.Verdict)
		}
		section(style, "Finding: "+string(finding.Code), Explain(finding))
		all[len(all)-1].Code = BothSides(finding)
	}
	section(doc.Bold, "No fault", strings.Join(c.Unplaced, "\n"))
	played := r.Scenarios[slices.IndexFunc(r.Scenarios,
		func(s *scenario.Scenario) bool { return s.Name == c.Scenario })]
	table := r.TableOf(c)
	info := table.Paths[table.Column(c.Path)]
	if info.Constructor == "" { // it is someone's own agent
		section(doc.Bold, "Setup", r.Scope)
	} else {
		section(doc.Bold, "Setup", Describe(info, c.API)+"\n"+r.Scope)
	}
	section(doc.Bold, "Its interface", interfaces(info, played.Needs))
	section(doc.Bold, "What the provider does", played.About)
	if evidence := played.Evidence; evidence.String() != "" || evidence.URLs != nil {
		all = append(all, Section{
			doc.Bold, "Evidence", safe.Clip(evidence.String(), 4000),
			safe.Clip(strings.Join(evidence.URLs, "\n"), 4000),
		})
	}
	if c.ProviderAPI == "" {
		section(doc.Bold, "What a good loop does", played.Good)
	}
	if cause, traced := table.CauseOf(c); traced && table.NeedsCause(c) {
		section(doc.Bold, "Cause", cause.Title+" ("+cause.Where+"). "+cause.Why)
		section(doc.Bold, "Remedy", cmp.Or(cause.Avoid, "No setting is known."))
	}
	addFixes := func() {
		for _, finding := range c.Findings {
			section(doc.Bold, "Fix for "+string(finding.Code), finding.Fix())
		}
	}
	if run := c.Run; c.ProviderAPI != "" {
		addFixes()
	} else if run != nil && run.Task != "" {
		var ran []string
		for _, call := range run.ToolCalls {
			ran = append(ran, safe.Clip(fmt.Sprintf("%s %s -> %s", call.Name, call.Arguments, call.Output()), 300))
		}
		end := fmt.Sprintf("answer: %q", safe.Clip(run.Answer, 600))
		if run.Error != "" {
			end = cmp.Or(run.ErrorClass, "error") + ": " + safe.Clip(run.Error, 1200)
		} else if align.LeftWaiting(*run) != nil {
			end = waitingEnd(*run)
		}
		section(doc.Bold, "Steps", lifecycleSteps(*run))
		if run.Shown != nil && *run.Shown != run.Answer {
			end += fmt.Sprintf("\nstreamed: %q", safe.Clip(*run.Shown, 600))
		}
		if run.Output != nil {
			section(doc.Bold, "Tools that were seen to run", strings.Join(ran, "\n"))
			section(doc.Bold, "How it ended",
				cmp.Or(safe.Clip(run.Error, 1200), fmt.Sprint("exit status ", run.Output.Exit)))
			addFixes()
		} else {
			section(doc.Bold, "Tools that ran", cmp.Or(strings.Join(ran, "\n"), "none"))
			section(doc.Bold, "What the agent reported", end+"\n"+OwnAccount(*run))
		}
	}
	if c.Again != "" {
		all = append(all, Section{Style: doc.Bold, Title: "Again", Code: c.Again})
	}
	return all
}

// interfaces names what a framework offers for each of some features.
func interfaces(info record.PathInfo, features []spec.Feature) string {
	var named []string
	for _, feature := range features {
		if own := info.Features[feature]; own != "" && info.Constructor != "" {
			named = append(named, string(feature)+": "+own)
		}
	}
	return strings.Join(named, "\n")
}

// envelope matches the fields that open each of the stub's events.
var envelope = regexp.MustCompile(`"id":"[\w-]+relay\d+",[^{]*?"model":"[\w.-]+",`)

// cellWithReply is Cell with a title, and with the reply that its first finding is about.
func cellWithReply(r *matrix.Result, c record.Cell) (d doc.Doc) {
	d.Heading(1, doc.StyleOf(c.Verdict), Title(c))
	if c.Run == nil {
		d.Text(doc.Plain, 2, c.Reason)
		return d
	}
	d.Append(Cell(r, c))
	if len(c.Findings) > 0 && len(c.Run.Wire) > 0 {
		turn := min(max(c.Findings[0].Turn, 1), len(c.Run.Wire))
		exchange := c.Run.Wire[turn-1]
		d.Heading(2, doc.Bold, fmt.Sprintf("Reply %s (HTTP %d; --repro DIR writes every byte)",
			TurnName(*c.Run, turn), exchange.Status))
		d.Code(4, safe.Clip(strings.ReplaceAll(envelope.ReplaceAllString(exchange.Reply, "…,"), "\n\n", "\n"), 3000))
	}
	return d
}

// Repro returns, by file name, a cell's bug report, its wire and the agent's source.
func Repro(r *matrix.Result, c record.Cell, sources []lines.Source) map[string]string {
	var d doc.Doc
	d.Heading(1, doc.Bold, Title(c))
	d.Append(Cell(r, c))
	d.Heading(2, doc.Bold, "Files")
	d.Text(doc.Plain, 0,
		"The folder agent holds the agent's source. Any server that sends these replies in turn shows the same.")
	files := map[string]string{}
	for i, exchange := range c.Run.Wire {
		request, reply := fmt.Sprintf("request-%d.json", i+1), fmt.Sprintf("reply-%d.json", i+1)
		if wire.IsStream([]byte(exchange.Reply)) {
			reply = fmt.Sprintf("reply-%d.sse", i+1)
		}
		files[request], files[reply] = exchange.Request, exchange.Reply
		api, _ := apis.Named(exchange.API) // the tap has named it
		if sent := string(api.Info().Bytes([]byte(exchange.Reply))); sent != exchange.Reply {
			frames := fmt.Sprintf("reply-%d.bin", i+1)
			files[frames], reply = sent, frames+", which "+reply+" shows as text"
		}
		if request += Sender(exchange); exchange.Route != "" {
			request += " to " + exchange.Route
		}
		d.Item(0, doc.Span{Text: fmt.Sprintf("%s, answered by %s (HTTP %d)", request, reply, exchange.Status)})
	}
	files[ReproReadme] = d.Markdown(1)
	for _, source := range lines.For(c.API, sources) {
		files[ReproSource(source)] = source.Text
	}
	return files
}

// ReproReadme is the bug report among the files of [Repro].
const ReproReadme = "README.md"

// ReproSource names the copy of a source among them.
func ReproSource(source lines.Source) string {
	return filepath.Join("agent", filepath.Base(source.Name))
}

// IsReproWire reports whether a request or reply among them could have the given name.
var IsReproWire = regexp.MustCompile(`^(request|reply)-\d+\.(json|sse|bin)$`).MatchString

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// ReproFolder names a cell's repro among others.
func ReproFolder(c record.Cell) string {
	return unsafeInName.ReplaceAllString(strings.ToLower(c.Path+"_"+c.Scenario+"_"+record.Manner(c.API, c.Stream)), "-")
}

// IsReproFolder reports whether [ReproFolder] could give a name to a cell of the path.
func IsReproFolder(name, path string) bool {
	prefix := unsafeInName.ReplaceAllString(strings.ToLower(path), "-") + "_"
	return strings.HasPrefix(name, prefix) && (strings.HasSuffix(name, "json") || strings.HasSuffix(name, "streamed"))
}
