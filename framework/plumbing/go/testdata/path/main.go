// A path whose agent does what the prompt names, for the test that every way of hosting a path must pass.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// A quietError does not repeat its cause in its text.
type quietError struct{ cause error }

func (quietError) Error() string   { return "outer" }
func (e quietError) Unwrap() error { return e.cause }

var builds int

func build(_ context.Context, job plumbing.Job) (plumbing.Ask, error) {
	builds++
	return func(ctx context.Context, prompt string) (plumbing.Result, error) { return act(ctx, job, prompt) }, nil
}

func act(ctx context.Context, job plumbing.Job, prompt string) (result plumbing.Result, err error) {
	switch prompt {
	case "builds":
		result.Answer = fmt.Sprint(builds)
	case "tools":
		var outputs []string
		for _, tool := range job.Tools {
			output, err := tool.Call(ctx, "{}")
			if err != nil {
				output = err.Error()
			}
			outputs = append(outputs, output)
		}
		result.Answer = strings.Join(outputs, "|")
	case "get":
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, job.Model, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return result, err
		}
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		return plumbing.Result{Answer: string(body)}, err
	case "get plainly":
		_, err = http.Get(job.Model)
	case "settings":
		result.Answer = fmt.Sprint(*job.Seed)
	case "fail":
		job.Trace(plumbing.Step{Kind: plumbing.ModelStep})
		result.Usage, err = &plumbing.Usage{Input: 1, Output: 2}, quietError{errors.New("inner")}
	case "pause":
		result.Waiting = []plumbing.Call{{ID: "7", Name: "pay", Arguments: `{"euros":12}`}}
	case "":
		var decided []byte
		decided, err = json.Marshal([]any{builds, job.Decisions()})
		result.Answer = string(decided)
	case "leak":
		panic("late")
	}
	return result, err
}

func main() { plumbing.Main(plumbing.Path{Name: "test", Build: build}) }
