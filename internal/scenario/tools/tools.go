// Package tools implements the tools that spec describes, once for all paths.
//
//	job.Tools = tools.New(tools.Options{Allow: []string{"localhost:8080"}})
//	result, err := job.Tools[0].Call(ctx, `{"expression":"1873 * 42"}`)
//
// A model chooses the arguments, so each tool bounds its work, and words its
// errors for the model.
package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/relay/relay/spec"
)

// Options are what a run may change about the tools.
type Options struct {
	// Now is the clock of now_utc. Nil means time.Now.
	Now func() time.Time
	// Allow lists each "host" or "host:port" that live_fetch may reach although
	// it is private. A URL stands for its host, and its port if it gives one.
	Allow []string
}

// New returns spec.Tools with Call set. They are safe for concurrent use, and
// hold nothing open between calls.
func New(o Options) []spec.Tool {
	if o.Now == nil {
		o.Now = time.Now
	}
	allowed := parseAllowList(o.Allow)
	calls := map[string]func(context.Context, string) (string, error){
		"calculator": func(_ context.Context, arguments string) (string, error) {
			expression, err := stringArgument(arguments, "expression")
			if err != nil {
				return "", err
			}
			return Calculate(expression)
		},
		"now_utc": func(context.Context, string) (string, error) {
			return o.Now().UTC().Format(time.RFC3339), nil
		},
		"live_fetch": func(ctx context.Context, arguments string) (string, error) {
			address, err := stringArgument(arguments, "url")
			if err != nil {
				return "", err
			}
			return fetch(ctx, address, allowed)
		},
	}
	list := spec.Tools()
	for i := range list {
		list[i].Call = calls[list[i].Name]
	}
	return list
}

func stringArgument(arguments, name string) (string, error) {
	var fields map[string]json.RawMessage
	if strings.TrimSpace(arguments) != "" && json.Unmarshal([]byte(arguments), &fields) != nil {
		return "", fmt.Errorf(`the arguments are not a JSON object; send {%q: "..."}`, name)
	}
	raw, found := fields[name]
	if !found {
		return "", fmt.Errorf(`the argument %q is missing; send {%[1]q: "..."}`, name)
	}
	var value *string
	if json.Unmarshal(raw, &value) != nil || value == nil {
		return "", fmt.Errorf("the argument %q must be a string, not %.40s", name, raw)
	}
	return *value, nil
}
