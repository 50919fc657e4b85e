package wire_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func user(text string) wire.Item { return wire.Item{Kind: wire.User, Text: text} }

func call(id, name string) wire.Item {
	return wire.Item{Kind: wire.Call, Call: spec.Call{ID: id, Name: name}}
}

func result(id, text string) wire.Item {
	return wire.Item{Kind: wire.Result, Text: text, Call: spec.Call{ID: id}}
}

func request(items ...wire.Item) *wire.Request { return &wire.Request{Items: items} }

func TestFollow(t *testing.T) {
	question := user("Go.")
	asks := record.Said{Calls: []spec.Call{{ID: "a", Name: "f"}}}
	answers := record.Said{Text: "Done."}
	for name, c := range map[string]struct {
		previous *wire.Request
		said     record.Said
		next     *wire.Request
		want     wire.Step
	}{
		"nothing before":    {nil, record.Said{}, request(question), wire.First},
		"a result":          {request(question), asks, request(question, call("a", "f"), result("a", "1")), wire.Next},
		"a trimmed history": {request(question), asks, request(call("a", "f"), result("a", "1")), wire.Next},
		"the same, with new ids": {
			request(question, call("a", "f"), result("a", "1")), asks,
			request(question, call("b", "f"), result("b", "1")), wire.Retry,
		},
		"the same, a second later": {
			request(user("Go. It is 09:41:07.")), record.Said{}, request(user("Go. It is 09:41:08.")), wire.Retry,
		},
		"from the start, after a failure": {
			request(question, call("a", "f"), result("a", "1")), record.Said{Failure: &record.Failure{}},
			request(question), wire.Restart,
		},
		"a second question": {
			request(question), answers, request(question, wire.Item{Kind: wire.Text, Text: "Done."}, user("More.")),
			wire.NewPrompt,
		},
	} {
		tree := wire.Tree{OnePrompt: true}
		if c.previous != nil {
			tree.Add(1, c.previous)
			tree.Replied(1, c.said)
		}
		assert.Equal(t, c.want, tree.Add(2, c.next).Step, name)
	}
}

func TestInTrafficARequestWithNoSignOfAReplyHasNoParent(t *testing.T) {
	for name, next := range map[string]*wire.Request{
		"a title":                        request(user("A title?")),
		"another run":                    request(user("Go.")),
		"another agent with the same id": request(user("Other."), call("a", "g"), result("a", "1")),
	} {
		var tree wire.Tree
		tree.Add(1, request(user("Go.")))
		tree.Replied(1, record.Said{Calls: []spec.Call{{ID: "a", Name: "f"}}})
		assert.Equal(t, wire.Place{Step: wire.First, Due: 1}, tree.Add(2, next), name)
	}
}

func TestATreeCountsNeitherRetriesNorAsides(t *testing.T) {
	tree := wire.Tree{OnePrompt: true, IsAside: func(r *wire.Request, _ wire.Place) bool {
		return r.TextOf(wire.User) == "A title?"
	}}
	var places []wire.Place
	for i, r := range []*wire.Request{
		request(user("Go.")), request(user("A title?")), request(user("Go.")), request(user("Something else.")),
	} {
		places = append(places, tree.Add(i+1, r))
	}
	assert.Equal(t, []wire.Place{
		{Step: wire.First, Due: 1}, {Step: wire.Aside}, {Parent: 1, Step: wire.Retry, Due: 1},
		{Parent: 3, Step: wire.Next, Due: 2},
	}, places)
}

func TestEchoesScopeAnIDToItsReply(t *testing.T) {
	echoes, orphans := wire.Echoes([]wire.Item{
		call("a", "f"), call("a", "g"), result("a", "1"), result("a", "2"), call("a", "h"), result("a", "3"),
		result("a", "4"), result("b", "5"),
	})
	var results [][]string
	for _, echo := range echoes {
		results = append(results, echo.Results)
	}
	assert.Equal(t, [][]string{{"1"}, {"2"}, {"3", "4"}}, results)
	assert.Equal(t, []string{"5"}, orphans)
}

func TestMatchTakesTheClosestFirst(t *testing.T) {
	asked := []spec.Call{
		{ID: "a", Name: "f", Arguments: `{"n":1}`}, {ID: "b", Name: "f", Arguments: `{"n":2}`}, {ID: "c", Name: "g"},
	}
	echoed := []wire.Echo{
		{Call: spec.Call{ID: "a", Name: "f", Arguments: `{ "n": 2.0 }`}}, {Call: spec.Call{Name: "h"}},
		{Call: spec.Call{Name: "f"}},
	}
	pairs := wire.Match(wire.Calls(asked), wire.Echoed(echoed))
	assert.Equal(t, []wire.Pair{{At: 2}, {At: 0, SameArguments: true}, {At: -1}}, pairs)
	assert.Equal(t, echoed[1:2], wire.Unpaired(echoed, pairs))
}

func TestEventsFollowTheStandard(t *testing.T) {
	for body, want := range map[string][]string{
		"data:a\n\ndata:  b\n\n":                 {"|a", "| b"},
		"data: a\ndata\ndata: b\n\n":             {"|a\n\nb"},
		"data: a\r\rdata: b\r\n\r\ndata: c\n\r":  {"|a", "|b", "|c"},
		"\uFEFFdata: a\n\n\uFEFFdata: b\n\n":     {"|a"},
		": note\nid: 1\nretry: 2\ndata: a:b\n\n": {"|a:b"},
		"event: x\n\ndata: a\n\n":                {"|a"},
		"data: a\nevent: x\n\ndata: b\n\n":       {"x|a", "|b"},
		"Data: a\n\n data: b\n\ndata : c\n\n":    nil,
		// The two allowances.
		"error: a\n\ndata: b": {"error|a", "|b"},
	} {
		var got []string
		for event := range wire.Events([]byte(body)) {
			got = append(got, event.Name+"|"+string(event.Data))
		}
		assert.Equal(t, want, got, "%q", body)
	}
}
