package chat_test

import (
	"bytes"
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/wiretest"
)

func samples() wiretest.Samples {
	const question = `"messages":[{"role":"user","content":"Go."}`
	withTurn := func(fields string) string {
		return `{` + question + `,{"role":"assistant",` + fields +
			`"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{"}}]},` +
			`{"role":"tool","tool_call_id":"b","content":[]}]}`
	}
	withField := func(field string) string { return `{"stream":true,` + field + `,` + question + `]}` }
	breaking := map[string]string{
		"reject-extra-message-fields":    withTurn(`"reasoning_content":"x",`),
		"content-null-rejected":          withTurn(`"content":null,`),
		"content-empty-rejected":         withTurn(`"content":"",`),
		"empty-tool-calls-rejected":      `{` + question + `,{"role":"assistant","tool_calls":[]}]}`,
		"max-tokens-rejected":            withField(`"max_tokens":1`),
		"max-completion-tokens-rejected": withField(`"max_completion_tokens":1`),
		"reasoning-effort-rejected":      withField(`"reasoning_effort":"none"`),
		"stream-options-rejected":        withField(`"stream_options":{}`),
		"forced-tool-choice-rejected":    withField(`"tool_choice":"required"`),
	}
	for name := range (chat.API{}).Parts().Demands {
		breaking[name] = cmp.Or(breaking[name], withTurn(""))
	}
	return wiretest.Samples{
		Whole: `{` + question + `]}`, Streamed: withField(`"stream_options":{"include_usage":true}`),
		Breaking: breaking,
	}
}

func TestAPI(t *testing.T) { require.NoError(t, wiretest.TestAPI(chat.API{}, samples())) }

// flawed misreads, recognises nothing, and demands nothing.
type flawed struct{ chat.API }

func (f flawed) Read(status int, body []byte) record.Said {
	return f.API.Read(status, bytes.ReplaceAll(body, []byte("x_groq"), []byte("x")))
}

func (flawed) Shows(wire.Exchange, []wire.Exchange) []string { return nil }

func (f flawed) Spell(request *wire.Request, cue wire.Cue) wire.Reply {
	cue.Demands = nil
	return f.API.Spell(request, cue)
}

func (f flawed) Parts() wire.Parts {
	parts := f.API.Parts()
	return wire.Parts{Dialects: map[string]wire.Part{"usage-in-x-groq": {}}, Demands: parts.Demands}
}

func TestTheCheckOfAnAPICanFail(t *testing.T) {
	err := wiretest.TestAPI(flawed{}, samples())
	for _, want := range []string{
		"[usage-in-x-groq], streamed reply 1: it is read as", "usage-in-x-groq is not recognised",
		"max-tokens-rejected lets its sample through",
	} {
		assert.ErrorContains(t, err, want)
	}
}

// A scenario file may name dialects that clash. The stub must still answer.
func TestDialectsThatClashDoNotPanic(t *testing.T) {
	parts := chat.API{}.Parts()
	two := script.Script{
		Replies: []script.Reply{
			{Text: "Hi", Calls: []script.Call{{Name: "a", Arguments: `{"b":1}`}, {Name: "c", Arguments: `{}`}}}, {},
		},
	}
	for _, body := range []string{samples().Whole, samples().Streamed} {
		for first := range parts.Dialects {
			for second := range parts.Dialects {
				two.Dialects = []string{first, second}
				require.NotPanics(t, func() {
					two.Spell(wire.Parse(chat.API{}, []byte(body)), 1)
					two.Spell(wire.Parse(chat.API{}, []byte(body)), 2)
				}, two.Dialects)
			}
		}
	}
}
