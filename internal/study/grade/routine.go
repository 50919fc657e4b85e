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
	// delegates is true if the model was asked something else before the result came.
	delegates bool
}

// once returns what work gave for a key, and calls it only the first time.
func once[T any](made *sync.Map, key string, work func() T) T {
	first, _ := made.LoadOrStore(key, sync.OnceValue(work))
	return first.(func() T)()
}

// routineOf plays one call plainly, once, to learn the agent's routine.
func (g *grader) routineOf(ctx context.Context, call spec.Call) routine {
	return g.routineAt(ctx, script.Call{Name: call.Name, Arguments: call.Arguments}, 1)
}

// routineAt returns what the nth plain play of a call showed. A gated one comes with its approval.
func (g *grader) routineAt(ctx context.Context, call script.Call, n int) routine {
	return once(&g.routines, fmt.Sprint(n, wire.Key(call.Name, call.Arguments)), func() routine {
		reply, at := g.newAnswer(plainAnswer), newTalk(probePrompt)
		turn := script.Reply{Calls: []script.Call{call}, Verbatim: true}
		play := reply.after(turn)
		if at.second = g.ownerOf(ctx, call.Name); at.second != nil {
			play = at.second.plainly(reply, newAnswer("", plainAnswer), turn)
		}
		t, err := g.try(ctx, play, at)
		if err != nil {
			return routine{}
		}
		return g.routineIn(t, spec.Call{Name: call.Name, Arguments: call.Arguments}, reply)
	})
}

// routineIn reads the routine from a plain play of a call.
func (g *grader) routineIn(t *attempt, call spec.Call, reply answer) routine {
	asked := slices.IndexFunc(t.All, func(e wire.Exchange) bool { return slice.First(e.Said.Calls).Name == call.Name })
	if asked < 0 {
		return routine{}
	}
	later := t.All[asked+1:]
	between := slices.IndexFunc(later, func(e wire.Exchange) bool {
		return e.Step != wire.Aside && e.Thread == t.All[asked].Thread
	})
	if between < 0 {
		r := routine{logged: g.logs(t, call, asked+1, len(t.All)), refused: len(g.toolRefusals(t)) > 0}
		if t.Exit == 0 && g.FinalTool == "" && !r.refused && !t.asideLast() && t.Log.Terms.Gated == nil {
			g.warn(fmt.Sprintf("the agent ended right after a call of %s; if that is how it answers, name it with "+
				"--final-tool, and if it waits for an approval, with --gated-call", call.Name))
		}
		return r
	}
	r := routine{
		logged: g.logs(t, call, asked+1, asked+1+between), refused: len(g.toolRefusals(t)) > 0, delegates: between > 0,
	}
	if t.Exit == 0 {
		r.output, r.bare = t.output(), reply.isAll(t.shown)
	}
	runs := slice.Keep(t.Runs, func(ran eventlog.ToolRun) bool { return ran.Name == call.Name })
	echo, ran := slice.First(later[between].Asked.LastEchoes()), slice.First(runs)
	r.Result, r.Output, r.answered = slice.First(echo.Results), ran.Output(), len(echo.Results) > 0
	r.carried = r.answered && t.Exit == 0 && len(runs) <= 1 && wire.Carries(r.Result, r.Output)
	if (echo.IsError || ran.Error != "") && !r.refused && g.isNamed(call, Works) {
		g.warn(fmt.Sprintf("the call %s fails even in a plain reply, so check the --call: %s",
			safe.Clip(wire.Key(call.Name, call.Arguments), 200), safe.Clip(r.Result, 200)))
	}
	return r
}

// logs reports whether a plain call showed in the tool log in time, after from to most requests,
// and says what is wrong with a log that is only partly there.
func (g *grader) logs(t *attempt, call spec.Call, from, most int) bool {
	at := slices.IndexFunc(t.Runs, func(ran eventlog.ToolRun) bool { return ran.Name == call.Name && ran.Turn >= from })
	switch {
	case t.logProblem != nil:
		return false
	case at < 0:
		g.noteUnlogged(wire.Key(call.Name, call.Arguments), t)
		return false
	case t.Runs[at].Turn > most:
		g.warn("the tool log is not used where a line comes after the next request: " +
			"flush or close the file before the tool returns")
		return false
	}
	g.logged.Store(true)
	return true
}

func (g *grader) noteUnlogged(call string, t *attempt) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if call = safe.Clip(call, 100); !slices.Contains(g.unlogged, call) {
		g.unlogged = append(g.unlogged, call)
	}
	if len(t.Runs) == 0 {
		g.misnamed = append(g.misnamed, t.misnamed...)
	}
}

func (g *grader) isNamed(call spec.Call, flag Flag) bool {
	return slices.ContainsFunc(g.Calls, func(named Call) bool {
		return named.key() == wire.Key(call.Name, call.Arguments) && named.Flag == flag
	})
}

// routinesIn returns the routine of each call in a start, and notes in its log the results that do not vary.
// A named call stands in for a damaged one, and for a start with none.
func (g *grader) routinesIn(ctx context.Context, t *attempt) (routines []routine) {
	added := map[string]bool{}
	add := func(call spec.Call) {
		key, plain := wire.Key(call.Name, call.Arguments), script.Call{Name: call.Name, Arguments: call.Arguments}
		if slices.Contains(t.Log.Terms.Gated, call.Name) {
			plain.Decision = script.Approve
		}
		r := g.routineAt(ctx, plain, 1)
		if routines = append(routines, r); added[key] {
			return
		}
		added[key] = true
		differs := func(result string) bool { return wire.Steady(result) != wire.Steady(r.Result) }
		varies := !r.logged && plain.Decision == "" && slices.ContainsFunc(t.Exchanges, func(e wire.Exchange) bool {
			echoes, _ := wire.Echoes(e.Asked.Items)
			return slices.ContainsFunc(echoes, func(echo wire.Echo) bool {
				return wire.Key(echo.Name, echo.Arguments) == key && differs(slice.First(echo.Results))
			})
		}) && differs(g.routineAt(ctx, plain, 2).Result)
		if r.answered && !varies {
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
	// A gated call that may not be approved has no routine. Its tool is taken to log if any does.
	unplayed := false
	for _, call := range t.calls() {
		switch {
		case !slices.Contains(wire.ToolNames(t.offered), call.Name), call.Name == g.FinalTool:
		case slices.ContainsFunc(t.Log.Terms.Agents, func(a eventlog.Agent) bool { return a.Tool == call.Name }):
		case slices.Contains(t.Log.Terms.Gated, call.Name) &&
			(!t.Prompt.Decides || !g.mayApprove(call, t.Prompt.Script)):
			unplayed = true
		case rawjson.IsObject(call.Arguments):
			add(call)
		case !standIn(call.Name):
			routines = append(routines, routine{})
		}
	}
	if len(routines) == 0 {
		standIn("")
	}
	if unplayed && len(routines) == 0 && len(t.Runs) == 0 {
		routines = append(routines, routine{})
		g.noteUnlogged(strings.Join(t.Log.Terms.Gated, ", "), t)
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
