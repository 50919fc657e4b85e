package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

// A Request is the body of POST /run/… and of POST /models.
type Request struct {
	// Task names a task or a built-in scenario. It excludes Prompt.
	Task     string   `json:"task,omitempty"`
	Prompt   string   `json:"prompt,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	API      string   `json:"api,omitempty"`
	Stream   *bool    `json:"stream,omitempty"`
	Isolated bool     `json:"isolated,omitempty"`
	// URL is the page that the fetch tasks ask for.
	URL string `json:"url,omitempty"`

	Provider string `json:"provider,omitempty"`
	BaseURL  string `json:"base_url,omitempty"`
	Model    string `json:"model,omitempty"`
	APIKey   string `json:"api_key,omitempty"`
	// Headers are written as "NAME: VALUE", and are as secret as APIKey.
	Headers []string `json:"headers,omitempty"`
	// Settings is a patch for settings.Apply.
	Settings json.RawMessage `json:"settings,omitempty"`
	// Link is the address of the page's form, to which a job leads back.
	Link string `json:"link,omitempty"`
}

var requestFields = []string{
	"task", "prompt", "paths", "api", "stream", "isolated", "url", "provider", "base_url", "model", "api_key",
	"headers", "settings", "link",
}

const sendTime = 30 * time.Second

// readRequest reads the whole body, after which net/http can tell when the client leaves.
// No error quotes a value, since it may be a key.
func readRequest(w http.ResponseWriter, r *http.Request) (request Request, err error) {
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(sendTime))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return request, refuse(http.StatusRequestEntityTooLarge, "the request is larger than %s, the limit",
			limit.Size(maxRequestBytes))
	} else if err != nil {
		return request, fmt.Errorf("the request did not arrive whole within %v", sendTime)
	}
	_ = connection.SetReadDeadline(time.Time{})

	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil {
		return request, errors.New(`the body must be one JSON object, such as {"task": "parallel"}`)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(requestFields, name) {
			return request, suggest.Unknown("field", name, requestFields)
		}
	}
	err = json.Unmarshal(body, &request)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New(rawjson.Mismatch(wrong))
	}
	return request, err
}

func (r Request) scenario() (*scenario.Scenario, error) {
	switch asked := strings.TrimSpace(r.Prompt) != ""; {
	case asked && r.Task != "":
		return nil, errors.New("give a task or a prompt, not both")
	case asked:
		return scenario.Ask(r.Prompt), nil
	case r.Task == "":
		return nil, errors.New("give a task, such as parallel, or a prompt")
	}
	return builtIn(r.Task)
}

// builtIn finds a scenario without reading a file, which no request may cause.
func builtIn(name string) (*scenario.Scenario, error) {
	s, err := scenario.BuiltIn(name)
	if err != nil {
		err = fmt.Errorf("%w GET /tasks lists them", err)
	}
	return s, err
}

// fit picks the API and the mode. A scenario in the wrong one would pass without its behaviour ever showing.
func (r Request) fit(s *scenario.Scenario, setup *lab.Setup) error {
	if own := s.Applies(); !s.AppliesTo(setup.API) {
		if r.API != "" || setup.Endpoint != nil || len(own) == 0 {
			return fmt.Errorf("%s does not happen in the %s API: choose %s",
				s.Name, setup.API.Info().Title, strings.Join(apis.Names(own), " or "))
		}
		setup.API = own[0]
	}
	switch {
	case r.Stream == nil:
		setup.Stream = !s.Allows(setup.API, false)
	case s.Allows(setup.API, *r.Stream):
		setup.Stream = *r.Stream
	case *r.Stream:
		return fmt.Errorf("%s happens only in a JSON reply: turn stream off", s.Name)
	default:
		return fmt.Errorf("%s happens only in a stream: turn stream on", s.Name)
	}
	return nil
}
