package gemini_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/gemini"
	"github.com/relay/relay/internal/wire/wiretest"
	"github.com/relay/relay/spec"
)

const (
	question = `{"role":"user","parts":[{"text":"Go."}]}`
	call     = `{"functionCall":{"name":"f","args":{}}}`
	result   = `{"functionResponse":{"name":"f","response":{"output":"1"}}}`
	plain    = `{"contents":[` + question + `]}`
)

var api gemini.API

func model(parts string) string { return `{"role":"model","parts":[` + parts + `]}` }

func user(parts string) string { return `{"role":"user","parts":[` + parts + `]}` }

// history is a request with the question and some further contents.
func history(contents ...string) string {
	body := `{"contents":[` + question
	for _, content := range contents {
		body += "," + content
	}
	return body + `]}`
}

func TestAPI(t *testing.T) {
	require.NoError(t, wiretest.TestAPI(api,
		wiretest.Samples{Whole: plain, Streamed: plain, Breaking: map[string]string{
			"every-call-answered":    history(model(call+","+call), user(result), user(result)),
			"call-follows-user":      `{"contents":[` + model(call) + "," + user(result) + `]}`,
			"user-speaks-last":       history(model(`{"text":"Well,"}`)),
			"no-empty-part":          history(model(call+`,{}`), user(result)),
			"echo-thought-signature": history(model(call), user(result)),
			"signature-intact":       history(model(`{"text":"Hm.","thoughtSignature":"b3RoZXI="}`), question),
			"result-id-rejected": history(model(call),
				user(`{"functionResponse":{"id":"a","name":"f","response":{}}}`)),
		}}))
}

func parse(body string) *wire.Request {
	return wire.ParseAt(api, api.Info().RouteTo("m", false), []byte(body))
}

// twoCalls returns a script whose first reply has text, a call with arguments and one without.
func twoCalls(dialects ...string) *script.Script {
	calls := []script.Call{{Name: "weather", Arguments: `{"city":"Köln"}`}, {Name: "clock", Arguments: `{}`}}
	return &script.Script{Replies: []script.Reply{{Text: "Let me look.", Calls: calls}}, Dialects: dialects}
}

var (
	streamed = wire.ParseAt(api, api.Info().RouteTo("m", true), []byte(plain))
	inArray  = wire.ParseAt(api, "/models/m:streamGenerateContent", []byte(plain))
)

// A scenario file may name dialects that clash, and a reply with nothing in it. The stub must still answer.
func TestNoTwoPartsPanic(t *testing.T) {
	dialects, faults := wire.Names(api.Parts().Dialects), wire.Names(api.Parts().Faults)
	for _, request := range []*wire.Request{parse(plain), streamed} {
		for _, first := range dialects {
			for _, second := range slices.Concat(dialects, faults) {
				play := twoCalls(first, second)
				play.Replies, play.Faults = []script.Reply{{}}, []script.Fault{{Name: second}}
				require.NotPanics(t, func() { play.Spell(request, 1) }, play.Dialects)
			}
		}
	}
}

func TestWithoutAltAStreamIsAnArrayThatMeansTheSame(t *testing.T) {
	for _, fault := range append(wire.Names(api.Parts().Faults), "") {
		play := twoCalls()
		play.Faults = []script.Fault{{Name: fault}}
		events, array := play.Spell(streamed, 1), play.Spell(inArray, 1)
		want, got := wire.ReadReply(api, events.Status, events.Body, events.Break),
			wire.ReadReply(api, array.Status, array.Body, array.Break)
		if want.Failure != nil {
			require.NotNil(t, got.Failure, fault)
			assert.Equal(t, want.Failure.Kind, got.Failure.Kind, fault)
			want.Failure, got.Failure = nil, nil
		} else {
			assert.NoError(t, json.Unmarshal(array.Body, new([]any)), fault)
			assert.Contains(t, array.Header.Get("Content-Type"), "application/json")
		}
		assert.Equal(t, want, got, fault)
	}
}

func TestACallComesWholeOrNotAtAll(t *testing.T) {
	play := twoCalls()
	for fault, end := range map[string]string{
		"length": "}\r\n\r\n", "cut-cleanly": `[{"functionCall":{`, "error-in-stream": "  }\n}\n",
	} {
		play.Faults = []script.Fault{{Name: fault}}
		reply := play.Spell(streamed, 1)
		assert.True(t, strings.HasSuffix(string(reply.Body), end), "%s: %s", fault, reply.Body)
		assert.NotContains(t, string(reply.Body), "clock", fault)
		assert.Equal(t, len(reply.Body), reply.Writes[len(reply.Writes)-1], fault)
		assert.Equal(t, []spec.Call{{Name: "weather", Arguments: `{"city":"Köln"}`}}, reply.Said.Calls, fault)
		assert.Equal(t, reply.Said.Calls, api.Read(reply.Status, reply.Body).Calls, fault)
	}
}

func TestTheWaitOfA429StandsInItsBody(t *testing.T) {
	for want, play := range map[int]*script.Script{
		1000: {Faults: []script.Fault{{Name: "http-429"}}},
		20:   {Faults: []script.Fault{{Name: "http-429"}}, Retries: true},
		3000: {Faults: []script.Fault{{Name: "http-429", RetryAfter: 3}}, Retries: true},
	} {
		reply := play.Spell(parse(plain), 1)
		assert.Equal(t, want, api.Info().WaitMS(reply.Header, reply.Status, reply.Body))
		assert.Empty(t, reply.Header.Get("Retry-After"))
	}
}

func TestTheListOfModelsIsReadBack(t *testing.T) {
	assert.Equal(t, []string{"m"}, api.ReadModels(api.Models("m")))
	assert.Nil(t, api.ReadModels([]byte(`{"data":[]}`)))
}

func TestClassify(t *testing.T) {
	for data, want := range map[string]wire.Class{
		`{"candidates":[{"finishReason":"STOP"}]}`:         wire.ReplyBody,
		`{"promptFeedback":{"blockReason":"OTHER"}}`:       wire.ReplyBody,
		`[{"candidates":[{}]},`:                            wire.ReplyBody,
		`{"candidates":[{}]}`:                              wire.ReplyEvent,
		`[{"error":{"code":400,"status":"NOT_FOUND"}}]`:    wire.ErrorBody,
		`{"error":{"code":"server_error","message":"No"}}`: wire.NotThisAPI,
		`{"choices":[],"usage":{}}`:                        wire.NotThisAPI,
	} {
		assert.Equal(t, want, api.Classify([]byte(data)), data)
	}
}
