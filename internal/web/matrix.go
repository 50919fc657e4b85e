package web

import (
	"fmt"
	"net/http"

	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/study/matrix"
)

func (s *Server) matrix(w http.ResponseWriter, r *http.Request) error {
	names, like := r.URL.Query()["scenario"], r.URL.Query().Get("like")
	// Select would read any other name as a file.
	for _, name := range names {
		if _, err := builtIn(name); err != nil {
			return err
		}
	}
	scenarios, err := scenario.Select(names, like)
	if err != nil {
		return err
	}
	return s.conduct(w, r, func(chosen selection.Selection, progress func(string)) ([]byte, error) {
		plan := matrix.Plan{Selection: chosen}
		plan.Scenarios, plan.NamedScenarios = scenarios, names
		plan.Like, _ = scenario.ProviderName(like) // Select has accepted it, unless it is empty
		plan.Progress = func(done, total int) { progress(fmt.Sprintf("%d of %d cells", done, total)) }
		result, err := matrix.Run(r.Context(), s.lab, plan)
		if err != nil {
			return nil, err
		}
		return page.Matrix(result), nil
	})
}
