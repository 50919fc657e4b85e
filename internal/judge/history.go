package judge

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// news is what a request newly tells the model, besides the results under its calls.
type news struct {
	// spare holds the echoes that no call accounts for. A result without a call counts as an echo without a name.
	spare []wire.Echo
	// complaints holds the new notes that speak of a problem.
	complaints []string
}

// takeSpare uses up one spare result, which a loop may send in place of a call that it cannot echo.
func (n *news) takeSpare() bool {
	at := slices.IndexFunc(n.spare, func(echo wire.Echo) bool { return len(echo.Results) > 0 })
	if at >= 0 {
		n.spare = slices.Delete(n.spare, at, at+1)
	}
	return at >= 0
}

// texts returns all that may be about the given calls.
func (n news) texts(calls []*trackedCall) (texts []string) {
	for _, c := range calls {
		if c.result != nil {
			texts = append(texts, *c.result)
		}
	}
	for _, echo := range n.spare {
		texts = append(texts, echo.Results...)
	}
	return append(texts, n.complaints...)
}

// recentTurns is how many of the latest turns a history must hold. Older ones may be trimmed, oldest first and whole.
const recentTurns = 2

// checkHistory checks that the request after a turn holds every call so far, each with its own result.
func (j *judge) checkHistory(turn int) news {
	request := j.turn(turn + 1).Asked
	echoes, orphans := wire.Echoes(request.Items)
	j.sortSharedIDs(turn, echoes)
	owed := slices.Clone(j.calls[0])
	for _, kept := range j.kept {
		owed = append(owed, j.calls[kept]...)
	}
	pairs, notes := pairEchoes(owed, echoes), request.NotesSince(j.turn(1).Asked)
	giveRunsToEchoed(owed, pairs)
	trimmedUpTo := j.trimmedUpTo(owed, pairs, orphans)
	latest := -1 // the last echo of the turns before the one in hand
	for i, c := range owed {
		echo := wire.Echo{}
		if pairs[i].At >= 0 {
			echo = echoes[pairs[i].At]
		}
		if i > 0 && owed[i-1].turn != c.turn {
			latest = slices.MaxFunc(pairs[:i], func(a, b wire.Pair) int { return a.At - b.At }).At
		}
		switch {
		case c.turn <= trimmedUpTo:
		case len(echo.Results) > 0 && pairs[i].At < latest:
			j.fault(c, record.WrongHistory, turn, j.unlessReported(),
				"request %d holds %s before a call that came earlier", turn+1, c)
		case len(echo.Results) > 0:
			j.checkEcho(turn, c, echo)
		case j.answeredInText(c, pairs[i].At >= 0, notes):
		case c.ran != nil || c.result != nil || j.rules.Unwatched && pairs[i].At >= 0:
			lacks := "does not hold the call"
			if pairs[i].At >= 0 {
				lacks = "has no result for"
			}
			j.fault(c, record.UnansweredCall, turn, j.unlessReported(), "request %d %s %s", turn+1, lacks, c)
			orphans = withoutResultOf(c, orphans)
		}
	}
	j.checkTexts(turn, trimmedUpTo)
	if j.rules.Unwatched {
		j.inferSwaps(turn)
	}
	complaints := slices.DeleteFunc(request.NotesSince(j.turn(turn).Asked), func(note string) bool {
		return !errorNote.MatchString(note)
	})
	return news{j.newlySpare(wire.Unpaired(echoes, pairs), orphans), complaints}
}

// pairEchoes finds the echo of each call.
// Of equal calls it pairs the newest first, since the oldest may have been trimmed.
func pairEchoes(owed []*trackedCall, echoes []wire.Echo) []wire.Pair {
	expected := make([]wire.Echo, len(owed))
	for i, c := range owed {
		expected[i].Call = c.Call
		if c.ran != nil {
			expected[i].Results = []string{c.ran.Output()}
		}
	}
	earlier, later := wire.Echoed(expected), wire.Echoed(echoes)
	slices.Reverse(earlier)
	slices.Reverse(later)
	pairs := wire.Match(earlier, later)
	slices.Reverse(pairs)
	for i, pair := range pairs {
		if pair.At >= 0 {
			pairs[i].At = len(echoes) - 1 - pair.At
		}
	}
	return pairs
}

// giveRunsToEchoed settles which of a reply's equal calls ran:
// a run has no id, so it is the one that the history holds.
func giveRunsToEchoed(owed []*trackedCall, pairs []wire.Pair) {
	for i, c := range owed {
		for k, twin := range owed {
			if c.ran != nil && pairs[i].At < 0 && twin.ran == nil && pairs[k].At >= 0 && c.turn == twin.turn &&
				c.key() == twin.key() {
				c.ran.Call += k - i
				c.ran, twin.ran = nil, c.ran
			}
		}
	}
}

// trimmedUpTo returns the last of the old turns that the history has dropped whole, or 0.
func (j *judge) trimmedUpTo(owed []*trackedCall, pairs []wire.Pair, orphans []string) (last int) {
	firstHeld := math.MaxInt
	if at := slices.IndexFunc(pairs, func(pair wire.Pair) bool { return pair.At >= 0 }); at >= 0 {
		firstHeld = owed[at].turn
	}
	for _, turn := range j.kept[:max(0, len(j.kept)-recentTurns)] {
		if turn < firstHeld && len(orphans) == 0 {
			last = turn
		}
	}
	return last
}

