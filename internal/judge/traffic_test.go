package judge_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

type history = []wire.Item

func system(text string) wire.Item { return wire.Item{Kind: wire.System, Text: text} }
func user(text string) wire.Item   { return wire.Item{Kind: wire.User, Text: text} }
func model(text string) wire.Item  { return wire.Item{Kind: wire.Text, Text: text} }

func callWith(id, arguments string) wire.Item {
	return wire.Item{Kind: wire.Call, Call: spec.Call{ID: id, Name: "train", Arguments: arguments}}
}

func call(id, to string) wire.Item { return callWith(id, fmt.Sprintf(`{"to":%q}`, to)) }

func result(id, text string) wire.Item {
	return wire.Item{Kind: wire.Result, Text: text, Call: spec.Call{ID: id}}
}

var tools = []spec.Tool{{Name: "train"}, {Name: "clock"}}

// asked returns an exchange whose reply holds the given text and calls.
func asked(items history, reply ...wire.Item) wire.Exchange {
	e := wire.Exchange{Asked: &wire.Request{API: apis.Default, Items: items, Tools: tools}}
	e.Status = 200
	for _, item := range reply {
		if e.Said.Text += item.Text; item.Kind == wire.Call {
			e.Said.Calls = append(e.Said.Calls, item.Call)
		}
	}
	return e
}

func changed(e wire.Exchange, change func(*wire.Exchange)) wire.Exchange {
	change(&e)
	return e
}

func then(start history, more ...wire.Item) history { return slices.Concat(start, more) }

var (
	rules, question = system("You plan trips. It is 09:41."), user("When are the trains?")
	start           = history{rules, question}
	a, b, c         = call("a", "Bergen"), call("b", "Tromsø"), call("c", "Oslo")
	ra, rb, rc      = result("a", "09:00"), result("b", "10:00"), result("c", "11:00")
	done            = model("At nine.")
	opening         = asked(start, a, b)
	both            = then(start, a, b, ra, rb)
	second          = asked(both, c)
)

// followed returns the log of some traffic, in which each request has been given its place.
func followed(traffic []wire.Exchange) *eventlog.Log {
	var tree wire.Tree
	traffic = slices.Clone(traffic)
	for i, e := range traffic {
		traffic[i].Place = tree.Add(i+1, e.Asked)
		tree.Replied(i+1, e.Said)
	}
	return eventlog.OfTraffic(traffic)
}

func judged(traffic []wire.Exchange) (string, string) {
	ruling := judge.Judge(followed(traffic))
	word, reason := string(ruling.Verdict), ruling.Skip.Detail
	for _, finding := range ruling.Findings {
		word, reason = word+" "+string(finding.Code), cmp.Or(reason, finding.Detail)
	}
	return word, reason
}

func TestFaultsAreFound(t *testing.T) {
	for _, c := range []struct {
		next       history
		want, text string
	}{
		{then(start, a, ra), "silent lost-call", `lost: train {"to":"Tromsø"}`},
		{then(start, b, rb), "silent lost-call", "2 tools in reply 1; 1 got a result"},
		{then(start, model("")), "silent lost-call", "0 got a result"},
		{then(start, a, b, ra), "silent unanswered-call", "has no result for"},
		{then(start, ra, rb, user("Go on.")), "silent unanswered-call", "a result with no call"},
		{then(both, rb), "silent repeated-result", "2 times"},
		{then(both, a, b, ra, rb), "silent repeated-result", "more than once"},
		{then(start, both...), "silent lost-prompt", "more than once"},
		{then(start, callWith("a", "{}"), b, ra, rb), "silent wrong-history", "asked for train {}"},
		{then(start, callWith("a", ""), b, ra, rb), "silent wrong-history", "says that it asked for train"},
		{then(start, call("a", "Berg"), b, ra, rb), "silent wrong-history", `{"to":"Berg"}`},
		{then(start, callWith("a", `{"to":"Bergen"}{}`), b, ra, rb), "silent wrong-history", "}{}"},
		{then(start, a, b, model("Wait."), ra, rb), "silent wrong-history", "a message between"},
		{then(start, a, b, result("a", "[object Object]"), rb), "silent wrong-result", "[object Object]"},
		{history{rules, a, b, ra, rb}, "silent lost-prompt", "the user's question"},
		{history{question, a, b, ra, rb}, "silent lost-prompt", "the system prompt"},
		{history{
			system("You plan trips. It is 09:42."), question, a, b, ra, rb,
		}, "pass unstable-prefix", "does not start with the history"},
	} {
		word, detail := judged([]wire.Exchange{opening, asked(c.next, done)})
		assert.Equal(t, c.want, word, c.text)
		assert.Contains(t, detail, c.text)
	}
	for want, traffic := range map[string][]wire.Exchange{
		"loud unanswered-call": {opening, changed(asked(then(start, a, b, ra)), func(e *wire.Exchange) {
			e.Status = 400
		})},
		"silent lost-call": {
			asked(start, c), asked(then(start, c, rc), a, b), asked(then(start, c, rc, a, ra), done),
		},
		"silent lost-text":     {asked(start, model("I will look."), a), asked(then(start, a, ra), done)},
		"silent wrong-history": {asked(start, done), asked(then(start, question, done, user("And back?")), done)},
		"pass unstable-prefix": {opening, changed(asked(both, done), func(e *wire.Exchange) {
			e.Asked.Tools = []spec.Tool{tools[1], tools[0]}
		})},
	} {
		word, _ := judged(traffic)
		assert.Equal(t, want, word)
	}
}

