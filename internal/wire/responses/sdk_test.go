package responses_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/respjson"
	sdk "github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
)

// flaws lists, at any depth, the fields that the SDK requires and did not get, or got in another type.
func flaws(path string, value reflect.Value) (found []string) {
	if value.Kind() == reflect.Slice {
		for i := range value.Len() {
			found = append(found, flaws(fmt.Sprint(path, i), value.Index(i))...)
		}
		return found
	} else if value.Kind() != reflect.Struct || !value.FieldByName("JSON").IsValid() {
		return nil
	}
	if asAny := value.MethodByName("AsAny"); asAny.IsValid() {
		variant := asAny.Call(nil)[0]
		if variant.IsNil() {
			return []string{path + " has an unknown type"}
		}
		return flaws(path, variant.Elem())
	}
	for field, inner := range value.Fields() {
		known := value.FieldByName("JSON").FieldByName(field.Name)
		if !known.IsValid() || !field.IsExported() {
			continue
		}
		switch meta, name := known.Interface().(respjson.Field), path+"."+field.Name; {
		case meta.Valid():
			found = append(found, flaws(name, inner)...)
		case meta.Raw() == respjson.Omitted && strings.Contains(field.Tag.Get("api"), "required"):
			found = append(found, name+" is missing")
		case meta.Raw() != respjson.Omitted && meta.Raw() != respjson.Null:
			found = append(found, name+" is invalid")
		}
	}
	return found
}

func TestFlawsAreFound(t *testing.T) {
	var response sdk.Response
	require.NoError(t, json.Unmarshal(
		[]byte(`{"created_at":[],"output":[{"type":"function_call","name":"f"},{"type":"x"}]}`), &response))
	assert.Subset(t, flaws("", reflect.ValueOf(response)), []string{
		".ID is missing", ".CreatedAt is invalid", ".Output0.CallID is missing", ".Output1 has an unknown type",
	})
}

func TestTheOfficialSDKFindsEveryRequiredField(t *testing.T) {
	params := sdk.ResponseNewParams{
		Model: "model", Instructions: openai.String("Be brief."),
		Input: sdk.ResponseNewParamsInputUnion{OfString: openai.String("Go.")},
		Tools: []sdk.ToolUnionParam{{OfFunction: &sdk.FunctionToolParam{Name: "f"}}},
	}
	for _, names := range [][]string{
		nil, {"reasoning-encrypted"}, {"reasoning-summary"}, {"reasoning-text"}, {"message-phases"},
		{"server-tool-items"}, {"length"}, {"content-filter"},
	} {
		cue := twoCalls()
		cue.Dialects, cue.Faults = names, names // each counts only among its own kind
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			api.Spell(wire.Parse(api, body), cue).Write(w)
		}))
		t.Cleanup(server.Close)
		client := sdk.NewResponseService(option.WithBaseURL(server.URL), option.WithAPIKey("key"))

		whole, err := client.New(t.Context(), params)
		require.NoError(t, err, names)
		assert.Empty(t, flaws("", reflect.ValueOf(*whole)), names)
		assert.Equal(t, cue.Said.Text, whole.OutputText(), names)

		var last sdk.ResponseStreamEventUnion
		var text string
		stream := client.NewStreaming(t.Context(), params)
		for n := 0; stream.Next(); n++ {
			last = stream.Current()
			assert.Empty(t, flaws(last.Type, reflect.ValueOf(last)), names)
			assert.EqualValues(t, n, last.SequenceNumber, names)
			if last.Type == "response.output_text.delta" {
				text += last.Delta
			}
		}
		require.NoError(t, stream.Err(), names)
		assert.Equal(t, cue.Said.Text, text, names)
		for _, response := range []sdk.Response{*whole, last.Response} {
			call := response.Output[len(response.Output)-2].AsFunctionCall()
			assert.Equal(t, []string{"a1", "f", `{"n":1}`}, []string{call.CallID, call.Name, call.Arguments}, names)
			assert.EqualValues(t, 50, response.Usage.TotalTokens, names)
		}
	}
}
