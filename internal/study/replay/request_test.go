package replay

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// soundRequest has a question and then nine calls, so that message 2n-1 is a call and message 2n its result.
func soundRequest(api wire.API) (wire.Envelope, []json.RawMessage) {
	items := []wire.Item{{Kind: wire.User, Text: "When?"}}
	for n := range 9 {
		call := spec.Call{ID: fmt.Sprint("call_", n), Name: "ferry", Arguments: fmt.Sprintf(`{"pier":%d}`, n)}
		items = append(items, wire.Item{Kind: wire.Call, Call: call},
			wire.Item{Kind: wire.Result, Text: "14:20", Call: spec.Call{ID: call.ID}})
	}
	return wire.Open(api, wire.Ask(api, wire.Question{
		Model: "m", History: wire.Turns(items), Tools: []spec.Tool{{Name: "ferry", Description: "Finds one."}},
		Controls: wire.Controls{MaxTokens: 9},
	}).Body)
}

func TestALoneRequestNamesTheMessageAtFault(t *testing.T) {
	for _, api := range apis.All {
		info := api.Info()
		envelope, sound := soundRequest(api)
		without := func(at int) []json.RawMessage { return slices.Delete(slices.Clone(sound), at, at+1) }
		for name, c := range map[string]struct {
			messages []json.RawMessage
			want     string
			at       int
		}{
			"sound":          {sound, "skip", -1},
			"no result":      {slices.Replace(slices.Clone(sound), 10, 11, sound[0]), "loud unanswered-call", 9},
			"no last result": {without(18), "loud unanswered-call", 17},
			"no call":        {without(1), "loud unanswered-call", 1},
		} {
			for _, file := range []string{string(envelope.With(c.messages...).Body), asText(c.messages)} {
				r := judgedFile(t, file)
				assert.Contains(t, r.Kind, info.Title, name)
				assert.Equal(t, c.want, wordsOf(r), "%s in %s", name, r.Kind)
				if breach := r.Recorded[0].Breach; c.at < 0 {
					assert.Nil(t, breach, r.Kind)
				} else if assert.NotNil(t, breach, "%s in %s", name, r.Kind) {
					assert.Equal(t, fmt.Sprintf("%s[%d]", info.HistoryField, c.at), breach.Message, "%s in %s", name,
						r.Kind)
					assert.Contains(t, r.Recorded[0].Findings[0].Detail, breach.Rule)
				}
			}
		}
	}
}

func TestALoneRequestIsHeldToItsOwnAPIsRules(t *testing.T) {
	const (
		hi       = `{"role":"user","content":"Hi"}`
		chatCall = `{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"f","arguments":"{}"}}]}`
		chatDone = `{"role":"tool","tool_call_id":"a","content":"ok"}`
		item     = `{"type":"function_call","call_id":"a","name":"f","arguments":"{}"}`
		itemDone = `{"type":"function_call_output","call_id":"a","output":"ok"}`
		use      = `{"role":"assistant","content":[{"type":"thinking","thinking":"Hm.","signature":"cmVhbA=="},` +
			`{"type":"tool_use","id":"a","name":"f","input":{}}]}`
		used = `{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"ok"}]}`
	)
	list := func(messages ...string) string { return "[" + strings.Join(messages, ",") + "]" }
	for _, c := range []struct{ file, want, at string }{
		{list(hi, chatCall, hi, chatDone), "loud wrong-history", "messages[2]"},
		{`"messages": ` + list(hi, chatCall, hi, chatDone) + ",", "loud wrong-history", "messages[2]"},
		{list(hi, chatCall, chatDone, chatDone), "loud repeated-result", "messages[3]"},
		{list(hi, chatCall, strings.Replace(chatDone, "ok", "[object Object]", 1)), "silent wrong-result", ""},
		{list(hi, item, hi, itemDone), "skip", ""},
		{list(itemDone), "skip unanswered-call?", ""},
		{`{"model":"m","previous_response_id":"r","input":` + list(itemDone) + "}", "skip", ""},
		{`{"model":"m","input":` + list(itemDone) + "}", "loud unanswered-call", "input[0]"},
		{list(hi, use, used), "skip", ""}, // only the provider can check its signature
		{list(hi, use, used, `{"role":"user","content":[{"type":"text","text":" "}]}`), "loud rejected-request",
			"messages[3]"},
		{list(hi, use, used, chatDone), "loud rejected-request", "messages[3]"},
		{`{"model":"m","messages":` + list(hi, use, used) + "}", "skip", ""},
		{`{"model":"m","messages":` + list(hi, use, hi) + "}", "loud unanswered-call", "messages[1]"},
	} {
		r := judgedFile(t, c.file)
		assert.Equal(t, c.want, wordsOf(r), c.file)
		if breach := r.Recorded[0].Breach; assert.Equal(t, c.at != "", breach != nil, c.file) && breach != nil {
			assert.Equal(t, c.at, breach.Message, c.file)
		}
	}

	noLimit := `{"model":"m","messages":` + list(hi, use, used) + "}"
	assert.Contains(t, judgedFile(t, noLimit).Recorded[0].Reason, "max_tokens is required")
	refused, err := recording.Read("some.file", []byte(noLimit), recording.Options{Status: 400})
	require.NoError(t, err)
	assert.Equal(t, "loud rejected-request", wordsOf(judged(refused, false)))
}
