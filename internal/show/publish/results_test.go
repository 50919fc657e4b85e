package publish

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario"
)

func TestAPartOfTheRecordSharesWhatTheWholeDoes(t *testing.T) {
	whole, _, err := Results()
	require.NoError(t, err)
	require.NotEmpty(t, whole.Shared())
	// Without the standard scenarios, most of the others lack their controls.
	part, err := Field(slice.Drop(scenario.Catalogue(),
		func(s *scenario.Scenario) bool { return s.Class == scenario.Standard }))
	require.NoError(t, err)
	assert.Equal(t, whole.Shared(), part.Shared())
}
