package judge_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const seeds = 8

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

// The changes to a value: those of JSON, and those of prose.
var (
	jsonChanges = map[string]func(string) string{
		"sign":           replacing(`"from":`, `"from":-`),
		"scale":          replacing(`"from":`, `"from":0.`),
		"fraction":       replacing(`"from":(\d+)`, `"from":${1}.5`),
		"swapped fields": replacing(`"from":(\d+),"to":(\d+)`, `"from":$2,"to":$1`),
		"type":           replacing(`"00(\d+)"`, `$1`),
		"white space":    replacing(`"00`, `"0 0`),
		"a lost field":   replacing(`"from":\d+,`, ``),
	}
	proseChanges = map[string]func(string) string{
		"sign": replacing(` (\d)`, ` -$1`), "scale": replacing(` (\d)`, ` 0.$1`), "white space": replacing(` `, ``),
		"a lost word": replacing(`^\w+ `, ``), "doubling": replacing(`.+`, `$0$0`),
	}
)

// asPython writes JSON as Python prints the same value.
var asPython = strings.NewReplacer(`"`, `'`, `:`, `: `, `,`, `, `).Replace

// A damage changes the nth of some part of a story, and earns a code.
// RestsOn lists the facts without which it is unseen.
type damage struct {
	do      func(s *story, n int)
	code    record.Code
	restsOn []eventlog.Fact
}

func text(kind wire.Kind, change func(string) string) func(*story, int) {
	return func(s *story, n int) {
		s.rewrite(kind, n, func(i wire.Item) history { i.Text = change(i.Text); return history{i} })
	}
}

func times(kind wire.Kind, count int) func(*story, int) {
	return func(s *story, n int) {
		s.rewrite(kind, n, func(i wire.Item) history { return slices.Repeat(history{i}, count) })
	}
}

func first(do func(*story, int)) func(*story, int) { return func(s *story, _ int) { do(s, 0) } }

// dropRun takes the nth run out of the log, and returns the id of its call.
func dropRun(s *story, n int) (id string) {
	ran := s.runs[n%len(s.runs)]
	s.Events = slices.DeleteFunc(s.Events, func(e eventlog.Event) bool { return e.Tool == ran })
	for _, c := range s.requests[ran.Turn-1].Said.Calls {
		if c.Arguments == string(ran.Arguments) {
			id = c.ID
		}
	}
	return id
}

func damages() map[string]damage {
	runs, answer := []eventlog.Fact{eventlog.Runs}, []eventlog.Fact{eventlog.Answer, eventlog.Layout}
	all := map[string]damage{
		"a doubled prompt":        {first(times(wire.User, 2)), record.LostPrompt, nil},
		"a doubled system prompt": {times(wire.System, 2), record.LostPrompt, nil},
		"a lost system prompt":    {times(wire.System, 0), record.LostPrompt, nil},
		"a lost result":           {times(wire.Result, 0), record.UnansweredCall, nil},
		"a doubled result":        {times(wire.Result, 2), record.RepeatedResult, nil},
		"a lost echo":             {times(wire.Call, 0), record.UnansweredCall, nil},
		"a lost text":             {first(times(wire.Text, 0)), record.LostText, nil},
		"an empty result":         {text(wire.Result, replacing(`.+`, ``)), record.WrongResult, runs},
		"an object as text":       {text(wire.Result, replacing(`.+`, `[object Object]`)), record.WrongResult, nil},
		"a made-up result":        {func(s *story, n int) { dropRun(s, n) }, record.LostCall, runs},
		"a swallowed error":       {func(s *story, _ int) { s.failLast() }, record.SwallowedError, nil},
		"a message before a result": {func(s *story, n int) {
			s.rewrite(wire.Result, n, func(i wire.Item) history { return history{model("Ok."), i} })
		}, record.WrongHistory, nil},
		"a lost call": {func(s *story, n int) {
			id := dropRun(s, n)
			for _, e := range s.requests {
				e.Asked.Items = slices.DeleteFunc(e.Asked.Items, func(i wire.Item) bool { return i.Call.ID == id })
			}
		}, record.LostCall, nil},
		"a second run": {func(s *story, n int) {
			at := slices.IndexFunc(s.Events, func(e eventlog.Event) bool { return e.Tool == s.runs[n%len(s.runs)] })
			s.Events = slices.Insert(s.Events, at, s.Events[at])
		}, record.RepeatedCall, runs},
	}
	for name, change := range jsonChanges {
		all[name+" in a result"] = damage{text(wire.Result, change), record.WrongResult, runs}
		all[name+" in a result that Python prints"] = damage{
			text(wire.Result, func(result string) string { return asPython(change(result)) }), record.WrongResult, runs,
		}
		all[name+" in a run"] = damage{func(s *story, n int) {
			ran := s.runs[n%len(s.runs)]
			ran.Arguments = json.RawMessage(change(string(ran.Arguments)))
		}, record.WrongArguments, runs}
		all[name+" in an echo"] = damage{func(s *story, n int) {
			s.rewrite(wire.Call, n, func(i wire.Item) history {
				i.Call.Arguments = change(i.Call.Arguments)
				return history{i}
			})
		}, record.WrongHistory, nil}
	}
	for name, change := range proseChanges {
		all[name+" in the question"] = damage{first(text(wire.User, change)), record.LostPrompt, nil}
		all[name+" in the model's text"] = damage{first(text(wire.Text, change)), record.LostText, nil}
		all[name+" in the answer"] = damage{
			func(s *story, _ int) { s.end().Answer = change(s.end().Answer) }, record.LostText, answer,
		}
	}
	return all
}

