package grade

import (
	"context"
	"slices"
	"sync"

	"github.com/relay/relay/internal/judge/foreign"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// A take is one start of the agent against one play.
type take struct {
	exit
	// wire holds the exchanges of the conversation, and requests their requests.
	wire     []record.Exchange
	requests []*chat.Request
	// offered holds the tools of every request, judged or not.
	offered []spec.Tool
	// others lists the requests that were no chat completion, and refused says why one could not be read.
	others  []string
	refused string
	// asideLast is true if a request that is not judged came after all that are.
	asideLast bool
	reached   bool
	// runaway is true if it was stopped for the number of its requests.
	runaway bool
	totalMS float64
}

// A thread tells the requests of the conversation from those on the side, such as for a title.
type thread struct {
	tools []string
	play  *stub.Play

	mu   sync.Mutex
	last *chat.Request
	turn int
}

// holds must see each request once, in order.
func (t *thread) holds(request *chat.Request) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	offers := len(t.tools) == 0 || slices.ContainsFunc(request.Offered(), func(tool spec.Tool) bool { return slices.Contains(t.tools, tool.Name) })
	// Many agents send the results back with no tools on offer, to get the answer.
	endsInResult := t.last != nil && request.Messages[len(request.Messages)-1].Role == "tool"
	retry := request.Repeats(t.last)
	answerIsNext := t.turn+2 == t.play.Replies()
	if !offers && (!endsInResult || !retry && !answerIsNext) {
		return false
	}
	if t.last != nil && !retry {
		t.turn++
	}
	t.last = request
	return true
}

func (g *grader) take(parent context.Context, play stub.Play) (*take, error) {
	ctx, stop := context.WithTimeout(parent, g.Timeout)
	defer stop()
	play.Marker = newMarker()
	live := &thread{tools: g.judgedTools, play: &play}
	session := &stub.Session{Play: play, Ignore: func(request *chat.Request) bool { return !live.holds(request) }}
	wire := tap.New(session, func(turn int, _ record.Exchange) {
		if turn >= foreign.MostRequests {
			stop()
		}
	})
	baseURL, unmount := g.taps.Mount(wire)
	defer unmount()
	ended, err := start(ctx, g.Command, g.Stdin, baseURL)
	t := &take{exit: ended, totalMS: wire.Now()}
	exchanges := wire.Close()
	if parent.Err() != nil {
		return nil, parent.Err()
	}
	t.others, t.reached, t.runaway = wire.Others(), session.Reached(), t.stopped && len(exchanges) >= foreign.MostRequests
	t.sort(exchanges, &thread{tools: g.judgedTools, play: &play})
	return t, err
}

func (t *take) sort(exchanges []record.Exchange, conversation *thread) {
	for _, exchange := range exchanges {
		request, err := chat.Parse([]byte(exchange.Request))
		if err != nil {
			t.refused = err.Error()
			continue
		}
		for _, tool := range request.Offered() {
			if tool.Name != "" && !slices.Contains(toolNames(t.offered), tool.Name) {
				t.offered = append(t.offered, tool)
			}
		}
		if t.asideLast = !conversation.holds(request); !t.asideLast {
			t.wire, t.requests = append(t.wire, exchange), append(t.requests, request)
		}
	}
}

func toolNames(tools []spec.Tool) []string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return names
}
