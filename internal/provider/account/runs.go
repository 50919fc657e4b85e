package account

import (
	"fmt"
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A madeCall is a call in a reply, with the spans of its runs.
type madeCall struct {
	spec.Call
	of   *Exchange
	runs []*span
	// guessed is true if a span of another call with its name may be among those.
	guessed bool
}

// calls holds those of a trace so far.
type calls struct {
	all []*madeCall
	// byID has the latest with each id, and byName those of each tool, the oldest first.
	byID   map[string]*madeCall
	byName map[string][]*madeCall
}

// addRuns gives the exchange of each generation the tools that ran for its calls.
func (t *trace) addRuns(generations []*span, exchanges []Exchange) {
	made := calls{byID: map[string]*madeCall{}, byName: map[string][]*madeCall{}}
	traced, begun := map[string]bool{}, 0
	for _, s := range t.spans {
		if begun < len(generations) && s == generations[begun] {
			made.add(&exchanges[begun])
			begun++
		}
		if s.kind != toolSpan || t.isPartOfARun(s) {
			continue
		}
		traced[s.name] = true
		if c := made.served(s); c != nil {
			c.runs = append(c.runs, s)
		} else if begun > 0 && exchanges[begun-1].offers(s.name) {
			exchanges[begun-1].lacks(nil, "is followed by a run of %.80q that no reply in the trace asks for, "+
				"which the program may have made by itself", s.name)
		}
	}
	for _, c := range made.all {
		if len(c.runs) == 0 && traced[c.Name] {
			c.of.lacks(nil, "gets a call of %.80q that has no span, though others of that tool have: "+
				"it did not run, or its span is lost", c.Name)
		}
		for i, s := range c.runs {
			// To try a failed tool again is no fault, and two tracers may tell of one run.
			if i+1 == len(c.runs) || s.failure == "" && (s.tracer == c.runs[i+1].tracer || !s.overlaps(c.runs[i+1])) {
				c.of.Runs = append(c.of.Runs, c.ranAs(s))
			}
		}
	}
}

func (e *Exchange) offers(name string) bool {
	return slices.Contains(wire.ToolNames(e.Tools), name) ||
		slices.ContainsFunc(e.Said.Calls, func(call spec.Call) bool { return call.Name == name })
}

// isPartOfARun reports whether a tool's span lies within another of that tool, as an MCP server's does.
func (t *trace) isPartOfARun(s *span) bool {
	return slices.ContainsFunc(t.ancestors(s), func(above *span) bool {
		return above.kind == toolSpan && above.name == s.name
	})
}

func (c *calls) add(e *Exchange) {
	for _, call := range e.Said.Calls {
		made := &madeCall{Call: call, of: e}
		c.all, c.byID[call.ID], c.byName[call.Name] = append(c.all, made), made, append(c.byName[call.Name], made)
	}
}

// served returns the call that a tool's span is the run of, or nil.
func (c *calls) served(s *span) *madeCall {
	if made := c.byID[s.callID]; made != nil && s.callID != "" && made.Name == s.name && len(made.runs) == 0 {
		return made
	}
	const mostOpen = 256
	named := c.byName[s.name]
	named = named[max(0, len(named)-mostOpen):]
	var same, open []*madeCall
	for _, made := range named {
		if s.callID != "" && made.ID == s.callID || made.isGiven(s.arguments) {
			same = append(same, made)
		}
		if len(made.runs) == 0 && made.of == named[len(named)-1].of {
			open = append(open, made)
		}
	}
	if at := slices.IndexFunc(open, func(made *madeCall) bool { return slices.Contains(same, made) }); at >= 0 {
		return open[at]
	}
	for _, made := range slices.Backward(same) {
		// Only its id shows that a second run is for the same call, and is not the program's own.
		if len(made.runs) == 0 || s.callID != "" && made.ID == s.callID || made.runs[len(made.runs)-1].failure != "" ||
			made.runs[0].tracer != s.tracer {
			return made
		}
	}
	if len(open) == 0 || len(same) > 0 {
		return nil
	}
	for _, made := range open {
		made.guessed = made.guessed || len(open) > 1
	}
	return open[0]
}

// isGiven reports whether a span's input is the call's arguments. LangChain gives a single one bare.
func (c *madeCall) isGiven(input any) bool {
	asked := c.asked()
	if got := c.argumentsIn(input); got != nil {
		return wire.Key("", string(rawjson.Of(got))) == wire.Key("", c.Arguments)
	}
	return input != nil && len(asked) == 1 && sameValue(slices.Collect(maps.Values(asked))[0], input)
}

func (c *madeCall) asked() map[string]any {
	value, _ := rawjson.Decode(c.Arguments)
	asked, _ := value.(map[string]any)
	return asked
}

// argumentsIn returns what a span's input shows of the call's arguments, or nil if it is in no form that is known.
// Frameworks add defaults and their own context, drop nulls and convert types, so none of that is a difference.
func (c *madeCall) argumentsIn(input any) map[string]any {
	object, _ := input.(map[string]any)
	asked, got, shown := c.asked(), map[string]any{}, false
	for name, value := range asked {
		given, isGiven := object[name]
		if shown = shown || isGiven; value == nil && !isGiven || isGiven && sameValue(value, given) {
			got[name] = value
		} else if isGiven {
			got[name] = given
		}
	}
	// A decorator logs how the function was called. Arguments by position have no names.
	positional, _ := object["args"].([]any)
	for _, wrapper := range []string{"inputs", "kwargs"} {
		if _, isOwn := asked[wrapper]; !isOwn && object[wrapper] != nil && len(positional) == 0 {
			return c.argumentsIn(object[wrapper])
		}
	}
	if object == nil || !shown && len(asked) > 0 && len(object) > 0 {
		return nil
	}
	return got
}

// sameValue reports whether a tool got what was asked, but for defaults and the types of single values.
func sameValue(asked, got any) bool {
	switch asked := asked.(type) {
	case map[string]any:
		object, isObject := got.(map[string]any)
		for name, value := range asked {
			isObject = isObject && sameValue(value, object[name])
		}
		return isObject
	case []any:
		list, isList := got.([]any)
		return isList && slices.EqualFunc(asked, list, sameValue)
	}
	return asked == nil || rawjson.Canonical(fmt.Sprint(asked)) == rawjson.Canonical(fmt.Sprint(got))
}

// ranAs returns a run of the call.
// Where its span shows no arguments it has the call's, and any result holds an empty one.
func (c *madeCall) ranAs(s *span) record.ToolCall {
	ran := record.ToolCall{Name: c.Name, Arguments: []byte(c.Arguments), Result: s.result}
	if got := c.argumentsIn(s.arguments); got != nil && !c.guessed {
		ran.Arguments = rawjson.Of(got)
	}
	// A framework words a tool's failure for the model in its own way.
	if c.guessed || s.failure != "" {
		ran.Result = ""
	}
	return ran
}