// eachDamage calls test with a maker of damaged stories, for every damage and seed.
func eachDamage(t *testing.T, test func(d damage, damaged func() *story, name string)) {
	t.Helper()
	try := func(name string, d damage, seed uint64) {
		test(d, func() *story {
			s := retell(seed)
			d.do(s, int(seed))
			return s
		}, fmt.Sprintf("%s, seed %d", name, seed))
	}
	for name, d := range damages() {
		for seed := range uint64(seeds) {
			try(name, d, seed)
		}
	}
	for _, seed := range []uint64{paused, restarted, handedOver} {
		for name, d := range damagesToAPause() {
			try(name, d, seed)
		}
	}
	for name, d := range damagesOfTwoUsers {
		try(name, d, twoUsers)
	}
}

func TestDamageShows(t *testing.T) {
	for seed := range uint64(seeds) {
		require.Equal(t, "pass", retell(seed).word(), "seed %d", seed)
	}
	eachDamage(t, func(d damage, damaged func() *story, name string) {
		assert.Regexp(t, "^silent.* "+string(d.code), damaged().word(), name)
	})
}

func wrapResults(wrap func(string) string) func(*story) {
	return func(s *story) {
		for _, e := range s.requests {
			for i, item := range e.Asked.Items {
				if item.Kind == wire.Result && item.Text != "[object Object]" {
					e.Asked.Items[i].Text = wrap(item.Text)
				}
			}
		}
	}
}

func printing(line string) func(*story) {
	return func(s *story) {
		s.asProgram()
		s.end().Output.Stderr, s.end().Remark = line+"\n", line
	}
}

func stopping(reason eventlog.Reason) func(*story) { return func(s *story) { s.end().Reason = reason } }

