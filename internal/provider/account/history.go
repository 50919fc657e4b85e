package account

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/logged"
)

// countedID is one that a tracer makes of a tool's name and a place, where the API has none.
var countedID = regexp.MustCompile(`^(.+)_\d+$`)

// withIDs pairs results by name and order, where a trace lacks the ids by which they were paired.
func (e *Exchange) withIDs(items []wire.Item) []wire.Item {
	if !slices.ContainsFunc(items, func(item wire.Item) bool {
		id := item.Call.ID
		return (isCall(item) || isResult(item)) && (isMadeUp(id) || strings.HasPrefix(id, item.Call.Name+"_"))
	}) {
		return items
	}
	items = slices.Clone(items)
	tools, unknown := map[string]bool{}, false
	for i := range items {
		call := &items[i].Call
		if isCall(items[i]) {
			tools[call.Name] = true
		} else if !isResult(items[i]) {
			continue
		}
		if made := countedID.FindStringSubmatch(call.ID); made != nil && tools[made[1]] {
			call.ID, call.Name = "", made[1]
		}
		unknown = unknown || isMadeUp(call.ID)
	}
	if unknown {
		wire.PairInOrder(items)
		e.mayLack("has calls or results without their ids in the trace, so which answers which is a guess",
			record.WrongResult)
	}
	return items
}

// isMadeUp reports whether an id is not the one by which a call and its result were paired.
func isMadeUp(id string) bool { return id == "" || logged.IsItemID(id) }

// excuseInterruptions notes a message between a call and its result. A trace does not name the API, and one allows
// that. So such a message counts only if the provider refused it.
func (e *Exchange) excuseInterruptions() {
	open, interrupted := 0, false
	for _, item := range e.History {
		switch {
		case isCall(item):
			open++
		case isResult(item):
			if open = max(open-1, 0); interrupted && !e.refusedForItsCalls() {
				e.mayLack("may be of an API that allows a message between a call and its result", record.WrongHistory)
				return
			}
		default:
			interrupted = open > 0
		}
	}
}
