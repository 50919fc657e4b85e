package endpoint_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// Nothing here is dialled.
func TestAHintNamesTheAPIsFieldAndTheFlagThatChangesIt(t *testing.T) {
	live, err := endpoint.New("localhost:1/v1", "", endpoint.CommandLine)
	require.NoError(t, err)
	for _, c := range []struct {
		api, sent     string
		status        int
		message, want string
	}{
		{spec.Chat, `"max_tokens":9`, 400, "max_tokens is not supported", "max_tokens. Use --max-completion-tokens"},
		{
			spec.Chat, `"reasoning_effort":"none"`, 400, "bad reasoning_effort",
			"reasoning_effort. Drop it with --drop reasoning_effort",
		},
		{
			spec.Chat, `"seed":1`, 400, "tools with reasoning_effort are not supported",
			"Set --extra reasoning_effort=none, or choose another API with --api",
		},
		{
			spec.Chat, `"seed":1`, 403, "Country, region, or territory not supported",
			"does not serve the country or region",
		},
		{spec.Chat, `"seed":1`, 429, "insufficient_quota", "does not pass with time"},
		{spec.Chat, `"seed":1`, 429, "Quota exceeded for requests per minute in region us-east1", "Wait, or"},
		{
			spec.Responses, `"max_output_tokens":9`, 400, "max_output_tokens is too low",
			"max_output_tokens. Change it with --max-tokens.",
		},
		{
			spec.Responses, `"reasoning":{"effort":"low"}`, 400, "bad reasoning.effort",
			"takes as reasoning. Drop it with --drop reasoning_effort",
		},
		{spec.Responses, `"reasoning":{"summary":"auto"}`, 400, "bad reasoning.summary", "--drop reasoning,"},
		{
			spec.Responses, `"top_p":1`, 404, "404 page",
			"Choose another API with --api, or list the models with: " +
				"relay models --base-url http://localhost:1/v1 --api responses",
		},
		{spec.Messages, `"max_tokens":9`, 400, "max_tokens: too large", "max_tokens. Change it with --max-tokens."},
		{
			spec.Messages, `"thinking":{"type":"disabled"}`, 400, "thinking.type.disabled is not supported",
			"takes as thinking. Drop it with --drop reasoning_effort",
		},
		{spec.Messages, `"temperature":2`, 400, "temperature: range is 0 to 1", "Leave out --temperature."},
	} {
		api, err := apis.Named(c.api)
		require.NoError(t, err)
		failed := wire.Exchange{Asked: wire.Parse(api, []byte(`{"model":"m",`+c.sent+`}`))}
		failed.Status, failed.Said = c.status, api.Read(c.status, api.Error(http.StatusInternalServerError, c.message))
		shared := spec.Defaults()
		if strings.Contains(c.sent, "summary") {
			shared.Extra = map[string]any{"reasoning": map[string]any{"summary": "auto"}}
		}
		assert.Contains(t, live.Hint(record.Run{}, []wire.Exchange{failed}, shared), c.want, c)
	}
}
