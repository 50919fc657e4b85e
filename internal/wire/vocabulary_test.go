package wire_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// apiWords are fields and routes that only an API has. relay's own JSON has a field "tool_calls".
var apiWords = regexp.MustCompile(`chat/completions|chatcmpl|(?:^|[^"]|[^:]")tool_calls|tool_call_id|finish_reason|"choices"|"messages"|"role"|"assistant"|` +
	`\[DONE\]|stream_options|max_completion_tokens|reasoning_(effort|content)|content_filter|prompt_tokens|tool_choice|` +
	`"/responses|"/messages|function_call|previous_response_id|item_reference|max_output_tokens|tool_use|input_schema|stop_reason|content_block`)

func TestNoOtherSourceSpellsAnAPI(t *testing.T) {
	require.Regexp(t, apiWords, `fields["tool_calls"]`)
	require.NotRegexp(t, apiWords, `json:"tool_calls"`)
	for _, top := range []string{"..", "../../cmd"} {
		require.NoError(t, filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
			if entry.Name() == "wire" || entry.Name() == "testdata" {
				return fs.SkipDir
			}
			if slices.Contains([]string{".go", ".mjs", ".html"}, filepath.Ext(name)) && !strings.HasSuffix(name, "_test.go") {
				source, _ := os.ReadFile(name)
				assert.Empty(t, apiWords.FindAllString(string(source), -1), name)
			}
			return err
		}))
	}
}
