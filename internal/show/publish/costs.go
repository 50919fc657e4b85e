package publish

import (
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/relay/relay/internal/study/bench"
)

// costs is what `relay bench --json` writes for every path on one API.
//
//go:embed costs.json
var costs []byte

// Costs returns the published benchmark.
func Costs() (*bench.Result, error) {
	var result bench.Result
	if err := json.Unmarshal(costs, &result); err != nil {
		return nil, fmt.Errorf("the published costs are damaged: %w", err)
	}
	return &result, nil
}
