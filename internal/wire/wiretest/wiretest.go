// Package wiretest checks an implementation of [wire.API], as testing/fstest checks a file system.
//
//	if err := wiretest.TestAPI(chat.API{}, samples); err != nil {
//		t.Fatal(err)
//	}
//
// It holds an API against itself. That real clients read its replies, it cannot see.
package wiretest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Samples are request bodies in the API under test.
type Samples struct {
	// Whole and Streamed each ask one question, and want the usage.
	Whole, Streamed string
	// Breaking holds, for each demand, a request that breaks it and is otherwise sound.
	Breaking map[string]string
}

// TestAPI returns every way in which api breaks its contract: reading what was spelled
// gives the truth, each part is recognised, any two combine, and each demand can be broken.
func TestAPI(api wire.API, samples Samples) error {
	t := &tester{api: api}
	t.requests = []*wire.Request{t.parse(samples.Whole, false), t.parse(samples.Streamed, true)}
	for i, request := range t.requests {
		if request.Err != nil || request.Stream != (i == 1) || len(request.Texts(wire.User)) != 1 ||
			api.Classify(request.Body) != wire.RequestBody {
			return fmt.Errorf("the sample %s is read as %+v", request.Body, *request)
		}
	}
	if shown := t.play(nil, nil); len(shown) > 0 {
		t.errorf("plain replies show %v", slices.Sorted(maps.Keys(shown)))
	}
	t.checkParts()
	t.checkDemands(samples.Breaking)
	t.checkErrorsAndKeys()
	return errors.Join(t.errors...)
}

type tester struct {
	api      wire.API
	requests []*wire.Request
	errors   []error
}

func (t *tester) parse(body string, stream bool) *wire.Request {
	return wire.ParseAt(t.api, t.api.Info().RouteTo("model", stream), []byte(body))
}

func (t *tester) errorf(format string, args ...any) {
	t.errors = append(t.errors, fmt.Errorf(format, args...))
}

// cues is a conversation in which every dialect has something to respell.
func cues() []wire.Cue {
	const first, second = `{"city":"Köln \"Süd\"","days":12}`, `{}`
	all := []record.Said{
		{
			Text: "Grüße 🙂\n", Calls: []spec.Call{
				{ID: "a1", Name: "weather", Arguments: first}, {ID: "a2", Name: "clock", Arguments: second},
			},
		},
		{Calls: []spec.Call{{ID: "b1", Name: "weather", Arguments: first}}},
		{Text: "It is warm, and it is noon.", Finish: wire.FinishStop},
	}
	cues := make([]wire.Cue, len(all))
	for i, said := range all {
		said.Finish, said.Usage = cmp.Or(said.Finish, wire.FinishCalls), &spec.Usage{Input: 30, Output: 20}
		cues[i] = wire.Cue{Said: said, Number: i + 1, Model: "model", Marker: "a marker"}
	}
	return cues
}

// play spells the conversation in both modes, checks that each reply reads as it was meant,
// and returns the parts that were seen.
func (t *tester) play(dialects, faults []string) (shown map[string]bool) {
	shown = map[string]bool{}
	for _, request := range t.requests {
		var earlier []wire.Exchange
		for _, cue := range cues() {
			cue.Dialects, cue.Faults = dialects, faults
			reply := t.api.Spell(request, cue)
			read := wire.ReadReply(t.api, reply.Status, reply.Body, reply.Break)
			if got, want := gist(read), gist(reply.Said); got != want {
				t.errorf("%v, %s reply %d: it is read as %s, want %s",
					slices.Concat(dialects, faults), record.ModeName(request.Stream), cue.Number, got, want)
			}
			text := t.api.Info().Text(reply.Body)
			if !bytes.Equal(t.api.Info().Bytes(text), reply.Body) {
				t.errorf("%v, reply %d: its frames change on their way through text",
					slices.Concat(dialects, faults), cue.Number)
			}
			if len(dialects)+len(faults) > 1 {
				continue // recognising is slow, and only asked of one part
			}
			exchange := wire.Exchange{Asked: request, Break: reply.Break, Exchange: record.Exchange{
				Status: reply.Status, ContentType: reply.Header.Get("Content-Type"),
				Reply: string(text), Said: read,
			}}
			for _, name := range t.api.Shows(exchange, earlier) {
				shown[name] = true
			}
			earlier = append(earlier, exchange)
		}
	}
	return shown
}

// gist is what a reader must get right. Of a failure, that is only that it failed.
func gist(said record.Said) string {
	if said.Failure != nil {
		return "a failure"
	}
	text := fmt.Sprintf("%q (%s, %v)", said.Text, said.Finish, said.Usage)
	for _, call := range said.Calls {
		text += fmt.Sprintf(" %q %s", call.ID, wire.Key(call.Name, call.Arguments))
	}
	return text
}

func (t *tester) checkParts() {
	parts := t.api.Parts()
	dialects, faults := wire.Names(parts.Dialects), wire.Names(parts.Faults)
	for _, name := range faults {
		if !t.play(nil, []string{name})[name] {
			t.errorf("the fault %s is not recognised in its own replies", name)
		}
	}
	for _, name := range dialects {
		dialect := parts.Dialects[name]
		if shown := t.play([]string{name}, nil); !shown[name] && (dialect.Visible || t.changesBytes(name)) {
			t.errorf("the dialect %s is not recognised in its own replies", name)
		}
		for _, other := range dialects {
			if !dialect.Clashes(parts.Dialects[other]) {
				t.play([]string{name, other}, nil)
			}
		}
		for _, fault := range faults {
			if !dialect.Clashes(parts.Faults[fault]) {
				t.play([]string{name}, []string{fault})
			}
		}
	}
}

func (t *tester) changesBytes(dialect string) bool {
	for _, request := range t.requests {
		for i, cue := range cues() {
			cue.Dialects = []string{dialect}
			if !bytes.Equal(t.api.Spell(request, cue).Body, t.api.Spell(request, cues()[i]).Body) {
				return true
			}
		}
	}
	return false
}

func (t *tester) checkDemands(breaking map[string]string) {
	for _, name := range wire.Names(t.api.Parts().Demands) {
		request, cue := t.parse(breaking[name], t.api.Parts().Demands[name].Only == wire.Streamed), cues()[2]
		if request.Err != nil || t.api.Spell(request, cue).Said.Failure != nil {
			t.errorf("the demand %s needs a sample that is accepted without it", name)
			continue
		}
		cue.Demands = []string{name}
		reply := t.api.Spell(request, cue)
		if failure := reply.Said.Failure; failure == nil || failure.Kind != record.Rejected || reply.Status/100 != 4 {
			t.errorf("the demand %s lets its sample through", name)
		}
	}
}

func (t *tester) checkErrorsAndKeys() {
	const message, key = `no "such" thing`, "a-key"
	body := t.api.Error(http.StatusInternalServerError, message)
	if failure := t.api.Read(http.StatusOK, body).Failure; failure == nil || failure.Message != message ||
		t.api.Classify(body) != wire.ErrorBody {
		t.errorf("the error %s is read as %+v", body, failure)
	}
	header := http.Header{}
	t.api.Authorize(header, key)
	if got, err := t.api.Key(header); got != key || err != nil {
		t.errorf("the key in %v is read as %q (%v)", header, got, err)
	}
}
