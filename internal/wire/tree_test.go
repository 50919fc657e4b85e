package wire_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// placesOf follows requests whose question names their thread. Each gets a call as its reply.
func placesOf(branches bool, requests ...*wire.Request) (places []wire.Place) {
	tree := wire.Tree{OnePrompt: true, Branches: branches, ThreadOf: func(r *wire.Request) string {
		return strings.TrimPrefix(r.TextOf(wire.User), "Go.")
	}}
	for i, r := range requests {
		places = append(places, tree.Add(i+1, r))
		tree.Replied(i+1, record.Said{Calls: []spec.Call{{ID: "b", Name: "f"}}})
	}
	return places
}

func opening(thread string) *wire.Request { return request(user("Go." + thread)) }

func goingOn(thread string) *wire.Request {
	return request(user("Go."+thread), call("b", "f"), result("b", "1"))
}

func TestSecondAgentsBranchOffTheFirstAndCountTheirOwnReplies(t *testing.T) {
	assert.Equal(t, []wire.Place{
		{Step: wire.First, Due: 1},
		{Parent: 1, Step: wire.Branch, Due: 1, Thread: "x"},
		{Parent: 1, Step: wire.Branch, Due: 1, Thread: "y"},
		{Parent: 2, Step: wire.Retry, Due: 1, Thread: "x"},
		{Parent: 4, Step: wire.Next, Due: 2, Thread: "x"},
		{Parent: 1, Step: wire.Next, Due: 2},
		{Parent: 6, Step: wire.Branch, Due: 1, Thread: "z"},
	}, placesOf(true, opening(""), opening("x"), opening("y"), opening("x"), goingOn("x"), goingOn(""), opening("z")))
}

func TestASecondAgentThatSpeaksFirstHasNoParent(t *testing.T) {
	assert.Equal(t, []wire.Place{{Step: wire.First, Due: 1, Thread: "x"}, {Step: wire.First, Due: 1}},
		placesOf(true, opening("x"), opening("")))
}

func TestAnotherUsersThreadHasARootOfItsOwn(t *testing.T) {
	assert.Equal(t, []wire.Place{
		{Step: wire.First, Due: 1}, {Step: wire.First, Due: 1, Thread: "x"},
		{Parent: 2, Step: wire.Next, Due: 2, Thread: "x"}, {Parent: 1, Step: wire.Next, Due: 2},
	}, placesOf(false, opening(""), opening("x"), goingOn("x"), goingOn("")))
}
