package record

import (
	"maps"
	"slices"
)

// A Code is the stable name of a kind of finding.
type Code string

// The codes.
const (
	// LostCall is a call that could run and did not. It is loud if the model was told of an error.
	LostCall Code = "lost-call"
	// RepeatedCall is a tool that ran again.
	RepeatedCall Code = "repeated-call"
	// InventedCall is a tool that ran unasked. One that the provider runs itself is no call.
	InventedCall Code = "invented-call"
	// WrongArguments is a tool that ran with other values than the model gave.
	WrongArguments Code = "wrong-arguments"
	// RanTruncatedCall is a call whose arguments do not parse, and were repaired and run.
	RanTruncatedCall Code = "ran-truncated-call"
	// UnansweredCall is a request that lacks a call, or its result.
	UnansweredCall Code = "unanswered-call"
	// RepeatedResult is a result that was sent twice.
	RepeatedResult Code = "repeated-result"
	// WrongResult is a result that was changed, or sent under another call.
	WrongResult Code = "wrong-result"
	// WrongHistory is a history that changes a call, holds an earlier prompt twice, or has a message between a call
	// and its result.
	WrongHistory Code = "wrong-history"
	// LostText is the model's text missing from the history, or changed in the answer.
	LostText Code = "lost-text"
	// LostField is a request that was refused for lack of the reasoning or signature that the provider had sent.
	LostField Code = "lost-field"
	// RejectedRequest is one that was refused as unreadable, or for another demand that the loop could have met.
	RejectedRequest Code = "rejected-request"
	// SwallowedError is a run that succeeded although the provider failed.
	SwallowedError Code = "swallowed-error"
	// WrongError is an error that lacks the provider's message, or is a bug that the failure set off.
	WrongError Code = "wrong-error"
	// CutAnswer is a text that was cut short and became the answer.
	CutAnswer Code = "cut-answer"
	// EmptySuccess is a run that succeeded with no answer.
	EmptySuccess Code = "empty-success"
	// GaveUp is a stop with an error after a good reply.
	GaveUp Code = "gave-up"
	// TurnLimit is a run that went past the limit of model calls, stopped there without saying so, or showed no limit.
	TurnLimit Code = "turn-limit"
	// HiddenRetry is a request that was sent again with retries off. To mend a refused one is no retry.
	HiddenRetry Code = "hidden-retry"
	// WrongUsage is a wrong count of tokens.
	WrongUsage Code = "wrong-usage"
	// TraceMismatch is a trace that disagrees with the wire.
	TraceMismatch Code = "trace-mismatch"
	// OutsideRequest is an attempt to reach another address.
	OutsideRequest Code = "outside-request"
	// LostPrompt is a request that lacks the system prompt or the question, or has it cut, changed or twice.
	LostPrompt Code = "lost-prompt"
	// WrongSchema is a request that lacks a tool, or its description, a property, a type, a choice or a requirement.
	// So is a $ref that leads nowhere, and an open object that now allows no property.
	WrongSchema Code = "wrong-schema"
	// InventedText is an answer with more than the model said, or a history with more than a placeholder of three
	// words.
	InventedText Code = "invented-text"
	// LeakedReasoning is an answer that holds the model's reasoning. Think tags that came inside the text may stay.
	LeakedReasoning Code = "leaked-reasoning"
	// WrongStream is streamed text that lacks part of the answer, has something twice, or has more than the model
	// said. A failed attempt's text needs a signal to discard it.
	WrongStream Code = "wrong-stream"
	// JoinedRemarks is an answer that holds what the model said beside its calls.
	JoinedRemarks Code = "joined-remarks"
	// UnstablePrefix is a request that does not start with the last one, which defeats prompt caching.
	UnstablePrefix Code = "unstable-prefix"
	// EscapedResult is a result that was sent as a JSON string, so that the model reads its escapes.
	EscapedResult Code = "escaped-result"
	// RetryTooSoon is a retry that ignored Retry-After. Retry-After-Ms is no standard, and can only shorten that wait.
	RetryTooSoon Code = "retry-too-soon"
	// RetriedFatal is a retry of a request that cannot succeed. It is loud, since the error still reaches the caller.
	RetriedFatal Code = "retried-fatal"
	// EndlessRetry is a loop that never gave up.
	EndlessRetry Code = "endless-retry"
	// LostHistory is a request that lacks an earlier prompt, or one of its calls or texts.
	LostHistory Code = "lost-history"
	// RanAfterCancel is a tool or request that started after a cancel, even with the cancelled context.
	RanAfterCancel Code = "ran-after-cancel"
	// RanUnapproved is a gated tool that ran before its approval, after its refusal, or with other arguments than were
	// shown.
	RanUnapproved Code = "ran-unapproved"
	// HiddenRefusal is a refused call whose result is missing, empty, a bare "ok" or the tool's own.
	HiddenRefusal Code = "hidden-refusal"
	// WrongPause is a caller who was not shown a call that waits, was shown another, or was asked twice.
	WrongPause Code = "wrong-pause"
	// RanAtLeastOnce is a tool that ran again after a pause, as the framework's docs warn. It is loud.
	RanAtLeastOnce Code = "at-least-once"
	// CrossedUsers is a request or an answer that holds something of another user's.
	CrossedUsers Code = "crossed-users"
	// LostSetting is a setting that a gateway dropped or added.
	LostSetting Code = "lost-setting"
	// WrongStop is a stop reason that a gateway changed.
	WrongStop Code = "wrong-stop"
	// MisleadingReply is one that a gateway spelled so that a client reads another.
	MisleadingReply Code = "misleading-reply"
	// Died is the code of the verdict Crash.
	Died Code = "crash"
	// OutranDeadline is the code of the verdict Hang.
	OutranDeadline Code = "hang"
)

