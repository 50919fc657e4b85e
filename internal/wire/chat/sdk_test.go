package chat_test

import (
	"encoding/json"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/respjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/chat"
)

func TestAnOrdinaryReplyHoldsWhatTheSDKRequires(t *testing.T) {
	play := script.Script{Replies: []script.Reply{{Calls: []script.Call{{Name: "clock", Arguments: `{}`}}}}}
	for n := 1; n <= 2; n++ {
		var reply openai.ChatCompletion
		require.NoError(t, json.Unmarshal(play.Spell(wire.Parse(chat.API{}, []byte(samples().Whole)), n).Body, &reply))
		choice := reply.Choices[0]
		for name, field := range map[string]respjson.Field{
			"id": reply.JSON.ID, "object": reply.JSON.Object, "created": reply.JSON.Created, "model": reply.JSON.Model,
			"index": choice.JSON.Index, "finish_reason": choice.JSON.FinishReason, "logprobs": choice.JSON.Logprobs,
			"role": choice.Message.JSON.Role, "content": choice.Message.JSON.Content,
			"refusal": choice.Message.JSON.Refusal,
		} {
			assert.True(t, field.Valid() || field.Raw() == respjson.Null, "%s in reply %d", name, n)
		}
	}
}
