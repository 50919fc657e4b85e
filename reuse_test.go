package relay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
	"github.com/relay/relay/stubprovider"
)

func TestAKeptAgentCarriesNothingOver(t *testing.T) {
	for _, name := range everyName() {
		t.Run(name, func(t *testing.T) {
			path := need(t, name)
			eachAPI(t, path, func(t *testing.T, api wire.API) {
				for _, stream := range modesOf(path) {
					t.Run(modeName(stream), func(t *testing.T) { askTwice(t, path, api, stream) })
				}
			})
		})
	}
}

func askTwice(t *testing.T, path driver.Path, api wire.API, stream bool) {
	call, answer := stubprovider.Call("calculator", `{"expression":"6 * 7"}`), stubprovider.Text("It is 42.")
	server := stubprovider.Start(call, answer, call, answer)
	defer func() { assert.NoError(t, server.Close()) }()
	trial, err := theLab.Trial(find(t, "one-call"), lab.Setup{Settings: spec.Defaults(), API: api, Stream: stream})
	require.NoError(t, err)
	instance, err := driver.OpenOn(t.Context(), path, api.Info().Name)
	require.NoError(t, err)
	defer instance.Release()

	job := driver.Job{Job: trial.Job(server.URL)}
	first, second := instance.Run(t.Context(), job), instance.Run(t.Context(), job)
	require.Empty(t, first.Error+second.Error)
	assert.Zero(t, second.NS.Setup, "the agent was built again")
	assert.Equal(t, first.Answer, second.Answer)
	assert.Equal(t, first.Usage, second.Usage)
	assert.Len(t, second.Trace, len(first.Trace))
	requests := server.Requests()
	require.Len(t, requests, 4)
	assert.Equal(t, requests[0].Messages, requests[2].Messages)
	assert.Len(t, requests[3].Messages, len(requests[1].Messages))
}
