package endpoint

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// Words name the user's controls in hints and errors, since the command line, the API and the page each have their own.
type Words struct {
	// GiveKey and CheckKey are orders; KeyPlace follows "give the key".
	GiveKey, CheckKey, KeyPlace string
	// ListModels follows "List its models". It gets the flags that name the provider.
	ListModels                                               func(flags string) string
	Timeout, MaxTokens, NoReasoning, Isolate, Streaming, API string
	// Fixes says how to change each request field that has a control of its own, and FixExtra any other.
	Fixes    map[string]string
	FixExtra func(field string) string
}

// CommandLine holds the words for relay's own commands.
var CommandLine = Words{
	GiveKey: "Set RELAY_API_KEY", CheckKey: "Check RELAY_API_KEY", KeyPlace: "in RELAY_API_KEY",
	ListModels: func(flags string) string { return "with: relay models " + flags },
	Timeout:    "--timeout", MaxTokens: "--max-tokens", NoReasoning: "--extra " + wire.ReasoningEffort + "=none",
	Isolate: "use --isolated", Streaming: "--stream", API: "--api",
	Fixes: map[string]string{
		wire.MaxTokens: "Use --max-completion-tokens, or change the value with --max-tokens (0 sends none).",
		wire.MaxCompletionTokens: "Use --no-max-completion-tokens, " +
			"or change the value with --max-tokens (0 sends none).",
		wire.StreamOptions: "Drop it with --no-stream-usage.",
		"temperature":      "Leave out --temperature.",
		"seed":             "Leave out --seed.",
	},
	FixExtra: func(field string) string {
		return fmt.Sprintf("Drop it with --drop %s, or change it with --extra %[1]s=VALUE.", field)
	},
}

// In returns an Endpoint that shares e's connections and gives its hints in other words.
func (e Endpoint) In(words Words) *Endpoint { e.words = words; return &e }

// Hint names the likely cause and the fix when a run failed for a reason outside the loop, or returns "".
func (e *Endpoint) Hint(run record.Run, exchanges []wire.Exchange, shared spec.Settings) string {
	if run.Ending == record.TimedOut {
		return "The run's time was up before the model answered. Raise " + e.words.Timeout + ", or use a faster model."
	}
	if len(exchanges) == 0 || run.Ending == record.Cancelled {
		return ""
	}
	last := exchanges[len(exchanges)-1]
	said := last.Said
	empty := strings.TrimSpace(said.Text) == "" && len(said.Calls) == 0
	switch {
	case run.Ending == record.Refused:
		return "relay stopped the run: " + run.Error + "."
	case said.Failure != nil:
		return e.explainFailure(last, shared)
	case said.Finish == wire.FinishLength && empty:
		return "The answer is empty because the model used up its token limit before answering, " +
			"most likely on reasoning. " +
			"Raise " + e.words.MaxTokens + ", or turn reasoning off with " + e.words.NoReasoning + "."
	case said.Finish == wire.FinishLength:
		return "The token limit cut the reply short. Raise " + e.words.MaxTokens + "."
	case empty:
		return "The answer is empty because the model sent no text and no calls. Try another model, or raise " +
			e.words.MaxTokens + " if it reasons."
	case run.Error != "" && run.Stream && !strings.Contains(last.ContentType, last.Asked.API.Info().StreamType()):
		return "The path asked for a stream, and the provider sent plain JSON. Use a path that can do without " +
			e.words.Streaming + "."
	}
	return ""
}

// These match the words of providers.
var (
	aboutKey = regexp.MustCompile(`(?i)api[ _-]?key|unauthori[sz]ed|authenticat|` +
		`security token|signature we calculated`)
	aboutModel = regexp.MustCompile(`(?i)model.{0,120}(not found|not_found|not exist|not available|not a valid|` +
		`unknown|identifier is invalid)|(unknown|invalid|no such) model`)
	aboutPlace = regexp.MustCompile(`(?i)\b(country|region|territory|location)\b|unsupported_country`)
	aboutFunds = regexp.MustCompile(`(?i)insufficient[ _](quota|credits?|balance|funds)|credit balance|out of credits`)
	wrongRoute = regexp.MustCompile(`(?i)<html|<!doctype|unexpected endpoint`)
)

