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

	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/toolserver"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// An attempt is one start of the agent, for one prompt.
type attempt struct {
	exit
	*lab.Watch
	// shown is the text on stdout, with any deltas joined.
	shown string
	// offered holds the tools of every request, judged or not.
	offered []spec.Tool
	// client is what its first request says of the program that sent it.
	client string
	// unspoken says that it tried an API which relay does not speak.
	unspoken string
	// misnamed holds the names in the tool log that are no offered tool's.
	misnamed   []string
	logProblem error
	// listed is true if it asked for the tools that relay serves over MCP.
	listed   bool
	endMS    float64
	refusals []refusal
	// earlier counts the requests that came before a pause, and so from another start.
	earlier int
	// beside is the start for another user at the same time, or nil.
	beside      *exit
	besideShown string
}

// ofUser returns what one of two users' starts saw.
func (t *attempt) ofUser(other bool) *attempt {
	own, watch := *t, *t.Watch
	isOwn := func(e wire.Exchange) bool { return (e.Thread == script.OtherUser) == other }
	own.Watch, watch.All, watch.Exchanges = &watch, slice.Keep(t.All, isOwn), slice.Keep(t.Exchanges, isOwn)
	if other {
		own.exit, own.shown = *t.beside, t.besideShown
	}
	return &own
}

// last returns the last request of the conversation, or the zero Exchange.
func (t *attempt) last() (e wire.Exchange) {
	if len(t.Exchanges) > 0 {
		return t.Exchanges[len(t.Exchanges)-1]
	}
	return e
}

// asideLast reports whether a request on the side came after the whole conversation.
func (t *attempt) asideLast() bool {
	read := slice.Keep(t.All, func(e wire.Exchange) bool { return e.Asked.Err == nil })
	return len(read) > 0 && read[len(read)-1].Step == wire.Aside
}

// isAside reports whether a request is on the side, such as for a title: it offers none of the judged tools.
func isAside(s *script.Script, request *wire.Request, at wire.Place, offers bool) bool {
	if request.Err != nil {
		return at.Step == wire.First
	} else if at.Thread != "" && s.Agents != nil {
		return false
	}
	// Many agents send the results back with no tools on offer, to get the answer.
	endsInResult := at.Step != wire.First && len(request.Items) > 0 &&
		request.Items[len(request.Items)-1].Kind == wire.Result
	return !offers && (!endsInResult || at.Step != wire.Retry && at.Due != s.Length())
}

// judged reports whether a request that offers these tools is part of the conversation.
func (g *grader) judged(offered []spec.Tool, at talk) bool {
	names := g.judgedTools
	if g.MCP && g.probe == nil {
		_, found := prefixIn(offered)
		return found
	} else if g.MCP {
		names = wire.ToolNames(at.served.under(g.prefix))
	}
	return len(names) == 0 || slices.ContainsFunc(offered, func(tool spec.Tool) bool {
		return slices.Contains(names, tool.Name)
	})
}

// try plays the agent a script that belongs to no scenario, and returns its last start. Nobody judges that.
func (g *grader) try(ctx context.Context, s script.Script, at talk) (t *attempt, err error) {
	c := lab.Conversation{Prompts: []lab.Prompt{{Script: &s}}}
	for _, call := range s.AllCalls() {
		if call.Decision != "" {
			c.Terms.Gated = append(c.Terms.Gated, call.Name)
		}
	}
	_, err = lab.Converse(ctx, func(agents context.Context, w *lab.Watch) (eventlog.Return, error) {
		if t, err = g.attempt(ctx, agents, w, at); err != nil {
			return eventlog.Return{}, err
		}
		return eventlog.Return{Waiting: t.waiting()}, nil
	}, c)
	return t, err
}

