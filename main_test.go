package relay_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/relaybin"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

var (
	registry *paths.Registry
	theLab   *lab.Lab
)

func TestMain(m *testing.M) {
	var err error
	if theLab, err = lab.New(); err != nil {
		panic(err)
	}
	defer theLab.Close()
	registry = paths.Open(paths.Options{})
	defer registry.Close()
	for _, path := range registry.All() {
		if fix := registry.Missing(path.Name()); fix != "" {
			fmt.Println("skipping:", fix)
		}
	}
	m.Run()
}

// bothNames is Path A, then the paths that it is compared with.
func bothNames() []string {
	return strings.FieldsFunc(cmp.Or(os.Getenv("RELAY_PATHS"), "handrolled,eino,strands"), func(r rune) bool { return r == ',' || r == ' ' })
}

func everyName() []string {
	if os.Getenv("RELAY_PATHS") != "" {
		return bothNames()
	}
	var names []string
	for _, path := range registry.All() {
		names = append(names, path.Name())
	}
	return names
}

func need(t testing.TB, name string) driver.Path {
	t.Helper()
	relaybin.NeedPath(t, registry.Missing(name))
	path, err := registry.Get(name)
	require.NoError(t, err)
	return path
}

func modeName(stream bool) string { return map[bool]string{false: "json", true: "stream"}[stream] }

func modesOf(path driver.Path) []bool {
	if path.Info().AlwaysStreams {
		return []bool{true}
	}
	return []bool{false, true}
}

// through returns a setup that reaches provider over HTTP, as it would a live one.
func through(t testing.TB, provider http.Handler, stream bool) lab.Setup {
	t.Helper()
	server := httptest.NewServer(provider)
	t.Cleanup(server.Close)
	live, err := endpoint.New(server.URL+"/v1", "", endpoint.CommandLine)
	require.NoError(t, err)
	t.Cleanup(live.Close)
	noon := func() time.Time { return time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC) }
	return lab.Setup{Settings: spec.Defaults(), Stream: stream, Endpoint: live, Model: script.Model, Tools: tools.Options{Now: noon}}
}

func taskStub() http.Handler { return provider.Handler(stub.Choosing(scenario.ScriptForRequest)) }

func find(t testing.TB, name string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Find(name)
	require.NoError(t, err)
	return s
}

func runOn(t testing.TB, s *scenario.Scenario, path driver.Path, setup lab.Setup) record.Run {
	t.Helper()
	result, err := theLab.Play(t.Context(), s, path, setup)
	require.NoError(t, err)
	return result.Run
}

// golden holds text against golden/NAME.txt, which `make golden` rewrites.
func golden(t *testing.T, name, text string) {
	t.Helper()
	folder, file, _ := strings.Cut(name, "/")
	text = strings.ReplaceAll(text, theLab.SampleURL, "http://127.0.0.1:PORT/sample")
	goldie.New(t, goldie.WithFixtureDir("golden/"+folder), goldie.WithNameSuffix(".txt")).Assert(t, file, []byte(text))
}

// goldenName is where a path's golden file of some kind stands. Those of the default API have the plain folder.
func goldenName(kind string, api wire.API, path string) string {
	if api != apis.Default {
		kind += "-" + api.Info().Name
	}
	return kind + "/" + path
}

// eachAPI runs a subtest for each API that a path speaks.
func eachAPI(t *testing.T, path driver.Path, test func(*testing.T, wire.API)) {
	for _, api := range apis.All {
		if name := api.Info().Name; path.Info().Speaks(name) {
			t.Run(name, func(t *testing.T) { test(t, api) })
		}
	}
}
