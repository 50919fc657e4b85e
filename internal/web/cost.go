package web

import (
	"errors"
	"net/http"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/study/bench"
	"github.com/relay/relay/internal/wire/apis"
)

func (s *Server) cost(w http.ResponseWriter, r *http.Request) error {
	spoken, err := apis.Select(listIn(r, "api"))
	if err != nil {
		return err
	}
	return s.conduct(w, r, func(chosen []driver.Path, missing []record.PathInfo, progress func(string)) ([]byte, error) {
		plan := bench.Quick(chosen)
		plan.Self, plan.Progress = s.options.Self, progress
		plan.APIs, plan.NamedPaths = spoken, namesPaths(r)
		result, err := bench.Run(r.Context(), s.lab, plan)
		// With no path timed, the result still says why.
		if err != nil && !errors.Is(err, bench.ErrNoAnswer) {
			return nil, err
		}
		result.Missing = missing
		return page.Cost(result), nil
	})
}
