package recording

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

var (
	responses, _ = apis.Named(spec.Responses)
	messages, _  = apis.Named(spec.Messages)
)

// named makes a stream in which each event is named for its type.
func named(data ...string) (stream string) {
	for _, one := range data {
		stream += "event: " + typeOf([]byte(one)) + "\ndata: " + one + "\n\n"
	}
	return stream
}

func response(id, output string) string {
	return fmt.Sprintf(`{"id":%q,"object":"response","status":"completed","error":null,"output":[%s]}`, id, output)
}

func message(stop string) string {
	return `{"type":"message","role":"assistant","content":[{"type":"text","text":"Hi"}],"stop_reason":"` + stop + `"}`
}

const (
	ping       = `{"type":"ping"}`
	overloaded = `{"type":"error","error":{"type":"overloaded_error","message":"Busy"}}`
	created    = `{"type":"response.created","response":{"id":"r","output":[]}}`
)

var (
	completed      = `{"type":"response.completed","response":` + response("r", "") + `}`
	responseEvents = named(created, `{"type":"keepalive"}`, completed)
	messageEvents  = named(`{"type":"message_start","message":{"content":[]}}`, ping,
		`{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`, `{"type":"message_stop"}`)
)

func TestARawBodyShowsItsAPI(t *testing.T) {
	for body, want := range map[string]wire.API{
		whole: apis.Default, named(ping) + events: apis.Default,
		response("r", ""): responses, responseEvents: responses, named(overloaded, created): responses,
		`{"object":"response","status":"failed","error":{"message":"No"},"output":[]}`: responses,
		message("end_turn"): messages, messageEvents: messages,
	} {
		r, err := Read("f", []byte(body), Options{})
		require.NoError(t, err, body)
		assert.Equal(t, want, r.Exchanges[0].API, body)
		assert.Equal(t, body, r.Exchanges[0].Reply)
	}
	_, err := Read("f", []byte(messageEvents), Options{API: responses})
	assert.ErrorContains(t, err, "leave --api out")
	_, err = Read("f", []byte(cassettes["Ruby"].file), Options{API: responses})
	assert.ErrorContains(t, err, "--api is for a raw body")
}

func TestAnErrorIsPlayedOnChatUnlessAnAPIIsNamed(t *testing.T) {
	for body, status := range map[string]int{overloaded: 529, "<html>": 502, named(overloaded): 200} {
		r, err := Read("f", []byte(body), Options{Status: status})
		require.NoError(t, err)
		assert.Equal(t, apis.Default, r.Exchanges[0].API)
		assert.Equal(t, body != "<html>", strings.Contains(strings.Join(r.Notes, "\n"), "--api"), r.Notes)

		r, err = Read("f", []byte(body), Options{Status: status, API: messages})
		require.NoError(t, err)
		assert.Equal(t, messages, r.Exchanges[0].API)
		assert.Empty(t, r.Notes)
	}
}

func TestPastedEventsKeepTheirNames(t *testing.T) {
	nameLast := "data: " + created + "\nevent: response.created\n\ndata: " + completed +
		"\nevent: response.completed\n\n"
	chunkThenError := strings.SplitAfter(events, "\n\n")[0] + named(overloaded)
	for _, stream := range []string{
		responseEvents, messageEvents, nameLast, chunkThenError, strings.ReplaceAll(messageEvents, "\n", "\r\n"),
	} {
		squeezed := strings.NewReplacer("\n\ne", "\ne", "\n\nd", "\nd", "\n\r\ne", "\ne").Replace(stream)
		require.NotEqual(t, stream, squeezed)
		for _, file := range []string{stream, squeezed} {
			r, err := Read("f", []byte(file), Options{})
			require.NoError(t, err)
			assert.Equal(t, stream, r.Exchanges[0].Reply)
		}
	}
}

