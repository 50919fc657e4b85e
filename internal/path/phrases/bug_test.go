package phrases_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/path/phrases"
)

func TestABugIsNoReportOfTheProblem(t *testing.T) {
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
		assert.True(t, phrases.IsBug(bug.class, bug.text), bug)
	}
	for _, report := range []failure{
		{"TypeError", "terminated"},
		{"TypeError", "expected a final message, but the stream ended"},
		{"AssertionError", "the stream ended without a finish reason"},
		{"ClientError", "the service failed: AssertionError('the stream ended early')"},
		{"ValueError", "no generations found in the stream"},
		{"APIKeyError", "the stream was closed"},
	} {
		assert.False(t, phrases.IsBug(report.class, report.text), report)
	}
}
