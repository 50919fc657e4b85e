package wire

import (
	"slices"
	"strconv"
)

// PairInOrder gives ids to the calls and results of a history in which they may pair by name and order.
// Each result comes with its tool's name. It answers the first open call of the reply before it that has its id,
// else the first that has its name, else the first. So two results of one tool cannot change places unseen.
func PairInOrder(history []Item) {
	var open, results []*Item
	for i := range history {
		switch item := &history[i]; {
		case item.Kind == Result:
			results = append(results, item)
		case item.Kind == Call && results != nil:
			answer(open, results)
			open, results = []*Item{item}, nil
		case item.Kind == Call:
			open = append(open, item)
		}
	}
	answer(open, results)
}

// answer pairs the calls of one reply with the results that follow them.
func answer(calls, results []*Item) {
	partners := make([]*Item, len(calls))
	for _, fits := range []func(call, result *Item) bool{
		func(call, result *Item) bool { return call.Call.ID != "" && call.Call.ID == result.Call.ID },
		func(call, result *Item) bool { return call.Call.Name == result.Call.Name },
		func(_, _ *Item) bool { return true },
	} {
		for i, call := range calls {
			at := slices.IndexFunc(results, func(result *Item) bool { return fits(call, result) })
			if partners[i] == nil && at >= 0 {
				partners[i] = results[at]
				results = slices.Delete(results, at, at+1)
			}
		}
	}
	taken, times := map[string]bool{}, map[string]int{}
	for i, item := range calls {
		call := &item.Call
		if times[call.Name]++; call.ID == "" || taken[call.ID] {
			call.ID = call.Name + " #" + strconv.Itoa(times[call.Name])
		}
		if taken[call.ID] = true; partners[i] != nil {
			partners[i].Call.ID, partners[i].Call.Name = call.ID, ""
		}
	}
	for _, stray := range results {
		stray.Call.ID, stray.Call.Name = "", ""
	}
}
