package grade

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/provider/toolserver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// An attempt is one start of the agent against one script.
type attempt struct {
	exit
	prompt string
	// exchanges holds the conversation, without the requests on the side.
	exchanges []wire.Exchange
	// offered holds the tools of every request, judged or not.
	offered []spec.Tool
	// unserved lists the requests for which the stub has no route, and unreadable says why one could not be read.
	unserved   []string
	unreadable error
	// unspoken says that it tried an API which relay does not speak.
	unspoken string
	// runs holds what the tool log says, unless it has a logProblem.
	// misnamed holds its names that are no offered tool's.
	runs       []record.ToolCall
	misnamed   []string
	logProblem error
	// asideLast is true if a request on the side came after the whole conversation. asideText is the last reply to one.
	asideLast bool
	asideText string
	reached   bool
	// runaway is true if it was stopped for the number of its requests.
	runaway bool
	// listed is true if it asked for the tools that relay serves over MCP.
	listed bool
	// cutAfterAnswer is true if its last reply broke off only after the final tool's whole call.
	cutAfterAnswer bool
	totalMS        float64
	refusals       []refusal
}

// isAside reports whether a request is on the side, such as for a title: it offers none of the judged tools.
func isAside(s *script.Script, request *wire.Request, at wire.Place, offers bool) bool {
	if request.Err != nil {
		return true
	}
	// Many agents send the results back with no tools on offer, to get the answer.
	endsInResult := at.Step != wire.First && len(request.Items) > 0 &&
		request.Items[len(request.Items)-1].Kind == wire.Result
	return !offers && (!endsInResult || at.Step != wire.Retry && at.Due != s.Length())
}

// isSideCall reports whether the stub answers a "METHOD /path" that asks the model nothing.
func isSideCall(request string) bool {
	request = strings.TrimRight(request, "/")
	return strings.HasPrefix(request, http.MethodHead) || strings.HasSuffix(request, wire.ModelsRoute) ||
		apis.Counting(request) != nil
}

// judged reports whether a request that offers these tools is part of the conversation.
func (g *grader) judged(offered []spec.Tool, at talk) bool {
	names := g.judgedTools
	if g.MCP && g.probe == nil {
		_, found := prefixIn(offered)
		return found
	} else if g.MCP {
		served, _ := at.served.owed(g.prefix)
		names = wire.ToolNames(served)
	}
	return len(names) == 0 || slices.ContainsFunc(offered, func(tool spec.Tool) bool {
		return slices.Contains(names, tool.Name)
	})
}

func (g *grader) attempt(parent context.Context, s script.Script, at talk) (*attempt, error) {
	ctx, stop := context.WithTimeout(parent, g.Timeout)
	defer stop()
	log, err := openToolLog(g.ToolLog)
	if err != nil {
		return nil, err
	}
	defer log.close()
	most := judge.MostRequests
	if s.Endless() && g.probe != nil {
		most = judge.MostTurns
	}
	if s.Marker = newMarker(); g.fixed != nil {
		s.IDSuffix = s.Marker
	}
	session, began := stub.NewSession(&s, nil), time.Now()
	listener := tap.New(session, tap.Options{
		Arrive:  log.mark,
		Traffic: new(atomic.Int64),
		Store:   at.store,
		IsAside: func(request *wire.Request, place wire.Place) bool {
			return isAside(&s, request, place, g.judged(request.Tools, at))
		},
		Notify: func(turn int, e wire.Exchange) {
			if turn >= most || e.Failed(record.OverLimit) ||
				at.glance && slices.Contains(wire.ToolNames(e.Asked.Tools), g.FinalTool) {
				stop()
			}
		},
	})
	var unspoken atomic.Value
	var listed atomic.Bool
	served, servedRuns := lab.Watch(listener, at.served.tools)
	toolServer := sync.OnceValue(func() http.Handler {
		return toolserver.New(served, at.served.results, func() { listed.Store(true) })
	})
	address, unmount, err := g.mount(question{marker: s.Marker, session: at.session,
		handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if g.MCP && strings.TrimSuffix(r.URL.Path, "/") == mcpRoute {
				toolServer().ServeHTTP(w, r)
				return
			}
			if message := apis.Unspoken(r); message != "" {
				unspoken.Store(message)
			}
			listener.ServeHTTP(w, r)
		})})
	if err != nil {
		return nil, err
	}

	ended, err := start(ctx, g.launch(at, address, log.name))
	t := &attempt{exit: ended, prompt: at.prompt, totalMS: listener.Now(), listed: listed.Load()}
	for _, refused := range address.proxy.TakeRefusals() {
		t.refusals = append(t.refusals, refusal{refused, float64(refused.At.Sub(began).Microseconds()) / 1000})
	}
	g.noteRefusals(t.refusals)
	unmount()
	exchanges := listener.Close()
	t.unserved = slices.DeleteFunc(listener.Others(), isSideCall)
	t.reached = !session.Missed(at.oneOfSeveral)
	t.runaway = t.stopped && len(exchanges) >= most
	t.unspoken, _ = unspoken.Load().(string)
	var runs []record.ToolCall
	if g.MCP {
		runs = servedRuns()
		for i := range runs {
			runs[i].Name = g.prefix + runs[i].Name
		}
	} else if runs, t.logProblem = log.read(); t.logProblem != nil {
		g.warnOfLog.Do(func() { g.warn("the tool log is not used where it cannot be read: " + t.logProblem.Error()) })
	}
	t.take(exchanges, runs)
	t.takeFinalCall(&s)
	g.fixed.settle(parent, t)
	return t, cmp.Or(parent.Err(), err)
}

// mount serves one start: at the fixed address if there is one, and else at a new one.
func (g *grader) mount(q question) (at *station, unmount func(), err error) {
	if g.fixed != nil {
		return g.fixed.station, g.fixed.mount(q), nil
	}
	at, err = g.confinement.serve("127.0.0.1:0", q.handler)
	return at, at.close, err
}

// take keeps the conversation, and the runs of the tools that the model was offered.
func (t *attempt) take(exchanges []wire.Exchange, runs []record.ToolCall) {
	// turnAfter[n] is how long the conversation is after n requests.
	turnAfter := []int{0}
	for _, exchange := range exchanges {
		t.add(exchange)
		turnAfter = append(turnAfter, len(t.exchanges))
	}
	for _, ran := range runs {
		// A tool that the model is never offered is the agent's own business.
		if ran.Turn = turnAfter[ran.Turn]; slices.Contains(wire.ToolNames(t.offered), ran.Name) {
			t.runs = append(t.runs, ran)
		} else {
			t.misnamed = append(t.misnamed, ran.Name)
		}
	}
}

func (t *attempt) add(exchange wire.Exchange) {
	if exchange.Asked.Err != nil {
		t.unreadable = exchange.Asked.Err
		return
	}
	for _, tool := range exchange.Asked.Tools {
		if tool.Name != "" && !slices.Contains(wire.ToolNames(t.offered), tool.Name) {
			t.offered = append(t.offered, tool)
		}
	}
	t.asideLast = exchange.Step == wire.Aside
	if t.asideLast {
		t.asideText = exchange.Said.Text
	} else {
		t.exchanges = append(t.exchanges, exchange)
	}
}
