package gateway_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/gateway"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

func named(t *testing.T, name string) wire.API {
	api, err := apis.Named(name)
	require.NoError(t, err)
	return api
}

func open(t *testing.T, address, key string) *endpoint.Endpoint {
	e, err := endpoint.New(address, key, endpoint.CommandLine)
	require.NoError(t, err)
	t.Cleanup(e.Close)
	return e
}

// setUp returns options for the gateway that serve makes of its provider. With no names, all scenarios are played.
func setUp(t *testing.T, from string, serve func(*endpoint.Endpoint) http.Handler, names ...string) gateway.Options {
	server := httptest.NewUnstartedServer(nil)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	server.Config.Handler = serve(open(t, "http://"+free.Addr().String()+"/v1", "provider-key"))
	server.Start()
	t.Cleanup(server.Close)
	all := append(scenario.Catalogue(), gateway.Scenarios()...)
	return gateway.Options{
		Gateway: open(t, server.URL+"/v1", "the-gateway-key"), API: named(t, from), Model: "test",
		Listen: free.Addr().String(), Timeout: time.Minute, Jobs: 4, FailOn: record.Silent, Named: names,
		Scenarios: slices.DeleteFunc(all, func(s *scenario.Scenario) bool {
			return names != nil && !slices.Contains(names, s.Name)
		}),
	}
}

func translating(t *testing.T, to string, planted loss) func(*endpoint.Endpoint) http.Handler {
	return func(provider *endpoint.Endpoint) http.Handler {
		return &translator{provider: provider, to: named(t, to), loss: planted}
	}
}

func run(t *testing.T, o gateway.Options) *grade.Result {
	require.NoError(t, o.Check())
	result, err := gateway.Run(t.Context(), o)
	require.NoError(t, err)
	return result
}

func TestAGatewayThatPassesEverythingOnIsAllPasses(t *testing.T) {
	for _, from := range apis.Names(apis.All) {
		for _, to := range apis.Names(apis.All) {
			t.Run(from+" to "+to, func(t *testing.T) {
				o := setUp(t, from, translating(t, to, loss{}))
				o.Quick = !testenv.Full
				result := run(t, o)
				assert.Equal(t, to, result.ProviderAPI)
				assert.Greater(t, len(result.Cells), map[bool]int{true: 20, false: 120}[o.Quick])
				assert.Empty(t, result.Blind)
				for _, c := range result.Cells {
					if c.Verdict != record.Pass || len(c.Findings) > 0 {
						t.Errorf("%s: %s %s %+v", c.Name(), c.Verdict, c.Reason, c.Findings)
					}
				}
			})
		}
	}
}
