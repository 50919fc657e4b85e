package account

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const uncheckedInTranscript = "a transcript shows what was stored, not what was sent, so a pass means only that each " +
	"call has one stored result; nor does it show the system prompt, the tools, or what a tool really got and gave"

// A transcript is a tree of stored messages, from which each reply's request is made up.
// That holds only what is new since the reply before, so that a long session takes no more than its length.
type transcript struct {
	replies []*reply
	// lastCaller holds, by the id of a call, the latest reply that made it.
	lastCaller map[string]*reply
}

// A reply is one of the model's, or the error that came in its place.
type reply struct {
	// due is as in [wire.Place].
	number, line, due int
	after             point
	id, model, finish string
	items             []wire.Item
	failure           string
	// results holds the first result of each call, on whichever branch that is stored.
	results []*storedResult
	// question is the prompt that set its conversation off.
	question string
}

// A point is a place in a transcript. The zero point has nothing before it.
type point struct {
	// reply is the latest before it, and failed an attempt to go on from that, with no prompt since.
	reply, failed *reply
	// prompt is the last that the user has said since the reply, and results are those stored since.
	prompt  string
	results *storedResult
}

type storedResult struct {
	wire.Item
	earlier *storedResult
}

func (r *reply) resultOf(id string) *storedResult {
	return slice.First(slice.Keep(r.results, func(stored *storedResult) bool { return stored.Call.ID == id }))
}

// longestPrompt bounds what each request of a conversation repeats.
const longestPrompt = 4 << 10

// withClients returns the point after some items of the client's.
func (t *transcript) withClients(p point, items []wire.Item) point {
	for _, item := range items {
		if item.Kind == wire.User && strings.TrimSpace(item.Text) != "" {
			p.prompt, p.failed = safe.Clip(item.Text, longestPrompt), nil
		} else if item.Kind == wire.Result {
			p.results = &storedResult{item, p.results}
			if caller := t.lastCaller[item.Call.ID]; caller != nil && caller.resultOf(item.Call.ID) == nil {
				caller.results = append(caller.results, p.results)
			}
		}
	}
	return p
}

// begin adds a reply that has nothing yet.
func (t *transcript) begin(after point, line int) *reply {
	r := &reply{number: len(t.replies) + 1, line: line, after: after}
	t.replies = append(t.replies, r)
	return r
}

// extend adds items of the model's to a reply. One that is stored again counts once.
func (t *transcript) extend(r *reply, items []wire.Item) {
	if t.lastCaller == nil {
		t.lastCaller = map[string]*reply{}
	}
	for _, item := range items {
		if item.Kind == wire.Call && t.lastCaller[item.Call.ID] != r {
			r.items, t.lastCaller[item.Call.ID] = append(r.items, item), r
		} else if item.Kind == wire.Text && !slices.Contains(r.items, item) {
			r.items = append(r.items, item)
		}
	}
}

// withFailure returns the point after an error that came in place of a reply.
func (t *transcript) withFailure(p point, message string, line int) point {
	p.failed = t.begin(p, line)
	p.failed.failure = cmp.Or(message, "an error")
	return p
}

// mendable are the faults of a stored history that need not be sent.
var mendable = slice.Drop(anyFinding, func(c record.Code) bool { return c == record.WrongResult })

func (t *transcript) tell(a *Account) {
	a.Exchanges = make([]Exchange, 0, len(t.replies))
	for _, r := range t.replies {
		e := Exchange{Model: r.model, Seen: Seen{Where: fmt.Sprint("line ", r.line)}}
		if e.say(r.items, r.finish); r.failure != "" {
			e.fail(r.failure)
		}
		history, place := t.requestOf(r, e.refusedForItsCalls())
		e.History, e.Place = history, &place
		if e.refusedForItsCalls() {
			e.mayLack("", record.UnstablePrefix)
		} else {
			e.mayLack("may have been sent otherwise: clients mend what they have stored", mendable...)
		}
		a.Exchanges = append(a.Exchanges, e)
	}
}

func (t *transcript) requestOf(r *reply, refused bool) ([]wire.Item, wire.Place) {
	user := func(text string) wire.Item { return wire.Item{Kind: wire.User, Text: text} }
	before, place := r.after.reply, wire.Place{Step: wire.First, Due: 1}
	r.question = cmp.Or(r.after.prompt, "(The transcript does not hold the prompt.)")
	history := []wire.Item{user(r.question)}
	// A new prompt opens a conversation: the history before it would be relay's own, and prove nothing.
	if before != nil && (r.after.prompt == "" || slices.ContainsFunc(before.items, isCall)) {
		r.question = before.question
		history = slices.Concat([]wire.Item{user(r.question)}, before.items, t.resultsOf(r.after, refused))
		place = wire.Place{Parent: before.number, Step: wire.Next, Due: before.due + 1}
	}
	if r.after.failed != nil {
		place = wire.Place{Parent: r.after.failed.number, Step: wire.Retry, Due: r.after.failed.due}
	}
	r.due = place.Due
	return history, place
}

// resultsOf returns the results that follow the reply before a point. Those of parallel calls may be stored on
// a side branch, or late, so they count wherever they stand.
func (t *transcript) resultsOf(p point, refused bool) (results []wire.Item) {
	onBranch := map[string]bool{}
	for stored := p.results; stored != nil; stored = stored.earlier {
		if p.reply.resultOf(stored.Call.ID) != nil || refused || t.lastCaller[stored.Call.ID] == nil {
			results, onBranch[stored.Call.ID] = append(results, stored.Item), true
		}
	}
	slices.Reverse(results)
	for _, item := range slice.Keep(p.reply.items, isCall) {
		if stored := p.reply.resultOf(item.Call.ID); stored != nil && !onBranch[item.Call.ID] {
			results = append(results, stored.Item)
		}
	}
	return results
}

func isCall(item wire.Item) bool { return item.Kind == wire.Call }

func isResult(item wire.Item) bool { return item.Kind == wire.Result }
