package recorded

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// unpaired returns what a history shows by itself: each call must have one result, and each result a call.
func unpaired(request *wire.Request, unseenCalls map[string]bool) []problem {
	var s step
	echoes, orphans := wire.Echoes(slice.Drop(request.Items, func(item wire.Item) bool {
		return (item.Kind == wire.Result || item.Kind == wire.Call) && unseenCalls[item.Call.ID]
	}))
	for _, orphan := range orphans {
		s.find(record.UnansweredCall, "holds a result with no call before it: %q", clip(orphan))
	}
	for _, echo := range echoes {
		switch {
		case len(echo.Results) == 0:
			s.find(record.UnansweredCall, "holds a call with no result: %s", show(echo.Call))
		case len(echo.Results) > 1:
			s.find(record.RepeatedResult, "answers %s %d times", show(echo.Call), len(echo.Results))
		case strings.TrimSpace(echo.Results[0]) == judge.LostObject:
			s.find(record.WrongResult, "answers %s with %s", show(echo.Call), judge.LostObject)
		}
	}
	return s.problems
}

// newEchoes returns the request's calls that the earlier request did not hold, and apart from them those that it did.
func (s *step) newEchoes() (added, old []wire.Echo) {
	before := s.from.asked.Items
	old, _ = wire.Echoes(before)
	if s.extends {
		added, _ = wire.Echoes(s.next.Items[len(before):])
		return added, old
	}
	added, _ = wire.Echoes(s.next.Items)
	left := slices.Clone(old)
	// An old call may have been respelled, cleared of its arguments to save room, or given a new id.
	for _, name := range []func(spec.Call) string{
		func(c spec.Call) string { return c.ID + " " + c.Name + " " + c.Arguments },
		func(c spec.Call) string { return c.ID + " " + c.Name },
		func(c spec.Call) string { return wire.Key(c.Name, c.Arguments) },
	} {
		left, added = withoutShared(left, added, name)
	}
	return added, old
}

// withoutShared takes out of two lists the calls that both have under one name, the oldest first.
func withoutShared(a, b []wire.Echo, name func(spec.Call) string) (restOfA, restOfB []wire.Echo) {
	without := func(from, others []wire.Echo) []wire.Echo {
		counts := map[string]int{}
		for _, echo := range others {
			counts[name(echo.Call)]++
		}
		return slice.Drop(from, func(echo wire.Echo) bool {
			counts[name(echo.Call)]--
			return counts[name(echo.Call)] >= 0
		})
	}
	return without(a, b), without(b, a)
}

// checkCalls checks that the request holds each call of the reply, once and unchanged.
func (s *step) checkCalls() {
	said := s.from.said
	added, old := s.newEchoes()
	pairs := wire.Match(wire.Calls(said.Calls), wire.Echoed(added))
	// In a trimmed history, a new call may have been taken for an equal old one.
	atEnd := wire.Match(wire.Calls(said.Calls), wire.Echoed(s.next.LastEchoes()))
	trusted := said.Failure == nil && !wire.CutShort(said) && said.Ambiguous == ""
	var lost []string
	for i, call := range said.Calls {
		switch {
		case !trusted, !s.isSound(call), pairs[i].SameArguments, !s.extends && atEnd[i].SameArguments:
		case pairs[i].At >= 0:
			s.checkArguments(call, added[pairs[i].At])
		case !s.isAnswered(call):
			lost = append(lost, show(call))
		}
	}
	switch {
	case len(lost) == 0:
	case len(added) == 0 && s.next.Items[len(s.next.Items)-1].Kind == wire.User:
		s.doubt = "holds no calls, and may send their results as text, which relay cannot pair with them"
	default:
		s.find(record.LostCall, "holds %d of the %s that the model had just made\nlost: %s",
			len(said.Calls)-len(lost), safe.Count(len(said.Calls), "call"),
			strings.Join(lost[:min(len(lost), 10)], "\nlost: "))
	}
	// A call that the model never made is no fault here: some agents plant one to show the model a file.
	for _, spare := range wire.Unpaired(added, pairs) {
		same := func(call spec.Call) bool {
			return call.ID == spare.ID && wire.Key(call.Name, call.Arguments) == wire.Key(spare.Name, spare.Arguments)
		}
		if slices.ContainsFunc(said.Calls, same) ||
			slices.ContainsFunc(old, func(echo wire.Echo) bool { return same(echo.Call) }) {
			s.find(record.WrongHistory, "holds a call more often than the model made it: %s", show(spare.Call))
		}
	}
}

// isSound reports whether a client could have run the call. Any other it may drop or mend.
func (s *step) isSound(call spec.Call) bool {
	tools := s.from.asked.Tools
	return call.Name != "" && rawjson.IsObject(wire.OrEmpty(call.Arguments)) &&
		(len(tools) == 0 || slices.Contains(wire.ToolNames(tools), call.Name))
}

// isAnswered reports whether the request has a new result under a call's id.
// If the call is missing there, that is its own finding.
func (s *step) isAnswered(call spec.Call) bool {
	count := func(request *wire.Request) (n int) {
		for _, item := range request.Items {
			if item.Kind == wire.Result && item.Call.ID == call.ID {
				n++
			}
		}
		return n
	}
	sharing := slice.Keep(s.from.said.Calls, func(other spec.Call) bool { return other.ID == call.ID })
	return count(s.next)-count(s.from.asked) >= len(sharing)
}

// checkArguments judges an echo whose arguments differ from the call's.
// A client may add defaults, drop nulls and convert types.
func (s *step) checkArguments(call spec.Call, echo wire.Echo) {
	var asked, held map[string]json.RawMessage
	_ = json.Unmarshal([]byte(wire.OrEmpty(call.Arguments)), &asked) // the call is sound
	if json.Unmarshal([]byte(wire.OrEmpty(echo.Arguments)), &held) != nil {
		s.find(record.WrongHistory, "has damaged the arguments of %s\nit holds: %s", show(call), clip(echo.Arguments))
		return
	}
	value := func(raw json.RawMessage) string { return rawjson.Canonical(rawjson.Unquote(string(raw))) }
	for name, raw := range asked {
		switch want, got := value(raw), value(held[name]); {
		case want == got, want == "null":
		case len(held) == 0:
			s.find(record.WrongHistory, "has emptied the arguments of %s", show(call))
		case got != "" && onlyASCII(want) == onlyASCII(got):
			s.doubt = "spells the arguments of " + show(call) +
				" in other characters, which a recorder's wrong charset would explain"
		default:
			s.find(record.WrongHistory, "has changed the arguments of %s\nit holds: %s",
				show(call), clip(echo.Arguments))
		}
	}
}

func onlyASCII(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }), "")
}

func show(call spec.Call) string {
	if call.ID == "" {
		return clip(call.Name + " " + call.Arguments)
	}
	return fmt.Sprintf("%s (%s)", clip(call.Name+" "+call.Arguments), clip(call.ID))
}

func clip(text string) string { return safe.Brief(text, 200) }
