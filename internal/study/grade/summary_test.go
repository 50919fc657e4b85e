package grade_test

import (
	"html"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/base/safe"
)

var summarised = []string{"--markdown", "summary.md"}

// assertInOrder holds that a text has each part after the one before.
func assertInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest, found := text, false
	for _, part := range parts {
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Errorf("%q is missing, or too early, in:\n%s", part, safe.Clip(text, 4000))
			return
		}
	}
}

func TestEachReportLeadsWithTheWorstNewFailure(t *testing.T) {
	p := newWorkplace(t)
	// The milder failure is played first.
	flags := slices.Concat([]string{"--scenario", "http-500", "--json", "--html", "grade.html"}, named, summarised)
	p.write("before.json", p.grade(0, flags).Stdout())
	assertInOrder(t, p.read("summary.md"), "**relay grade: the gate is green**", "3 pass")

	p.write("after.json", p.grade(1, flags, "drops", "swallows").Stdout())
	p.relay(1, "diff", "before.json", "after.json", "--markdown", "changes.md")
	p.relay(1, "diff", "before.json", "after.json", "--markdown", "changes.md") // its own file
	_, page, _ := strings.Cut(html.UnescapeString(p.read("grade.html")), "<h1>")
	for _, report := range []string{p.read("summary.md"), p.read("changes.md"), page} {
		assertInOrder(t, strings.ReplaceAll(report, `\`, ""), "parallel-calls-plain", "silent, lost-call",
			"lost: get_time {}", "fix: Run every whole call", "relay grade --call 'get_weather",
			"--scenario parallel-calls-plain -- ", "http-500")
		assert.Less(t, strings.Index(report, "lost-call"), strings.Index(report, "http-500"))
	}
	assertInOrder(t, page, "lost-call", `id="grid"`)
}

func TestASummaryIsAgainstTheBaseline(t *testing.T) {
	p := newWorkplace(t)
	flags := slices.Concat(named, summarised, []string{"--scenario", "http-500", "--baseline", "known.yaml"})
	p.grade(0, append(flags, "--update"), "drops")
	p.grade(1, flags, "drops", "swallows")
	assertInOrder(t, p.read("summary.md"), "1 of 3 graded scenarios fail", "### http-500: silent",
		"### Failures that the gate lets by", "| parallel-calls-plain | silent, lost-call")
	p.grade(1, flags)
	assertInOrder(t, p.read("summary.md"), "1 of 3", "### No longer as in the baseline", "it now passes")
	assert.NotContains(t, p.read("summary.md"), "fix:")
}

func TestASummaryIsNeverGreenWithoutAGrade(t *testing.T) {
	p := newWorkplace(t)
	for want, flags := range map[string][]string{
		"name the calls":             nil,
		"every scenario was skipped": {"--scenario", "one-call"},
		"get_tim":                    {"--call", "get_tim"},
	} {
		p.grade(0, slices.Concat(named, summarised))
		p.grade(2, slices.Concat(flags, summarised))
		assertInOrder(t, p.read("summary.md"), "**relay grade: no verdict**", want)
		assert.NotContains(t, p.read("summary.md"), "green")
	}
}

func TestASummaryTakesNoOtherFilesPlace(t *testing.T) {
	p := newWorkplace(t)
	p.write("summary.md", "# Notes\n")
	assert.Contains(t, p.grade(2, slices.Concat(named, summarised)).Stderr(), "would be overwritten")
	assert.Equal(t, "# Notes\n", p.read("summary.md"))
	p.grade(2, []string{"--baseline", "known.yaml", "--update", "--markdown", "known.yaml"})
	assert.NoFileExists(t, filepath.Join(p.folder, "known.yaml"))
}

func TestAFailureGetsTheRemedyOfItsFramework(t *testing.T) {
	p := newWorkplace(t)
	const remedy = "remedy: Add an output guardrail"
	flags := slices.Concat(summarised, []string{"--scenario", "empty-answer", "--junit", "junit.xml"})
	assert.NotContains(t, p.grade(1, flags).Stdout(), "remedy")
	assert.NotContains(t, p.grade(1, flags, "client=OpenAI/Python 3.0.0").Stdout(), "remedy")

	printed := p.grade(1, flags, "client=Agents/Python 0.1.0").Stdout()
	for _, report := range []string{printed, p.read("summary.md"), p.read("junit.xml")} {
		assertInOrder(t, report, "own agent on openai-agents ", "yours has 0.1.0", remedy)
		assert.NotContains(t, report, "--remedy", "grade has no such flag")
	}
	told := p.grade(1, append(flags, "--framework", "openai-agents-py"), "client=pydantic-ai/2.0.0")
	assertInOrder(t, told.Stdout(), remedy, "the agent's requests name pydantic-ai")
	assert.NotContains(t, told.Stdout(), "yours has")

	// relay's own agent on that framework loses no call there, so the fault is not the framework's.
	assert.NotContains(t, p.grade(1, named, "drops", "client=Agents/Python 0.1.0").Stdout(), "own agent")
	assert.Contains(t, p.grade(2, []string{"--framework", "pydantic"}).Stderr(), "pydantic-ai")
}
