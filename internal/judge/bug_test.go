package judge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/spec"
)

func TestABugIsNoReportOfTheProblem(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	s, err := scenario.Find("stream-cut-mid-text")
	require.NoError(t, err)
	path := driver.Linked(spec.Path{Name: "test", Agent: loop{}})
	defer path.Close()
	played, err := l.Play(t.Context(), s, path, lab.Setup{Settings: spec.Defaults(), Stream: true})
	require.NoError(t, err)

	failWith := func(class, text string) []record.Code {
		run := played.Run
		run.ErrorClass, run.Error, run.Findings = class, text, nil
		judge.Judge(&run, played.Exchanges, judge.Rules{})
		return codes(run)
	}
	type failure struct{ class, text string }
	for _, bug := range []failure{
		{"runtime.boundsError", "runtime error: index out of range [0] with length 0"},
		{"TypeError", "Cannot read properties of undefined (reading 'content')"},
		{"KeyError", "'choices'"},
		{"IndexError", "pop from empty list"},
		{"AttributeError", "module 'json' has no attribute 'parse'"},
		{"UnboundLocalError", "cannot access local variable 'reply' where it is not associated with a value"},
		{"AssertionError", "AssertionError"},
		{"TypeError", "'NoneType' object is not subscriptable"},
		{"TypeError", "'NoneType' object is not iterable"},
		{"TypeError", "unsupported operand type(s) for +=: 'NoneType' and 'str'"},
		{"TypeError", `can only concatenate str (not "list") to str`},
		{"TypeError", "the JSON object must be str, bytes or bytearray, not NoneType"},
		{"ClientError", "the service failed: 'NoneType' object has no attribute 'content'"},
		{"ClientError", "the service failed: object of type 'NoneType' has no len()"},
		{"ClientError", "the service failed: AssertionError"},
	} {
		assert.Equal(t, []record.Code{record.WrongError}, failWith(bug.class, bug.text), bug)
	}
	for _, report := range []failure{
		{"TypeError", "terminated"},
		{"TypeError", "expected a final message, but the stream ended"},
		{"AssertionError", "the stream ended without a finish reason"},
		{"ClientError", "the service failed: AssertionError('the stream ended early')"},
		{"ValueError", "no generations found in the stream"},
		{"APIKeyError", "the stream was closed"},
	} {
		assert.Empty(t, failWith(report.class, report.text), report)
	}
}
