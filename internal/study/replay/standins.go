package replay

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// standIns are tools that do nothing but return a recorded result, or a placeholder.
type standIns struct {
	tools []spec.Tool
	// called names the tools that the replies ask for.
	called []string
	// results holds, for each call's key, its results in the order of the conversation.
	results map[string][]string
}

// newStandIns makes the tools for the first played turns.
func newStandIns(turns []wire.Exchange, played int, notef func(string, ...any)) *standIns {
	s := &standIns{results: map[string][]string{}}
	known := map[string]bool{}
	arguments := map[string][]any{}
	placeholders := 0
	for i, turn := range turns[:played] {
		for _, tool := range turn.Asked.Tools {
			if tool.Name != "" && !known[tool.Name] {
				known[tool.Name], s.tools = true, append(s.tools, tool)
			}
		}
		var answers []wire.Echo
		if i+1 < len(turns) {
			answers = turns[i+1].Asked.LastEchoes()
		}
		answers = slices.DeleteFunc(answers, func(echo wire.Echo) bool { return len(echo.Results) == 0 })
		pairs := wire.Match(wire.Calls(turn.Said.Calls), wire.Echoed(answers))
		for j, call := range turn.Said.Calls {
			// Where the request lists its tools, any other is the model's invention, and stays unknown.
			if call.Name != "" && !known[call.Name] && len(turn.Asked.Tools) == 0 {
				known[call.Name], s.tools = true, append(s.tools, spec.Tool{Name: call.Name})
			}
			var result string
			if at := pairs[j].At; at >= 0 {
				result = answers[at].Results[0]
			} else {
				placeholders++
				result = fmt.Sprintf("Placeholder result %d.", placeholders)
			}
			key := wire.Key(call.Name, call.Arguments)
			s.results[key] = append(s.results[key], result)
			if value, _ := rawjson.Decode(wire.OrEmpty(call.Arguments)); known[call.Name] && typeOf(value) == "object" {
				arguments[call.Name] = append(arguments[call.Name], value)
			}
		}
	}
	if placeholders > 0 {
		notef("calls that have no recorded result get a placeholder: %d", placeholders)
	}
	s.called = slices.Sorted(maps.Keys(arguments))
	if misfits := s.describe(arguments); len(misfits) > 0 {
		notef("the recorded schema of %s does not describe all its calls, so one made from the calls is offered",
			safe.Clip(strings.Join(misfits, ", "), 200))
	}
	return s
}

// describe gives each tool a description and a schema, and names those whose recorded schema was set aside.
func (s *standIns) describe(arguments map[string][]any) (misfits []string) {
	for i, tool := range s.tools {
		var fitted bool
		if s.tools[i].Parameters, fitted = schemaFor(tool.Parameters, arguments[tool.Name]); !fitted &&
			tool.Parameters != nil {
			misfits = append(misfits, tool.Name)
		}
		if tool.Description == "" {
			s.tools[i].Description = "A stand-in for a recorded tool."
		}
	}
	return misfits
}

// ready returns the tools for one run.
func (s *standIns) ready() []spec.Tool {
	var mu sync.Mutex
	used := map[string]int{}
	tools := slices.Clone(s.tools)
	for i, tool := range tools {
		tools[i].Call = func(_ context.Context, arguments string) (string, error) {
			key := wire.Key(tool.Name, arguments)
			results := s.results[key]
			if len(results) == 0 {
				return "Placeholder for a call that the recording does not hold.", nil
			}
			mu.Lock()
			defer mu.Unlock()
			used[key]++
			return results[min(used[key], len(results))-1], nil
		}
	}
	return tools
}
