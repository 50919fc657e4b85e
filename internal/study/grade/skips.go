package grade

import (
	"regexp"

	"github.com/relay/relay/internal/judge"
)

// switches says, by the reason for a skip, what would have the scenario graded. The first match counts.
var switches = []struct {
	reason *regexp.Regexp
	remedy string
}{
	{regexp.MustCompile(`^it happens only in a stream`), "streaming on in the agent"},
	{regexp.MustCompile(`^it happens only in a JSON reply`), "streaming off in the agent"},
	{regexp.MustCompile(`^` + regexp.QuoteMeta(toolWasRefused)), "--allow-host, or --mcp"},
	{regexp.MustCompile(`^it is advisory`), "--scenario, being advisory"},
	{regexp.MustCompile(`^it needs .*: add --(failing-|empty-)?call`), "further calls, or --mcp"},
	{regexp.MustCompile(`^(it is about its own tools|its text spells a call)`), "--mcp"},
	{regexp.MustCompile(`^` + regexp.QuoteMeta(needsFollowUps)), "--follow-ups"},
	{regexp.MustCompile(toolLogVariable + ` to have that graded$`), "a tool log, or --mcp"},
	{
		regexp.MustCompile(`^(` + judge.StillWaiting + `|the agent had not finished)`),
		"a longer --timeout, or a shorter one in the agent",
	},
	{regexp.MustCompile(`^the answer could not be seen`), "the answer on stdout"},
	{regexp.MustCompile(`^it exited with 0, and whether`), "an exit status other than 0 on failure"},
}

// turnedOnBy returns what would have a skipped scenario graded, or "" if nothing is known to.
func turnedOnBy(reason string) string {
	for _, s := range switches {
		if s.reason.MatchString(reason) {
			return s.remedy
		}
	}
	return ""
}
