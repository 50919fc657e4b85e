package web

import (
	"fmt"
	"net/http"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire/apis"
)

func (s *Server) matrix(w http.ResponseWriter, r *http.Request) (err error) {
	var plan matrix.Plan
	names, like := r.URL.Query()["scenario"], r.URL.Query().Get("like")
	// Select would read any other name as a file.
	for _, name := range names {
		if _, err := builtIn(name); err != nil {
			return err
		}
	}
	if plan.Scenarios, err = scenario.Select(names, like); err != nil {
		return err
	}
	if plan.APIs, err = apis.Select(listIn(r, "api")); err != nil {
		return err
	}
	plan.NamedScenarios, plan.NamedPaths = len(names) > 0 && like == "", namesPaths(r)
	if like != "" {
		plan.Like, _ = scenario.ProviderName(like) // Select has accepted it
	}
	return s.conduct(w, r, func(chosen []driver.Path, missing []record.PathInfo, progress func(string)) ([]byte, error) {
		plan.Paths = chosen
		plan.Progress = func(done, total int) { progress(fmt.Sprintf("%d of %d cells", done, total)) }
		result, err := matrix.Run(r.Context(), s.lab, plan)
		if err != nil {
			return nil, err
		}
		result.Missing = missing
		return page.Matrix(result), nil
	})
}
