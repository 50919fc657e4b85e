package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
)

// A lag is a Go module with a newer release that could not be fetched where the results were played.
type lag struct {
	paths         []string
	what, module  string
	tested, newer string
}

// A test fails once a go.mod no longer holds the tested release.
var lags = []lag{
	{[]string{"genkit"}, "Genkit", "github.com/firebase/genkit/go", "v1.4.0", "v1.12.0"},
	{
		[]string{"eino", "eino-react"}, "Eino's chat adapter", "github.com/cloudwego/eino-ext/components/model/openai",
		"v0.1.7", "v0.1.13",
	},
}

const behindMark = "†"

func behindOf(path string) (found []lag) {
	for _, l := range lags {
		if slices.Contains(l.paths, path) {
			found = append(found, l)
		}
	}
	return found
}

// behindNote explains the mark for those of the paths that have it, or is empty.
func behindNote(paths []record.PathInfo) string {
	var known []string
	for _, info := range paths {
		for _, l := range behindOf(info.Name) {
			if text := fmt.Sprintf("%s %s (tested: %s)", l.what, l.newer, l.tested); !slices.Contains(known, text) {
				known = append(known, text)
			}
		}
	}
	if known == nil {
		return ""
	}
	return behindMark + " A newer release exists, and may do better: " +
		strings.Join(known, "; ") + "."
}
