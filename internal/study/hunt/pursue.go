package hunt

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

const (
	// mostShrinkRuns limits the runs spent on one failure.
	mostShrinkRuns = 600
	// A shrunk case must fail this many more times in a row.
	confirmations = 3
)

// A found is a Find, and what later failures are compared with.
type found struct {
	Find
	cause cause
}

// A pursuit follows one symptom down to its smallest conversation.
type pursuit struct {
	*hunter
	symptom symptom
	stream  bool
	// seen holds the symptoms of each script tried, since many steps lead to the same one.
	seen map[string]symptoms
}

// pursue shrinks a failure, and keeps it if it repeats.
func (h *hunter) pursue(ctx context.Context, conversation node, stream bool, s symptom) {
	p := &pursuit{hunter: h, symptom: s, stream: stream, seen: map[string]symptoms{}}
	fails := func(n node) bool { return p.shows(p.try(ctx, n)) }
	if !fails(conversation) {
		p.giveUp()
		return
	}
	smallest := shrink(conversation, fails)
	alias := smallest.profile()
	// A failure that needs a chunk to end at some spot also needs the text that puts
	// one there. With a chunk for each character, that text can go.
	if stream && !fails(smallest.with(uncut)) && fails(smallest.with(everyCharacter)) {
		if sharper := shrink(smallest.with(everyCharacter),
			fails); len(sharper.allTraits()) <= len(smallest.allTraits()) {
			smallest = sharper
		}
	}
	minimal := h.err == nil && len(p.seen) < mostShrinkRuns
	c := cause{profile: smallest.profile(), modes: []bool{stream}, symptoms: p.try(ctx, smallest)}
	// An interrupted pursuit keeps what it has: that has failed twice already.
	if !p.repeats(ctx, smallest, stream) && h.err == nil {
		p.giveUp()
		return
	}
	if slices.Contains(h.modes, !stream) && smallest.scenario().Allows(h.api, !stream) &&
		p.repeats(ctx, smallest, !stream) {
		c.modes = []bool{false, true}
	}
	h.known = append(h.known, c, cause{alias, []bool{stream}, c.symptoms})
	h.keep(&found{p.find(smallest, c, minimal), c})
}

func (p *pursuit) giveUp() {
	if p.err == nil {
		p.tally.Unrepeatable++
	}
}

func (p *pursuit) shows(shown symptoms) bool {
	_, ok := shown[p.symptom]
	return ok
}

func (p *pursuit) try(ctx context.Context, conversation node) symptoms {
	s := conversation.scenario()
	replies, _ := json.Marshal(s.Script) // it holds only text and numbers
	key := fmt.Sprintf("%#v %s", s.Tools, replies)
	if _, ok := p.seen[key]; !ok && len(p.seen) < mostShrinkRuns {
		p.seen[key] = p.replay(ctx, conversation, p.stream)
	}
	return p.seen[key]
}

func (p *pursuit) replay(ctx context.Context, conversation node, stream bool) symptoms {
	_, shown := p.play(ctx, conversation, stream)
	if p.err == nil {
		p.tally.ShrinkRuns++
		p.progress(0, 0)
	}
	return shown
}

func (p *pursuit) repeats(ctx context.Context, conversation node, stream bool) bool {
	for range confirmations {
		if !p.shows(p.replay(ctx, conversation, stream)) {
			return false
		}
	}
	return true
}

func (p *pursuit) find(conversation node, c cause, minimal bool) Find {
	needs, s := conversation.describe(), conversation.scenario()
	s.Name, s.About, s.Good = "", "The conversation has "+strings.Join(needs, "; ")+".", p.symptom.code.Fix()
	s.Evidence = scenario.Evidence{
		Grade: "hunted", Note: fmt.Sprintf("%s %s on %s", p.symptom.verdict, p.symptom.code, p.tally.Name),
	}
	if p.api != apis.Default {
		s.APIs = []string{p.tally.API}
	}
	return Find{
		Path: p.tally.Name, API: p.tally.API, Code: p.symptom.code, Verdict: p.symptom.verdict, Stream: c.modes[0],
		BothModes: len(c.modes) > 1,
		Calls:     conversation.calls(), Needs: needs, Detail: c.symptoms[p.symptom], Run: p.tally.Runs,
		Minimal: minimal, Scenario: s,
	}
}

func (f *found) covers(other *found) bool {
	return f.cause.explains(symptom{other.Code, other.Verdict}, other.cause.profile, other.Stream)
}

// keep adds a find, unless an earlier one covers it, and drops the earlier ones that it covers.
func (h *hunter) keep(next *found) {
	if slices.ContainsFunc(h.finds, func(earlier *found) bool { return earlier.covers(next) }) {
		return
	}
	before := len(h.finds)
	h.finds = append(slices.DeleteFunc(h.finds, next.covers), next)
	h.progress(0, len(h.finds)-before)
}
