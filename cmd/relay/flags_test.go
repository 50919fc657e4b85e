package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/provider"
)

func TestAzureGetsItsKeyAndHeadersAndNoOutputHoldsThem(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent := fmt.Sprint(r.URL.Path, " ", r.Header["Api-Key"], r.Header["Authorization"], r.Header["X-Team"])
		assert.Equal(t, "/openai/v1/responses [azure-secret] [] [team-secret, two]", sent)
		provider.WriteError(w, http.StatusForbidden, sent)
	}))
	defer server.Close()
	relay := installAlone(t)
	relay.env = append(relay.env, "AZURE_OPENAI_API_KEY=azure-secret")
	result := relay.run(1, "run", "fetch", "--json", "--path=handrolled", "--api=responses", "--provider=azure",
		"--base-url", server.URL, "--model=m", "--header", "X-Team: team-secret, two")
	assert.Contains(t, result.Stdout(), "[[key hidden]] [] [[key hidden]]")
	assert.Contains(t, result.Stdout(), "/openai/v1 --model m --key-header=api-key")
	assert.NotContains(t, result.Combined(), "-secret")

	for want, args := range map[string][]string{
		"needs your own address": {"run", "--provider=azure", "--model=m"},
		"does not serve the Messages API": {
			"verify", "--provider=azure", "--base-url", server.URL, "--model=m", "--api=messages",
		},
		"are for a live provider": {"stub", "--header", "X-Team: team-secret"},
		"'NAME: VALUE'":           {"run", "--header", "X-Team:", "team-secret"},
	} {
		refusal := relay.run(2, args...).Stderr()
		assert.Contains(t, refusal, want)
		assert.NotContains(t, refusal, "-secret")
	}
}