func (e *Endpoint) explainFailure(failed wire.Exchange, shared spec.Settings) string {
	status, message := failed.Status, failed.Said.Failure.Message+" "+safe.Clip(failed.Reply, 4096)
	switch {
	case failed.Failed(record.Unreachable) && strings.HasPrefix(message, errUnsigned.Error()):
		return e.words.GiveKey + ", or give relay the credentials that the error names."
	case failed.Failed(record.Unreachable):
		return e.explainUnreachable(message)
	case status == http.StatusPaymentRequired, status/100 == 4 && aboutFunds.MatchString(message):
		return "The account's quota or credit is spent, and that does not pass with time. " +
			"Add to it at the provider, or use another account."
	case (status == http.StatusForbidden || status == http.StatusBadRequest &&
		strings.Contains(message, "not supported")) && aboutPlace.MatchString(message):
		return "The provider does not serve the country or region that the request came from. " +
			"Use a provider or an endpoint that does."
	case status == http.StatusForbidden && !aboutKey.MatchString(message) &&
		(e.key != "" || len(e.headers) > 0 || e.signs(failed.Asked.API)):
		return "The provider forbids this request. Its message may say why: " +
			"the account may lack access to the model, or a gateway may block it."
	case status == http.StatusUnauthorized || status == http.StatusForbidden ||
		status == http.StatusBadRequest && aboutKey.MatchString(message):
		if e.signs(failed.Asked.API) {
			return "The provider refused the credentials with which relay signed. Check that they have not expired, " +
				"and that they are for " + e.base.Host + "."
		} else if e.key == "" && len(e.headers) > 0 {
			return "The provider wants an API key, and found none that it accepts in the headers. " + e.words.GiveKey +
				", or correct them."
		} else if e.key == "" {
			return "The provider wants an API key, and none was given. " + e.words.GiveKey + "."
		}
		return "The provider refused the API key. " + e.words.CheckKey + ", and that the key is for " +
			e.base.Host + "."
	case aboutModel.MatchString(message) && failed.Asked.API.Models("") == nil:
		return "The provider does not know this model. Take its name from the provider's console."
	case aboutModel.MatchString(message):
		return "The provider does not know this model. List its models " + e.ListModels(failed.Asked.API)
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed ||
		status == http.StatusOK && wrongRoute.MatchString(message):
		return e.explainNoAPI(failed.Asked.API)
	case status == http.StatusTooManyRequests:
		return "The provider is limiting requests, and relay compares with retries off. Wait, or " + e.words.Isolate +
			" to send one at a time."
	}
	return e.explainSetting(message, failed.Asked, shared)
}

func (e *Endpoint) explainNoAPI(api wire.API) string {
	text := "No " + api.Info().Title + " API answers at this base URL"
	if api.Models("") == nil {
		return text + ", or the model is unknown. Check both, or choose another API with " + e.words.API + "."
	}
	if !strings.Contains(e.base.Path, "/v1") && api.Info().VersionPath == "" {
		return fmt.Sprintf("%s. It probably lacks /v1: try %s", text, shown(e.base.JoinPath("v1")))
	}
	if api != apis.Default {
		return text + ", or the model is unknown. Choose another API with " + e.words.API + ", or list the models " +
			e.ListModels(api)
	}
	return text + ", or the model is unknown. Check both " + e.ListModels(api)
}

// ListModels returns the words that follow "List its models".
func (e *Endpoint) ListModels(api wire.API) string {
	flags := []string{"--base-url", e.String()}
	if e.preset.KeyVariable != "" && e.preset.BaseURL == e.String() {
		flags = []string{"--provider", e.preset.Name} // which finds its own key
	} else {
		flags = append(flags, e.Flags()...)
	}
	if api != apis.Default {
		flags = append(flags, "--api", api.Info().Name)
	}
	return e.words.ListModels(safe.Command(flags...))
}

func (e *Endpoint) explainUnreachable(message string) string {
	switch {
	case strings.Contains(message, "refused"):
		return fmt.Sprintf("The connection was refused: nothing listens at %s. "+
			"Start the model server, or correct the base URL.", e.base.Host)
	case strings.Contains(message, "TLS handshake") && e.base.Scheme == "https":
		return "That server does not speak TLS. Start the base URL with http://."
	}
	return fmt.Sprintf("%s cannot be reached. Check the base URL and the network.", e.base.Host)
}

// explainSetting looks for the field of the request that the provider's error names first.
func (e *Endpoint) explainSetting(message string, request *wire.Request, shared spec.Settings) string {
	culprit, first := "", len(message)
	for _, name := range request.API.Settings(request) {
		words := strings.ReplaceAll(regexp.QuoteMeta(name), "_", "[_ .]")
		if at := regexp.MustCompile(`(?i)\b` + words + `\b`).FindStringIndex(message); at != nil && at[0] < first {
			culprit, first = name, at[0]
		}
	}
	const rejects = "The provider rejects the shared setting "
	switch {
	case culprit == "" && request.API == apis.Default && strings.Contains(message, wire.ReasoningEffort):
		return "The model may take tools in this API only with reasoning off. Set " + e.words.NoReasoning +
			", or choose another API with " + e.words.API + "."
	case culprit == "":
		return ""
	case culprit == request.API.Info().TokenField:
		return fmt.Sprintf("%s%s. Change it with %s.", rejects, culprit, e.words.MaxTokens)
	case spellsEffort(request.API, shared, culprit):
		return fmt.Sprintf("%s%s, which the %s API takes as %s. %s",
			rejects, wire.ReasoningEffort, request.API.Info().Title, culprit, e.words.FixExtra(wire.ReasoningEffort))
	}
	return fmt.Sprintf("%s%s. %s", rejects, culprit, cmp.Or(e.words.Fixes[culprit], e.words.FixExtra(culprit)))
}

// spellsEffort reports whether a field is the API's own spelling of the shared reasoning effort,
// and not one that the user added.
func spellsEffort(api wire.API, shared spec.Settings, field string) bool {
	adapted, _ := api.Adapt(shared)
	return adapted.Extra[field] != nil && shared.Extra[field] == nil
}
