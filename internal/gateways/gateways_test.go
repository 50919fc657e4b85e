package gateways_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/gateways"
	"github.com/relay/relay/internal/record"
)

func eachGateway(t *testing.T, test func(*testing.T, *gateways.Gateway)) {
	all, err := gateways.Read(os.DirFS(testenv.Root()))
	require.NoError(t, err)
	require.NotEmpty(t, all)
	for _, g := range all {
		t.Run(g.Name, func(t *testing.T) { test(t, g) })
	}
}

func TestTheResultsAreOfThePinnedVersionAndEveryRoute(t *testing.T) {
	eachGateway(t, func(t *testing.T, g *gateways.Gateway) {
		version, err := g.PinnedVersion(os.DirFS(testenv.Root()))
		require.NoError(t, err)
		assert.Equal(t, version, g.Results.Version, "run `make record-gateways`")
		for _, route := range g.Routes {
			assert.Positive(t, g.Results.Played[route.String()], route.Pair)
		}
	})
}

func TestEachSilentCellIsTracedAndNoCauseIsStale(t *testing.T) {
	eachGateway(t, func(t *testing.T, g *gateways.Gateway) {
		for _, c := range g.Untraced() {
			t.Error("no cause:", c)
		}
		for _, cause := range g.Causes {
			assert.True(t, cause.Title != "" && cause.Where != "" && cause.Why != "" && cause.Cells != nil, cause)
			for _, selector := range cause.Cells {
				for _, name := range selector.Scenarios {
					if selector.Scenarios = []string{name}; !slices.ContainsFunc(g.Results.Cells, selector.Picks) {
						t.Errorf("stale: %q picks no cell with %+v", cause.Title, selector)
					}
				}
			}
		}
	})
}

func TestACauseExplainsOnlyItsOwnCellsAndTheirHeirs(t *testing.T) {
	cause := gateways.Cause{Cells: []gateways.Selector{
		{Clients: []string{"chat"}, Scenarios: []string{"one-call"}, Mode: "stream", Code: record.LostCall},
	}}
	for _, c := range []struct {
		change   func(*gateways.Cell)
		explains bool
	}{
		{func(*gateways.Cell) {}, true},
		{func(c *gateways.Cell) { c.Scenario, c.Inherited = "two-turns", "one-call" }, true},
		{func(c *gateways.Cell) { c.Scenario = "two-turns" }, false},
		{func(c *gateways.Cell) { c.Client = "gemini" }, false},
		{func(c *gateways.Cell) { c.Stream = false }, false},
		{func(c *gateways.Cell) { c.Codes = nil }, false},
		{func(c *gateways.Cell) { c.Verdict = record.Loud }, false},
	} {
		cell := gateways.Cell{
			Pair: gateways.Pair{Client: "chat"}, Scenario: "one-call", Stream: true, Verdict: record.Silent,
			Codes: []record.Code{record.LostCall},
		}
		c.change(&cell)
		assert.Equal(t, c.explains, cause.Explains(cell), cell)
	}
}

var citation = regexp.MustCompile(`^([^:, ]+)(?::(?:\d+-)?(\d+)|, at (.+))$`)

// With RELAY_EVERY_CELL set, as in `make soak`, it plays all cells. Otherwise it plays one call
// on each route, and the example of each cause.
func TestTheResultsAreWhatTheGatewaysDo(t *testing.T) {
	testenv.Slow(t)
	eachGateway(t, func(t *testing.T, g *gateways.Gateway) {
		t.Parallel()
		install := exec.Command(filepath.Join(testenv.Root(), g.File("install.sh")))
		if output, err := install.CombinedOutput(); err != nil {
			testenv.SkipOrFail(t, g.File("install.sh")+" failed: "+string(output))
		}
		named := map[gateways.Pair][]string{}
		source, _ := filepath.Glob(filepath.Join(testenv.Root(), g.File(g.Source)))
		require.NotEmpty(t, source)
		for _, cause := range g.Causes {
			c, _ := g.Example(cause)
			named[c.Pair] = append(named[c.Pair], c.Scenario)
			cited := citation.FindStringSubmatch(cause.Where)
			require.NotNil(t, cited, cause.Where)
			text, err := os.ReadFile(filepath.Join(source[0], cited[1]))
			last, _ := strconv.Atoi(cited[2])
			assert.True(t, err == nil && last <= strings.Count(string(text), "\n")+1 &&
				strings.Contains(string(text), cited[3]), "there is no %s", cause.Where)
		}
		running, err := g.Start(t.Context(), testenv.Root())
		require.NoError(t, err)
		defer running.Stop()
		for _, route := range g.Routes {
			names := append(named[route.Pair], "one-call")
			if os.Getenv("RELAY_EVERY_CELL") != "" {
				names = nil
			}
			result, err := running.Play(t.Context(), route, names)
			require.NoError(t, err)
			assert.ElementsMatch(t, slice.Keep(g.Results.Cells, func(c gateways.Cell) bool {
				return c.Pair == route.Pair && (names == nil || slices.Contains(names, c.Scenario))
			}), gateways.CellsOf(result), "run `make record-gateways`")
		}
	})
}
