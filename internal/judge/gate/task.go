package gate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// LosesCalls is the path with a known finding, on chat alone:
// of a reply with several calls, or with text before a call, it keeps only the last call.
const LosesCalls = "strands"

// A Check is the gate's word on one run.
type Check struct {
	Task string `json:"task"`
	Path string `json:"path"`
	API  string `json:"api"`
	OK   bool   `json:"ok"`
	// Expected is the known finding that this run must earn, if any.
	Expected record.Code `json:"expected,omitempty"`
	// Problems says why the run fails the gate.
	Problems []string `json:"problems"`
	// Model says what a live model got wrong, which fails nothing.
	Model string `json:"model,omitempty"`
}

// scripted holds the model calls and tool calls that each task takes on the stub.
var scripted = map[string][2]int{"parallel": {2, 2}, "fetch": {2, 1}, "fetch-sum": {3, 2}}

// CheckTasks is [CheckTask] for each run.
// It also fails all those in an API if none got an answer, since nothing was then verified.
func CheckTasks(runs []record.Run, live bool) (checks []Check, passed bool) {
	passed = true
	for _, run := range runs {
		made := CheckTask(run, live)
		if made.OK && !slices.ContainsFunc(runs, func(r record.Run) bool { return r.API == run.API && r.Answered() }) {
			made.OK, made.Problems = false, []string{"no path got an answer to any task"}
		}
		checks, passed = append(checks, made), passed && made.OK
	}
	return checks, passed
}

// CheckTask checks the run of a built-in task. A live model's wrong answer is not the loop's fault, and fails nothing.
func CheckTask(run record.Run, live bool) Check {
	made := Check{Task: run.Task, Path: run.Path, API: run.API, Problems: []string{}}
	problem := func(format string, args ...any) { made.Problems = append(made.Problems, fmt.Sprintf(format, args...)) }
	losesCalls := run.Path == LosesCalls && run.API == spec.Chat
	if losesCalls && slices.ContainsFunc(run.Wire, func(e record.Exchange) bool { return len(e.Said.Calls) > 1 }) ||
		meetsEmptyArguments(run) {
		made.Expected = record.LostCall
	} else if streamsWrongText(run) {
		made.Expected = record.WrongStream
	} else if sendsNumberAsJSON(run) {
		made.Expected = record.RejectedRequest
	}
	isExpected := func(f record.Finding) bool { return f.Code == made.Expected }
	// Only the stub says whose fault a refusal is.
	refused := made.Expected == record.RejectedRequest && len(run.Wire) > 0 &&
		run.Wire[len(run.Wire)-1].Status == http.StatusBadRequest
	if made.Expected != "" && !refused && !slices.ContainsFunc(run.Findings, isExpected) {
		problem("the known finding %s is gone: if the framework has fixed it, stop expecting it", made.Expected)
	}
	textBesideCalls := slices.ContainsFunc(run.Wire, func(e record.Exchange) bool {
		return len(e.Said.Calls) > 0 && e.Said.Text != ""
	})
	for _, finding := range run.Findings {
		known := finding.Code == made.Expected || losesCalls && finding.Code == record.LostText && textBesideCalls
		if finding.Verdict.Failed() && !known {
			problem("%s: %s", finding.Code, brief(finding.Detail))
		}
	}
	wrong := run.Correct == nil || !*run.Correct
	switch {
	case made.Expected == record.RejectedRequest:
		// The refusal ends the run.
	case !run.Answered() && (!live || cutOff(run)):
		problem("no answer: %s", brief(cmp.Or(run.Error, string(run.Ending), "it is empty")))
	case made.Expected == record.LostCall:
		// The lost call explains a wrong or missing answer.
	case live && !run.Answered():
		made.Model = "no answer: " + brief(cmp.Or(run.Error, "it is empty"))
	case live && wrong:
		made.Model = "wrong answer: " + brief(run.Answer)
	case wrong:
		problem("wrong answer: %s", brief(run.Answer))
	case !live && scripted[run.Task] != [2]int{run.ModelCalls, len(run.ToolCalls)}:
		want := scripted[run.Task]
		problem("%d model calls and %d tool calls; the script has %d and %d",
			run.ModelCalls, len(run.ToolCalls), want[0], want[1])
	}
	made.OK = len(made.Problems) == 0
	return made
}

// meetsEmptyArguments is true of a run with Eino's known finding:
// on Messages it hands a tool "" in place of {}, and the call fails.
func meetsEmptyArguments(run record.Run) bool {
	return (run.Path == "eino" || run.Path == "eino-react") && run.API == spec.Messages &&
		slices.ContainsFunc(run.Wire, func(e record.Exchange) bool {
			return slices.ContainsFunc(e.Said.Calls, func(call spec.Call) bool {
				return wire.Key("", call.Arguments) == wire.Key("", "{}")
			})
		})
}

// streamsWrongText is true of a run with one of two known findings:
// Agent Framework shows each text twice on Responses, and LangChainGo shows calls as text on chat.
func streamsWrongText(run record.Run) bool {
	return run.Stream && slices.ContainsFunc(run.Wire, func(e record.Exchange) bool {
		return run.Path == "agent-framework" && run.API == spec.Responses && e.Said.Text != "" ||
			run.Path == "langchaingo" && run.API == spec.Chat && len(e.Said.Calls) > 0
	})
}

// sendsNumberAsJSON is true of a run with Agent Framework's known finding on Converse:
// it sends a result that reads as a number where Bedrock takes only an object.
func sendsNumberAsJSON(run record.Run) bool {
	return run.Path == "agent-framework" && run.API == spec.Converse &&
		slices.ContainsFunc(run.ToolCalls, func(call record.ToolCall) bool {
			return json.Unmarshal([]byte(call.Result), new(float64)) == nil
		})
}

// cutOff reports whether something besides the model's own choices ended a run.
func cutOff(run record.Run) bool {
	return run.Ending != "" || len(run.Wire) == 0 || run.Wire[len(run.Wire)-1].Said.Failure != nil
}

func brief(text string) string { return safe.Brief(text, 240) }
