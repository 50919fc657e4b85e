package web

import (
	"context"
	"errors"
	"net/http"

	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/show/cost"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/publish"
	"github.com/relay/relay/internal/study/bench"
	"github.com/relay/relay/internal/wire/apis"
)

func (s *Server) cost(w http.ResponseWriter, r *http.Request) error {
	published, err := publish.Costs()
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	measure := func(ctx context.Context, chosen selection.Selection, progress func(string)) ([]byte, error) {
		plan := bench.Quick(chosen)
		plan.Self, plan.Progress = s.options.Self, progress
		result, err := bench.Run(ctx, s.lab, plan)
		// With no path timed, the result still says why.
		if err != nil && !errors.Is(err, bench.ErrNoAnswer) {
			return nil, err
		}
		for i, part := range result.ByAPI {
			result.ByAPI[i] = cost.Completed(part, published)
		}
		return page.Cost(result.ByAPI...), nil
	}
	return s.conduct(w, r, costView, measure)
}

func (s *Server) publishedCost(w http.ResponseWriter, r *http.Request) error {
	api, err := apis.Named(r.URL.Query().Get("api"))
	if err != nil {
		return err
	}
	published, err := publish.Costs()
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	writeHTML(w, page.PublishedCost(published, listIn(r, "path"), api.Info().Name))
	return nil
}
