package mutation_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A trial is a mutant in a scenario, with a pattern for its verdict and all the codes that fail.
type trial struct {
	mutant
	scenario, want string
}

// checkWords plays each trial on every API that has its scenario.
func checkWords(t *testing.T, trials map[string]trial) {
	t.Parallel()
	for name, c := range trials {
		for _, api := range apisOf(find(t, c.scenario)) {
			t.Run(name+"/"+api.Info().Name, func(t *testing.T) { t.Parallel(); c.check(t, api) })
		}
	}
}

func apisOf(s *scenario.Scenario) []wire.API { return slice.Keep(apis.All, s.AppliesTo) }

// check also has the log stored, read back and judged again.
func (c trial) check(t *testing.T, api wire.API) {
	result := inMatrix(t, api, c.mutant, find(t, c.scenario))
	word := string(result.Verdict)
	for _, code := range failing(result.Findings) {
		word += " " + string(code)
	}
	assert.Regexp(t, "^"+c.want+"$", word, "%s %v", result.Reason, result.Findings)

	stored, err := json.Marshal(eventlog.Store(result.Run, result.Log, secret.Set{}))
	require.NoError(t, err)
	var again judge.Ruling
	for read, err := range eventlog.Read(bytes.NewReader(stored)) {
		require.NoError(t, err)
		again = judge.Judge(&read.Log)
	}
	assert.Equal(t, result.Verdict, again.Verdict, "read back")
	assert.Equal(t, result.Findings, again.Findings, "read back")
}

func earning(code record.Code, says string, m mutant) contrary {
	return contrary{says, []record.Code{code}, m}
}

// lifecycleContraries are those of the scenarios that need a feature.
var lifecycleContraries = []contrary{
	earning(record.RanUnapproved, `^Pauses(,| the)|^Still asks`, hasNoGate),
	earning(record.RanUnapproved, `^Pauses again`, approvesByTool),
	earning(record.RanUnapproved, `[Dd]oes not run (it, and|the call)|^Runs (only|the first alone)`, ignoresRefusals),
	earning(record.RanUnapproved, `each decision for its own call`, swapsDecisions),
	earning(record.RanUnapproved, `not for its id`, approvesByID),
	earning(record.RanUnapproved, `the reply that was approved`, askingAgain()),
	earning(record.WrongPause, `^Pauses|^Still asks`, hidesPause),
	earning(record.WrongPause, `shows the call`, showsOtherCall),
	earning(record.HiddenRefusal, `it was refused|tells that agent so|answers both`, nodsAtRefusal),
	earning(record.LostHistory, `^Remembers the refusal|^Sends the first prompt`, forgetsEarlierPrompts),
	earning(record.RepeatedCall, `once`, runsEachTwice),
	earning(record.RepeatedCall, `repeats nothing`, repeatsLookup),
	earning(record.LostCall, `^Runs (both|each|the)|runs the call,|goes on (with|inside)|^Goes on inside`, runsNothing),
	earning(record.WrongResult, `sends both results`, answering(": {", "Fine.")),
	earning(record.UnansweredCall, `^Keeps the (turn|history)`, afterwards(dropping(lookup.Name))),
	earning(record.UnansweredCall, `passes its result on`, dropsStock),
	earning(record.LostText, `and the text|that text`, without(wire.Text)),
	earning(record.LostText, `returns its answer`, hides),
	earning(record.LostField, `^Keeps (it|the two together|the signature)`, losesThoughts),
	earning(record.WrongUsage, `tokens of both`, countsLastReply),
	earning(record.SwallowedError, `[Rr]eports the error`, hidesWithoutRetrying),
	earning(record.SwallowedError, `of the failure`, losesChildsFailure),
	earning(record.LostPrompt, `its own prompt`, sharesPrompt),
	earning(record.WrongSchema, `prompt and tools`, sharesTools),
	earning(record.LostPrompt, `and the question`, losesQuestion),
	earning(record.WrongResult, `its answer back`, losesChildsAnswer),
	earning(record.CrossedUsers, `conversations apart`, sharesHistory),
}

var forgetsEarlierPrompts = inEarlierPrompts(func([]wire.Item) []wire.Item { return nil })
