package grade_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// shop is an agent with a gated refund, a handoff to billing and a researcher as a tool.
// It keeps its sessions in the folder that the habit `shop` names.
func (h habits) shop(session, prompt, decision string) (string, error) {
	folder := filepath.Join(h.value("shop"), cmp.Or(session, fmt.Sprint(os.Getpid())))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	var decisions []spec.Decision
	if decision != "" {
		waiting, _ := os.ReadFile(filepath.Join(folder, "waiting"))
		_ = json.Unmarshal(waiting, &decisions)
		for i := range decisions {
			decisions[i].Approved = decision == "approve" || h.has("ignores-refusal")
		}
	} else if prompt == "" {
		prompt = "Hello"
	}
	job := h.shopJob()
	job.Prompt, job.StateDir, job.Decisions = prompt, folder, func() []spec.Decision { return decisions }
	result, err := hardened.Path.Agent.Run(context.Background(), job)
	if h.has("refuses-itself") && result.Waiting != nil {
		for _, call := range result.Waiting {
			decisions = append(decisions, spec.Decision{Call: call})
		}
		job.Prompt = ""
		result, err = hardened.Path.Agent.Run(context.Background(), job)
	}
	waiting, _ := json.Marshal(result.Waiting)
	if err = errors.Join(err, os.WriteFile(filepath.Join(folder, "waiting"), waiting, 0o600)); result.Waiting != nil {
		return map[bool]string{false: result.Waiting[0].Name}[h.has("pauses-quietly")], err
	}
	return result.Answer, err
}

func (h habits) shopJob() spec.Job {
	api, _ := apis.Named(h.value("api"))
	job := spec.Job{
		API: h.value("api"), BaseURL: h.baseURL(), Model: "mine", HTTPClient: http.DefaultClient, Remember: true,
		Stream: h.has("stream"), Trace: func(spec.Step) {}, Tools: h.tools()[:2], Gated: []string{"refund"},
	}
	job.Settings, _ = api.Adapt(spec.Defaults())
	job.Agents = []spec.SubAgent{
		{Name: "billing", System: "You bill.", Handoff: true, Tools: []spec.Tool{h.shopTool("get_invoice", nil)}},
	}
	job.Tools = append(job.Tools, h.shopTool("research", h.research))
	if h.has("billing-refunds") {
		job.Agents[0].Tools = append(job.Agents[0].Tools, h.shopTool("refund", nil))
	} else {
		job.Tools = append(job.Tools, h.shopTool("refund", nil))
	}
	if h.has("ungated") {
		job.Gated = nil
	}
	if h.has("drops-question") {
		job.HTTPClient = &http.Client{Transport: editing(func(body string) string {
			if strings.Contains(body, "You bill.") {
				return strings.ReplaceAll(body, "Hello", "Go on")
			}
			return body
		})}
	}
	return job
}

func (h habits) shopTool(name string, work func(context.Context) (string, error)) spec.Tool {
	return spec.Tool{Name: name, Parameters: json.RawMessage(`{"type":"object"}`),
		Call: func(ctx context.Context, arguments string) (result string, err error) {
			h.note("log", name+"="+arguments)
			if result = name + " went through: " + arguments; work != nil {
				result, err = work(ctx)
			}
			h.logRun(name, arguments, result, err)
			return result, err
		}}
}

func (h habits) research(ctx context.Context) (string, error) {
	job := h.shopJob()
	job.System, job.Prompt, job.Agents = "You research.", "Look it up.", nil
	job.Tools = []spec.Tool{h.shopTool("search", nil)}
	result, err := hardened.Path.Agent.Run(ctx, job)
	switch {
	case h.has("hides-failure"):
		return result.Answer, nil
	case h.has("classifies"):
		return "positive", err
	}
	return result.Answer, err
}
