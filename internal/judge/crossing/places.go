package crossing

import (
	"slices"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// An API has a place for what survives being written and read again in it.

// HasPlace reports whether a request in an API can hold the controls.
func HasPlace(api wire.API, controls wire.Controls) bool {
	request := wire.Ask(api, wire.Question{
		Model: "any", Tools: spec.Tools(), Controls: controls,
		History: wire.Turns([]wire.Item{{Kind: wire.User, Text: "Go."}}),
	})
	return lacking(controls, api.Controls(request)) == ""
}

func marksFailures(api wire.API) bool {
	call := spec.Call{ID: "call", Name: "tool", Arguments: "{}"}
	request := wire.Ask(api, wire.Question{Model: "any", History: wire.Turns([]wire.Item{
		{Kind: wire.User, Text: "Go."}, {Kind: wire.Call, Call: call},
		{Kind: wire.Result, Call: call, Text: "No.", IsError: true},
	})})
	return slices.ContainsFunc(request.Items, func(item wire.Item) bool { return item.IsError })
}
