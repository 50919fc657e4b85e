package endpoint

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
)

// Hint names the likely cause and the fix when a run failed for a reason outside the loop, or returns "".
func (e *Endpoint) Hint(run record.Run) string {
	if run.Ending == record.TimedOut {
		return "The run's time was up before the model answered. Raise --timeout, or use a faster model."
	}
	if len(run.Wire) == 0 || run.Ending == record.Cancelled {
		return ""
	}
	last := run.Wire[len(run.Wire)-1]
	said := last.Said
	switch {
	case run.Ending == record.Refused:
		return "relay stopped the run: " + run.Error + "."
	case said.Failure != nil:
		return e.explain(last.Status, said.Failure.Message+" "+last.Reply[:min(len(last.Reply), 4096)], last.Request)
	case said.Finish == "length" && strings.TrimSpace(said.Text) == "" && len(said.Calls) == 0:
		return "The answer is empty because the model used up its token limit before answering, most likely on reasoning. " +
			"Raise --max-tokens, or turn reasoning off with --extra reasoning_effort=none."
	case said.Finish == "length":
		return "The token limit cut the reply short. Raise --max-tokens."
	case strings.TrimSpace(said.Text) == "" && len(said.Calls) == 0:
		return "The answer is empty because the model sent no text and no calls. Try another model, or raise --max-tokens if it reasons."
	case run.Error != "" && run.Stream && !strings.Contains(last.ContentType, "event-stream"):
		return "The path asked for a stream, and the provider sent plain JSON. Use a path that can do without --stream."
	}
	return ""
}

var (
	aboutKey   = regexp.MustCompile(`(?i)api[ _-]?key|unauthori[sz]ed|authenticat`)
	aboutModel = regexp.MustCompile(`(?i)model.{0,120}(not found|not_found|not exist|not available|not a valid|unknown)|(unknown|invalid|no such) model`)
	wrongRoute = regexp.MustCompile(`(?i)<html|<!doctype|unexpected endpoint|not a list of models`)
)

func (e *Endpoint) explain(status int, message, request string) string {
	switch {
	case strings.Contains(message, "relay cannot reach"):
		return e.explainUnreachable(message)
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusBadRequest && aboutKey.MatchString(message):
		if !e.hasKey {
			return "The provider wants an API key, and none was given. Set RELAY_API_KEY."
		}
		return "The provider refused the API key. Check RELAY_API_KEY, and that the key is for " + e.base.Host + "."
	case aboutModel.MatchString(message):
		return fmt.Sprintf("The provider does not know this model. List its models with: relay models --base-url %s", e)
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed || status == http.StatusOK && wrongRoute.MatchString(message):
		if !strings.Contains(e.base.Path, "/v1") {
			return fmt.Sprintf("No chat-completions API answers at this base URL. It probably lacks /v1: try %s", e.base.JoinPath("v1"))
		}
		return "No chat-completions API answers at this base URL, or the model is unknown. Check both with: relay models --base-url " + e.String()
	case status == http.StatusTooManyRequests:
		return "The provider is limiting requests, and relay compares with retries off. Wait, or use --isolated to send one at a time."
	}
	return explainSetting(message, request)
}

func (e *Endpoint) explainUnreachable(message string) string {
	switch {
	case strings.Contains(message, "refused"):
		return fmt.Sprintf("The connection was refused: nothing listens at %s. Start the model server, or correct the base URL.", e.base.Host)
	case strings.Contains(message, "TLS handshake") && e.base.Scheme == "https":
		return "That server does not speak TLS. Start the base URL with http://."
	}
	return fmt.Sprintf("%s cannot be reached. Check the base URL and the network.", e.base.Host)
}

var settingFixes = map[string]string{
	"max_tokens":            "Use --max-completion-tokens, or change the value with --max-tokens (0 sends none).",
	"max_completion_tokens": "Use --no-max-completion-tokens, or change the value with --max-tokens (0 sends none).",
	"stream_options":        "Drop it with --no-stream-usage.",
	"temperature":           "Leave out --temperature.",
	"seed":                  "Leave out --seed.",
}

// explainSetting looks for the field of the request that the provider's error names first.
func explainSetting(message, request string) string {
	culprit, first := "", len(message)
	for _, name := range slices.Sorted(maps.Keys(judge.Facets(request))) {
		if slices.Contains([]string{"model", "stream", "tool_choice"}, name) || strings.Contains(name, " ") {
			continue
		}
		words := strings.ReplaceAll(regexp.QuoteMeta(name), "_", "[_ .]")
		if at := regexp.MustCompile(`(?i)\b` + words + `\b`).FindStringIndex(message); at != nil && at[0] < first {
			culprit, first = name, at[0]
		}
	}
	if culprit == "" {
		return ""
	}
	fix, ok := settingFixes[culprit]
	if !ok {
		fix = fmt.Sprintf("Drop it with --drop %s, or change it with --extra %[1]s=VALUE.", culprit)
	}
	return fmt.Sprintf("The provider rejects the shared setting %s. %s", culprit, fix)
}
