package gate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

func goodRun() record.Run {
	return record.Run{
		Task: "parallel", Path: "eino", API: spec.Chat, Answer: "78666", Correct: new(true), Verdict: record.Pass,
		ModelCalls: 2,
		ToolCalls:  make([]record.ToolCall, 2),
		Wire:       []record.Exchange{{Said: record.Said{Calls: make([]spec.Call, 2)}}, {}},
	}
}

func TestCheck(t *testing.T) {
	earns := func(code record.Code, verdict record.Verdict) func(*record.Run) {
		return func(r *record.Run) { r.Findings = append(r.Findings, record.Finding{Code: code, Verdict: verdict}) }
	}
	lost := earns(record.LostCall, record.Silent)
	strands := func(r *record.Run) { r.Path = LosesCalls }
	responses := func(r *record.Run) { r.API = spec.Responses }
	messages := func(r *record.Run) { r.API = spec.Messages }
	wrong := func(r *record.Run) { r.Correct = new(false) }
	oneAtATime := func(r *record.Run) { r.Wire[0].Said.Calls = r.Wire[0].Said.Calls[:1] }
	stopped := func(r *record.Run) { r.Answer, r.Error = "", "stopped" }
	refused := func(r *record.Run) { r.Wire[1].Said.Failure = &record.Failure{} }
	numeric := func(r *record.Run) { r.Path, r.API, r.ToolCalls[0].Result = "agent-framework", spec.Converse, "42" }
	rejected := earns(record.RejectedRequest, record.Loud)
	type changes []func(*record.Run)
	for name, c := range map[string]struct {
		changes        changes
		live           bool
		problem, model string
	}{
		"a good run":                   {},
		"a finding that is only shown": {changes: changes{earns(record.WrongUsage, record.Pass)}},
		"a lost call":                  {changes: changes{lost}, problem: "lost-call"},
		"a lost call, live":            {changes: changes{lost}, live: true, problem: "lost-call"},
		"the known finding":            {changes: changes{strands, lost, wrong}},
		"the known finding is gone":    {changes: changes{strands}, problem: "is gone"},
		"the known finding and another": {
			changes: changes{strands, lost, earns(record.LostText, record.Silent)}, problem: "lost-text",
		},
		"none is known on another API": {changes: changes{strands, responses}},
		"a lost call on another API":   {changes: changes{strands, responses, lost}, problem: "lost-call"},
		"Eino's known finding":         {changes: changes{messages, lost, wrong}},
		"Eino's known finding is gone": {changes: changes{messages}, problem: "is gone"},
		"a refused number":             {changes: changes{numeric, rejected, stopped}},
		"the same, live": {
			changes: changes{numeric, stopped, func(r *record.Run) { r.Wire[1].Status = 400 }}, live: true,
		},
		"a number that gets through":  {changes: changes{numeric}, problem: "is gone"},
		"a refusal of another path":   {changes: changes{rejected}, problem: "rejected-request"},
		"no parallel calls, so none":  {changes: changes{strands, oneAtATime}, live: true},
		"no parallel calls, yet lost": {changes: changes{strands, oneAtATime, lost}, live: true, problem: "lost-call"},
		"wrong on the stub":           {changes: changes{wrong}, problem: "wrong answer"},
		"wrong from a model":          {changes: changes{wrong}, live: true, model: "wrong answer"},
		"a model that never stops":    {changes: changes{stopped}, live: true, model: "no answer"},
		"a provider that refuses":     {changes: changes{stopped, refused}, live: true, problem: "no answer"},
		"no answer on the stub":       {changes: changes{stopped}, problem: "no answer"},
		"more calls than the script has": {
			changes: changes{func(r *record.Run) { r.ModelCalls++ }}, problem: "3 model calls",
		},
	} {
		run := goodRun()
		for _, change := range c.changes {
			change(&run)
		}
		made := CheckTask(run, c.live)
		assert.Equal(t, []bool{c.problem == "", c.model == ""}, []bool{made.OK, made.Model == ""},
			"%s: %+v", name, made)
		assert.Contains(t, strings.Join(made.Problems, "\n"), c.problem, name)
		assert.Contains(t, made.Model, c.model, name)
	}
}

func TestAModelThatNeverAnswersVerifiesNothing(t *testing.T) {
	mute := goodRun()
	mute.Answer = ""
	_, passed := CheckTasks([]record.Run{mute, mute}, true)
	assert.False(t, passed)
	_, passed = CheckTasks([]record.Run{mute, goodRun()}, true)
	assert.True(t, passed)
	mute.API = spec.Messages
	_, passed = CheckTasks([]record.Run{mute, goodRun()}, true)
	assert.False(t, passed, "an answer in one API verifies nothing of another")
}
