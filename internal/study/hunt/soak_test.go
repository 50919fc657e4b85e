//go:build soak

package hunt

import (
	"fmt"
	"testing"

	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

func TestSoakStrandsLostCallOnTenSeeds(t *testing.T) {
	for seed := 1; seed <= 10; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			requireStrandsLostCall(t, seed, 200)
		})
	}
}

func TestSoakHardenedIsCleanOver20000Runs(t *testing.T) {
	for seed := range int64(20) {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			t.Parallel()
			requireClean(t, Plan{Seed: seed + 1, Runs: 1000})
		})
	}
}

func TestSoakHardenedIsCleanOver5000RunsInEachOtherAPI(t *testing.T) {
	for seed := range int64(5) {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			t.Parallel()
			requireClean(t, Plan{Seed: seed + 1, Runs: 1000, Selection: selection.Selection{APIs: apis.All[1:]}})
		})
	}
}

func TestSoakHardenedIsCleanLikeEveryProvider(t *testing.T) {
	for i, provider := range scenario.Providers() {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			requireClean(t, Plan{
				Seed: int64(100 + i), Runs: 100, Selection: selection.Selection{APIs: apis.All, Like: provider},
			})
		})
	}
}
