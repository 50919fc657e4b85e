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
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

// A Request is the body of POST /run/… and of POST /models.
type Request struct {
	// Task names a task or a built-in scenario. It excludes Prompt.
	Task     string   `json:"task,omitempty"`
	Prompt   string   `json:"prompt,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	Stream   *bool    `json:"stream,omitempty"`
	Isolated bool     `json:"isolated,omitempty"`
	// URL is the page that the fetch tasks ask for.
	URL string `json:"url,omitempty"`

	Provider string `json:"provider,omitempty"`
	BaseURL  string `json:"base_url,omitempty"`
	Model    string `json:"model,omitempty"`
	APIKey   string `json:"api_key,omitempty"`
	// Settings is a patch for settings.Apply.
	Settings json.RawMessage `json:"settings,omitempty"`
}

var requestFields = []string{"task", "prompt", "paths", "stream", "isolated", "url", "provider", "base_url", "model", "api_key", "settings"}

const sendTime = 30 * time.Second

// readRequest reads the whole body, after which net/http can tell when the client leaves.
// No error quotes a value, since it may be a key.
func readRequest(w http.ResponseWriter, r *http.Request) (request Request, err error) {
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(sendTime))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return request, refuse(http.StatusRequestEntityTooLarge, "the request is larger than %s, the limit", limit.Size(maxRequestBytes))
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
		err = fmt.Errorf("%s takes a value of type %v, not a JSON %s", wrong.Field, wrong.Type, wrong.Value)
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

// streams picks the mode. A scenario in the wrong mode would pass without its behaviour ever showing.
func (r Request) streams(s *scenario.Scenario) (bool, error) {
	switch {
	case r.Stream == nil:
		return !s.Allows(apis.Default, false), nil
	case s.Allows(apis.Default, *r.Stream):
		return *r.Stream, nil
	case *r.Stream:
		return false, fmt.Errorf("%s happens only in a JSON reply: turn stream off", s.Name)
	}
	return false, fmt.Errorf("%s happens only in a stream: turn stream on", s.Name)
}
