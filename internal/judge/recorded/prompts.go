package recorded

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// checkQuestion checks that a request in the middle of a task still says what the task is.
func (s *step) checkQuestion() {
	if s.extends || len(s.questions) == 0 ||
		slices.ContainsFunc(s.questions, func(question string) bool { return judge.HoldsQuestion(s.next, question) }) {
		return
	}
	if s.hasNewText() {
		s.doubt = "has other text in place of the user's question, and relay cannot tell whether that is a fair summary"
	} else {
		s.find(record.LostPrompt, "no longer holds the user's question, and has nothing in its place: %q",
			clip(s.questions[len(s.questions)-1]))
	}
	s.questions = nil
}

// hasNewText reports whether the request holds anything that is neither from the earlier one,
// nor the reply or its results.
func (s *step) hasNewText() bool {
	name := func(item wire.Item) wire.Item {
		return wire.Item{Kind: item.Kind, Text: judge.Steady(strings.TrimSpace(item.Text)), Call: item.Call}
	}
	known := map[wire.Item]bool{name(wire.Item{Kind: wire.Text, Text: s.from.said.Text}): true}
	isText := func(item wire.Item) bool {
		return item.Kind == wire.Served || item.Kind != wire.Result && strings.TrimSpace(item.Text) != ""
	}
	for _, item := range s.from.asked.Items {
		if isText(item) {
			known[name(item)] = true
		}
	}
	return slices.ContainsFunc(s.next.Items, func(item wire.Item) bool { return isText(item) && !known[name(item)] })
}

// checkSystem checks that the same agent still has a system prompt. It may change it, or move it to the user's name.
func (s *step) checkSystem() {
	first := s.from.asked.Items[0]
	was := strings.TrimSpace(first.Text)
	if first.Kind == wire.System && was != "" && strings.TrimSpace(s.next.TextOf(wire.System)) == "" &&
		!s.hasNewText() {
		s.find(record.LostPrompt, "no longer holds the system prompt: %q", clip(was))
	}
}

// checkDoubling finds a history that holds the earlier one twice.
// A reminder may repeat, but not all that the user said.
func (s *step) checkDoubling() {
	// What follows the model's last words is new, and a user may well say the same again.
	end := len(s.next.Items)
	for end > 0 && (s.next.Items[end-1].Kind == wire.User || s.next.Items[end-1].Kind == wire.System) {
		end--
	}
	before, after := countTexts(s.from.asked.Items, wire.User), countTexts(s.next.Items[:end], wire.User)
	doubled := len(before) > 0
	for text, times := range before {
		doubled = doubled && after[text] >= 2*times
	}
	if users := s.from.asked.Texts(wire.User); doubled {
		s.find(record.WrongHistory, "holds the conversation twice, from %q on", clip(users[0]))
	}
	said := strings.TrimSpace(s.from.said.Text)
	if s.extends && len(s.from.said.Calls) < 2 &&
		countTexts(s.next.Items[len(s.from.asked.Items):], wire.Text)[said] > 1 {
		s.find(record.WrongHistory, "holds the model's last text twice: %q", clip(said))
	}
}

func countTexts(items []wire.Item, kind wire.Kind) map[string]int {
	counts := map[string]int{}
	for _, item := range items {
		if text := strings.TrimSpace(item.Text); item.Kind == kind && text != "" {
			counts[text]++
		}
	}
	return counts
}

// checkPrefix shows a request whose start has changed for no gain, so that the provider cannot use its cache.
// Trimming and compaction change it too, but they are worth their price.
func (s *step) checkPrefix() {
	before, after := s.from.asked, s.next
	if !judge.SameTools(before.Tools, after.Tools) {
		s.find(record.UnstablePrefix,
			"changes the order or the wording of its tools, so that the provider cannot use its cache")
	}
	if s.extends || len(after.Items) <= len(before.Items) {
		return
	}
	at := 0
	for before.Items[at] == after.Items[at] {
		at++
	}
	was, is := before.Items[at], after.Items[at]
	switch {
	case was.Kind != is.Kind:
	case at == 0 && was.Kind == wire.System &&
		(judge.Steady(was.Text) == judge.Steady(is.Text) || after.Items[len(after.Items)-1].Kind == wire.Result):
		s.find(record.UnstablePrefix, "changes its system prompt, so that the provider cannot use its cache")
	case wire.SameButForClock(was.Text, is.Text) && wire.Key(was.Call.Name,
		was.Call.Arguments) == wire.Key(is.Call.Name, is.Call.Arguments) && at < len(before.Items)-1:
		s.find(record.UnstablePrefix,
			"respells a time, an id or arguments in its history, so that the provider cannot use its cache")
	}
}
