package web

import (
	"errors"
	"net/http"

	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/study/bench"
)

func (s *Server) cost(w http.ResponseWriter, r *http.Request) error {
	return s.conduct(w, r, func(chosen selection.Selection, progress func(string)) ([]byte, error) {
		plan := bench.Quick(chosen)
		plan.Self, plan.Progress = s.options.Self, progress
		result, err := bench.Run(r.Context(), s.lab, plan)
		// With no path timed, the result still says why.
		if err != nil && !errors.Is(err, bench.ErrNoAnswer) {
			return nil, err
		}
		return page.Cost(result.ByAPI...), nil
	})
}
