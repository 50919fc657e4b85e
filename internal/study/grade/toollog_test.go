package grade_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
)

func TestAFaultyToolLogIsExplainedOnceAndAccusesNobody(t *testing.T) {
	for how, want := range map[string]string{
		"overwritten": "append to it",
		"buffered":    "flush or close",
		"prose":       "not JSON",
		"bare":        `neither "result" nor "error"`,
		"partial":     `the runs of get_weather {"city":"Paris"}:`,
		"misnamed":    "no tool that the agent offers: my_get_time, my_get_weather.",
		"":            "the runs of your tools",
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			result := run(t, options(t, "tool-log="+how, "parallel-calls-plain", "two-turns"))
			assert.Equal(t, 2, result.Counts[record.Pass], result.Cells)
			assert.Equal(t, 1, strings.Count(strings.Join(result.Warnings, "\n")+result.Unchecked, want), "%q %q",
				result.Warnings, result.Unchecked)
		})
	}
}

func TestANamedToolLogKeepsWhatItHeld(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tools.jsonl")
	require.NoError(t, os.WriteFile(file, []byte("from yesterday"), 0o600))
	o := options(t, "runs-twice tool-log=on", "one-call")
	o.Command, o.ToolLog = append(o.Command, "to="+file), file
	got := run(t, o).Cells[0]
	assert.Equal(t, record.Silent, got.Verdict)
	assert.Equal(t, "from yesterday", lines(t, file)[0])

	o.Jobs = 2
	assert.ErrorContains(t, o.Check(), "cannot share")
}
