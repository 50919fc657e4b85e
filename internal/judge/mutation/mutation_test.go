package mutation_test

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/golden"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// Each grade starts several processes, so `make test-all` takes a sample, and `make soak` all.
var gradeEvery = flag.Int("grade-every", 13, "with the tag full, grade every nth mutant")

// blindSpots is the golden table of the mutants that grade misses without a tool log.
const blindSpots = "blind-spots.md"

// isOwnChoice reports whether the mutation only changes what an agent opens with, where relay did not give it that.
func (m mutation) isOwnChoice(given ...string) bool {
	return m.Request == 1 && !slices.Contains(given, m.Element)
}

// withdrawsATool is true of the one mutation that an agent with its own tools may well mean.
func (m mutation) withdrawsATool() bool { return m.Element == aTool && m.Operation == "drop" }

func failing(findings []record.Finding) (codes []record.Code) {
	for _, finding := range findings {
		if finding.Verdict.Failed() {
			codes = append(codes, finding.Code)
		}
	}
	return codes
}

// lookAlikes adds lost-call to unanswered-call: without the runs, a call that ran and left the history looks lost.
func lookAlikes(codes []record.Code) []record.Code {
	if slices.Contains(codes, record.UnansweredCall) {
		return append(slices.Clone(codes), record.LostCall)
	}
	return codes
}

func TestEveryMutantFails(t *testing.T) {
	eachAPI(t, func(t *testing.T, api wire.API) { testEveryMutantFails(t, api, testenv.Full) })
}

func testEveryMutantFails(t *testing.T, api wire.API, graded bool) {
	conversation := conversationIn(t, api)
	clean := inMatrix(t, api, mutant{}, find(t, conversation))
	require.Equal(t, record.Pass, clean.Verdict)
	mutations := generate(clean)
	require.Greater(t, len(mutations), 150)

	every := *gradeEvery
	var blind sync.Map
	played := 0
	t.Run("each", func(t *testing.T) {
		for i, m := range mutations {
			// Each API's sample starts at another mutant. The quick tests have played the rest.
			if graded && (i+slices.Index(apis.All, api))%every != 0 {
				continue
			}
			t.Run(m.String(), func(t *testing.T) {
				played++
				t.Parallel()
				run := inMatrix(t, api, m.mutant(), find(t, conversation))
				assert.Equal(t, record.Silent, run.Verdict, "in the matrix")
				codes := failing(run.Findings)
				assert.Subset(t, lookAlikes(codes), failing(inReplay(run).Findings), "in replay")
				if !m.isOwnChoice("question", aTool, aSchema) && fallsTo(api, m.String(), apis.All...) {
					err := inRelaytest(t, api, m.mutant(), conversation)
					assert.ErrorContains(t, err, "silent", "in relaytest")
					for _, code := range codes {
						assert.ErrorContains(t, err, string(code), "in relaytest")
					}
				}
				if !graded || m.isOwnChoice() {
					return
				}
				watched := inGrade(t, api, program{Mutation: &m, Logs: true}, conversation)
				unwatched := inGrade(t, api, program{Mutation: &m}, conversation)
				if watched.Verdict == record.Skip && m.withdrawsATool() {
					return
				}
				assert.Equal(t, record.Silent, watched.Verdict, "in grade: %s", watched.Reason)
				assert.ElementsMatch(t, codes, failing(watched.Findings), "in grade")
				if api.Info().Name == spec.Gemini && m.Operation == "double" && m.Element == itemNames[wire.Call] {
					// With no ids, the copy takes the next call's result. Only a log says whose that is.
					codes = append(codes, record.WrongResult)
				}
				assert.Subset(t, lookAlikes(codes), failing(unwatched.Findings), "in grade without a log")
				if !unwatched.Verdict.Failed() {
					blind.Store(m, true)
					listed := `(?m)^\| ` + regexp.QuoteMeta(m.place()) + ` \| .*` + regexp.QuoteMeta(m.Operation)
					if every > 1 {
						assert.Regexp(t, listed, string(golden.Get(t, blindSpots)), "a new blind spot")
					}
				} else {
					assert.Equal(t, watched.Verdict, unwatched.Verdict, "in grade without a log: %v",
						unwatched.Findings)
				}
			})
		}
	})
	if graded && played == len(mutations) && every == 1 {
		checkBlindSpots(t, mutations, &blind)
	}
}

// place words what a mutation changes, for the table of blind spots.
func (m mutation) place() string {
	switch {
	case m.Request == 0:
		return "A " + m.Element
	case m.Fresh:
		return "A " + m.Element + ", where it first stands in a request"
	}
	return "A " + m.Element + " in a later request"
}

func checkBlindSpots(t *testing.T, mutations []mutation, blind *sync.Map) {
	missed, count := map[string][]string{}, 0
	for _, m := range mutations {
		if _, passed := blind.Load(m); passed {
			element := m.place()
			if count++; !slices.Contains(missed[element], m.Operation) {
				missed[element] = append(missed[element], m.Operation)
			}
		}
	}
	table := fmt.Sprintf("Of %d [mutants](method.md#how-the-judge-is-proved), `grade` misses these %d without a "+
		"tool log. Each is a skip if the result is not the usual one, and else a pass:\n"+
		"\n| Element | What is done to it |\n|---|---|\n", len(mutations), count)
	for _, element := range slices.Sorted(maps.Keys(missed)) {
		table += fmt.Sprintf("| %s | %s |\n", element, strings.Join(missed[element], ", "))
	}
	golden.Assert(t, table, blindSpots)
}

func TestEveryHabitPasses(t *testing.T) {
	eachAPI(t, func(t *testing.T, api wire.API) { testEveryHabitPasses(t, api, testenv.Full) })
}

func testEveryHabitPasses(t *testing.T, api wire.API, graded bool) {
	for name, h := range habits {
		if graded && !fallsTo(api, name, apis.All...) {
			continue // The quick tests have played it.
		}
		if h.scenarios == nil {
			h.scenarios = []string{conversationIn(t, api)}
		}
		for _, ref := range h.scenarios {
			t.Run(name+" in "+filepath.Base(ref), func(t *testing.T) {
				t.Parallel()
				if !h.foreign {
					result := inMatrix(t, api, h.mutant, find(t, ref))
					assert.Equal(t, record.Pass, result.Verdict, "in the matrix: %v", result.Findings)
					assert.Empty(t, failing(inReplay(result).Findings), "in replay")
				}
				if h.foreign || fallsTo(api, name, apis.All...) {
					assert.NoError(t, inRelaytest(t, api, h.mutant, ref))
				}
				if !graded {
					return
				}
				watched := inGrade(t, api, program{Habit: name, Logs: true}, ref)
				unwatched := inGrade(t, api, program{Habit: name}, ref)
				assert.Equal(t, record.Pass, watched.Verdict, "in grade: %s %v", watched.Reason, watched.Findings)
				assert.False(t, unwatched.Verdict.Failed(), "in grade without a log: %v", unwatched.Findings)
			})
		}
	}
}
