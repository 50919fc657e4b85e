package lab

import (
	"context"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Where results may pair by order, a loop that sends them as they finish would pass or fail by chance.
// So of one tool's calls in a reply, the first that may run takes longer.
// A busy machine can undo that, hence a second try.
const (
	stragglerLag   = 60 * time.Millisecond
	stragglerTries = 2
)

// stragglers returns the keys of the calls that take longer. A task has none, since it is timed.
func stragglers(s *scenario.Scenario, api wire.API) (keys []string) {
	if !api.Info().PairsInOrder || s.Class == "" || s.Correct != nil {
		return nil
	}
	for _, reply := range s.Script.AllReplies() {
		for _, call := range reply.Calls {
			group := slice.Keep(reply.Calls, func(other script.Call) bool { return other.Name == call.Name })
			runs := slice.Drop(group, func(other script.Call) bool { return other.Decision == script.Reject })
			if len(group) > 1 && call == slice.First(runs) {
				keys = append(keys, wire.Key(call.Name, call.Arguments))
			}
		}
	}
	return keys
}

// lagging returns a tool that takes longer over the calls with the given keys.
func lagging(tool spec.Tool, keys []string) spec.Tool {
	call := tool.Call
	tool.Call = func(ctx context.Context, arguments string) (string, error) {
		if slices.Contains(keys, wire.Key(tool.Name, arguments)) {
			time.Sleep(stragglerLag)
		}
		return call(ctx, arguments)
	}
	return tool
}
