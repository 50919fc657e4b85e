package matrix

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/atomicfile"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/wire/reply"
)

// A Section is one part of a cell's bug report.
type Section struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	// Verbatim text is shown as it is, unwrapped.
	Verbatim bool `json:"verbatim,omitempty"`
}

// Title heads a cell's bug report.
func Title(c record.Cell) string {
	return fmt.Sprintf("%s, %s (%s): %s", c.Path, c.Scenario, report.Mode(c.Stream), c.Verdict)
}

// Detail is a cell as a bug report that a maintainer could act on.
func (r *Result) Detail(c record.Cell) []Section {
	played := r.Scenarios[slices.IndexFunc(r.Scenarios, func(s *scenario.Scenario) bool { return s.Name == c.Scenario })]
	info := r.Paths[slices.IndexFunc(r.Paths, func(info record.PathInfo) bool { return info.Name == c.Path })]
	sections := []Section{
		{Title: "Setup", Text: report.Describe(info) + "\n" + Scope},
		{Title: "What the provider does", Text: played.About},
		{Title: "Evidence", Text: played.Evidence.String()},
		{Title: "What a good loop does", Text: played.Good},
		{Title: "Why it is skipped", Text: c.Reason},
	}
	for _, finding := range c.Findings {
		sections = append(sections, Section{Title: "Finding: " + string(finding.Code), Text: report.Explain(finding)})
	}
	if cause, traced := CauseOf(c.Path, Origin(c)); traced && c.Verdict == record.Silent {
		sections = append(sections,
			Section{Title: "Cause", Text: cause.Title + " (" + cause.Where + "). " + cause.Why},
			Section{Title: "Setting that avoids it", Text: cmp.Or(cause.Avoid, "None is known.")})
	}
	if run := c.Run; run != nil {
		var ran []string
		for _, call := range run.ToolCalls {
			ran = append(ran, safe.Clip(fmt.Sprintf("%s %s -> %s", call.Name, call.Arguments, call.Output()), 300))
		}
		outcome := fmt.Sprintf("answer: %q", safe.Clip(run.Answer, 600))
		if run.Error != "" {
			outcome = cmp.Or(run.ErrorClass, "error") + ": " + safe.Clip(run.Error, 1200)
		}
		sections = append(sections,
			Section{Title: "Tools that ran", Text: cmp.Or(strings.Join(ran, "\n"), "none")},
			Section{Title: "What the agent reported", Text: outcome + "\n" + report.OwnAccount(*run)},
			Section{Title: "Again", Text: c.Again, Verbatim: true})
	}
	return slices.DeleteFunc(sections, func(s Section) bool { return s.Text == "" })
}

func (r *Result) printDetail(t *report.Terminal, c record.Cell) {
	t.Linef(report.StyleOf(c.Verdict), "%s", Title(c))
	if c.Run == nil {
		t.Paragraph(report.Plain, "  ", c.Reason)
		t.Blank()
		return
	}
	sections := r.Detail(c)
	if len(c.Findings) > 0 && len(c.Run.Wire) > 0 {
		turn := min(max(c.Findings[0].Turn, 1), len(c.Run.Wire))
		exchange := c.Run.Wire[turn-1]
		sections = slices.Insert(sections, len(sections)-1, Section{
			Title: fmt.Sprintf("Reply %d (HTTP %d; --repro DIR writes every byte)", turn, exchange.Status),
			Text:  safe.Clip(strings.ReplaceAll(envelopeFields.ReplaceAllString(exchange.Reply, "…,"), "\n\n", "\n"), 3000), Verbatim: true,
		})
	}
	for _, section := range sections {
		t.Linef(report.Bold, "  %s", section.Title)
		if section.Verbatim {
			t.Linef(report.Plain, "    %s", strings.ReplaceAll(strings.TrimSpace(section.Text), "\n", "\n    "))
		} else {
			t.Paragraph(report.Plain, "    ", section.Text)
		}
	}
	t.Blank()
}

var (
	envelopeFields = regexp.MustCompile(`"id":"chatcmpl-relay\d+","object":"[a-z.]+","created":\d+,"model":"stub",`)
	unsafeInName   = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// WriteRepro writes a cell's bug report, its wire and the agent's source into folder.
func (r *Result) WriteRepro(folder string, c record.Cell, sources []lines.Source) error {
	var readme strings.Builder
	fmt.Fprintf(&readme, "# %s\n", safe.Markdown(Title(c)))
	for _, section := range r.Detail(c) {
		fmt.Fprintf(&readme, "\n## %s\n\n", safe.Markdown(section.Title))
		if section.Verbatim {
			readme.WriteString(safe.Fence("sh", section.Text))
			continue
		}
		for line := range strings.Lines(section.Text) {
			readme.WriteString(safe.Markdown(line) + "  \n")
		}
	}
	readme.WriteString("\n## Files\n\n`agent/` is the agent's source. Any server that sends these replies in turn shows the same.\n\n")
	files := map[string]string{}
	for i, exchange := range c.Run.Wire {
		request, answer := fmt.Sprintf("request-%d.json", i+1), fmt.Sprintf("reply-%d.json", i+1)
		if reply.IsStream([]byte(exchange.Reply)) {
			answer = fmt.Sprintf("reply-%d.sse", i+1)
		}
		files[request], files[answer] = exchange.Request, exchange.Reply
		fmt.Fprintf(&readme, "- `%s`, answered by `%s` (HTTP %d)\n", request, answer, exchange.Status)
	}
	files["README.md"] = readme.String()
	for _, source := range sources {
		files[filepath.Join("agent", filepath.Base(source.Name))] = source.Text
	}
	if err := os.MkdirAll(filepath.Join(folder, "agent"), 0o755); err != nil {
		return err
	}
	for name, text := range files {
		if err := atomicfile.Write(filepath.Join(folder, name), []byte(text)); err != nil {
			return err
		}
	}
	return nil
}

// FolderName names a cell's repro among others.
func FolderName(c record.Cell) string {
	return unsafeInName.ReplaceAllString(strings.ToLower(c.Path+"_"+c.Scenario+"_"+report.Mode(c.Stream)), "-")
}
