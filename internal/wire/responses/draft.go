package responses

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"

	"github.com/relay/relay/internal/wire"
)

// A draft starts as OpenAI would send it. It remembers where things stand, for dialects to find them.
type draft struct {
	wire.Draft
	plan
	// key stands in each of the reply's ids.
	key string
	// echoed holds the fields of the request that a response repeats.
	echoed  object
	outputs []*output
	// last is the response as it ends.
	last *object
}

// A plan is what dialects settle before a reply is spelled.
type plan struct {
	// reasoning, if set, makes the first item, and served one for a tool that the provider ran.
	reasoning, served func(*draft)
	// phases labels each message, and commentary, if set, is a message of its own before an answer.
	phases     bool
	commentary string
	// refuses spells an answer as a refusal, and twoParts cuts a message's text in two.
	refuses, twoParts bool
	// nameLast puts an event's name after its data.
	nameLast bool
}

// Spell implements [wire.API].
func (API) Spell(request *wire.Request, cue wire.Cue) wire.Reply {
	// A shared stub keeps the items of all its conversations, so their ids must differ.
	sum, conversation := sha256.Sum256(request.Body), conversationIn(request)
	if conversation != "" { // there the same body can come twice, each time after a longer history
		sum = sha256.Sum256(fmt.Append(sum[:], len(request.History)))
	}
	d := &draft{Draft: wire.NewDraft(request, cue), key: fmt.Sprintf("%x%04x", sum[:10], cue.Number)}
	if broken, ok := refusal(request, cue.Demands); ok {
		d.Reject(broken, wire.OpenAIEnvelope)
		return d.Reply()
	}
	d.Named, d.echoed, d.Said.Calls = true, echoOf(request), slices.Clone(d.Said.Calls)
	if conversation != "" {
		d.echoed.Set("conversation", &object{{"id", conversation}})
	}
	table.Apply(d, cue, d.Stream, d.spell)
	for i, event := range d.Events {
		if d.Stream {
			event.Set("sequence_number", i)
		}
	}
	reply := d.Reply()
	if d.nameLast {
		reply.Body = nameThenData.ReplaceAll(reply.Body, []byte("$2$1"))
	}
	if d.Stream && d.Said.Failure != nil && d.Status == http.StatusOK && len(cue.Dialects) > 0 {
		// A dialect may hold arguments back for an event that never came.
		reply.Said.Calls = API{}.Read(d.Status, reply.Body).Calls
	}
	return reply
}

func (d *draft) spell() {
	d.refuses = len(d.Said.Calls) == 0 && d.Said.Text != "" && (d.refuses || d.Said.Finish == wire.FinishRefusal)
	if !wire.CutShort(d.Said) {
		d.Said.Finish = completedFinish(d.Said, d.refuses)
	}
	if d.Stream {
		d.Events = list{
			d.responseEvent("created", d.response("in_progress")),
			d.responseEvent("in_progress", d.response("in_progress")),
		}
	}
	d.addOutputs()

	status, output := "completed", make(list, len(d.outputs))
	if wire.CutShort(d.Said) {
		status = "incomplete"
	}
	for i, o := range d.outputs {
		output[i] = o.final
	}
	d.last = d.response(status)
	d.last.Set("output", output)
	d.last.Set("usage", d.usage(0, 0))
	if status == "completed" {
		d.last.Set("completed_at", wire.Created)
	} else if n := len(d.outputs); n > 0 && d.outputs[n-1].kind != reasoningItem {
		d.outputs[n-1].done.Set("status", status)
		d.outputs[n-1].final.Set("status", status)
	}
	if reason, cut := incompleteReasons[d.Said.Finish]; cut {
		d.last.Set("incomplete_details", &object{{"reason", reason}})
	}
	if !d.Stream {
		d.Events, d.Finish = list{d.last}, d.last
		return
	}
	d.Events = append(d.Events, d.responseEvent(status, d.last))
	d.Finish = cmp.Or(d.Finish, d.Events[len(d.Events)-1])
}

var incompleteReasons = map[string]string{wire.FinishLength: "max_output_tokens", wire.FinishFiltered: "content_filter"}

// response returns a response with no output yet.
func (d *draft) response(status string) *object {
	return new(append(object{
		{"id", "resp_" + d.key}, {"object", "response"}, {"created_at", wire.Created}, {"completed_at", nil},
		{"status", status}, {"error", nil}, {"incomplete_details", nil}, {"model", d.Model}, {"output", list{}},
		{"usage", nil},
	}, d.echoed...))
}

func (d *draft) responseEvent(name string, response *object) *object {
	return &object{{"type", "response." + name}, {"response", response}}
}

func (d *draft) usage(cached, reasoned int) *object {
	usage := d.Said.Usage
	return &object{
		{"input_tokens", usage.Input},
		{"input_tokens_details", &object{{"cached_tokens", cached}, {"cache_write_tokens", 0}}},
		{"output_tokens", usage.Output}, {"output_tokens_details", &object{{"reasoning_tokens", reasoned}}},
		{"total_tokens", usage.Input + usage.Output},
	}
}

// drop takes events out of a stream. If its Finish goes, the next event takes that place.
func (d *draft) drop(matches func(event *object) bool) {
	for i, event := range d.Events {
		if event == d.Finish && matches(event) {
			d.Finish = d.Events[i+1]
		}
	}
	d.Events = slices.DeleteFunc(d.Events, matches)
}

// ofType matches the events of the given types.
func ofType(types ...string) func(*object) bool {
	return func(event *object) bool {
		kind, _ := event.Get("type").(string)
		return slices.Contains(types, kind)
	}
}
