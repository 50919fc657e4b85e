package grade

import (
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/provider/fence"
	"github.com/relay/relay/internal/wire"
)

// A refusal is a request of the agent's that did not get through.
type refusal struct {
	fence.Refusal
	// atMS is when, by the clock of the start's exchanges.
	atMS float64
}

// toolRefusals returns the refusals that may have made a tool fail: those after a reply with calls.
// What the agent also tries in the probe, where no tool runs, is its own business, such as telemetry.
func (g *grader) toolRefusals(t *attempt) []refusal {
	asked := slices.IndexFunc(t.Exchanges, func(e wire.Exchange) bool { return len(e.Said.Calls) > 0 })
	if asked < 0 || g.MCP || g.probe == nil {
		return nil
	}
	return slice.Drop(t.refusals, func(r refusal) bool {
		usual := func(seen refusal) bool { return seen.Host == r.Host && seen.Path == r.Path }
		return r.atMS < t.Exchanges[asked].StartMS || slices.ContainsFunc(g.probe.refusals, usual)
	})
}

// survived reports whether a start's failure would stand despite its refused tools. It does only if the agent is
// known to pass such a tool's error on to the model, and went on after it here too.
// Else a tool's host would hide every fault of the loop.
func (t *attempt) survived(refused []refusal, routines []routine) bool {
	known := slices.ContainsFunc(routines, func(r routine) bool { return r.refused })
	upset := slices.ContainsFunc(routines, func(r routine) bool { return r.refused && !r.carried })
	return t.last().StartMS > refused[len(refused)-1].atMS && known && !upset
}

// hostsOf returns the hosts that were refused for one cause, sorted.
func hostsOf(refusals []refusal, cause fence.Cause) []string {
	hosts := map[string]bool{}
	for _, r := range refusals {
		if r.Cause == cause {
			hosts[r.Host] = true
		}
	}
	return append([]string{}, slices.Sorted(maps.Keys(hosts))...)
}

// explain says which hosts were refused, and what would let the agent reach them.
func (g *grader) explain(refusals []refusal) string {
	const mostNamed = 10
	var sentences []string
	some := func(cause fence.Cause) []string {
		hosts := hostsOf(refusals, cause)
		return hosts[:min(len(hosts), mostNamed)]
	}
	if hosts := some(fence.NotAllowed); len(hosts) > 0 {
		var flags []string
		for _, host := range hosts {
			flags = append(flags, "--allow-host", host)
		}
		remedy := "add " + safe.Command(flags...)
		if g.Listen != "" {
			remedy = "add them to the service's NO_PROXY, unless they are a model's"
		}
		sentences = append(sentences,
			"relay refused the agent's requests to "+strings.Join(hosts, ", ")+". If it needs them, "+remedy+".")
	}
	if hosts := some(fence.Unread); len(hosts) > 0 {
		sentences = append(sentences, "The agent sent no request on its connection to "+strings.Join(hosts, ", ")+
			". Its client must trust the authorities in "+
			"SSL_CERT_FILE or NODE_EXTRA_CA_CERTS; "+
			"a port of this machine can instead be named in NO_PROXY, as in localhost:9200.")
	}
	if hosts := some(fence.Unserved); len(hosts) > 0 {
		sentences = append(sentences, "The agent asked a model at "+strings.Join(hosts, ", ")+
			" on a route that the stub lacks, and no such request is passed on.")
	}
	return strings.Join(sentences, " ")
}

// noteRefusals keeps one refusal of each host and cause, for the result.
func (g *grader) noteRefusals(refusals []refusal) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range refusals {
		if !slices.ContainsFunc(g.refusals,
			func(known refusal) bool { return known.Host == r.Host && known.Cause == r.Cause }) {
			g.refusals = append(g.refusals, r)
		}
	}
}
