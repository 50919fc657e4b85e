package wire

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFullStoreDropsWhatWasUsedLeastLately(t *testing.T) {
	var store Store
	third := []json.RawMessage{make([]byte, storeSize/3)}
	store.put("first", third)
	store.put("second", third)
	store.put("second", third) // the same id again takes no more room
	_, held := store.Get("first")
	require.True(t, held)

	store.put("third", third)
	for id, want := range map[string]bool{"first": true, "second": false, "third": true} {
		_, held := store.Get(id)
		assert.Equal(t, want, held, id)
	}
	store.put("too large", slices.Repeat(third, 4))
	assert.Zero(t, store.size)
}
