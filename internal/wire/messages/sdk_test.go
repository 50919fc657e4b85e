package messages_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/packages/respjson"
	"github.com/anthropics/anthropic-sdk-go/packages/ssestream"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/messages"
	"github.com/relay/relay/spec"
)

// lacking returns the fields that the SDK requires of a decoded value and did not get, at any depth.
func lacking(value reflect.Value) (names []string) {
	if value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Struct {
		for _, item := range value.Seq2() {
			names = append(names, lacking(item)...)
		}
	}
	if value.Kind() != reflect.Struct {
		return names
	}
	if variant := value.MethodByName("AsAny"); variant.IsValid() {
		return lacking(variant.Call(nil)[0].Elem())
	}
	sent := value.FieldByName("JSON")
	for field := range value.Type().Fields() {
		if !sent.IsValid() || !field.IsExported() || field.Name == "JSON" {
			continue
		}
		switch got := sent.FieldByName(field.Name).Interface().(respjson.Field); {
		case got.Valid():
			names = append(names, lacking(value.FieldByIndex(field.Index))...)
		case got.Raw() != respjson.Null &&
			(strings.Contains(string(field.Tag), "required") || field.Tag.Get("default") != ""):
			names = append(names, value.Type().Name()+"."+field.Name)
		}
	}
	return names
}

func decoded[T any](t *testing.T, body []byte) (value T) {
	require.NoError(t, json.Unmarshal(body, &value))
	assert.Empty(t, lacking(reflect.ValueOf(value)), "%s", body)
	return value
}

func accumulated(t *testing.T, reply wire.Reply) (message anthropic.Message) {
	response := &http.Response{Header: reply.Header, Body: io.NopCloser(bytes.NewReader(reply.Body))}
	events := ssestream.NewStream[anthropic.MessageStreamEventUnion](ssestream.NewDecoder(response), nil)
	for events.Next() {
		require.NoError(t,
			message.Accumulate(decoded[anthropic.MessageStreamEventUnion](t, []byte(events.Current().RawJSON()))))
	}
	require.NoError(t, events.Err())
	return message
}

func meaning(message anthropic.Message) record.Said {
	u := message.Usage
	said := record.Said{
		Usage: &spec.Usage{
			Input:  int(u.InputTokens + u.CacheReadInputTokens + u.CacheCreationInputTokens),
			Output: int(u.OutputTokens),
		},
	}
	said.Finish = map[anthropic.StopReason]string{
		anthropic.StopReasonEndTurn: wire.FinishStop, anthropic.StopReasonToolUse: wire.FinishCalls,
	}[message.StopReason]
	for _, block := range message.Content {
		said.Text, said.Reasoning = said.Text+block.Text, said.Reasoning+block.Thinking
		if block.Type == "tool_use" {
			said.Calls = append(said.Calls, spec.Call{ID: block.ID, Name: block.Name, Arguments: string(block.Input)})
		}
	}
	return said
}

func TestTheOfficialSDKReadsOrdinaryRepliesAndMissesNothing(t *testing.T) {
	// No dialect, and those that are Anthropic's own.
	for _, dialect := range []string{
		"", "thinking-signed", "thinking-empty", "redacted-thinking", "server-tool-blocks", "several-text-blocks",
		"input-in-start", "usage-cached",
	} {
		play := twoCalls(strings.Fields(dialect)...)
		for n := 1; n <= 2; n++ {
			reply := play.Spell(parse(whole), n)
			assert.Equal(t, reply.Said, meaning(decoded[anthropic.Message](t, reply.Body)), dialect)
			reply = play.Spell(parse(streamed), n)
			assert.Equal(t, reply.Said, meaning(accumulated(t, reply)), dialect)
		}
	}
}

func TestTheOfficialSDKReadsTheSideCalls(t *testing.T) {
	api := messages.API{}
	assert.EqualValues(t, 7, decoded[anthropic.MessageTokensCount](t, api.Count(7)).InputTokens)
	assert.Equal(t, "m", decoded[anthropic.ModelInfo](t,
		decoded[struct{ Data []json.RawMessage }](t, api.Models("m")).Data[0]).ID)
	assert.Equal(t, "No.", decoded[anthropic.ErrorResponse](t, api.Error(500, "No.")).Error.Message)
}

func TestTheCheckOfRequiredFieldsCanFail(t *testing.T) {
	var message anthropic.Message
	require.NoError(t, json.Unmarshal(bytes.Replace(twoCalls().Spell(parse(whole), 1).Body, []byte(`"name":"clock",`),
		nil, 1), &message))
	assert.Equal(t, []string{"ToolUseBlock.Name"}, lacking(reflect.ValueOf(message)))
}
