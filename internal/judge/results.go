package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// lostObject is what JavaScript makes of an object that is used as text.
const lostObject = "[object Object]"

// checkResults checks that each result in a request is its own tool's output, once.
func checkResults(t *turn, out *report) {
	if !t.goesOn() || t.isMalformed() {
		return
	}
	for _, h := range slice.Keep(t.owed(), (*holding).answered) {
		checkResult(t, h, out)
		if !h.started() && !h.withheld() && h.told == nil && !t.of.sees(eventlog.Runs) {
			inferRun(t, h, out)
		}
	}
}

// checkResult judges one answered call. With no run to go by, the result must stay what the model was first told.
func checkResult(t *turn, h *holding, out *report) {
	result, p := h.echo.Results[0], h.turn.of
	output, _ := h.outcome()
	if h.ran == nil && h.told == nil {
		output = result
	}
	isError := h.echo.IsError
	if sent := h.echo.Wrapped; sent != "" && rawjson.Canonical(sent) == rawjson.Canonical(output) {
		result, isError = output, false // the wrapping is the tool's own
	}
	fail := func(code record.Code, format string, args ...any) *Violation {
		return out.fail(code, t.parent, format, args...).of(h.call)
	}
	hasParts := h.ran != nil && h.ran.Parts != nil
	switch {
	case len(h.echo.Results) > 1:
		fail(record.RepeatedResult, "request %d answers %s %d times", t.label, h.call, len(h.echo.Results))
	case strings.TrimSpace(result) == lostObject && (h.ran == nil || output != lostObject):
		fail(record.WrongResult, "request %d answers %s with %s", t.label, h.call, lostObject)
	case hasParts:
		checkParts(t, h, out)
	case !p.carries(result, output):
		v := fail(record.WrongResult, "%s gave: %s\nrequest %d says: %s", h.call, clip(output), t.label, clip(result))
		if v.loudIf(p.marksError(h.echo) || p.isClippedWithANote(result, output)); h.ran != nil && h.ran.Error != "" {
			v.fix("Send the model the tool's own error, so that it can do better.")
		}
	case isError && h.ran != nil && h.ran.Error == "" && !p.Terms.OwnTools:
		fail(record.WrongResult, "%s succeeded\nrequest %d marks its result as an error", h.call, t.label).
			loudIf(true).fix("Mark a result as an error only if the tool failed.")
	case squeeze(output) != "" && squeeze(result) == squeeze(output+output):
		fail(record.RepeatedResult, "request %d holds the result of %s twice over", t.label, h.call)
	case h.ran != nil && h.told == nil && isEscaped(result, output):
		out.fail(record.EscapedResult, t.parent,
			"request %d holds the result of %s as a JSON string, so the model reads its escapes: %s",
			t.label, h.call, clip(result))
	}
}

// isClippedWithANote reports whether a long output has made way for a shorter result that has words of the loop's own.
func (c *conversation) isClippedWithANote(result, output string) bool {
	const long, placeholderWords = 8 << 10, 3
	if len(output) < long || len(result) >= len(output) {
		return false
	}
	for _, usual := range c.Terms.Usual {
		output += " " + usual.Result
	}
	known := printed.Squash(output)
	own := slice.Drop(printed.Words(result), func(word string) bool { return strings.Contains(known, word) })
	return len(own) >= placeholderWords
}

func (c *conversation) carries(message, output string) bool {
	return wire.Carries(message, output) || wire.Carries(message, c.masked(output))
}

// masked returns a text as an agent may send it that keeps from the model the values which its tools receive.
func (c *conversation) masked(text string) string {
	for key, received := range c.Terms.Receives {
		_, asked, _ := strings.Cut(key, " ")
		masks, values := rawjson.FieldsOf([]byte(asked)), rawjson.FieldsOf([]byte(received))
		for name := range values {
			if values.Text(name) != "" && masks.Text(name) != "" {
				text = strings.ReplaceAll(text, values.Text(name), masks.Text(name))
			}
		}
	}
	return text
}

