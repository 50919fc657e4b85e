package web

import (
	"embed"
	"encoding/json"
	"html/template"
	"net/http"
	"strings"

	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

var (
	//go:embed app.html
	appHTML string
	//go:embed scripts/*.mjs
	scriptFiles embed.FS

	appTemplate = template.Must(template.New("app").Funcs(template.FuncMap{
		"modes": modes, "features": report.Features,
	}).Parse(appHTML))
)

func appScript() string {
	modules := page.Scripts()
	for _, name := range []string{"server", "jobs", "stage", "settings", "form", "link", "run", "surveys", "app"} {
		text, _ := scriptFiles.ReadFile("scripts/" + name + ".mjs") // they are part of the binary
		modules = append(modules, string(text))
	}
	return page.Bundle(modules...)
}

type pathChoice struct {
	Name string
	// Fix is empty for a path that is there.
	Fix string
}

// modes says, as JSON, in which APIs a scenario exists: in a "stream" only, in "json" only, or ("") in both.
func modes(s *scenario.Scenario) string {
	only := map[string]wire.Mode{}
	for _, api := range s.Applies() {
		switch name := api.Info().Name; {
		case !s.Allows(api, false):
			only[name] = wire.Streamed
		case !s.Allows(api, true):
			only[name] = wire.Whole
		default:
			only[name] = ""
		}
	}
	text, _ := json.Marshal(only) // it holds only text
	return string(text)
}

// app serves the page. It starts no path's process, so it opens at once.
func (s *Server) app(w http.ResponseWriter, _ *http.Request) error {
	providers, err := s.providers()
	if err != nil {
		return err
	}
	var offers []offer
	for _, known := range providers {
		offers = append(offers, offerOf(known))
	}
	var choices []pathChoice
	for _, path := range s.registry.All() {
		choices = append(choices, pathChoice{path.Name(), s.registry.Missing(path.Name())})
	}
	var body strings.Builder
	err = appTemplate.Execute(&body, map[string]any{
		"Tasks": scenario.Tasks(), "Classes": scenario.Classes, "APIs": apis.All, "Scenarios": scenario.Catalogue(),
		"Paths": choices, "A": paths.Default[0], "B": paths.Default[1], "StrandsFix": s.registry.Missing("strands"),
		"Providers": offers, "TokenFields": settings.TokenFields,
		"ProviderAPIs": page.ProviderAPIs(scenario.Providers()),
	})
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	writeHTML(w, page.Scripted("relay", template.HTML(body.String()), appScript(), "connect-src 'self'"))
	return nil
}