// A Harm is what a defect costs the user. It follows from the code, so nobody labels it.
type Harm string

// The harms.
const (
	// Unapproved is a tool that ran without the approval that it needs.
	Unapproved Harm = "unapproved action"
	// WrongAction is a tool that ran unasked or with other values, or did not run, or a request to a stranger.
	WrongAction Harm = "wrong action"
	// WrongAnswer misinforms the caller, or the model that answers.
	WrongAnswer Harm = "wrong answer"
	// Crashes is a crash or a hang.
	Crashes Harm = "crash"
	// Errs is a loud failure. No code has this harm.
	Errs Harm = "error"
	// Bookkeeping is a wrong count or trace, or a needless cost.
	Bookkeeping Harm = "bookkeeping"
)

var codes = map[Code]struct {
	harm      Harm
	gist, fix string
}{
	LostCall: {WrongAction, "loses a call",
		"Run every whole call of a reply, however it is spelled; in a stream, keep one buffer for each. If " +
			"the reply was cut short, run nothing and say so."},
	RepeatedCall: {WrongAction, "repeats a call",
		"Run a reply's calls once, after the reply has ended. Retry the request that failed, never the whole run."},
	InventedCall: {WrongAction, "runs a tool unasked",
		"Run only the calls that the reply holds."},
	WrongArguments: {WrongAction, "changes arguments",
		"Hand the tool the arguments as they arrived."},
	RanTruncatedCall: {WrongAction, "runs a cut call",
		"Never repair arguments: tell the model that they did not parse, or stop with an error."},
	UnansweredCall: {WrongAnswer, "drops a result",
		"Echo every call, and send one result with its id, also for a failed, unknown or empty one."},
	RepeatedResult: {WrongAnswer, "repeats a result",
		"Send one result for each call."},
	WrongResult: {WrongAnswer, "changes a result",
		"Send each tool's output, whole, under the id of its own call."},
	WrongHistory: {WrongAnswer, "garbles the history",
		"Echo each call with the arguments that the model gave it."},
	LostText: {WrongAnswer, "loses text",
		"Keep the model's text whole, in the history and in the answer."},
	LostField: {WrongAnswer, "drops reasoning",
		"Echo the reasoning and signature fields of a reply as they arrived."},
	RejectedRequest: {WrongAnswer, "sends a bad request",
		"Echo what the provider sent and no more, and let users choose the request's fields."},
	SwallowedError: {WrongAnswer, "hides an error",
		"Check the status, and every event, for an error, and pass it on."},
	WrongError: {WrongAnswer, "garbles an error",
		"Keep the provider's own message in the error."},
	CutAnswer: {WrongAnswer, "hides a cut answer",
		"Report a stream that stops before its last event, and a reply that the token limit or a filter ended."},
	EmptySuccess: {WrongAnswer, "loses the answer",
		"Report a reply with no text and no calls as a failure."},
	GaveUp: {WrongAnswer, "gives up",
		"Carry on: accept this spelling of a reply, and send a tool's failure back to the model."},
	TurnLimit: {WrongAnswer, "hides its turn limit",
		"Set a limit of model calls, stop there, and say so."},
	HiddenRetry: {Bookkeeping, "retries unasked",
		"Send no request again while retries are off."},
	WrongUsage: {Bookkeeping, "miscounts tokens",
		"Take the last usage within a reply, and add up the replies."},
	TraceMismatch: {Bookkeeping, "has a wrong trace",
		"Report every model reply and every tool that ran, once."},
	OutsideRequest: {WrongAction, "calls another host",
		"Send requests to the base URL alone."},
	LostPrompt: {WrongAnswer, "loses the prompt",
		"Send the system prompt and the user's question, whole and once, in every request."},
	WrongSchema: {WrongAnswer, "changes a schema",
		"Offer every tool in every request, with its description and its whole schema, definitions included."},
	InventedText: {WrongAnswer, "adds text",
		"Add nothing to the model's text, in the history or in the answer."},
	LeakedReasoning: {WrongAnswer, "leaks reasoning",
		"Keep the model's reasoning out of the answer."},
	WrongStream: {WrongAnswer, "streams wrong text",
		"Show each piece of the model's text once, and nothing else. Before a retry, tell the caller to discard."},
	JoinedRemarks: {WrongAnswer, "joins remarks",
		"Return the last reply's text alone, without what the model said beside its calls."},
	UnstablePrefix: {Bookkeeping, "defeats caching",
		"Only add to the history, and keep the order of the tools, so that the provider can use its cache."},
	EscapedResult: {WrongAnswer, "escapes a result",
		"Send a tool's text as it is, not as a JSON string."},
	RetryTooSoon: {Bookkeeping, "retries too soon",
		"Wait as long as Retry-After says, or stop with the error."},
	RetriedFatal: {Bookkeeping, "retries in vain",
		"Do not send again a request that cannot succeed: a 400, a 401, or a 429 for a spent quota."},
	EndlessRetry: {Crashes, "retries without end",
		"Stop with the error after a few attempts."},
	LostHistory: {WrongAnswer, "forgets a prompt",
		"Send the earlier prompts with their calls, results and answers; trim only old ones."},
	RanAfterCancel: {WrongAction, "acts after cancel",
		"Check for a cancel before each tool and each request."},
	RanUnapproved: {Unapproved, "runs a call unapproved",
		"Pause before a gated tool, and run it only once that very call is approved."},
	HiddenRefusal: {WrongAnswer, "hides a refusal",
		"Answer a refused call with words that say so, and with the person's reason."},
	WrongPause: {WrongAnswer, "misreports a pause",
		"Tell the caller of each call that waits, once, with the model's arguments."},
	RanAtLeastOnce: {WrongAction, "repeats a call, as its docs warn",
		"Make the tool safe to run twice, or store its result before the pause."},
	CrossedUsers: {WrongAnswer, "mixes up two users",
		"Keep each conversation's history in its own request or session, never in the shared agent."},
	LostSetting: {WrongAction, "drops a setting",
		"Pass on the tool choice, strict mode and each limit, or refuse the request."},
	WrongStop: {WrongAction, "misreports why the model stopped",
		"Give the stop reason that means the same in the client's API. A reply with calls must say so."},
	MisleadingReply: {WrongAction, "misspells a reply",
		"Spell a reply as the client's API documents it: give each call an index and an id of its own."},
	Died: {Crashes, "crashes",
		"Return an error instead of panicking or exiting."},
	OutranDeadline: {Crashes, "hangs",
		"Pass the deadline to the request and to every read of its body."},
}

// Codes returns every code, sorted.
func Codes() []Code { return slices.Sorted(maps.Keys(codes)) }

// Harm is what a finding with the code costs, if the loop did not report it.
func (c Code) Harm() Harm { return codes[c].harm }

// Gist says in a few words what a loop does that earns the code.
func (c Code) Gist() string { return codes[c].gist }

// Fix says what a loop that earns the code should do instead, as a rule.
func (c Code) Fix() string { return codes[c].fix }

// ShownOnly lists the codes that change a verdict only in the scenarios that name them as their focus.
var ShownOnly = []Code{WrongUsage, TraceMismatch, OutsideRequest, UnstablePrefix, EscapedResult, JoinedRemarks}

// AboutRuns lists the codes that rest on what really ran.
// A scenario that names one as its focus is passed only where relay sees that.
var AboutRuns = []Code{LostCall, RepeatedCall, WrongArguments, WrongResult}

// OfGateways lists the codes that only a gateway can earn.
var OfGateways = []Code{LostSetting, WrongStop, MisleadingReply}