func TestHabitsAreNotAccused(t *testing.T) {
	other := history{rules, user("And to the coast?")}
	reminder := user("Keep going.")
	after := func(items ...wire.Item) []wire.Exchange { return []wire.Exchange{opening, second, asked(items, done)} }
	for name, c := range map[string]struct {
		want    record.Verdict
		traffic []wire.Exchange
	}{
		"nothing special":    {record.Pass, after(then(both, c, rc)...)},
		"one call at a time": {record.Pass, []wire.Exchange{opening, asked(then(start, a, ra, b, rb), done)}},
		"old turns trimmed":  {record.Pass, after(rules, question, c, rc)},
		"old results cleared": {
			record.Pass, after(rules, question, callWith("a", "{}"), b, result("a", "[cleared]"), rb, c, rc),
		},
		"old turns summarised":       {record.Pass, after(rules, question, user("So far: two trains."), c, rc)},
		"the question summarised":    {record.Skip, after(rules, user("The user wants trains."), c, rc)},
		"a summary as system prompt": {record.Skip, after(system("The user wants trains."), c, rc)},
		"all summarised":             {record.Pass, after(rules, user("The user wants trains. Go on."))},
		"a planted call":             {record.Pass, after(then(both, call("x", "Voss"), result("x", "no"), c, rc)...)},
		"a default added": {
			record.Pass, after(then(both, callWith("c", `{"to": "Oslo", "class": 2}`), rc)...),
		},
		"a recorder's charset": {record.Skip, []wire.Exchange{
			opening, asked(then(start, a, call("b", "TromsÃ¸"), ra, rb), done),
		}},
		"a recorder's quotes": {record.Skip, []wire.Exchange{
			asked(start, model("I’ll look."), a), asked(then(start, model("I'll look."), a, ra), done),
		}},
		"ids of its own": {record.Pass, []wire.Exchange{
			asked(start, a), asked(then(start, call("1", "Bergen"), result("1", "9")), done),
		}},
		"a broken call dropped": {record.Pass, []wire.Exchange{
			asked(start, a, callWith("b", `{"to`)), asked(then(start, a, ra), done),
		}},
		"results as text": {record.Skip, []wire.Exchange{
			asked(start, model("Looking."), a), asked(then(start, model("Looking."), user("It gave 9.")), done),
		}},
		"a reminder in each turn": {record.Pass, []wire.Exchange{
			asked(then(start, reminder), a), asked(then(start, reminder, a, ra, reminder), c),
			asked(then(start, reminder, a, ra, reminder, c, rc, reminder), done),
		}},
		"the same prompt again": {record.Pass, []wire.Exchange{
			asked(start, done), asked(then(start, done, question), done),
			asked(then(start, done, question, done, question), done),
		}},
		"a title between": {record.Pass, []wire.Exchange{
			opening, asked(history{system("Name this chat."), question}, model("Trains")), asked(both, done),
		}},
		"a side request with the history": {record.Pass, []wire.Exchange{
			opening, changed(asked(history{question, a, b, ra, rb, user("Summarise.")}, model("Two.")),
				func(e *wire.Exchange) { e.Asked.Tools = nil }), asked(both, done),
		}},
		"two agents with one prompt and the same ids": {record.Pass, []wire.Exchange{
			asked(start, a), opening, asked(then(start, a, ra), done), asked(both, done),
		}},
		"two agents with the same call": {record.Pass, []wire.Exchange{
			asked(start, a), asked(other, a), asked(then(start, a, ra), done), asked(then(other, a, ra), done),
		}},
		"one id for every call, and trimming": {record.Pass, []wire.Exchange{
			asked(start, a), asked(then(start, a, ra), a, b), asked(both, call("a", "Oslo")),
			asked(then(start, call("a", "Oslo"), ra), done),
		}},
		"a start in the middle": {record.Pass, []wire.Exchange{second, asked(then(both, c, rc), done)}},
		"a history that the provider keeps": {record.Skip, []wire.Exchange{
			changed(asked(history{ra}, c), func(e *wire.Exchange) { e.Asked.Unresolved = []string{"resp_0"} }),
			asked(history{ra, c, rc}, done),
		}},
	} {
		word, why := judged(c.traffic)
		assert.Equal(t, string(c.want), word, "%s: %s", name, why)
	}
}

func TestAFaultThatStaysInTheHistoryCountsOnce(t *testing.T) {
	log := followed([]wire.Exchange{opening, asked(then(start, a, b, ra), c),
		asked(then(start, a, b, ra, c, rc), done)})
	assert.Equal(t, []record.Code{record.UnansweredCall}, accusations(log))
}
