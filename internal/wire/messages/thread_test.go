package messages_test

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/messages"
	"github.com/relay/relay/spec"
)

var messageID = regexp.MustCompile(`msg_\w+`)

func creating(stream bool, prompt string) []byte {
	return fmt.Appendf(nil, `{"thread":{"type":"create"},"stream":%t,"max_tokens":9,"system":"S",
		"tools":[{"name":"weather","input_schema":{}},{"type":"bash_20250124","name":"bash"}],
		"messages":[{"role":"user","content":%q}]}`, stream, prompt)
}

func continuing(id []byte, blocks string) []byte {
	return fmt.Appendf(nil, `{"thread":{"type":"continue","previous_message_id":%q},"max_tokens":9,`+
		`"messages":[{"role":"user","content":[%s]}]}`, id, blocks)
}

func TestAThreadIsResolvedIntoOneHistory(t *testing.T) {
	const first, second = `{"type":"tool_result","tool_use_id":"call_t1n1","content":"1"}`,
		`{"type":"tool_result","tool_use_id":"call_t1n2"}`
	play := twoCalls("blank-text-first", "redacted-thinking", "server-tool-blocks")
	play.Demands = []string{
		"every-call-answered", "thinking-unchanged", "echo-thinking", "no-empty-text", "server-blocks-paired",
	}
	for _, stream := range []bool{false, true} {
		var store wire.Store
		start := func(prompt string) []byte {
			request := store.Parse(messages.API{}, "", creating(stream, prompt))
			reply := play.Spell(request, 1).Body
			store.Keep(request, reply)
			return messageID.Find(reply)
		}
		id := start("Go.")
		start("Another conversation.")

		request := store.Parse(messages.API{}, "", continuing(id, first+","+second))
		require.NoError(t, request.Err)
		assert.Equal(t, []string{"weather", "bash"}, wire.ToolNames(request.Tools))
		assert.Equal(t, []string{"S", "Go.", "\n\nLet me look."}, []string{
			request.TextOf(wire.System), request.TextOf(wire.User), request.TextOf(wire.Text),
		})
		assert.Equal(t, []wire.Echo{
			{
				Call:    spec.Call{ID: "call_t1n1", Name: "weather", Arguments: `{"days":12,"city":"Köln"}`},
				Results: []string{"1"},
			},
			{Call: spec.Call{ID: "call_t1n2", Name: "clock", Arguments: `{}`}, Results: []string{""}},
		}, request.LastEchoes())
		assert.Nil(t, play.Spell(request, 2).Said.Failure)
		assert.NotNil(t, play.Spell(store.Parse(messages.API{}, "", continuing(id, first)), 2).Said.Failure)
	}
}

func TestAThreadThatIsNotHeldIsRefused(t *testing.T) {
	var store wire.Store
	unthreaded := parse(whole)
	reply := twoCalls().Spell(unthreaded, 1)
	store.Keep(unthreaded, reply.Body)

	request := store.Parse(messages.API{}, "", continuing(messageID.Find(reply.Body), result))
	assert.Len(t, request.Unresolved, 1)
	reply = twoCalls().Spell(request, 2)
	assert.Equal(t, http.StatusNotFound, reply.Status)
	assert.Contains(t, string(reply.Body), `"details":{"error_code":"thread_not_found"}}`)
}