var noises = map[string]func(*story){
	"a tip":                 printing("Tip: press Ctrl-R to search again"),
	"a wrapper's greeting":  printing("Starting"),
	"a log's complaint":     printing("ERROR: failed to export telemetry, giving up"),
	"the reason interrupt":  stopping(eventlog.Paused),
	"the reason length":     stopping(eventlog.Shortened),
	"the reason of a limit": stopping(eventlog.AtLimit),
	"results in words":      wrapResults(func(r string) string { return "No error, 0 failed. Result: " + r + "." }),
	"results as Python does": wrapResults(func(r string) string {
		return "{'from': 'tool', 'value': " + asPython(r) + "}"
	}),
	"results in JSON": wrapResults(func(r string) string {
		wrapped, _ := json.Marshal(map[string]any{"error": nil, "output": r})
		return string(wrapped)
	}),
	"results indented": wrapResults(func(r string) string {
		var indented bytes.Buffer
		if json.Indent(&indented, []byte(r), "", "  ") != nil {
			return r
		}
		return indented.String()
	}),
	"a request on the side": func(s *story) {
		aside := &wire.Exchange{Asked: &wire.Request{Items: history{user("A title?")}},
			Place: wire.Place{Step: wire.Aside}}
		s.Events = slices.Insert(s.Events, 2, eventlog.Event{Of: 1, Request: aside})
	},
	"a reminder": func(s *story) {
		s.last().Asked.Items = append(s.last().Asked.Items, system("If you cannot answer, report an error."))
	},
}

func TestNoiseChangesNothing(t *testing.T) {
	for noise, add := range noises {
		for seed := range uint64(seeds) {
			s := retell(seed)
			add(s)
			assert.Equal(t, "pass", s.word(), "%s, seed %d", noise, seed)
		}
	}
	eachDamage(t, func(_ damage, damaged func() *story, name string) {
		want := damaged().word()
		for noise, add := range noises {
			s := damaged()
			add(s)
			assert.Equal(t, want, s.word(), "%s, with %s", name, noise)
		}
	})
}

func TestAnErrorExcusesOnlyWhatItIsAbout(t *testing.T) {
	eachDamage(t, func(d damage, damaged func() *story, name string) {
		s := damaged()
		s.failLast()
		s.end().Error = "the provider says: down (mark-7)"
		if d.code == record.SwallowedError || slices.Contains(d.restsOn, eventlog.Answer) {
			assert.Equal(t, "pass", s.word(), name)
		} else {
			assert.Regexp(t, "^silent.* "+string(d.code), s.word(), name)
		}
	})
}

func accusations(log *eventlog.Log) (codes []record.Code) {
	for _, v := range judge.Check(log) {
		if v.Verdict.Failed() {
			codes = append(codes, v.Code)
		}
	}
	return codes
}

// asTraffic returns what a recording of the story would show.
func (s *story) asTraffic() *eventlog.Log {
	var sent []wire.Exchange
	for _, e := range s.requests {
		sent = append(sent, *e)
	}
	return followed(sent)
}

func TestSeeingLessAccusesNobody(t *testing.T) {
	facts := []eventlog.Fact{eventlog.Runs, eventlog.Answer, eventlog.Layout, eventlog.Report, eventlog.End}
	for seed := range uint64(seeds) {
		assert.Empty(t, accusations(retell(seed).asTraffic()))
		for _, fact := range facts {
			s := retell(seed)
			s.Hide(fact, "hidden", "")
			assert.Empty(t, accusations(s.Log), "without %s, seed %d", fact, seed)
		}
	}
	eachDamage(t, func(d damage, damaged func() *story, name string) {
		seen := accusations(damaged().Log)
		inTraffic := seen
		if d.code == record.HiddenRefusal { // traffic shows no decision, so there it is just a call with no result
			inTraffic = append(slices.Clone(seen), record.UnansweredCall)
		}
		assert.Subset(t, inTraffic, accusations(damaged().asTraffic()), "%s, in traffic", name)
		for _, fact := range facts {
			s := damaged()
			s.Hide(fact, "hidden", "")
			left := accusations(s.Log)
			assert.Subset(t, seen, left, "%s, without %s", name, fact)
			atTheEnd := d.code == record.SwallowedError || slices.Contains(d.restsOn, eventlog.Answer)
			if !slices.Contains(d.restsOn, fact) && (!atTheEnd || fact != eventlog.End && fact != eventlog.Report) {
				assert.Contains(t, left, d.code, "%s, without %s", name, fact)
			}
		}
	})
}

func TestJudgingChangesNoLog(t *testing.T) {
	eachDamage(t, func(_ damage, damaged func() *story, name string) {
		s := damaged()
		judge.Judge(s.Log)
		assert.Equal(t, damaged().Log, s.Log, name)
	})
}
