package scenario

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var fetchPage = script.Reply{Calls: []script.Call{{Name: "live_fetch", Arguments: `{"url":"{{url}}"}`}}}

var taskScripts = map[string]Scenario{
	"parallel": {
		Script: script.Script{Replies: []script.Reply{{Calls: []script.Call{
			{Name: "calculator", Arguments: `{"expression":"1873 * 42"}`}, {Name: "now_utc", Arguments: `{}`},
		}}}},
		Correct: func(run record.Run) bool { return statesNumber(run.Answer, "78666") && statesTime(run) },
	},
	"fetch": {
		Script:  script.Script{Replies: []script.Reply{fetchPage}, Answer: "The page says: {{results}}"},
		Correct: func(run record.Run) bool { return strings.Contains(strings.ToLower(run.Answer), tools.SampleWord) },
	},
	"fetch-sum": {
		Script: script.Script{
			Replies: []script.Reply{
				fetchPage, {Calls: []script.Call{{Name: "calculator", Arguments: `{"expression":"{{numbers}}"}`}}},
			}, Answer: "The numbers add up to {{numbers}}.",
		},
		Correct: func(run record.Run) bool { return statesNumber(run.Answer, tools.SampleSum) },
	},
}

// Tasks returns spec's tasks, each with the stub's script for it.
func Tasks() []*Scenario {
	var tasks []*Scenario
	for _, task := range spec.Tasks() {
		s := taskScripts[task.Name]
		s.Name, s.Class, s.About, s.Prompt = task.Name, Standard, task.Summary, task.Prompt
		tasks = append(tasks, &s)
	}
	return tasks
}

var unscripted = script.Script{
	Answer: "This is relay's stub, which has no script for that prompt. Choose a live provider to ask anything.",
}

// Ask returns a scenario that is only a prompt, for a live model.
func Ask(prompt string) *Scenario {
	return &Scenario{Name: "prompt", Class: Standard, Prompt: prompt, Asked: true, Script: *ScriptFor(prompt)}
}

var scriptedTasks = Tasks()

// ScriptFor returns the script of the task that prompt asks, or a plain reply if it asks none.
func ScriptFor(prompt string) *script.Script {
	for _, task := range scriptedTasks {
		before, after, _ := strings.Cut(task.Prompt, "{{url}}")
		if strings.Contains(prompt, before) && strings.Contains(prompt, after) {
			return &task.Script
		}
	}
	return &unscripted
}

// ScriptForRequest is ScriptFor on a request's prompt.
func ScriptForRequest(request *wire.Request) *script.Script {
	return ScriptFor(request.TextOf(wire.User))
}

var (
	digitGroups = regexp.MustCompile(`(\d)(?:,|\{,\}|[ \x{202f}])(\d{3})\b`)
	wholeNumber = regexp.MustCompile(`\d+`)
	clockTime   = regexp.MustCompile(`T0?(\d?\d:\d\d)`)
)

func statesNumber(answer, number string) bool {
	return slices.Contains(wholeNumber.FindAllString(answer+" "+digitGroups.ReplaceAllString(answer, "$1$2"), -1),
		number)
}

// statesTime accepts a 12-hour clock too, by looking for the minutes.
func statesTime(run record.Run) bool {
	return slices.ContainsFunc(run.ToolCalls, func(call record.ToolCall) bool {
		clock := clockTime.FindStringSubmatch(call.Result)
		return call.Name == "now_utc" && clock != nil && strings.Contains(run.Answer, clock[1][len(clock[1])-3:])
	})
}
