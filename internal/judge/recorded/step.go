package recorded

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A step is one reading of how a request goes on from an earlier exchange.
type step struct {
	from *exchange
	next *wire.Request
	// again is true if the request is the earlier one, sent once more.
	again bool
	// extends is true if it starts with the whole of the earlier one.
	extends   bool
	questions []string
	problems  []problem
	doubt     string
}

func (s *step) find(code record.Code, format string, args ...any) {
	if p := (problem{code, fmt.Sprintf(format, args...)}); !slices.Contains(s.problems, p) {
		s.problems = append(s.problems, p)
	}
}

func (s step) fails() bool {
	return slices.ContainsFunc(s.problems, func(p problem) bool { return !slices.Contains(record.ShownOnly, p.code) })
}

func (s step) isLikelierThan(other step) bool {
	if s.fails() != other.fails() {
		return other.fails()
	}
	return s.extends && !other.extends
}

// lastWords returns the last thing in a history that the model said or was answered, or the zero Item.
func lastWords(request *wire.Request) wire.Item {
	for _, item := range slices.Backward(request.Items) {
		if item.Kind != wire.System && item.Kind != wire.User && item.Kind != wire.Served {
			return item
		}
	}
	return wire.Item{}
}

// follow judges a request as one that goes on from an exchange. It returns false if nothing shows that it does.
func follow(from *exchange, next *wire.Request, last wire.Item) (step, bool) {
	s := step{from: from, next: next, questions: from.questions}
	before := from.asked.Items
	if from.asked.API != next.API || len(from.asked.Unresolved) > 0 && len(next.Items) <= len(before) {
		return s, false
	}
	s.extends = len(next.Items) >= len(before) && slices.Equal(before, next.Items[:len(before)])
	if s.again = s.extends && len(next.Items) == len(before); s.again {
		// A retry after a failure has the faults that the request had. After a reply, it may be a new run.
		s.problems = from.problems
		return s, from.said.Failure != nil
	}
	if !s.echoesReply(last) {
		return s, false
	}
	if len(from.said.Calls) == 0 && from.said.Finish != wire.FinishPaused {
		s.questions = judge.OpeningQuestions(next)
	} else {
		s.checkQuestion()
	}
	s.checkCalls()
	s.checkDoubling()
	if !s.isAside() {
		s.checkSystem()
		s.checkPrefix()
	}
	return s, true
}

// echoesReply reports whether the request ends with the earlier reply, or with a part of it.
// Ids may be reused or made anew, and two agents may make the same call, so it takes two signs.
func (s *step) echoesReply(last wire.Item) bool {
	said := s.from.said
	if s.extends && !slices.ContainsFunc(s.next.Items[len(s.from.asked.Items):],
		func(item wire.Item) bool { return item.Kind != wire.User && item.Kind != wire.System }) {
		return false
	}
	if last.Kind == wire.Text && strings.TrimSpace(last.Text) == strings.TrimSpace(said.Text) {
		return s.extends || strings.TrimSpace(said.Text) != "" && s.sharesAMessage()
	} else if len(said.Calls) == 0 || last.Kind == wire.System {
		return false
	}
	sameID := slices.ContainsFunc(said.Calls, func(call spec.Call) bool {
		return call.ID != "" && call.ID == last.Call.ID
	})
	sameCall := slices.ContainsFunc(wire.Match(wire.Calls(said.Calls), wire.Echoed(s.next.LastEchoes())),
		func(pair wire.Pair) bool { return pair.SameArguments })
	return sameID && sameCall || (sameID || sameCall) && (s.extends || s.sharesAMessage())
}

// sharesAMessage reports whether the request holds a question of the earlier one,
// or else its last message from the user.
func (s *step) sharesAMessage() bool {
	asked := s.from.questions
	if users := s.from.asked.Texts(wire.User); len(asked) == 0 && len(users) > 0 {
		asked = users[len(users)-1:]
	}
	return len(asked) > 0 && judge.HoldsQuestion(s.next, asked[len(asked)-1])
}

// isAside reports whether the request borrows the history for another job, or hands it to another agent.
func (s *step) isAside() bool {
	names := func(request *wire.Request) []string {
		return slices.Sorted(slices.Values(wire.ToolNames(request.Tools)))
	}
	return s.from.asked.Model != s.next.Model || !slices.Equal(names(s.from.asked), names(s.next))
}
