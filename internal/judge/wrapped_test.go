package judge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/wire"
)

func TestWhatLooksLikeAWrappingMayBeTheToolsOwn(t *testing.T) {
	for output, want := range map[string]string{
		`{ "error": "no such account" }`: "pass",
		`{"error":"no such ledger"}`:     "loud wrong-result",
		`no such account`:                "loud wrong-result", // it is marked as an error, and the tool succeeded
	} {
		s := tell(1)
		s.runs[0].Result = output
		s.rewrite(wire.Result, 0, func(item wire.Item) history {
			item.Text, item.IsError, item.Wrapped = "no such account", true, `{"error":"no such account"}`
			return history{item}
		})
		assert.Equal(t, want, s.word(), output)
	}
}
