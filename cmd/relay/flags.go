package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/converse/signer"
	"github.com/relay/relay/spec"
)

// providerFlags choose a live provider. With none, the stub answers.
type providerFlags struct {
	Provider    string `group:"Live provider" placeholder:"NAME" help:"A preset: particle, lmstudio, ollama, gemini, openai, azure, anthropic, openrouter, llamacpp or vllm."`
	BaseURL     string `group:"Live provider" placeholder:"URL" help:"Any provider's base URL. The key comes from RELAY_API_KEY."`
	Model       string `group:"Live provider" placeholder:"NAME" help:"The model to ask."`
	headerFlags `embed:""`
}

// headerFlags change the headers that a live provider gets.
type headerFlags struct {
	Header    []header `group:"Live provider" sep:"none" placeholder:"'NAME: VALUE'" help:"Add a header to every request. Its value is kept secret, like the key."`
	KeyHeader string   `group:"Live provider" placeholder:"NAME" help:"Send the key in this header, and not in the API's own."`
}

// A header is checked as it is parsed, before a value that lacks its quotes can be taken for an argument,
// and shown in an error.
type header string

func (h *header) UnmarshalText(text []byte) error {
	*h = header(text)
	_, err := endpoint.ParseHeaders(string(text))
	return err
}

func (f headerFlags) lines() (lines []string) {
	for _, h := range f.Header {
		lines = append(lines, string(h))
	}
	return lines
}

// connect opens the provider at address. With no address there is none, and no use for headers.
func (f headerFlags) connect(preset endpoint.Preset, address, key string) (*endpoint.Endpoint, error) {
	switch {
	case address != "":
		preset.KeyHeader = cmp.Or(f.KeyHeader, preset.KeyHeader)
		live, err := preset.Open(address, key, endpoint.CommandLine, f.lines()...)
		if err == nil {
			live.Signer = signer.AWS{}
		}
		return live, err
	case len(f.Header) > 0 || f.KeyHeader != "":
		return nil, errors.New("--header and --key-header are for a live provider: name one, or leave them out")
	}
	return nil, nil
}

// preset returns the zero Preset if none was named.
func (f providerFlags) preset() (endpoint.Preset, error) {
	if f.Provider == "" || f.Provider == stub.Name {
		return endpoint.Preset{}, nil
	}
	return endpoint.FindPreset(f.Provider)
}

// selectAPIs reads --api. With a preset, no name stands for its default, and all for those that it serves.
func (f providerFlags) selectAPIs(names []string) ([]wire.API, error) {
	preset, err := f.preset()
	if err != nil {
		return nil, err
	}
	return preset.Select(names)
}

// open returns the endpoint, or nil for the stub, and the preset if one was named.
func (f providerFlags) open() (live *endpoint.Endpoint, preset endpoint.Preset, err error) {
	if preset, err = f.preset(); err != nil {
		return nil, preset, err
	}
	key, address := os.Getenv("RELAY_API_KEY"), cmp.Or(f.BaseURL, preset.BaseURL)
	if address == "" && preset.ExampleURL != "" {
		fix := "add --base-url " + preset.ExampleURL
		if len(preset.RegionVariables) > 0 {
			fix = "set " + preset.RegionVariables[0] + " to a region's name, or " + fix
		}
		return nil, preset, fmt.Errorf("%s needs your own address: %s", preset.Label, fix)
	}
	// A provider's own key goes to that provider alone.
	if preset.KeyVariable != "" && (f.BaseURL == "" || preset.ExampleURL != "") {
		if key = cmp.Or(os.Getenv(preset.KeyVariable), key); key == "" && len(f.Header) == 0 && !preset.Signs {
			return nil, preset, fmt.Errorf("%s needs an API key: set %s or RELAY_API_KEY",
				preset.Label, preset.KeyVariable)
		}
	}
	live, err = f.connect(preset, address, key)
	return live, preset, err
}

