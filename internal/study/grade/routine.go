package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A routine is what the agent does with one call when nothing goes wrong.
type routine struct {
	// Usual is what it tells the model, if answered is true.
	eventlog.Usual
	answered bool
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
	return g.routineAt(ctx, call, 1)
}

// routineAt returns what the nth plain play of a call showed.
func (g *grader) routineAt(ctx context.Context, call spec.Call, n int) routine {
	key := wire.Key(call.Name, call.Arguments)
	once, _ := g.routines.LoadOrStore(fmt.Sprint(n, key), sync.OnceValue(func() routine {
		reply := g.newAnswer(plainAnswer)
		t, err := g.try(ctx, reply.after(script.Reply{
			Calls: []script.Call{{Name: call.Name, Arguments: call.Arguments}}, Verbatim: true,
		}), newTalk(probePrompt))
		if err != nil || len(t.Exchanges) == 0 {
			return routine{}
		}
		r := routine{logged: g.logs(t, call), refused: len(g.toolRefusals(t)) > 0}
		if len(t.Exchanges) < 2 {
			if t.Exit == 0 && g.FinalTool == "" && !r.refused && !t.asideLast() {
				g.warn(fmt.Sprintf("the agent ended right after a call of %s; "+
					"if that is how it answers, name it with --final-tool, not --call", call.Name))
			}
			return r
		}
		if t.Exit == 0 {
			r.output, r.bare = t.output(), reply.isAll(t.shown)
		}
		echo, ran := slice.First(t.Exchanges[1].Asked.LastEchoes()), slice.First(t.Runs)
		r.Result, r.Output, r.answered = slice.First(echo.Results), ran.Output(), len(echo.Results) > 0
		r.carried = r.answered && t.Exit == 0 && len(t.Runs) <= 1 && wire.Carries(r.Result, r.Output)
		if (echo.IsError || ran.Error != "") && !r.refused && g.isNamed(call, Works) {
			g.warn(fmt.Sprintf("the call %s fails even in a plain reply, so check the --call: %s",
				safe.Clip(key, 200), safe.Clip(r.Result, 200)))
		}
		return r
	}))
	return once.(func() routine)()
}

// logs reports whether a plain call showed in the tool log in time,
// and says what is wrong with a log that is only partly there.
func (g *grader) logs(t *attempt, call spec.Call) bool {
	at := slices.IndexFunc(t.Runs, func(ran eventlog.ToolRun) bool { return ran.Name == call.Name && ran.Turn > 0 })
	switch {
	case t.logProblem != nil:
		return false
	case at < 0:
		g.mu.Lock()
		defer g.mu.Unlock()
		g.unlogged = append(g.unlogged, safe.Clip(wire.Key(call.Name, call.Arguments), 100))
		if len(t.Runs) == 0 {
			g.misnamed = append(g.misnamed, t.misnamed...)
		}
		return false
	case t.Runs[at].Turn > 1:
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

// routinesIn returns the routine of each call in a start, and notes in its log the results that do not vary.
// A named call stands in for a damaged one, and for a start with none.
func (g *grader) routinesIn(ctx context.Context, t *attempt) (routines []routine) {
	add := func(call spec.Call) {
		key, r := wire.Key(call.Name, call.Arguments), g.routineOf(ctx, call)
		differs := func(result string) bool { return wire.Steady(result) != wire.Steady(r.Result) }
		varies := !r.logged && slices.ContainsFunc(t.Exchanges, func(e wire.Exchange) bool {
			echoes, _ := wire.Echoes(e.Asked.Items)
			return slices.ContainsFunc(echoes, func(echo wire.Echo) bool {
				return wire.Key(echo.Name, echo.Arguments) == key && differs(slice.First(echo.Results))
			})
		}) && differs(g.routineAt(ctx, call, 2).Result)
		if routines = append(routines, r); r.answered && !varies {
			t.Log.Terms.Usual[key] = r.Usual
		}
	}
	standIn := func(name string) bool {
		at := slices.IndexFunc(g.Calls, func(c Call) bool { return c.Flag == Works && (name == "" || c.Name == name) })
		for i, c := range g.Calls { // which of a tool's calls was damaged is not known here
			if i == at || at >= 0 && c.Flag == Works && c.Name == name {
				add(spec.Call{Name: c.Name, Arguments: c.Arguments})
			}
		}
		return at >= 0
	}
	if g.MCP {
		add(g.plainCall())
		return routines
	}
	for _, call := range t.calls() {
		switch {
		case !slices.Contains(wire.ToolNames(t.offered), call.Name), call.Name == g.FinalTool:
		case rawjson.IsObject(call.Arguments):
			add(call)
		case !standIn(call.Name):
			routines = append(routines, routine{})
		}
	}
	if len(routines) == 0 {
		standIn("")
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
