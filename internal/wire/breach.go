package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// An Envelope is the fields of a request's body, around its messages.
type Envelope struct {
	api    API
	fields map[string]json.RawMessage
}

// Open takes a body apart. It returns no messages if that has no list of them in this API.
func Open(api API, body []byte) (e Envelope, messages []json.RawMessage) {
	e.api = api
	if json.Unmarshal(body, &e.fields) != nil || json.Unmarshal(e.fields[api.Info().HistoryField], &messages) != nil {
		return e, nil
	}
	delete(e.fields, api.Info().HistoryField)
	return e, messages
}

// PlainEnvelope returns one that breaks no rule, whichever messages it holds, and a message that breaks none either.
func PlainEnvelope(api API) (Envelope, []json.RawMessage) {
	_, body := api.Ask(Question{
		Model: api.Info().Model, History: Turns([]Item{{Kind: User, Text: "Hello."}}), Controls: Controls{MaxTokens: 1},
		Tools: []spec.Tool{{Name: "tool", Description: "A tool."}},
	})
	return Open(api, body)
}

// IsEmpty reports whether the body had nothing but its messages.
func (e Envelope) IsEmpty() bool { return len(e.fields) == 0 }

// With returns the request that holds the given messages.
func (e Envelope) With(messages ...json.RawMessage) *Request {
	fields := maps.Clone(e.fields)
	fields[e.api.Info().HistoryField] = rawjson.Of(messages)
	return Parse(e.api, rawjson.Of(fields))
}

// A Breach is a rule that a request breaks, of those for which its API's own provider refuses one.
type Breach struct {
	// API is the title of that API.
	API  string `json:"api"`
	Rule string `json:"rule"`
	// Message names the first at fault, as in "messages[2]", and Role is its role or type.
	// Both are empty if another field is at fault.
	Message string      `json:"message,omitempty"`
	Role    string      `json:"role,omitempty"`
	Code    record.Code `json:"-"`
}

// BreachOf returns the first rule that a real request breaks, or nil.
// It returns nil too if the request refers to a history that it does not hold.
func BreachOf(api API, body []byte) *Breach {
	own, messages := Open(api, body)
	whole := Parse(api, body)
	if _, unreadable := errors.AsType[*json.UnmarshalTypeError](whole.Err); unreadable || messages == nil ||
		len(whole.Unresolved) > 0 {
		return nil
	}
	plain, greeting := PlainEnvelope(api)
	around := own
	if breachOf(own.With(greeting...), "") != nil {
		around = plain // a fault in the other fields would hide those of the messages
	}
	var ofFields *Breach
	// The first name is for the rules that hold whatever is demanded.
	for _, name := range append([]string{""}, api.Info().Demands...) {
		breach := breachOf(whole, name)
		if breach == nil || api.Parts().Demands[name].OwnSeals {
			continue
		}
		inMessages := breachOf(plain.With(messages...), name)
		if inMessages == nil {
			ofFields = breach
			continue
		}
		at := atFault(plain, messages, func(some []json.RawMessage) bool {
			return len(some) > 0 && breachOf(around.With(some...), name) != nil
		})
		message := rawjson.FieldsOf(messages[at])
		inMessages.Message = fmt.Sprintf("%s[%d]", api.Info().HistoryField, at)
		if inMessages.Role = message.Text("role"); inMessages.Role == "" {
			inMessages.Role = message.Text("type")
		}
		return inMessages
	}
	return ofFields
}

// breachOf asks the stub whether it would refuse a request, under one demand.
func breachOf(request *Request, demand string) *Breach {
	breach := &Breach{API: request.API.Info().Title, Code: record.RejectedRequest}
	if request.Err != nil {
		breach.Rule = request.Err.Error()
		return breach
	}
	cue := Cue{Number: 1, Demands: []string{demand}, Said: record.Said{Finish: FinishStop, Usage: &spec.Usage{}}}
	failure := request.API.Spell(request, cue).Said.Failure
	if failure == nil {
		return nil
	}
	breach.Rule, breach.Code = failure.Message, failure.Code
	return breach
}

// atFault returns the index of the first message that makes a history break a rule. In the first turn that breaks it,
// that is the one without which it holds, or else the one from which on it stays broken.
func atFault(plain Envelope, messages []json.RawMessage, breaks func([]json.RawMessage) bool) int {
	const mostTries = 32
	cuts := cutsIn(plain, messages)
	turn := 1 + sort.Search(len(cuts)-2, func(i int) bool { return breaks(messages[:cuts[i+1]]) })
	start, end := cuts[turn-1], cuts[turn]
	for at := min(end, start+mostTries) - 1; at >= start; at-- {
		if !breaks(slices.Concat(messages[:at], messages[at+1:end])) {
			return at
		}
	}
	at := min(end, start+mostTries) - 1
	for at > start && breaks(messages[:at]) {
		at--
	}
	return at
}

// cutsIn returns both ends of a history, and between them each place at which the model starts to speak and no call
// still waits for a result that comes later. A sound history stays so if it is cut there.
func cutsIn(plain Envelope, messages []json.RawMessage) []int {
	cuts, calledIn, wasModels := []int{0}, map[string]int{}, true
	for at, message := range messages {
		items := plain.With(message).Items
		isModels := len(items) == 0 || items[0].Kind.FromModel()
		if isModels && !wasModels {
			cuts = append(cuts, at)
		}
		wasModels = isModels
		for _, item := range items {
			if from, isOpen := calledIn[item.Call.ID]; item.Kind == Call {
				calledIn[item.Call.ID] = at
			} else if item.Kind == Result && isOpen {
				cuts = cuts[:sort.SearchInts(cuts, from+1)]
				delete(calledIn, item.Call.ID)
			}
		}
	}
	return append(cuts, len(messages))
}
