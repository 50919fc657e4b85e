package matrix

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/apis"
)

func TestARestoredMatrixPassesOnlyWhatWasPlayed(t *testing.T) {
	head := fmt.Sprintf(`{"paths":[{"name":"p","available":true,"apis":[%q]}],`+
		`"played":{%[1]q:["parallel-calls-plain"]}}`, apis.Default.Info().Name)
	restored, err := Restore([]byte(head))
	require.NoError(t, err)
	passed := map[string]bool{}
	for _, c := range restored.Cells {
		if c.Verdict != record.Skip {
			passed[c.Scenario] = c.Verdict == record.Pass
		}
	}
	assert.Equal(t, map[string]bool{"parallel-calls-plain": true}, passed)
}
