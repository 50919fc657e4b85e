package grade_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// repaired closes what is open, and drops a trailing comma.
func repaired(arguments string) string {
	for _, end := range []string{"", "}", `"}`, "]}", `"]}`} {
		if closed := strings.Replace(arguments+end, ",}", "}", 1); rawjson.IsObject(closed) {
			return closed
		}
	}
	return arguments
}

func TestEveryDamagedCallIsRepairedToTheNamedOne(t *testing.T) {
	const arguments = `{"depth":-15,"city":"data/cache/old"}`
	for _, api := range apis.All {
		for _, mode := range []string{"", "stream"} {
			t.Run(api.Info().Name+" "+mode, func(t *testing.T) {
				t.Parallel()
				o := options(t, "hardened api="+api.Info().Name+" "+mode, "malformed-arguments")
				o.Calls = []grade.Call{call(grade.Works, "get_weather="+arguments)}
				// Each fault strikes the call, also those that the catalogue plays on a text.
				for _, fault := range wire.Names(api.Parts().Faults) {
					file := filepath.Join(t.TempDir(), fault+".yaml")
					assert.NoError(t, os.WriteFile(file, []byte("script: one-call\nfaults: ["+fault+"]"), 0o600))
					if s, err := scenario.Find(file); assert.NoError(t, err) && !stalls(s) {
						o.Scenarios = append(o.Scenarios, s)
					}
				}
				damaged := 0
				for _, c := range run(t, o).Cells {
					if c.Run == nil || len(c.Run.Wire) == 0 {
						continue
					}
					first := c.Run.Wire[0]
					for _, sent := range slices.Concat(first.Said.Calls,
						api.Read(first.Status, []byte(first.Reply)).Calls) {
						assert.Equal(t, arguments, repaired(sent.Arguments), c.Scenario)
						if sent.Arguments != arguments {
							damaged++
						}
					}
					if mode == "" && strings.Contains(first.Reply, "depth") {
						assert.Contains(t, first.Reply, "data/cache/old", c.Scenario)
					}
				}
				if parsed := api.Info().ParsedArguments; parsed == nil || !parsed.Allows(true) {
					assert.Greater(t, damaged, 3)
				} else {
					assert.Zero(t, damaged, "its calls come whole or not at all")
				}
			})
		}
	}
}

func TestARepairIsStillFoundAndRunsOnlyTheNamedCall(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	o := options(t, "repairs tool-log=on log="+log, "length-mislabelled", "malformed-arguments")
	for _, c := range run(t, o).Cells {
		assert.EqualValues(t, "ran-truncated-call", c.Findings[0].Code)
	}
	assert.Equal(t, []string{twoCalls[0].String()}, slices.Compact(lines(t, log)))
}