func TestACassetteMayMixAPIs(t *testing.T) {
	file := "interactions:\n"
	for _, i := range [][3]string{
		{"/v1/messages?beta=true", request, message("end_turn")},
		{"/v1/messages/count_tokens", request, `{"input_tokens":1}`},
		{"/v3/mail/messages", "to=someone", ""},
		{"/openai/v1/responses", `{"model":"m","input":"Hi"}`, response("r", "")},
	} {
		file += fmt.Sprintf("- request: {method: POST, uri: 'https://llm.test%s', body: '%s'}\n  response: {code: "+
			"200, body: '%s'}\n", i[0], i[1], i[2])
	}
	r, err := Read("f", []byte(file), Options{})
	require.NoError(t, err)
	require.Len(t, r.Exchanges, 2)
	assert.Equal(t, []wire.API{messages, responses}, []wire.API{r.Exchanges[0].API, r.Exchanges[1].API})
	assert.Contains(t, r.Notes[0], "left out: 2")
}

func TestTheProxySavesTheAPIAndNoKey(t *testing.T) {
	const key = "sk-ant-the-agents-own"
	p := startProxy(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, message("end_turn")) })
	p.post(t.Context(), t, key+" and "+ownKey, func(r *http.Request) {
		r.URL.Path = "/v1/messages"
		r.Header.Set("X-Api-Key", key)
	})
	saved := p.nextSave(t)[0]
	assert.Equal(t, messages, saved.API)
	assert.Equal(t, "[key hidden] and [key hidden]", saved.Request)
}

func functionCall(id string) string {
	return fmt.Sprintf(`{"type":"function_call","id":"fc_%s","call_id":%[1]q,"name":"f","arguments":"{}"}`, id)
}

func output(id string) string {
	return fmt.Sprintf(`{"type":"function_call_output","call_id":%q,"output":"r"}`, id)
}

// responded is an exchange whose label is also the id of its reply.
func responded(label, items, previous string, input ...string) Exchange {
	if previous != "" {
		previous = fmt.Sprintf(`"previous_response_id":%q,`, previous)
	}
	return Exchange{
		API: responses, ContentType: label, Status: 200, Reply: response(label, items),
		Request: `{` + previous + `"input":[` + strings.Join(input, ",") + `]}`,
	}
}

func TestConversationsInOtherAPIs(t *testing.T) {
	paused := Exchange{
		API: messages, ContentType: "1", Status: 200, Request: `{"messages":[` + hello + `]}`,
		Reply: message("pause_turn"),
	}
	resumed := Exchange{
		API: messages, ContentType: "2", Status: 200,
		Request: `{"messages":[` + hello + `,` + says("assistant", "Hi") + `]}`, Reply: message("end_turn"),
	}
	for name, c := range map[string]struct {
		exchanges []Exchange
		want      string
	}{
		"interleaved, by previous response": {[]Exchange{
			responded("a1", functionCall("a"), "", hello), responded("b1", functionCall("b"), "", hello),
			responded("b2", "", "b1", output("b")), responded("a2", functionCall("c"), "a1", output("a")),
			responded("a3", "", "a2", output("c")),
		}, "[a1 a2 a3] [b1 b2]"},
		"by reference": {[]Exchange{
			responded("1", functionCall("a"), "", hello),
			responded("2", "", "", hello, `{"type":"item_reference","id":"fc_a"}`, output("a")),
		}, "[1 2]"},
		"begun before the recording": {[]Exchange{
			responded("1", functionCall("a"), "earlier", hello), responded("2", "", "1", output("a")),
		}, "[1 2]"},
		"paused": {[]Exchange{paused, resumed}, "[1 2]"},
		"one history in two APIs": {[]Exchange{
			responded("1", functionCall("a"), "", hello), exchange("2", done, hello, answered("a")),
		}, "[1] [2]"},
	} {
		assert.Equal(t, c.want, sorted(c.exchanges), name)
	}
}

func TestReferencesStandForABoundedHistory(t *testing.T) {
	r := &Recording{Exchanges: []Exchange{responded("1", "", "", says("user", strings.Repeat("long ", 200)))}}
	for range 3 {
		r.Exchanges = append(r.Exchanges, responded("2", "", "1", hello))
	}
	var unresolved []int
	for _, c := range r.conversations(1500)[1:] {
		unresolved = append(unresolved, len(c.Exchanges[0].Asked.Unresolved))
	}
	assert.Equal(t, []int{0, 0, 1}, unresolved)
}