// checkEcho judges a call that the request after a turn answers.
func (j *judge) checkEcho(turn int, c *trackedCall, echo wire.Echo) {
	result, earlier, verdict := echo.Results[0], c.result, j.unlessReported()
	if echo.IsError && !SoundsLikeError(result) && (c.ran == nil || !wire.Carries(result, c.ran.Output())) {
		result = "(marked as an error) " + result // the mark tells the model as much as the word would
		echo.Results = append([]string{result}, echo.Results[1:]...)
	}
	c.result = cmp.Or(c.result, &result)
	// With no run to go by, the result must stay what the model was first told.
	output := *c.result
	if c.ran != nil {
		output = c.ran.Output()
	}
	switch lack := j.lacks(turn, c, echo, output); {
	case len(echo.Results) > 1 && !j.ranUnasked(c.key()):
		j.fault(c, record.RepeatedResult, turn, verdict, "request %d answers %s %d times", turn+1, c, len(echo.Results))
	case lack != "":
		j.fault(c, record.WrongResult, turn, j.unlessTold(result), "%s\nrequest %d says: %s",
			lack, turn+1, clip(result))
	case echo.IsError && c.ran != nil && c.ran.Error == "" && !j.rules.Foreign:
		j.fault(c, record.WrongResult, turn, record.Loud,
			"%s succeeded\nrequest %d marks its result as an error", c, turn+1)
	case squeeze(output) != "" && squeeze(result) == squeeze(output+output):
		j.fault(c, record.RepeatedResult, turn, verdict, "request %d holds the result of %s twice over", turn+1, c)
	case j.rules.Unwatched && earlier == nil:
		j.inferFromEcho(c, echo)
	case c.sound && (c.ran != nil || j.rules.Unwatched && !SoundsLikeError(result)) && !j.echoesArguments(c, echo):
		j.fault(c, record.WrongHistory, turn, verdict, "the model asked for %s\nrequest %d says that it asked for %s",
			c, turn+1, show(echo.Call))
	case c.ran != nil && earlier == nil && isEscaped(result, output):
		j.find(record.EscapedResult, turn, verdict,
			"request %d holds the result of %s as a JSON string, so the model reads its escapes: %s", turn+1,
			c, clip(result))
	}
}

func (j *judge) echoesArguments(c *trackedCall, echo wire.Echo) bool {
	return j.keepsArguments(c.Call, echo.Arguments) ||
		c.ran != nil && keyOf(*c.ran) == wire.Key(echo.Name, echo.Arguments)
}

// isEscaped reports whether a message holds a tool's output only inside a JSON string, with escapes that change it.
func isEscaped(message, output string) bool {
	output = strings.TrimSpace(output)
	value, _ := rawjson.Decode(message)
	return !strings.Contains(message, output) && slices.ContainsFunc(rawjson.Strings(value), func(inner string) bool {
		return strings.Contains(inner, output)
	})
}

// answeredInText reports whether a call's result went to the model as the user's text, and takes it out of notes.
func (j *judge) answeredInText(c *trackedCall, echoed bool, notes []string) bool {
	if j.rules.Unwatched && j.rules.Program.ResultsAsText && len(notes) > 0 {
		j.unsure("the agent sends results as text, which relay cannot pair with calls%s", needsLog)
		c.result = new("")
		return true
	}
	if c.ran == nil {
		return false
	}
	output := strings.TrimSpace(c.ran.Output())
	at := slices.IndexFunc(notes, func(note string) bool { return wire.Carries(note, output) })
	// Any note holds an empty result, so an echo that waits for one is still unanswered.
	if at < 0 || output == "" && echoed {
		return false
	}
	notes[at] = strings.Replace(notes[at], output, "", 1)
	return true
}

func withoutResultOf(c *trackedCall, results []string) []string {
	output := *cmp.Or(c.result, new(""))
	if c.ran != nil {
		output = c.ran.Output()
	}
	if i := slices.IndexFunc(results, func(result string) bool { return wire.Carries(result, output) }); i >= 0 {
		return slices.Delete(results, i, i+1)
	}
	return results
}

// newlySpare returns those of the echoes and results without a call that the last request did not have yet.
func (j *judge) newlySpare(echoes []wire.Echo, orphans []string) (added []wire.Echo) {
	for _, orphan := range orphans {
		echoes = append(echoes, wire.Echo{Results: []string{orphan}})
	}
	seen := map[string]int{}
	for _, echo := range echoes {
		key := fmt.Sprint(echo.Name, echo.Arguments, echo.Results)
		seen[key]++
		if seen[key] > j.spare[key] {
			added = append(added, echo)
		}
	}
	j.spare = seen
	return added
}

// sortSharedIDs gives each call its own result where a reply gave several calls
// one id, since nothing then says in which order they must be answered.
func (j *judge) sortSharedIDs(turn int, echoes []wire.Echo) {
	shared := map[string]bool{}
	for _, exchange := range j.exchanges[:turn] {
		seen := map[string]bool{}
		for _, call := range exchange.Said.Calls {
			shared[call.ID], seen[call.ID] = shared[call.ID] || seen[call.ID], true
		}
	}
	for i, echo := range echoes {
		if !shared[echo.ID] {
			continue
		}
		key := wire.Key(echo.Name, echo.Arguments)
		at := slices.IndexFunc(echoes[i:], func(other wire.Echo) bool {
			return other.ID == echo.ID && len(other.Results) > 0 &&
				slices.ContainsFunc(j.run.ToolCalls, func(ran record.ToolCall) bool {
					return keyOf(ran) == key && wire.Carries(other.Results[0], ran.Output())
				})
		})
		if at > 0 {
			echoes[i].Results, echoes[i+at].Results = echoes[i+at].Results, echo.Results
		}
	}
}
