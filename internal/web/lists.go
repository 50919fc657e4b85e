package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/base/version"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func list(w http.ResponseWriter, value any) error {
	writeJSON(w, http.StatusOK, value)
	return nil
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) error {
	return list(w, object{"status": "ok", "version": version.Relay(), "running": len(s.runs)})
}

func (s *Server) tasks(w http.ResponseWriter, _ *http.Request) error {
	return list(w, object{"tasks": spec.Tasks(), "scenarios": scenario.Catalogue()})
}

func (s *Server) tools(w http.ResponseWriter, _ *http.Request) error {
	return list(w, object{"tools": spec.Tools()})
}

func (s *Server) paths(w http.ResponseWriter, _ *http.Request) error {
	return list(w, object{"paths": s.registry.List()})
}

func (s *Server) listProviders(w http.ResponseWriter, _ *http.Request) error {
	all, err := s.providers()
	if err != nil {
		return err
	}
	return list(w, object{"providers": secret.HideIn(s.options.Own.Secrets(), all)})
}

func (s *Server) loc(w http.ResponseWriter, r *http.Request) error {
	api, err := apis.Named(r.URL.Query().Get("api"))
	if err != nil {
		return err
	}
	all, err := s.registry.Recorded().Select(nil, nil)
	if err != nil {
		return err
	}
	return list(w, driver.CountLines(all.Paths, api.Info().Name))
}

// source looks a name up among the sources that the paths carry. It never opens a file.
func (s *Server) source(w http.ResponseWriter, r *http.Request) error {
	api, err := apis.Named(r.URL.Query().Get("api"))
	if err != nil {
		return err
	}
	wanted := r.URL.Query().Get("file")
	owner, name, _ := strings.Cut(wanted, "/")
	if path, err := s.registry.Recorded().Get(owner); err == nil && path.Info().Speaks(api.Info().Name) {
		// Sources that cannot be counted are not listed.
		_, files, _ := lines.Count(lines.For(api.Info().Name, path.Sources()), true)
		for _, file := range files {
			if file.Name == name {
				return list(w, object{
					"file": wanted, "group": file.Group, "code": file.Code, "marks": file.Marks, "text": file.Text,
				})
			}
		}
	}
	return refuse(http.StatusNotFound, "%.80q is not counted in the %s API: GET /loc?api=%s lists the files that are",
		wanted, api.Info().Title, api.Info().Name)
}

func (s *Server) models(w http.ResponseWriter, r *http.Request) error {
	request, err := readRequest(w, r)
	if err != nil {
		return err
	}
	leave, err := admit(s.runs, tooManyRuns)
	if err != nil {
		return err
	}
	defer leave()
	chosen, err := s.providerOf(request)
	if err != nil {
		return err
	}
	api, err := chosen.api(request.API)
	if err != nil {
		return err
	}
	live, release, err := s.connect(r, request, chosen)
	if err != nil {
		return err
	}
	defer release()
	if live == nil {
		return errors.New("name a live provider, with provider or base_url")
	}
	names, err := live.Models(r.Context(), api.Info().Name)
	if err != nil {
		return refusal{err, http.StatusBadGateway}
	}
	return list(w, object{"models": names})
}
