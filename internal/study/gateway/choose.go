package gateway

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/judge/crossing"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// plays reports whether a scenario has a cell on the route.
func (r *route) plays(s *scenario.Scenario) bool {
	unwanted := r.quick != nil && !slices.Contains(r.quick, s) || r.SkipAdvisory && !s.ScoredIn(r.api, r.upstreams)
	if unwanted && !slices.Contains(r.Named, s.Ref()) {
		return false
	}
	_, unfit := r.rehearsed(s)
	return unfit == ""
}

func (r *route) chooseQuick() []*scenario.Scenario {
	playable := slice.Keep(r.Scenarios, func(s *scenario.Scenario) bool {
		return s.ScoredIn(r.api, r.upstreams) && r.plays(s)
	})
	return append(scenario.Quick(r.api, r.upstreams, playable), Scenarios()...)
}

// ofAgents lists the subjects of scenarios that a gateway has no part in.
var ofAgents = []record.Code{
	record.TraceMismatch, record.OutsideRequest, record.UnstablePrefix, record.EscapedResult, record.JoinedRemarks,
	record.WrongStream,
}

// rehearsed is rehearse, once for each scenario.
func (r *route) rehearsed(s *scenario.Scenario) (controls wire.Controls, unfit string) {
	once, _ := r.rehearsals.LoadOrStore(s, sync.OnceValues(func() (wire.Controls, string) { return r.rehearse(s) }))
	return once.(func() (wire.Controls, string))()
}

// rehearse plays a scenario with no gateway, in the provider's own API. It returns what the client must ask for,
// or says why the scenario would not be fair to a gateway.
func (r *route) rehearse(s *scenario.Scenario) (controls wire.Controls, unfit string) {
	controls = termsOf(s).Controls
	if unfit = r.aboutOthers(s, controls); unfit != "" {
		return controls, unfit
	}
	direct := client{
		api: r.api, model: r.Model, stream: r.upstreams, controls: controls, send: sendDirect,
		goesOn: func(crossing.Crossing) bool { return true },
	}
	// The tools may be slow, and their results do not matter here.
	hurried, cancel := context.WithCancel(context.Background())
	cancel()
	for _, c := range direct.converse(hurried, s) {
		switch e := c.Client; {
		case e.Failed(record.Rejected):
			return controls, "its provider refuses a history that the API's reference allows"
		case e.Failed(record.Stalled):
			return controls, "its provider never answers, and a gateway's time limit is its owner's choice"
		case e.Said.Ambiguous != "":
			return controls, "its reply can be read in two ways"
		case e.Said.Reasoning != "" || e.Said.Failure == nil && crossing.Seals(e) != nil:
			controls.Reasoning = true
		}
	}
	return controls, ""
}

// aboutOthers says why a scenario is about an agent or another provider, or returns "".
func (r *route) aboutOthers(s *scenario.Scenario, controls wire.Controls) string {
	switch demands := r.api.Parts().Demands; {
	case !s.Allows(r.api, r.upstreams):
		return s.Unplayable(r.api, r.upstreams)
	case s.Needs != nil || s.Script.Cancel.Reply > 0 ||
		slices.ContainsFunc(s.Script.Rounds(), (*script.Script).Endless) ||
		slices.ContainsFunc(s.Focus, func(code record.Code) bool { return slices.Contains(ofAgents, code) }):
		return "it is about what only an agent does"
	case slices.ContainsFunc(s.Script.Demands, func(name string) bool { return !demands[name].OnHistory }):
		return "it is about settings that an agent chooses"
	case !crossing.HasPlace(r.API, controls):
		return "a client cannot ask for that in " + r.API.Info().Title
	}
	return ""
}

// sendDirect is a client's send where there is no gateway.
func sendDirect(request *wire.Request, p provider.Provider) crossing.Crossing {
	// A request that has ended makes a stall return at once.
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	post := httptest.NewRequestWithContext(ended, http.MethodPost, "/", nil)
	reply := p.Answer(provider.Incoming{
		API: request.API, Read: func() provider.Request { return provider.Request{Request: request, HTTP: post} },
	})
	written := httptest.NewRecorder()
	written.Code = 0
	e := wire.Exchange{Asked: request, Break: reply.Send(written)}
	e.Status, e.Reply = written.Code, string(request.API.Info().Text(written.Body.Bytes()))
	if reply.Said != nil {
		e.Said = *reply.Said
	}
	e = asRead(e)
	return crossing.Crossing{Client: e, Provider: []wire.Exchange{e}}
}
