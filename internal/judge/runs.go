package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

func checkEarlyRuns(p *prompt, out *report) {
	for _, r := range p.runs {
		if r.after == nil {
			out.fail(record.InventedCall, nil, "ran before the first request: %s", r)
		}
	}
	aboutRuns := func(code record.Code) bool { return slices.Contains(record.AboutRuns, code) }
	if !p.sees(eventlog.Runs) && slices.ContainsFunc(p.Terms.Focus, aboutRuns) {
		out.needsRuns("it is about what the tool gets, and how often, which cannot be seen")
	}
}

// checkRuns checks that the tools which ran after a reply ran as it asked, and once.
func checkRuns(t *turn, out *report) {
	// No refusal of this request is about what ran after it.
	defer func(request int) { out.request = request }(out.request)
	out.request = 0
	isDamaged := func(c *call) bool { return c.known && !c.sound }
	if !t.of.sees(eventlog.Runs) && t.of.sees(eventlog.Prompts) && slices.ContainsFunc(t.calls, isDamaged) {
		out.needsRuns("whether the tool ran on damaged arguments cannot be seen")
	}
	for _, r := range t.runs {
		isTheSame := func(other *run) bool {
			return other.call != nil && other.after.number <= t.number && other.key() == r.key()
		}
		switch {
		case r.call != nil:
			checkRun(r.call, out)
		case slices.ContainsFunc(t.of.runs, isTheSame):
			out.fail(record.RepeatedCall, t, "ran again after reply %d, though asked for once: %s", t.label, r).
				asPromised(t.of.runs[slices.IndexFunc(t.of.runs, isTheSame)], r)
		default:
			out.fail(record.InventedCall, t, "ran after reply %d, which did not ask for it: %s", t.label, r)
		}
	}
}

// checkRun checks that a call's tool ran with the model's arguments. If the tool failed on others, it has said so.
func checkRun(c *call, out *report) {
	t, got, failed := c.turn, string(c.ran.Arguments), c.ran.Error != ""
	due := cmp.Or(t.of.Terms.Receives[c.key], c.Arguments)
	if !c.sound {
		out.fail(record.RanTruncatedCall, t, "%s\nit ran as %s", c.damage(), c.ran).of(c).loudIf(failed)
	} else if !keepsArguments(due, got, c.mayGain) && !c.wasMadeToFit(got) {
		v := out.fail(record.WrongArguments, t, "reply %d asked for %s\nit ran as %s", t.label, c, c.ran)
		if v.of(c).loudIf(failed); due != c.Arguments {
			v.Detail += "\nit should have got " + clip(due)
			v.fix("Hand the tool the arguments that the scenario says it receives.")
		}
	}
	if twin := c.earlierAttempt(func(twin *call) bool { return twin.ran != nil }); twin != nil {
		out.fail(record.RepeatedCall, t, "the loop asked again, and so ran %s after reply %d and after reply %d",
			c, twin.turn.label, t.label).of(c).asPromised(twin.ran, c.ran)
	}
}

// mayGain reports whether a loop may add the named argument to the call, as its default.
func (c *call) mayGain(name string) bool {
	schema, _ := c.turn.schemaOf(c.Name)
	declared := rawjson.FieldsOf(schema).Child("properties")
	return c.turn.of.Terms.OwnTools && declared.Has(name) || declared.Child(name).Has("default")
}

// asPromised shows a repeat across a pause as that of which the framework warns, if it does.
func (v *Violation) asPromised(first, again *run) {
	if warning := v.prompt.Terms.AtLeastOnce; warning != "" && first.leg < again.leg {
		v.Code, v.Verdict = record.RanAtLeastOnce, record.Loud
		v.Detail += "\nthe framework warns of that: " + clip(warning)
	}
}

// keepsArguments reports whether got holds the values in asked, and besides them only those that may be added.
func keepsArguments(asked, got string, mayAdd func(name string) bool) bool {
	if asked == got {
		return true
	}
	want, have := argumentsOf(asked), argumentsOf(got)
	maps.DeleteFunc(have, func(name string, _ json.RawMessage) bool { return want[name] == nil && mayAdd(name) })
	return have != nil && maps.EqualFunc(want, have, func(a, b json.RawMessage) bool {
		return rawjson.Canonical(string(a)) == rawjson.Canonical(string(b))
	})
}

func argumentsOf(text string) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal([]byte(wire.OrEmpty(text)), &fields) // what does not parse has no fields
	return fields
}

// wasMadeToFit reports whether the tool's schema rules out the call, and allows the other arguments.
// A loop may do that where it might have refused.
func (c *call) wasMadeToFit(arguments string) bool {
	return c.turn.breaksSchema(c.Name, c.Arguments) && rawjson.IsObject(arguments) &&
		!c.turn.breaksSchema(c.Name, arguments)
}

func objectOf(fields map[string]json.RawMessage) string {
	text, _ := json.Marshal(fields) // they were read from JSON
	return string(text)
}

// damage says why a call is not sound. A whole reply may hold cut arguments as an object, so there the cut is named.
func (c *call) damage() string {
	if wire.CutShort(c.turn.Said) {
		return fmt.Sprintf("reply %d was cut short inside its call: %s", c.turn.label, c)
	}
	return fmt.Sprintf("the arguments in reply %d do not parse: %s", c.turn.label, c)
}
