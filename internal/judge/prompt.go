package judge

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// checkPrompts checks that a request holds the system prompt and the user's question, each once,
// whole and in its place.
func (j *judge) checkPrompts(turn int) {
	request, first := j.turn(turn).Asked, j.turn(1).Asked
	if request.Err != nil || len(request.Unresolved) > 0 || j.found(record.LostPrompt) {
		return
	}
	if problem := cmp.Or(j.systemProblem(request, first), j.questionProblem(request, first)); problem != "" {
		j.find(record.LostPrompt, turn, j.unlessReported(), "request %d %s", turn, problem)
	}
	if turn > 1 && j.turn(turn).Step != wire.Restart {
		j.checkPrefix(turn, j.whole[turn-2].Asked, fmt.Sprint("request ", turn-1))
	}
}

// changing matches what a system prompt may hold that differs from request to request: a time, a count or an id.
var changing = regexp.MustCompile(`[\pL\d]*\d[\pL\d]*( ?[AaPp][Mm]\b)?`)

// Steady returns a text with all that may change from request to request replaced by one mark.
func Steady(text string) string { return changing.ReplaceAllLiteralString(text, "0") }

func (j *judge) systemProblem(request, first *wire.Request) string {
	system := request.TextOf(wire.System)
	if given := strings.TrimSpace(j.rules.System); given != "" {
		// Some models have no system role, so it may stand in a user's message.
		if !strings.Contains(system, given) &&
			(request.Items[0].Kind != wire.User || !strings.Contains(request.Items[0].Text, given)) {
			return fmt.Sprintf("does not hold the system prompt; it has %q", clip(system))
		}
		if strings.Count(system, given) > 1 {
			return "holds the system prompt more than once"
		}
		return ""
	}
	// An agent may move it into the user's messages, for a provider that seems to refuse it.
	held := strings.Join(append(request.NotesSince(first), system), "\n")
	steady, was := Steady(held), Steady(first.TextOf(wire.System))
	for line := range strings.Lines(was) {
		if line = strings.TrimSpace(line); !strings.Contains(steady, line) {
			return fmt.Sprintf("lacks this of the first request's system prompt: %q", clip(line))
		}
	}
	if opening := slice.First(first.Texts(wire.System)); len(opening) > 0 &&
		timesHeld(request, opening) > timesHeld(first, opening) {
		return "holds the system prompt more than once"
	}
	return ""
}

// timesHeld counts the items that are just the given text, and counts one that says it twice over as two.
// A reminder that quotes the text is neither.
func timesHeld(request *wire.Request, text string) (times int) {
	text = squeeze(wire.WithoutClock(text))
	for _, item := range request.Items {
		if item.Kind != wire.System && item.Kind != wire.User {
			continue
		}
		if held := squeeze(wire.WithoutClock(item.Text)); held == text {
			times++
		} else if held == text+text {
			times += 2
		}
	}
	return times
}

func (j *judge) questionProblem(request, first *wire.Request) string {
	questions := []string{j.rules.Prompt}
	if j.rules.Prompt == "" {
		questions = OpeningQuestions(first)
	}
	var missing []string
	for _, question := range questions {
		at := indexOfQuestion(request, question)
		switch {
		case at < 0:
			missing = append(missing, question)
		case timesHeld(request, question) > 1 &&
			(j.rules.Prompt != "" || timesHeld(request, question) > timesHeld(first, question)):
			return fmt.Sprintf("holds the user's question more than once: %q", clip(question))
		case len(questions) == 1 && callsBefore(request, at) > callsBefore(first, len(first.Items)):
			return "holds the user's question after the calls that it led to"
		}
	}
	if len(missing) == 0 {
		return ""
	} else if len(missing) < len(questions) {
		j.unsure("a later request lacks a message of the first, "+
			"and relay cannot tell whether that was the user's question: %q", clip(missing[0]))
		return ""
	}
	return fmt.Sprintf("does not hold the user's question %q; it has %q",
		clip(missing[0]), clip(request.TextOf(wire.User)))
}

// OpeningQuestions returns the user's messages that end a first request. One of them is the question.
func OpeningQuestions(first *wire.Request) (questions []string) {
	for _, item := range first.Items {
		if item.Kind == wire.User && strings.TrimSpace(item.Text) != "" {
			questions = append(questions, item.Text)
		} else if item.Kind != wire.User && item.Kind != wire.System {
			questions = nil
		}
	}
	return questions
}

// HoldsQuestion reports whether a message of the user's holds the question.
func HoldsQuestion(request *wire.Request, question string) bool {
	return indexOfQuestion(request, question) >= 0
}

func indexOfQuestion(request *wire.Request, question string) int {
	question = strings.TrimSpace(question)
	return slices.IndexFunc(request.Items, func(item wire.Item) bool {
		return item.Kind == wire.User && (strings.Contains(item.Text, question) ||
			strings.Contains(wire.WithoutClock(item.Text), wire.WithoutClock(question)))
	})
}

func callsBefore(request *wire.Request, index int) int {
	echoes, _ := wire.Echoes(request.Items[:index])
	return len(echoes)
}

// checkPrefix shows a request that does not start as the one before it did, so that no provider can use its cache.
func (j *judge) checkPrefix(turn int, earlier *wire.Request, itsName string) {
	request := j.whole[turn-1].Asked
	switch {
	case j.found(record.UnstablePrefix):
	case !SameTools(earlier.Tools, request.Tools):
		j.find(record.UnstablePrefix, turn, j.unlessReported(),
			"request %d has other tools than %s, or has them in another order: %s", turn, itsName,
			clip(strings.Join(wire.ToolNames(request.Tools), ", ")))
	case !slices.Equal(earlier.Items, request.Items[:min(len(earlier.Items), len(request.Items))]):
		j.find(record.UnstablePrefix, turn, j.unlessReported(), "request %d does not start with the history of %s",
			turn, itsName)
	}
}

// SameTools reports whether two requests offer the same tools, in the same order.
func SameTools(a, b []spec.Tool) bool {
	return slices.EqualFunc(a, b, func(a, b spec.Tool) bool {
		return a.Name == b.Name && a.Description == b.Description &&
			(bytes.Equal(a.Parameters, b.Parameters) ||
				rawjson.Canonical(string(a.Parameters)) == rawjson.Canonical(string(b.Parameters)))
	})
}

// squeeze takes all white space out of a text.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
