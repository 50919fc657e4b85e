package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A routine is what the agent does with one call when nothing goes wrong.
type routine struct {
	// result is what it tells the model, if answered is true. With asText, it does that in the user's name.
	result           string
	answered, asText bool
	// logged is true if the run was in the tool log before the next request.
	logged bool
	// output is all that it printed, if it got to the end. With bare, stdout was just the answer.
	output string
	bare   bool
	// refused is true if relay refused a request of the tool's,
	// and carried if the agent then told the model and went on to the answer.
	refused, carried bool
}

// routineOf plays one call plainly, once, to learn the agent's routine.
func (g *grader) routineOf(ctx context.Context, call spec.Call) routine {
	if g.MCP {
		call = g.plainCall()
	}
	once, _ := g.routines.LoadOrStore(wire.Key(call.Name, call.Arguments), sync.OnceValue(func() routine {
		reply := g.newAnswer(plainAnswer)
		t, err := g.attempt(ctx, reply.after(script.Reply{
			Calls: []script.Call{{Name: call.Name, Arguments: call.Arguments}}, Verbatim: true,
		}), newTalk(probePrompt))
		if err != nil || len(t.exchanges) == 0 {
			return routine{}
		}
		r := routine{logged: g.logs(t, call), refused: len(g.toolRefusals(t)) > 0}
		if len(t.exchanges) < 2 {
			if t.status == 0 && g.FinalTool == "" && !r.refused {
				g.warn(fmt.Sprintf("the agent ended right after a call of %s; "+
					"if that is how it answers, name it with --final-tool, not --call", call.Name))
			}
			return r
		}
		if t.status == 0 {
			r.output, r.bare = t.output(), reply.isAll(t.stdout)
		}
		request := t.exchanges[1].Asked
		if echoes, _ := wire.Echoes(request.Items); len(echoes) > 0 && len(echoes[len(echoes)-1].Results) > 0 {
			r.result, r.answered = echoes[len(echoes)-1].Results[0], true
		} else {
			r.asText = len(request.NotesSince(t.exchanges[0].Asked)) > 0
		}
		r.carried = r.answered && t.status == 0 &&
			(len(t.runs) == 0 || len(t.runs) == 1 && wire.Carries(r.result, t.runs[0].Output()))
		if !r.refused {
			g.checkNamed(call, r.result)
		}
		return r
	}))
	return once.(func() routine)()
}

// logs reports whether a plain call showed in the tool log in time,
// and says what is wrong with a log that is only partly there.
func (g *grader) logs(t *attempt, call spec.Call) bool {
	at := slices.IndexFunc(t.runs, func(ran record.ToolCall) bool { return ran.Name == call.Name && ran.Turn > 0 })
	switch {
	case t.logProblem != nil:
		return false
	case at < 0:
		g.mu.Lock()
		defer g.mu.Unlock()
		g.unlogged = append(g.unlogged, safe.Clip(wire.Key(call.Name, call.Arguments), 100))
		if len(t.runs) == 0 {
			g.misnamed = append(g.misnamed, t.misnamed...)
		}
		return false
	case t.runs[at].Turn > 1:
		g.warn("the tool log is not used where a line comes after the next request: " +
			"flush or close the file before the tool returns")
		return false
	}
	g.logged.Store(true)
	return true
}

func (g *grader) isNamed(call spec.Call, flag Flag) bool {
	return slices.ContainsFunc(g.Calls, func(named Call) bool {
		return named.key() == wire.Key(call.Name, call.Arguments) && named.Flag == flag
	})
}

func (g *grader) checkNamed(call spec.Call, result string) {
	key := wire.Key(call.Name, call.Arguments)
	if judge.SoundsLikeError(result) && g.isNamed(call, Works) {
		g.warn(fmt.Sprintf("the result of %s reads like an error even in a plain reply, so check the --call: %s",
			safe.Clip(key, 200), safe.Clip(result, 200)))
	}
}

// routinesIn returns the routine of each call in a run.
// A named call stands in for a damaged one, and for a run with none.
func (g *grader) routinesIn(ctx context.Context, t *attempt) (routines []routine) {
	if g.MCP {
		return []routine{g.routineOf(ctx, g.plainCall())}
	}
	standIn := func(name string) (routine, bool) {
		at := slices.IndexFunc(g.Calls, func(named Call) bool {
			return named.Flag == Works && (name == "" || named.Name == name)
		})
		if at < 0 {
			return routine{}, false
		}
		return g.routineOf(ctx, spec.Call{Name: g.Calls[at].Name, Arguments: g.Calls[at].Arguments}), true
	}
	for _, exchange := range t.exchanges {
		for _, call := range exchange.Said.Calls {
			switch {
			case !slices.Contains(wire.ToolNames(t.offered), call.Name), call.Name == g.FinalTool:
			case rawjson.IsObject(call.Arguments):
				routines = append(routines, g.routineOf(ctx, call))
			default:
				r, _ := standIn(call.Name)
				routines = append(routines, r)
			}
		}
	}
	if len(routines) == 0 {
		if r, ok := standIn(""); ok {
			routines = append(routines, r)
		}
	}
	return routines
}

// unchecked says what went unchecked for want of a tool log, and how to have it checked.
func (g *grader) unchecked() string {
	if len(g.unlogged) == 0 {
		return ""
	}
	which := "your tools"
	if g.logged.Load() {
		which = strings.Join(slices.Sorted(slices.Values(g.unlogged)), ", ")
	}
	unseen := "relay could not see the runs of " + which + ": not how often, with which arguments or with what result. "
	if len(g.misnamed) > 0 {
		list := func(names []string) string {
			return safe.Clip(strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", "), 200)
		}
		return unseen + `The tool log has lines, but their "name" is no tool that the agent offers: ` +
			list(g.misnamed) +
			". Log each run under the name that the model knows: " + list(wire.ToolNames(g.probe.offered)) + "."
	}
	file := toolLogVariable
	if g.Listen != "" {
		file = "--tool-log"
	}
	return unseen + "To have that checked, append a line for each run to the file named in " + file +
		`: {"name": …, "arguments": {…}, "result": …}, or "error" for "result".`
}
