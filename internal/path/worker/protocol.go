// Package worker drives a path that is a process of its own, by the protocol in docs/protocol.md.
package worker

import (
	"bufio"
	"encoding/json"
	"io"
	"sync"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

const protocol = 1

// An envelope is the part of any message that says what the rest is.
type envelope struct {
	Type string `json:"type"`
}

type hello struct {
	envelope
	record.PathInfo
	Protocol int            `json:"protocol"`
	Sources  []lines.Source `json:"sources"`
}

// An order is a run, floor or cancel message.
type order struct {
	envelope
	Job    *job     `json:"job,omitempty"`
	URL    string   `json:"url,omitempty"`
	Bodies []string `json:"bodies,omitempty"`
	// ByUser tells a cancel by the user from the end of the run's time.
	ByUser bool `json:"by_user,omitempty"`
}

type job struct {
	API      string        `json:"api,omitempty"`
	BaseURL  string        `json:"base_url"`
	APIKey   string        `json:"api_key"`
	Model    string        `json:"model"`
	Prompt   string        `json:"prompt"`
	Stream   bool          `json:"stream"`
	Retries  bool          `json:"retries,omitempty"`
	Remember bool          `json:"remember,omitempty"`
	Settings spec.Settings `json:"settings"`
	Tools    []tool        `json:"tools"`
}

type tool struct {
	spec.Tool
	Canned *string `json:"canned,omitempty"`
}

type toolCall struct {
	envelope
	ID        int    `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type toolResult struct {
	envelope
	ID     int    `json:"id"`
	Result string `json:"result"`
	Error  string `json:"error,omitempty"`
}

type done struct {
	envelope
	driver.Outcome
}

func jobMessage(from driver.Job) *job {
	message := &job{
		BaseURL: from.BaseURL, APIKey: from.APIKey, Model: from.Model, Prompt: from.Prompt,
		Stream: from.Stream, Retries: from.Retries, Remember: from.Remember, Settings: from.Settings, Tools: []tool{},
	}
	if from.API != spec.Chat { // so that a path which knows of no other gets the same message as ever
		message.API = from.API
	}
	if from.Extra == nil {
		message.Settings.Extra = map[string]any{}
	}
	for _, offered := range from.Tools {
		described := tool{Tool: offered}
		if result, ok := from.Canned[offered.Name]; ok {
			described.Canned = &result
		}
		message.Tools = append(message.Tools, described)
	}
	return message
}

// A sender writes whole messages from any goroutine.
type sender struct {
	mu  sync.Mutex
	out io.Writer
}

// send drops errors: a broken pipe shows at the other end as the end of input.
func (s *sender) send(message any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = json.NewEncoder(s.out).Encode(message)
}

func messageScanner(in io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(make([]byte, 64<<10), limit.WorkerLine)
	return scanner
}

func typeOf(line []byte) string {
	var e envelope
	_ = json.Unmarshal(line, &e) // junk has no type
	return e.Type
}