// attempt starts the agent under a watch. The agent ends with the context agents, and the grading with ctx.
func (g *grader) attempt(ctx, agents context.Context, w *lab.Watch, at talk) (*attempt, error) {
	agents, stop := context.WithTimeout(agents, g.Timeout)
	defer stop()
	log, err := openToolLog(g.ToolLog)
	if err != nil {
		return nil, err
	}
	defer log.close()
	s, began, beganMS, earlier := w.Prompt.Script, time.Now(), w.Now(), w.Turn()
	if at = at.decided(w); at.decision == "" {
		s.Marker = newMarker()
	}
	if g.fixed != nil {
		s.IDSuffix = s.Marker
	}
	if at.second != nil {
		w.ThreadOf = g.threadOf(at.second)
	}
	w.Arrive, w.Patient = log.mark, true
	w.IsAside = func(request *wire.Request, place wire.Place) bool {
		if at.untilFinalTool && slices.Contains(wire.ToolNames(request.Tools), g.FinalTool) {
			stop()
		}
		return isAside(s, request, place, g.judged(request.Tools, at))
	}
	var unspoken, client atomic.Value
	var listed atomic.Bool
	toolServer := sync.OnceValue(func() http.Handler {
		return toolserver.New(w.Tools(at.served.tools), at.served.results, func() { listed.Store(true) })
	})
	address, unmount, err := g.mount(question{marker: s.Marker, session: at.session,
		handler: http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			if g.MCP && strings.TrimSuffix(r.URL.Path, "/") == mcpRoute {
				toolServer().ServeHTTP(out, r)
				return
			}
			if message := apis.Unspoken(r); message != "" {
				unspoken.Store(message)
			}
			if r.Method == http.MethodPost {
				client.CompareAndSwap(nil, clientOf(r.Header))
			}
			w.ServeHTTP(out, r)
		})})
	if err != nil {
		return nil, err
	}

	t := &attempt{Watch: w, earlier: earlier}
	var starts errgroup.Group
	if s.Beside != nil {
		t.beside = &exit{}
		starts.Go(func() (err error) {
			*t.beside, err = start(agents, g.launch(newTalk(s.Beside.Prompt), address, log.name))
			t.besideShown = g.channel.join(t.beside.Stdout)
			return err
		})
	}
	t.exit, err = start(agents, g.launch(at, address, log.name))
	err = cmp.Or(err, starts.Wait())
	t.shown, t.endMS, t.listed = g.channel.join(t.Stdout), w.Now(), listed.Load()
	for _, refused := range address.proxy.TakeRefusals() {
		t.refusals = append(t.refusals, refusal{refused, beganMS + refused.At.Sub(began).Seconds()*1000})
	}
	g.noteRefusals(t.refusals)
	unmount()
	w.End()
	t.unspoken, _ = unspoken.Load().(string)
	t.client, _ = client.Load().(string)
	for i, ran := range w.Runs {
		w.Runs[i].Name, w.Runs[i].Parts = g.prefix+ran.Name, partsOf(at.served.results[ran.Name])
	}
	if !g.MCP {
		if w.Runs, t.logProblem = log.read(earlier); t.logProblem != nil {
			g.warnOfLog.Do(func() {
				g.warn("the tool log is not used where it cannot be read: " + t.logProblem.Error())
			})
		}
	}
	t.keepOffered()
	g.fixed.settle(ctx, t)
	return t, cmp.Or(ctx.Err(), err)
}

// mount serves one start: at the fixed address if there is one, and else at a new one.
func (g *grader) mount(q question) (at *station, unmount func(), err error) {
	if g.fixed != nil {
		return g.fixed.station, g.fixed.mount(q), nil
	}
	at, err = g.confinement.serve("127.0.0.1:0", q.handler)
	return at, at.close, err
}

// keepOffered lists the tools that the model was offered, and keeps only their runs: any other is the agent's business.
func (t *attempt) keepOffered() {
	isOffered := func(name string) bool { return slices.Contains(wire.ToolNames(t.offered), name) }
	for _, e := range t.All {
		for _, tool := range e.Asked.Tools {
			if tool.Name != "" && !isOffered(tool.Name) {
				t.offered = append(t.offered, tool)
			}
		}
	}
	for _, ran := range slice.Drop(t.Runs, func(ran eventlog.ToolRun) bool { return isOffered(ran.Name) }) {
		t.misnamed = append(t.misnamed, ran.Name)
	}
	t.Runs = slice.Keep(t.Runs, func(ran eventlog.ToolRun) bool { return isOffered(ran.Name) })
}
