package selfbench

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider/recording"
	views "github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/diff"
	"github.com/relay/relay/internal/wire/apis"
)

// heapOf returns the bytes that a function allocates, and those that its result holds on to.
func heapOf(run func() any) (allocated, retained float64) {
	var before, after runtime.MemStats
	collect := func(into *runtime.MemStats) {
		runtime.GC()
		runtime.GC() // a pool lets go only in the second
		runtime.ReadMemStats(into)
	}
	collect(&before)
	result := run()
	collect(&after)
	runtime.KeepAlive(result)
	return float64(after.TotalAlloc - before.TotalAlloc), float64(after.HeapAlloc) - float64(before.HeapAlloc)
}

func read(t *testing.T, file string) *recording.Recording {
	r, err := recording.ReadFile(file, recording.Options{})
	require.NoError(t, err)
	return r
}

func TestAnArchiveIsNeverHeldWhole(t *testing.T) {
	file := writeHAR(t, 8*megabyte, talk{turns: 2}, 1000)
	allocated, _ := heapOf(func() any { return read(t, file) })
	// Each text is unescaped, and then made a string.
	assert.Less(t, allocated, 3*sizeOf(t, file))
}

func TestAHistoryIsHeldOnce(t *testing.T) {
	for _, api := range apis.All {
		file := writeRecording(t, talk{api: api, turns: 100, pageSize: 600})
		_, retained := heapOf(func() any {
			r := read(t, file)
			require.Len(t, r.Conversations(), 1)
			return r
		})
		assert.Less(t, retained, sizeOf(t, file)/4, api.Info().Name)
	}
}

func TestTheMarkdownOfADiffAllocatesInStepWithItsCells(t *testing.T) {
	allocatedFor := func(cells int) float64 {
		changes, err := diff.Files(writeResults(t, cells))
		require.NoError(t, err)
		allocated, _ := heapOf(func() any { return views.Diff(changes).Markdown(1) })
		return allocated
	}
	allocatedFor(400) // the catalogue is read once, whatever the size
	assert.Less(t, allocatedFor(4000), 15*allocatedFor(400))
}
