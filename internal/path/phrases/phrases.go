// Package phrases turns the fixed names and texts of frameworks and runtimes into facts for a log.
// Each entry is a constant in someone's source, and is matched as it stands there: nothing here guesses from prose.
package phrases

import (
	"strings"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/spec"
)

// reasons maps the stop reasons of the frameworks and the APIs, without case and separators, to relay's own.
// It holds whole names: "other" and "unknown" name no problem, and nor does that of a reply which asks for tools.
var reasons = map[string]eventlog.Reason{
	"error": eventlog.Failed, "failed": eventlog.Failed, "failure": eventlog.Failed,
	"schemaenforcementfailed": eventlog.Failed, "malformedfunctioncall": eventlog.Failed,
	"unexpectedtoolcall": eventlog.Failed, "toomanytoolcalls": eventlog.Failed, "malformedresponse": eventlog.Failed,
	"missingthoughtsignature": eventlog.Failed, "malformedtooluse": eventlog.Failed,
	"malformedmodeloutput": eventlog.Failed,

	"cancelled": eventlog.Cancelled, "canceled": eventlog.Cancelled, "abort": eventlog.Cancelled,
	"aborted": eventlog.Cancelled, "timeout": eventlog.Cancelled,

	"length": eventlog.Shortened, "maxtokens": eventlog.Shortened, "maxoutputtokens": eventlog.Shortened,
	"contentfilter": eventlog.Shortened, "contentfiltered": eventlog.Shortened, "safety": eventlog.Shortened,
	"blocked": eventlog.Shortened, "refusal": eventlog.Shortened, "modelcontextwindowexceeded": eventlog.Shortened,
	"recitation": eventlog.Shortened, "blocklist": eventlog.Shortened, "prohibitedcontent": eventlog.Shortened,
	"spii": eventlog.Shortened, "modelarmor": eventlog.Shortened, "guardrailintervened": eventlog.Shortened,

	"incomplete": eventlog.Unfinished, "interrupted": eventlog.Unfinished,

	"pauseturn": eventlog.Paused, "paused": eventlog.Paused, "interrupt": eventlog.Paused,

	"limit": eventlog.AtLimit, "limitturns": eventlog.AtLimit, "turnlimit": eventlog.AtLimit,
	"maxturns": eventlog.AtLimit, "maxsteps": eventlog.AtLimit, "maxiterations": eventlog.AtLimit,
	"stopcondition": eventlog.AtLimit,
}

// notices maps the fixed texts that a framework returns in place of an answer.
var notices = map[string]eventlog.Reason{
	"Function invocation limit reached before a final answer could be produced.": eventlog.AtLimit, // Agent Framework
}

// Refusals are the fixed texts with which a tool's error goes to the model, where nothing else marks it as one.
var Refusals = []string{
	NoObject,
	"\n Please fix your mistakes.", "\n Please fix the error and try again.", // LangChain
	"An error occurred while parsing tool arguments.", "An error occurred while running the tool.", // OpenAI Agents
	"Error: Function failed.", // Agent Framework
}

// Refused holds the fixed texts with which a framework tells the model that a person has refused a call.
var Refused = []string{
	"This tool call is rejected.",                       // Google ADK
	"Error: Tool call invocation was rejected by user.", // Agent Framework
	"Tool execution was not approved.",                  // OpenAI Agents
	"CONFIRMATION_FAILED: ",                             // Strands
}

// NoObject is the error with which relay's tools refuse to run.
const NoObject = "invalid arguments: they are not a JSON object"

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// ReasonOf returns the problem that a result names without being an error, if any.
func ReasonOf(result spec.Result) eventlog.Reason {
	if reason, isNotice := notices[result.Answer]; isNotice {
		return reason
	}
	return reasons[separators.Replace(strings.ToLower(result.Stop))]
}
