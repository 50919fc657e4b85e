package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/internal/wire/converse/signer"
	"github.com/relay/relay/spec"
)

// The providers that are no preset. The first is the one on the server's own command line.
const (
	ownProvider    = "server"
	customProvider = "custom"
)

// A choice is one of the providers that the page offers. It never holds a key.
type choice struct {
	Name        string        `json:"name"`
	Label       string        `json:"label"`
	BaseURL     string        `json:"base_url"`
	ExampleURL  string        `json:"example_url,omitempty"`
	APIs        []string      `json:"apis"`
	DefaultAPI  string        `json:"default_api"`
	Model       string        `json:"model"`
	Note        string        `json:"note"`
	KeyVariable string        `json:"key_variable"`
	HasKey      bool          `json:"has_key"`
	Signs       bool          `json:"signs,omitempty"`
	Settings    spec.Settings `json:"settings"`

	preset endpoint.Preset
}

// providers lists the choices, the default first.
func (s *Server) providers() ([]choice, error) {
	var all []choice
	own := s.options.Own
	if own.Endpoint != nil {
		all = append(all, choice{
			Name: ownProvider, Label: "Command line", BaseURL: own.Endpoint.String(), Model: own.Model,
			Settings: own.Settings,
			Note:     "The provider that relay serve was started with, and its key and headers if it had any.",
			preset:   own.Endpoint.Preset(),
		})
	}
	presets := []endpoint.Preset{
		{Name: stub.Name, Label: "Stub", Note: "Built in and scripted. It needs no key and no network."},
	}
	presets = append(append(presets, s.presets...), endpoint.Preset{
		Name: customProvider, Label: "Custom", Note: "Any server that speaks one of the APIs.",
	})
	for _, preset := range presets {
		held, err := settings.Apply(spec.Defaults(), preset.Settings)
		if err == nil && s.options.Adjust != nil {
			held, err = s.options.Adjust(held)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", preset.Label, err)
		}
		all = append(all, choice{
			Name: preset.Name, Label: preset.Label, BaseURL: preset.BaseURL, ExampleURL: preset.ExampleURL,
			Model: preset.Model, Note: preset.Note,
			KeyVariable: preset.KeyVariable, HasKey: preset.BaseURL != "" && os.Getenv(preset.KeyVariable) != "",
			Signs: preset.Signs, Settings: held, preset: preset,
		})
	}
	for i := range all {
		all[i].APIs = all[i].preset.Served()
		all[i].DefaultAPI = all[i].APIs[0]
	}
	if all[0].Settings = own.Settings; own.API != nil {
		all[0].DefaultAPI = own.API.Info().Name
	}
	return all, nil
}

// api returns the named API, or else the provider's default.
func (c choice) api(name string) (wire.API, error) {
	api, err := apis.Named(cmp.Or(name, c.DefaultAPI))
	if err == nil {
		_, err = c.preset.Select([]string{api.Info().Name})
	}
	return api, err
}

func (s *Server) providerOf(request Request) (choice, error) {
	all, err := s.providers()
	if err != nil {
		return choice{}, err
	}
	wanted := cmp.Or(request.Provider, all[0].Name)
	if request.Provider == "" && request.BaseURL != "" {
		wanted = customProvider
	}
	var names []string
	for _, known := range all {
		names = append(names, known.Name)
		if strings.EqualFold(known.Name, wanted) {
			return known, nil
		}
	}
	return choice{}, suggest.Unknown("provider", wanted, names)
}

// connect returns the endpoint of a request, or nil for the stub. It alone decides where a key goes.
func (s *Server) connect(
	r *http.Request, request Request, chosen choice,
) (live *endpoint.Endpoint, release func(), err error) {
	address, key := chosen.BaseURL, strings.TrimSpace(request.APIKey)
	switch {
	case chosen.Name == stub.Name && request.BaseURL != "":
		return nil, nil, errors.New("the stub has no base URL: give one or the other")
	case chosen.Name == stub.Name && strings.TrimSpace(strings.Join(request.Headers, "")) != "":
		return nil, nil, errors.New("headers are for a live provider: add base_url or provider")
	case chosen.Name == stub.Name:
		return nil, func() {}, nil
	case request.BaseURL != "":
		address = request.BaseURL // it gets no key or header but the request's own, wherever it points
	case address == "":
		return nil, nil, errors.New("give the provider's base URL, such as " +
			cmp.Or(chosen.ExampleURL, "http://localhost:11434/v1"))
	case chosen.Name == ownProvider:
		// Else all is the command line's, so its words are too.
		if live = s.options.Own.Endpoint; key != "" || wantsHTML(r) {
			live = live.In(wordsFor(r))
		}
		live, err = live.With(key, request.Headers...)
		return live, func() {}, err
	case chosen.KeyVariable != "" && key == "":
		if key = os.Getenv(chosen.KeyVariable); key == "" && len(request.Headers) == 0 && !chosen.preset.Signs {
			return nil, nil, fmt.Errorf("%s needs an API key: give one, or start relay serve with %s set",
				chosen.Label, chosen.KeyVariable)
		}
	}
	if live, err = chosen.preset.Open(address, key, wordsFor(r), request.Headers...); err != nil {
		return nil, nil, err
	}
	if request.BaseURL == "" {
		live.Signer = signer.AWS{}
	}
	return live, live.Close, nil
}

// setupOf turns a request into what is held equal. Release must be called when the runs have ended.
func (s *Server) setupOf(r *http.Request, request Request) (setup lab.Setup, release func(), err error) {
	chosen, err := s.providerOf(request)
	if err != nil {
		return setup, nil, err
	}
	setup = lab.Setup{
		Model: cmp.Or(strings.TrimSpace(request.Model), chosen.Model), Isolated: request.Isolated,
		PageURL: request.URL, Tools: s.options.Own.Tools,
	}
	if setup.API, err = chosen.api(request.API); err != nil {
		return setup, nil, err
	}
	if setup.Settings, err = settings.Apply(chosen.Settings, request.Settings); err != nil {
		return setup, nil, err
	}
	switch onStub := chosen.Name == stub.Name; {
	case onStub && setup.Model != "" && setup.Model != stub.Name:
		return setup, nil, errors.New("a model needs a live provider: add base_url or provider")
	case !onStub && setup.Model == "":
		return setup, nil, errors.New("a live provider needs a model. List its models " + wordsFor(r).ListModels(""))
	}
	setup.Flags = settings.Flags(setup.Settings)
	for _, host := range setup.Tools.Allow {
		setup.Flags = append(setup.Flags, "--allow-host="+host)
	}
	if setup.PageURL != "" {
		setup.Flags = append(setup.Flags, "--url="+setup.PageURL)
	}
	if setup.Endpoint, release, err = s.connect(r, request, chosen); setup.Endpoint != nil {
		setup.Flags = append(setup.Endpoint.Flags(), setup.Flags...)
	}
	return setup, release, err
}