// settingFlags change what is held equal.
type settingFlags struct {
	System              *string   `group:"Held equal" placeholder:"TEXT" help:"The system prompt; an empty one sends none."`
	MaxModelCalls       *int      `group:"Held equal" placeholder:"N" help:"The most model calls in a run (default 8; 0 for no limit)."`
	MaxTokens           *int      `group:"Held equal" placeholder:"N" help:"The token limit of a reply (default 1024; 0 sends none)."`
	MaxCompletionTokens *bool     `group:"Held equal" negatable:"" help:"Send the limit as ${completion_field}."`
	Timeout             *duration `group:"Held equal" placeholder:"TIME" help:"The time limit of a run (default 2m; 0 for none)."`
	Temperature         *float64  `group:"Held equal" placeholder:"X" help:"Send this temperature."`
	Seed                *int64    `group:"Held equal" placeholder:"N" help:"Send this seed."`
	StreamUsage         *bool     `group:"Held equal" negatable:"" help:"Ask for usage in a stream (default on)."`
	Extra               []string  `group:"Held equal" sep:"none" placeholder:"NAME=VALUE" help:"Add a field to every request. VALUE is JSON, or else text."`
	Drop                []string  `group:"Held equal" placeholder:"NAME" help:"Drop an extra field, such as the default ${default_extra}."`
}

func (f settingFlags) apply(s spec.Settings) (spec.Settings, error) {
	setIfGiven(&s.System, f.System)
	setIfGiven(&s.MaxModelCalls, f.MaxModelCalls)
	setIfGiven(&s.MaxTokens, f.MaxTokens)
	setIfGiven(&s.StreamUsage, f.StreamUsage)
	s.Temperature, s.Seed = cmp.Or(f.Temperature, s.Temperature), cmp.Or(f.Seed, s.Seed)
	if f.Timeout != nil {
		s.TimeoutMS = int((time.Duration(*f.Timeout) + time.Millisecond - 1).Milliseconds())
	}
	if f.MaxCompletionTokens != nil {
		s.MaxTokensField = wire.MaxTokens
		if *f.MaxCompletionTokens {
			s.MaxTokensField = wire.MaxCompletionTokens
		}
	}
	extra := map[string]any{}
	maps.Copy(extra, s.Extra)
	for _, pair := range f.Extra {
		name, text, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return s, fmt.Errorf("--extra takes NAME=VALUE, such as top_p=0.9, not %q", pair)
		}
		if extra[name], ok = rawjson.Decode(text); !ok {
			extra[name] = text
		}
	}
	for _, name := range f.Drop {
		known := maps.Clone(extra)
		maps.Copy(known, spec.Defaults().Extra)
		if _, ok := known[name]; !ok {
			return s, fmt.Errorf("--drop: %w", suggest.Unknown("extra field", name, slices.Sorted(maps.Keys(known))))
		}
		delete(extra, name)
	}
	s.Extra = extra
	return s, settings.Check(s)
}

func setIfGiven[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

// setupFrom turns flags into what is held equal, in the provider's default API.
// Its Endpoint, if not nil, must be closed.
func setupFrom(provider providerFlags, changes settingFlags) (setup lab.Setup, err error) {
	live, preset, err := provider.open()
	if err != nil {
		return setup, err
	}
	usual, err := preset.Select(nil)
	if err != nil {
		return setup, err
	}
	setup.Endpoint, setup.API, setup.Model = live, usual[0], cmp.Or(provider.Model, preset.Model)
	switch {
	case live != nil && setup.Model == "":
		return setup, errors.New("a live provider needs --model. List its models " + live.ListModels(setup.API))
	case live == nil && setup.Model != "":
		return setup, errors.New("--model needs a live provider: add --base-url URL or --provider NAME")
	}
	if setup.Settings, err = settings.Apply(spec.Defaults(), preset.Settings); err != nil {
		return setup, err
	}
	setup.Settings, err = changes.apply(setup.Settings)
	if setup.Flags = settings.Flags(setup.Settings); live != nil {
		setup.Flags = append(live.Flags(), setup.Flags...)
	}
	return setup, err
}

// A duration is a flag such as 90s or 2m. A bare number is seconds.
type duration time.Duration

func (d duration) String() string { return time.Duration(d).String() }

func (d *duration) UnmarshalText(text []byte) error {
	typed := string(text)
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		typed += "s"
	}
	parsed, err := time.ParseDuration(typed)
	if err != nil || parsed < 0 {
		return fmt.Errorf("%q is not a length of time such as 30s or 2m", text)
	}
	*d = duration(parsed)
	return nil
}

// listenOnLoopback takes an address as people type it: 8080, :8080 or localhost:8080.
func listenOnLoopback(address string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("--listen takes an address such as 127.0.0.1:8080, not %q", address)
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if !net.ParseIP(host).IsLoopback() {
		return nil, fmt.Errorf("relay listens on loopback only, not on %s: use 127.0.0.1:%s", host, port)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil,
			fmt.Errorf("port %s is already in use: choose another with --listen, or --listen :0 for any free one", port)
	}
	return listener, err
}
