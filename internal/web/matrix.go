package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/publish"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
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
	play := func(ctx context.Context, chosen selection.Selection, progress func(string)) (_ []byte, err error) {
		plan := matrix.Plan{Selection: chosen}
		if plan.Field, err = publish.Field(scenarios); err != nil {
			return nil, err
		}
		plan.Scenarios, plan.NamedScenarios = scenarios, names
		plan.Like, _ = scenario.ProviderName(like) // Select has accepted it, unless it is empty
		plan.Progress = func(done, total int) { progress(fmt.Sprintf("%d of %d cells", done, total)) }
		result, err := matrix.Run(ctx, s.lab, plan)
		if err != nil {
			return nil, err
		}
		return page.Matrix(result), nil
	}
	return s.conduct(w, r, matrixView, play)
}

// wire plays one cell, for the requests and replies that the published results do not keep.
// It counts as a run, so it need not wait for a survey.
func (s *Server) wire(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	played, err := builtIn(query.Get("scenario"))
	api, unknown := apis.Named(query.Get("api"))
	if err = errors.Join(err, unknown); err != nil {
		return err
	}
	leave, err := admit(s.runs, tooManyRuns)
	if err != nil {
		return err
	}
	defer leave()
	chosen := selection.Selection{
		NamedPaths: true, Scenarios: []*scenario.Scenario{played}, NamedScenarios: []string{played.Ref()},
		APIs: []wire.API{api}, Stream: new(asked(r, "stream")),
	}
	path, err := s.registry.Get(query.Get("path"))
	if err != nil {
		return refusal{err, http.StatusNotFound}
	}
	chosen.Paths = append(chosen.Paths, path)
	result, err := matrix.Run(r.Context(), s.lab, matrix.Plan{Selection: chosen})
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	return list(w, object{"verdict": result.Cells[0].Verdict, "bodies": page.Bodies(result.Cells[0].Run)})
}
