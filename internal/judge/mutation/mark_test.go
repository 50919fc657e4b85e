package mutation_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func TestAResultMarkedAsAnErrorTellsTheModel(t *testing.T) {
	refuses := func(*life, spec.Call) (string, error) { return "Try that again.", nil }
	marks := func(body object) {
		for _, message := range body["messages"].([]any) {
			blocks, _ := message.(object)["content"].([]any)
			for _, block := range blocks {
				if block := block.(object); block["type"] == "tool_result" {
					block["is_error"] = true
				}
			}
		}
	}
	for name, c := range map[string]struct {
		mutant
		code    record.Code
		verdict record.Verdict
	}{
		"a call that did not run":              {mutant{run: refuses}, record.LostCall, record.Silent},
		"a call that did not run, with a mark": {mutant{run: refuses, body: marks}, record.LostCall, record.Loud},
		"a success with a mark":                {mutant{body: marks}, record.WrongResult, record.Loud},
	} {
		api, _ := apis.Named(spec.Messages)
		result := inMatrix(t, api, c.mutant, find(t, "one-call"))
		require.Len(t, result.Findings, 1, name)
		assert.Equal(t, c.code, result.Findings[0].Code, name)
		assert.Equal(t, c.verdict, result.Verdict, name)
	}
}
