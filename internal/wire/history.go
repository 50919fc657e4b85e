package wire

import (
	"slices"
	"strings"

	"github.com/relay/relay/spec"
)

// An Echo is a call in a request's history, with the results that answer it.
type Echo struct {
	spec.Call
	Results []string
	// IsError is true if a result is marked as a failure.
	IsError bool
	// Wrapped is that of the last result, as in [Item].
	Wrapped string
}

// Echoes pairs a history's calls with their results, and returns apart the
// results that answer no call. Ids are scoped to the calls sent since the last
// result, because some providers reuse them; equal ids pair in order.
func Echoes(history []Item) (echoes []Echo, orphans []string) {
	waiting := map[string][]int{}
	answering := false
	for _, item := range history {
		id := item.Call.ID
		switch queue := waiting[id]; {
		case item.Kind == Result && len(queue) == 0:
			answering, orphans = true, append(orphans, item.Text)
		case item.Kind == Result:
			answering = true
			echo := &echoes[queue[0]]
			echo.Results, echo.IsError = append(echo.Results, item.Text), echo.IsError || item.IsError
			if echo.Wrapped = item.Wrapped; len(queue) > 1 {
				waiting[id] = queue[1:]
			}
		case item.Kind == Call:
			if answering || len(queue) > 0 && len(echoes[queue[0]].Results) > 0 {
				queue = nil
			}
			answering, waiting[id] = false, append(queue, len(echoes))
			echoes = append(echoes, Echo{Call: item.Call})
		}
	}
	return echoes, orphans
}

// LastEchoes returns the calls, with their results, of the reply that the request answers.
func (r *Request) LastEchoes() []Echo {
	start := len(r.Items)
	// Notes to the model may follow the results.
	for _, kinds := range [][]Kind{{System, User}, {Result}, {Text, Call, Served}} {
		for start > 0 && slices.Contains(kinds, r.Items[start-1].Kind) {
			start--
		}
	}
	echoes, _ := Echoes(r.Items[start:])
	return echoes
}

// NotesSince returns what the request tells the model outside any result, and an earlier one did not.
func (r *Request) NotesSince(earlier *Request) (notes []string) {
	known := map[string]int{}
	for _, item := range earlier.Items {
		if item.Kind == System || item.Kind == User {
			known[WithoutClock(item.Text)]++
		}
	}
	for i, item := range r.Items {
		// The system prompt is no note, however it changes.
		if item.Kind != User && (item.Kind != System || i == 0) {
			continue
		}
		text := WithoutClock(item.Text)
		known[text]--
		if known[text] < 0 {
			notes = append(notes, item.Text)
		}
	}
	return notes
}

// Beyond returns the items that follow those of an earlier request, if the request starts with them all.
func (r *Request) Beyond(earlier *Request) (added []Item, extends bool) {
	if len(r.Items) < len(earlier.Items) || !slices.Equal(earlier.Items, r.Items[:len(earlier.Items)]) {
		return nil, false
	}
	return r.Items[len(earlier.Items):], true
}

// IndexOfQuestion returns the first of the user's items that holds a question, whatever its clock says, or -1.
func (r *Request) IndexOfQuestion(question string) int {
	question = strings.TrimSpace(question)
	return slices.IndexFunc(r.Items, func(item Item) bool {
		return item.Kind == User && (strings.Contains(item.Text, question) ||
			strings.Contains(WithoutClock(item.Text), WithoutClock(question)))
	})
}
