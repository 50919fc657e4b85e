package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// recentPrompts is how many of the latest prompts that were answered a history must hold. Older ones may be trimmed.
const recentPrompts = 2

// lastAsked returns where a prompt last stands in a history, or -1.
// An item that is just the prompt goes before one that quotes it.
func lastAsked(items []wire.Item, prompt string) int {
	prompt = strings.TrimSpace(prompt)
	for _, matches := range []func(text, prompt string) bool{strings.EqualFold, strings.Contains} {
		for at, item := range slices.Backward(items) {
			if item.Kind == wire.User && matches(strings.TrimSpace(item.Text), prompt) {
				return at
			}
		}
	}
	return -1
}

// withoutEarlierPrompts returns the exchanges as if the prompt had opened the conversation.
func withoutEarlierPrompts(exchanges []wire.Exchange, prompt string) []wire.Exchange {
	exchanges = slices.Clone(exchanges)
	for i, exchange := range exchanges {
		own, at := *exchange.Asked, max(0, lastAsked(exchange.Asked.Items, prompt))
		instructions := slice.Keep(own.Items[:at], func(item wire.Item) bool { return item.Kind == wire.System })
		own.Items = append(instructions, own.Items[at:]...)
		exchanges[i].Asked = &own
	}
	return exchanges
}

// completed reports whether the prompt ended in an answer of the model's.
func (j *judge) completed() bool {
	last := len(j.exchanges)
	if last == 0 || j.run.Error != "" || j.run.Ending != "" {
		return false
	}
	said := j.turn(last).Said
	return said.Failure == nil && len(said.Calls) == 0 && spoken(said.Text) != ""
}

// checkMemory checks that each request holds the earlier prompts, once, with each call beside its result.
func (j *judge) checkMemory() {
	if len(j.earlier) == 0 {
		return
	}
	if slices.ContainsFunc(j.earlier, func(past *judge) bool { return past.calls == nil }) {
		j.unsure("an earlier prompt could not be judged, so relay cannot tell what the history should hold")
		return
	}
	for turn := 1; turn <= len(j.whole); turn++ {
		request := j.whole[turn-1].Asked
		r := recall{judge: j, turn: turn}
		if at := lastAsked(request.Items, j.rules.Prompt); at >= 0 && len(request.Unresolved) == 0 {
			r.checkRepeats(request)
			r.check(request.Items[:at])
		}
		if r.faulted {
			return // every later request would show the same
		}
	}
	if past := j.earlier[len(j.earlier)-1]; past.completed() && len(j.whole) > 0 {
		j.checkPrefix(1, past.whole[len(past.whole)-1].Asked, "the last request of the prompt before")
	}
}

// A recall is what one request holds of the earlier prompts, while that is being judged.
type recall struct {
	*judge
	turn    int
	faulted bool
}

// fail records the first thing that is wrong, since the rest tends to follow from it.
func (r *recall) fail(code record.Code, verdict record.Verdict, format string, args ...any) {
	if !r.faulted || verdict == record.Silent && !r.found(code) {
		r.find(code, r.turn, verdict, "request %d %s", r.turn, fmt.Sprintf(format, args...))
	}
	r.faulted = true
}

// timesAsked counts the given prompts that have the text.
func timesAsked(prompts []*judge, text string) int {
	return len(slice.Keep(prompts, func(past *judge) bool { return squeeze(past.rules.Prompt) == squeeze(text) }))
}

func (r *recall) checkRepeats(request *wire.Request) {
	all := append(slices.Clone(r.earlier), r.judge)
	for i, asked := range all {
		if prompt := asked.rules.Prompt; timesHeld(request, prompt) > timesAsked(all, prompt) {
			r.fail(record.WrongHistory, r.unlessReported(), "holds prompt %d more often than it was asked: %q",
				i+1, clip(prompt))
		}
	}
}

// check cuts a history at the recent prompts, the newest first, and judges each part by its own prompt.
func (r *recall) check(history []wire.Item) {
	older := r.earlier
	for answered := 0; len(older) > 0 && answered < recentPrompts && !r.faulted; {
		past, number := older[len(older)-1], len(older)
		older = older[:number-1]
		prompt := past.rules.Prompt
		at := lastAsked(history, prompt)
		switch {
		case past.completed() && at < 0:
			r.fail(record.LostHistory, r.unlessReported(), "does not hold prompt %d: %q", number, clip(prompt))
			return
		case past.completed():
			answered++
		case at < 0 || timesHeld(&wire.Request{Items: history}, prompt) <= timesAsked(older, prompt) &&
			timesAsked(older, prompt) > 0:
			// It was dropped whole. That is a milder fault, which must not hide the loss of an earlier prompt.
			dropped := recall{judge: r.judge, turn: r.turn}
			dropped.checkCalls([]*judge{past}, nil, number)
			defer func() { r.faulted = r.faulted || dropped.faulted }()
			continue
		}
		r.checkCalls([]*judge{past}, history[at+1:], number)
		r.checkTexts(past, history[at+1:], number)
		history = history[:at]
	}
	if !r.faulted {
		r.checkCalls(older, history, 0)
	}
}

// lastTurns returns the turns of a prompt that a history may hold, and the first of those that it must.
func (j *judge) lastTurns() (turns []int, owedFrom int) {
	if len(j.exchanges) == 0 {
		return nil, 0
	}
	turns = append(slices.Clone(j.kept), len(j.exchanges))
	return turns, turns[max(0, len(j.kept)-recentTurns)]
}

