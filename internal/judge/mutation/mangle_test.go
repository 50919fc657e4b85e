package mutation_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

var mangles = flag.Int("mangles", 80, "how often each stored log is mangled")

// mangle makes one change to a stored log, as an editor or a bad disk might.
func mangle(random *rand.Rand, s *eventlog.Stored) {
	at, other := random.IntN(len(s.Events)), random.IntN(len(s.Events))
	e := &s.Events[at]
	changes := []func(){
		func() { s.Events = slices.Delete(s.Events, at, at+1) },
		func() { s.Events = slices.Insert(s.Events, other, *e) },
		func() { *e, s.Events[other] = s.Events[other], *e },
		func() { e.Of = random.IntN(3) },
		func() { *e = eventlog.Event{Of: e.Of, Pause: e.Return, Return: e.Pause} },
		func() { *e = eventlog.Event{Of: e.Of, Pause: &eventlog.Return{Waiting: []spec.Call{lookup}}} },
		func() { *e = eventlog.Event{Of: e.Of, Decision: &spec.Decision{Call: lookup}} },
		func() { *e = eventlog.Event{Of: e.Of, Prompt: &eventlog.Prompt{Beside: true}} },
		func() { s.Terms.Agents = nil },
		func() { s.Terms.Gated = []string{lookup.Name, "billing", "transfer_to_billing"} },
		func() { s.Hide(eventlog.Runs, "hidden", "") },
	}
	if e.Request != nil {
		r := new(*e.Request)
		e.Request = r
		steps := []wire.Step{wire.First, wire.Next, wire.Retry, wire.Restart, wire.NewPrompt, wire.Branch, wire.Aside}
		changes = append(changes, slices.Repeat([]func(){
			func() { r.Step = steps[random.IntN(len(steps))] },
			func() { r.Parent = random.IntN(4) },
			func() { r.Due = random.IntN(4) },
			func() { r.Thread = []string{"", "billing", "nobody"}[random.IntN(3)] },
			func() { r.Said.Calls = nil },
			func() { r.Request = "{" },
		}, 2)...)
	}
	changes[random.IntN(len(changes))]()
}

func TestAMangledLogIsRefusedOrJudged(t *testing.T) {
	t.Parallel()
	random, judged := rand.New(rand.NewPCG(1, 2)), 0
	for _, name := range []string{
		"restart-mixed", "restart-agent-tool", "handoff-then-sibling", "agent-tool-500", "approval-follow-up",
		"two-users",
	} {
		result := inMatrix(t, apis.Default, mutant{serve: hardened.Path.Agent.(spec.BuildFunc)}, find(t, name))
		for range *mangles {
			stored := eventlog.Store(result.Run, result.Log, secret.Set{})
			stored.Unseen = slices.Clone(stored.Unseen)
			for range 1 + random.IntN(3) {
				mangle(random, &stored)
			}
			data, err := json.Marshal(stored)
			require.NoError(t, err)
			for read, err := range eventlog.Read(bytes.NewReader(data)) {
				if err == nil {
					judged++
					require.NotPanics(t, func() { judge.Judge(&read.Log) }, "%s", data)
				}
			}
		}
	}
	require.Greater(t, judged, *mangles, "too few were read to prove anything")
}
