package mutation_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

var update = flag.Bool("update", false, "rewrite the blind spots in docs/grading.md")

// Each grade starts several processes, so CI takes a sample. `make golden` takes all of the default API, and `make soak` all of each.
var gradeEvery = flag.Int("grade-every", 7, "grade only every nth mutant")

// isOwnChoice reports whether the mutation only changes what an agent opens with, where relay did not give it that.
func (m mutation) isOwnChoice(given ...string) bool {
	return m.Request == 1 && !slices.Contains(given, m.Element)
}

func TestEveryMutantFails(t *testing.T) { eachAPI(t, testEveryMutantFails) }

func testEveryMutantFails(t *testing.T, api wire.API) {
	conversation := conversationIn(t, api)
	clean := inMatrix(t, api, mutant{}, find(t, conversation))
	require.Equal(t, record.Pass, clean.Verdict)
	mutations := generate(clean)
	require.Greater(t, len(mutations), 150)

	every := *gradeEvery
	if *update && api == apis.Default {
		every = 1
	}
	var blind sync.Map
	played := 0
	t.Run("each", func(t *testing.T) {
		for i, m := range mutations {
			t.Run(m.String(), func(t *testing.T) {
				played++
				t.Parallel()
				assert.Equal(t, record.Silent, inMatrix(t, api, m.mutant(), find(t, conversation)).Verdict, "in the matrix")
				if !m.isOwnChoice("question", aTool, aSchema) {
					assert.ErrorContains(t, inRelaytest(t, api, m.mutant(), conversation), "silent", "in relaytest")
				}
				if m.isOwnChoice() || i%every != 0 {
					return
				}
				watched, unwatched := inGrade(t, api, program{Mutation: &m, Logs: true}, conversation), inGrade(t, api, program{Mutation: &m}, conversation)
				assert.Equal(t, record.Silent, watched.Verdict, "in grade: %s", watched.Reason)
				if unwatched.Verdict == record.Pass {
					blind.Store(m, true)
				} else {
					assert.Contains(t, []record.Verdict{watched.Verdict, record.Skip}, unwatched.Verdict, "in grade without a log: %v", unwatched.Findings)
				}
			})
		}
	})
	if played == len(mutations) && every == 1 {
		checkBlindSpots(t, mutations, &blind)
	}
}

var blindSpots = regexp.MustCompile(`(?s)(<!-- blind spots -->\n).*(<!-- /blind spots -->)`)

func checkBlindSpots(t *testing.T, mutations []mutation, blind *sync.Map) {
	const file = "../../../docs/grading.md"
	missed, count := map[string][]string{}, 0
	for _, m := range mutations {
		if _, passed := blind.Load(m); passed {
			element := "A " + m.Element
			if m.Request > 0 {
				element += map[bool]string{true: ", where it first stands in a request", false: " in a later request"}[m.Fresh]
			}
			if count++; !slices.Contains(missed[element], m.Operation) {
				missed[element] = append(missed[element], m.Operation)
			}
		}
	}
	table := fmt.Sprintf("Of %d [mutants](method.md#how-the-judge-is-proved), these %d pass `grade` without a tool log:\n\n| Element | What is done to it |\n|---|---|\n", len(mutations), count)
	for _, element := range slices.Sorted(maps.Keys(missed)) {
		table += fmt.Sprintf("| %s | %s |\n", element, strings.Join(missed[element], ", "))
	}
	have, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Regexp(t, blindSpots, string(have))
	want := blindSpots.ReplaceAllString(string(have), "${1}"+table+"${2}")
	if *update {
		require.NoError(t, os.WriteFile(file, []byte(want), 0o644))
	} else {
		assert.Equal(t, want, string(have), "docs/grading.md is stale: run `make golden`")
	}
}

func TestEveryHabitPasses(t *testing.T) { eachAPI(t, testEveryHabitPasses) }

func testEveryHabitPasses(t *testing.T, api wire.API) {
	for name, h := range habits {
		if h.scenarios == nil {
			h.scenarios = []string{conversationIn(t, api)}
		}
		for _, ref := range h.scenarios {
			t.Run(name+" in "+filepath.Base(ref), func(t *testing.T) {
				t.Parallel()
				if !h.foreign {
					result := inMatrix(t, api, h.mutant, find(t, ref))
					assert.Equal(t, record.Pass, result.Verdict, "in the matrix: %v", result.Findings)
				}
				assert.NoError(t, inRelaytest(t, api, h.mutant, ref))
				watched, unwatched := inGrade(t, api, program{Habit: name, Logs: true}, ref), inGrade(t, api, program{Habit: name}, ref)
				assert.Equal(t, record.Pass, watched.Verdict, "in grade: %s %v", watched.Reason, watched.Findings)
				assert.False(t, unwatched.Verdict.Failed(), "in grade without a log: %v", unwatched.Findings)
			})
		}
	}
}