// checkCalls judges the calls in a part of a history.
// Number is that of its one prompt, or 0 for the old prompts, of which nothing is owed.
func (r *recall) checkCalls(prompts []*judge, part []wire.Item, number int) {
	var calls []*trackedCall
	promptOf := map[*trackedCall]*judge{}
	for _, past := range prompts {
		turns, _ := past.lastTurns()
		for _, turn := range append([]int{0}, turns...) {
			for _, c := range past.calls[turn] {
				calls, promptOf[c] = append(calls, c), past
			}
		}
	}
	echoes, orphans := wire.Echoes(part)
	pairs := pairEchoes(calls, echoes)
	for i, c := range calls {
		if pairs[i].At >= 0 {
			r.checkEcho(promptOf[c], c, echoes[pairs[i].At])
		} else if number > 0 && !c.faulted {
			r.checkMissing(promptOf[c], c, part, number)
		}
	}
	for _, orphan := range orphans {
		r.fail(record.UnansweredCall, r.unlessReported(),
			"holds a result of an earlier prompt without its call: %s", clip(orphan))
	}
	spareBefore := slices.ContainsFunc(prompts, func(past *judge) bool { return len(past.spare) > 0 })
	if spare := wire.Unpaired(echoes, pairs); len(spare) > 0 && !spareBefore {
		r.fail(record.WrongHistory, r.unlessReported(),
			"holds %s more often than the model asked for it, or under another prompt", show(spare[0].Call))
	}
}

// outcome returns what came of a call, and whether anything is known to have.
func (c *trackedCall) outcome() (string, bool) {
	if c.ran != nil {
		return c.ran.Output(), true
	}
	return *cmp.Or(c.result, new("")), c.result != nil
}

func (r *recall) checkEcho(past *judge, c *trackedCall, echo wire.Echo) {
	output, known := c.outcome()
	cancelled := past.run.CancelledMS > 0 && c.result == nil // the loop may say so in place of a result
	switch verdict := r.unlessReported(); {
	case len(echo.Results) == 0:
		r.fail(record.UnansweredCall, verdict, "has no result for this call of an earlier prompt: %s", c)
	case c.faulted:
	case len(echo.Results) > 1:
		r.fail(record.RepeatedResult, verdict, "answers %s %d times", c, len(echo.Results))
	case known && !cancelled && !wire.Carries(echo.Results[0], output):
		r.fail(record.WrongResult, r.unlessTold(echo.Results[0]), "says that %s gave: %s\nit gave: %s",
			c, clip(echo.Results[0]), clip(output))
	case known && c.sound && !past.echoesArguments(c, echo):
		r.fail(record.WrongHistory, verdict, "says that the model asked for %s\nit asked for %s", show(echo.Call), c)
	}
}

// checkMissing judges a call that the history has dropped, with its result.
func (r *recall) checkMissing(past *judge, c *trackedCall, part []wire.Item, number int) {
	output, known := c.outcome()
	_, owedFrom := past.lastTurns()
	asText := slices.ContainsFunc(part, func(item wire.Item) bool {
		return item.Kind == wire.User && wire.Carries(item.Text, output)
	})
	switch {
	case !known || c.turn < owedFrom || asText:
	case past.completed():
		r.fail(record.LostHistory, r.unlessReported(), "holds prompt %d without its call %s", number, c)
	case past.run.CancelledMS == 0: // to cancel a prompt may well be to take it back
		// The caller knows that the prompt failed, so this is not silent.
		r.fail(record.LostHistory, record.Loud,
			"has forgotten a tool that ran before prompt %d failed, so the model may ask for it again: %s", number, c)
	}
}

// checkTexts checks that a part of a history holds what the model said in one prompt, in order and with nothing added.
func (r *recall) checkTexts(past *judge, part []wire.Item, number int) {
	if !past.completed() || past.found(record.LostText) || past.found(record.InventedText) {
		return // A loop may keep half a reply, and note why it ends there.
	}
	held := (&wire.Request{Items: part}).TextOf(wire.Text)
	turns, owedFrom := past.lastTurns()
	rest := squeeze(held)
	for _, turn := range turns {
		text := spoken(past.turn(turn).Said.Text)
		_, after, found := strings.Cut(rest, squeeze(strings.ReplaceAll(text, wire.ByteOrderMark, "")))
		if found {
			rest = after
		} else if turn >= owedFrom && past.turn(turn).Said.Failure == nil &&
			!strings.Contains(text, wire.ByteOrderMark) {
			r.fail(record.LostHistory, r.unlessReported(), "holds prompt %d without what the model said: %q",
				number, clip(text))
			return
		}
	}
	last := len(past.exchanges)
	added := without(held, past.wordsUpTo(last)...)
	spellsCall := slices.ContainsFunc(slices.Concat(past.calls...), func(c *trackedCall) bool {
		return strings.Contains(added, c.Name)
	})
	if added != "" && squeeze(added) == squeeze(spoken(past.turn(last).Said.Text)) {
		r.fail(record.WrongHistory, r.unlessReported(), "holds the answer to prompt %d twice: %q", number, clip(added))
	} else if len(strings.Fields(added)) > placeholderWords && !spellsCall {
		r.fail(record.InventedText, r.unlessReported(), "says that the model said %q after prompt %d",
			clip(added), number)
	}
}