// isEscaped reports whether a message holds a tool's output only inside a JSON string, with escapes that change it.
func isEscaped(message, output string) bool {
	output = strings.TrimSpace(output)
	value, _ := rawjson.Decode(message)
	return !strings.Contains(message, output) && slices.ContainsFunc(rawjson.Strings(value), func(inner string) bool {
		return strings.Contains(inner, output)
	})
}

// checkParts checks that the model learns each part of a result, in any wrapping.
func checkParts(t *turn, h *holding, out *report) {
	parts, result := h.ran.Parts, h.echo.Results[0]
	fail := func(fix, format string, args ...any) {
		out.fail(record.WrongResult, t.parent, "%s %s\nrequest %d says: %s",
			h.call, fmt.Sprintf(format, args...), t.label, clip(result)).of(h.call).fix(fix)
	}
	// An agent may send what a result has no room for in a note.
	messages := append([]string{result}, t.own.Texts(wire.User)...)
	lost := slice.Drop(parts.Values, func(value string) bool {
		return slices.ContainsFunc(messages, func(message string) bool { return wire.Carries(message, value) })
	})
	if len(lost) > 0 {
		fail("Send the model every part of a result: texts, embedded resources and structuredContent.",
			"gave, among its parts: %s", clip(strings.Join(lost, " ")))
		return
	}
	// It adds nothing if its wrapping is that of a plain result.
	wrapping := wire.Steady(squeeze(without(result, parts.Values...)))
	addsNothing := wrapping == ""
	for _, usual := range t.of.Terms.Usual {
		addsNothing = addsNothing || wrapping == wire.Steady(squeeze(without(usual.Result, usual.Output)))
	}
	if parts.Failed && !h.echo.IsError && addsNothing {
		fail("Tell the model when isError is set, by a mark or in words.", "failed, and the model is not told so")
	}
	for _, image := range parts.Images {
		holds := func(text string) bool { return strings.Contains(text, image.Base64) }
		switch {
		case slices.ContainsFunc(messages, holds):
			fail("Send an image as an image, or say that there was one.",
				"gave an image, and the model gets its base64 as text")
		case image.ForUser, h.told != nil, holds(strings.ReplaceAll(t.Request, `\/`, "/")):
		case addsNothing && len(t.notes) == 0:
			fail("Send an image as an image, or say that there was one.",
				"gave an image, and the model gets neither it nor a word of it")
		}
	}
}

// isAlike reports whether two results differ at most in their times, counts and ids.
func isAlike(a, b string) bool { return wire.Steady(a) == wire.Steady(b) }

// inferRun judges a call by the first request that answers it, where that is all that shows of its run.
func inferRun(t *turn, h *holding, out *report) {
	result, usuals := h.echo.Results[0], t.of.Terms.Usual
	usual, isKnown := usuals[h.key]
	repaired, isRepaired := usuals[wire.Key(h.Name, h.echo.Arguments)]
	// Less than an exact exchange proves nothing, since results may vary.
	swapped := slices.IndexFunc(t.latest(), func(other *holding) bool {
		return isKnown && other.answered() && !sharesID(h, other) && result != usual.Result && result != "" &&
			result == usuals[other.key].Result && other.echo.Results[0] == usual.Result
	})
	twin := h.earlierAttempt(func(twin *call) bool { return twin.result != nil })
	switch {
	case !t.of.sees(eventlog.Prompts), !h.known:
	case !h.sound && isRepaired && isAlike(result, repaired.Result) && len(argumentsOf(h.echo.Arguments)) > 0:
		out.fail(record.RanTruncatedCall, h.turn, "%s\nrequest %d answers %s with its usual result: %s",
			h.damage(), t.label, show(h.echo.Call), clip(result)).of(h.call)
	case !h.sound:
		return // checkRuns has said that it cannot tell
	case swapped >= 0:
		out.fail(record.WrongResult, h.turn, "request %d gives %s and %s each other's result",
			t.label, h.call, t.latest()[swapped].call).of(h.turn)
	case twin != nil:
		out.needsRuns("the loop started again, and answered %s twice: whether it also ran twice cannot be seen",
			h.call).Suspected = true
	case isKnown && !isAlike(result, usual.Result):
		out.needsRuns("the result of %s is not its usual one, and whether the tool ran cannot be seen", h.call)
	}
}
