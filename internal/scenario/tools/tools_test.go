package tools

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/relay/relay/spec"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func toolNamed(t *testing.T, name string, o Options) spec.Tool {
	t.Helper()
	for _, tool := range New(o) {
		if tool.Name == name {
			return tool
		}
	}
	t.Fatalf("no tool is named %s", name)
	return spec.Tool{}
}

func TestNewImplementsTheWholeSpec(t *testing.T) {
	list := New(Options{})
	for i := range list {
		assert.NotNil(t, list[i].Call, list[i].Name)
		list[i].Call = nil
	}
	assert.Equal(t, spec.Tools(), list)
}

func TestCalculatorTool(t *testing.T) {
	result, err := toolNamed(t, "calculator", Options{}).Call(t.Context(), `{"expression":"1873 * 42","why":1}`)
	require.NoError(t, err)
	assert.Equal(t, "78666", result)
}

func TestBadArgumentsAreNamed(t *testing.T) {
	for name, argument := range map[string]string{"calculator": `"expression"`, "live_fetch": `"url"`} {
		for arguments, want := range map[string]string{
			"": "missing", "null": "missing", `{"other":"1"}`: "missing",
			"[]": "not a JSON object", `{ARG:"1`: "not a JSON object", `{ARG:"1"}{}`: "not a JSON object",
			"{ARG:42}": "must be a string, not 42", "{ARG: null}": "must be a string, not null",
		} {
			_, err := toolNamed(t, name, Options{}).Call(t.Context(), strings.ReplaceAll(arguments, "ARG", argument))
			assert.ErrorContains(t, err, want, arguments)
			assert.ErrorContains(t, err, argument, arguments)
		}
	}
}

func TestNowUTC(t *testing.T) {
	now := func() time.Time { return time.Date(2030, 1, 2, 3, 4, 5, 999e6, time.FixedZone("", 3600)) }
	for _, arguments := range []string{"", "{}", "not JSON"} {
		result, err := toolNamed(t, "now_utc", Options{Now: now}).Call(t.Context(), arguments)
		require.NoError(t, err)
		assert.Equal(t, "2030-01-02T02:04:05Z", result)
	}
	result, err := toolNamed(t, "now_utc", Options{}).Call(t.Context(), "")
	require.NoError(t, err)
	assert.Regexp(t, `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$`, result)
}

func TestSamplePageMatchesItsConstants(t *testing.T) {
	text, err := fetchFrom(t, SamplePage().ServeHTTP, "/")
	require.NoError(t, err)
	assert.Contains(t, text, SampleWord)
	numbers := regexp.MustCompile(`\d+`).FindAllString(text, -1)
	assert.Len(t, numbers, 4)
	sum, err := Calculate(strings.Join(numbers, "+"))
	require.NoError(t, err)
	assert.Equal(t, SampleSum, sum)
}
