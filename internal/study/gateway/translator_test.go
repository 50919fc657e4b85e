package gateway_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/judge/crossing"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A translator is a gateway that passes everything on, unless a loss is planted in it.
type translator struct {
	provider *endpoint.Endpoint
	to       wire.API
	loss
	// replies holds the provider's own, so that their signatures can go back.
	replies sync.Map
}

// A loss changes what passes. Any of its functions may be nil.
type loss struct {
	question func(*wire.Question)
	reply    func(*wire.Exchange)
	cue      func(*wire.Cue)
}

func (g *translator) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	from := apis.Of(r)
	body, _ := io.ReadAll(r.Body)
	asked := wire.ParseAt(from, from.Info().RouteOf(r.URL), body)
	if from == g.to {
		passOn(w, from, g.provider.Ask(r.Context(), asked))
		return
	}
	q := g.translate(asked)
	if g.question != nil {
		g.question(&q)
	}
	got := g.provider.Ask(r.Context(), wire.Ask(g.to, q))
	g.replies.Store(fmt.Sprint(q.System(), len(q.History)), got)
	if g.reply != nil {
		g.reply(&got)
	}
	g.answer(w, asked, got)
}

func passOn(w http.ResponseWriter, api wire.API, e wire.Exchange) {
	if e.Status != 0 {
		w.Header().Set("Content-Type", e.ContentType)
		setWait(w, e)
		w.WriteHeader(e.Status)
		_, _ = w.Write(api.Info().Bytes([]byte(e.Reply)))
		_ = http.NewResponseController(w).Flush()
	}
	if e.Break != "" {
		panic(http.ErrAbortHandler)
	}
}

func setWait(w http.ResponseWriter, e wire.Exchange) {
	if e.RetryAfterMS > 0 {
		w.Header().Set("Retry-After", strconv.Itoa((e.RetryAfterMS+999)/1000))
	}
}

func (g *translator) translate(asked *wire.Request) wire.Question {
	q := wire.Question{Model: asked.Model, Stream: asked.Stream, Tools: asked.Tools,
		Controls: asked.API.Controls(asked)}
	q.History = wire.Turns(slices.Clone(asked.Items))
	// ids holds the provider's id for each of the client's.
	ids := map[string]spec.Call{}
	for i, turn := range q.History {
		if stored, ok := g.replies.Load(fmt.Sprint(q.System(), i)); ok && turn.FromModel() {
			own := stored.(wire.Exchange)
			if !g.to.Info().PairsInOrder && !crossing.HaveOwnIDs(own.Said.Calls) {
				own.Said.Calls = withIDs(own.Said.Calls, i)
			}
			calls := slices.DeleteFunc(slices.Clone(turn.Items),
				func(item wire.Item) bool { return item.Kind != wire.Call })
			for n, item := range calls {
				ids[item.Call.ID] = own.Said.Calls[n]
			}
			q.History[i] = wire.TurnOf(own)
			continue
		}
		for n, item := range turn.Items {
			if item.Kind == wire.Result {
				turn.Items[n].Call = ids[item.Call.ID]
			}
		}
	}
	return q
}

func withIDs(calls []spec.Call, turn int) []spec.Call {
	calls = slices.Clone(calls)
	for i := range calls {
		calls[i].ID = fmt.Sprintf("gw%03d%04d", turn, i)
	}
	return calls
}

// reasoningIn names the dialect that spells reasoning in each API. It has a fixed thought, for the real one to replace.
var reasoningIn = map[string]string{
	spec.Responses: "reasoning-summary", spec.Messages: "thinking-signed", spec.Gemini: "thought-parts",
	spec.Converse: "thinking-signed",
}

const fixedThought = "Let me work out what is being asked."

func (g *translator) answer(w http.ResponseWriter, asked *wire.Request, got wire.Exchange) {
	said, info := got.Said, asked.API.Info()
	short := wire.CutShort(said) || said.Finish == wire.FinishRefusal
	if said.Failure != nil || !short && !crossing.IsWhole(said) {
		status := got.Status
		if status < http.StatusBadRequest {
			status = http.StatusBadGateway
		}
		setWait(w, got)
		wire.ErrorReply(asked.API, status, cmp.Or(said.Failure, &record.Failure{}).Message+got.Reply).Write(w)
		return
	}
	switch {
	case short:
		said.Calls = nil
	case len(said.Calls) > 0:
		said.Finish = wire.FinishCalls
	default:
		said.Finish = wire.FinishStop
	}
	said.Calls = withIDs(said.Calls, len(asked.Items))
	for i, call := range said.Calls {
		said.Calls[i].Arguments = wire.OrEmpty(call.Arguments)
	}
	thought := said.Reasoning
	said.Usage, said.Reasoning = cmp.Or(said.Usage, &spec.Usage{Input: 1, Output: 1}), ""
	cue := wire.Cue{Said: said, Number: len(asked.Items), Model: asked.Model, Delivery: wire.Delivery{Piece: 1 << 20}}
	if dialect := reasoningIn[info.Name]; thought != "" && dialect != "" {
		cue.Dialects, cue.Said.Usage.Output = []string{dialect}, max(said.Usage.Output, 1)
	}
	if g.cue != nil {
		g.cue(&cue)
	}
	reply := asked.API.Spell(asked, cue)
	quoted := strings.Trim(string(rawjson.Of(thought)), `"`)
	if len(cue.Dialects) > 0 {
		reply.Body = info.Bytes(bytes.ReplaceAll(info.Text(reply.Body), []byte(fixedThought), []byte(quoted)))
	}
	reply.Writes = []int{len(reply.Body)}
	reply.Write(w)
}
