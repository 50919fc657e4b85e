package hunt

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const (
	// One run in unsteered may hold a known failure's cause, since another failure may need that too.
	unsteered   = 4
	mostRedraws = 200
)

// A hunter hunts on one path in one API, one run after the other, so that a seed gives the same finds.
type hunter struct {
	lab        *lab.Lab
	path       driver.Path
	api        wire.API
	plan       Plan
	vocabulary vocabulary
	progress   func(moreRuns, moreFinds int)

	remembers bool
	features  features
	modes     []bool
	tally     Tally
	finds     []*found
	known     []cause
	// err is why the hunt cannot go on. Once it is set, nothing more is played.
	err error
}

// A symptom is how a run failed.
type symptom struct {
	code    record.Code
	verdict record.Verdict
}

func (s symptom) covers(other symptom) bool {
	return s.code == other.code && record.Worse(s.verdict, other.verdict) == s.verdict
}

// symptoms maps each way in which a run failed to the judge's words.
type symptoms map[symptom]string

// A cause is what a shrunk conversation holds, and the symptoms that it brings.
type cause struct {
	profile  profile
	modes    []bool
	symptoms symptoms
}

func (c cause) isIn(p profile, stream bool) bool {
	return slices.Contains(c.modes, stream) && p.includes(c.profile)
}

// explains also takes a milder verdict for the same failure: a tool's error can make a silent one loud.
func (c cause) explains(s symptom, p profile, stream bool) bool {
	for brought := range c.symptoms {
		if brought.covers(s) {
			return c.isIn(p, stream)
		}
	}
	return false
}

func (h *hunter) hunt(ctx context.Context) error {
	info := h.path.Info()
	h.tally = Tally{Name: info.Name, Version: info.Version, API: h.api.Info().Name, Dialects: h.vocabulary.askedFor()}
	h.remembers, h.features = info.Memory != "", info.Features
	h.modes = h.plan.ModesOf(info)
	switch {
	case info.Available && !info.Speaks(h.tally.API):
		h.tally.Skipped = lab.Unspoken(info, h.api)
	case len(h.modes) == 0:
		h.tally.Skipped = "the path cannot ask for plain JSON"
	}
	if h.tally.Skipped != "" {
		h.progress(h.plan.Runs, 0)
		return nil
	}
	for run := 1; run <= h.plan.Runs; run++ {
		conversation, stream := h.draw(run)
		order, _ := h.play(ctx, conversation, stream)
		if h.err != nil {
			break
		}
		h.tally.Runs++
		if len(order) > 0 {
			h.tally.Failed++
		}
		held := conversation.profile()
		for _, s := range order {
			if !slices.ContainsFunc(h.known, func(c cause) bool { return c.explains(s, held, stream) }) {
				h.pursue(ctx, conversation, stream, s)
			}
		}
		h.progress(1, 0)
	}
	return h.err
}

// draw returns a run's conversation. It mostly steers around the causes that are
// known, so that a frequent failure does not hide a rare one.
func (h *hunter) draw(run int) (conversation node, stream bool) {
	random := rand.New(rand.NewPCG(uint64(h.plan.Seed), uint64(run)))
	for range mostRedraws {
		// More can go wrong in a stream, so it gets two runs in three.
		stream = h.modes[min(random.IntN(3), len(h.modes)-1)]
		conversation = withSetbacksAndFollowUps(random, generate(random, h.vocabulary, stream), h.remembers)
		if conversation = withLifecycle(random, conversation, h.features); conversation.isSlow() {
			continue
		}
		held := conversation.profile()
		if run%unsteered == 0 || !slices.ContainsFunc(h.known, func(c cause) bool { return c.isIn(held, stream) }) {
			break
		}
	}
	return conversation, stream
}

// play runs a conversation, and returns its symptoms in the judge's order.
func (h *hunter) play(ctx context.Context, conversation node, stream bool) (order []symptom, shown symptoms) {
	if h.err != nil {
		return nil, nil
	}
	run, err := h.lab.Play(ctx, conversation.scenario(), h.path, lab.Repeatable(h.api, stream))
	h.err = cmp.Or(ctx.Err(), err)
	shown = symptoms{}
	for _, finding := range run.Findings {
		if s := (symptom{finding.Code, finding.Verdict}); s.verdict.Failed() && h.err == nil {
			order, shown[s] = append(order, s), finding.Detail
		}
	}
	return order, shown
}
