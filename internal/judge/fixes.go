package judge

import "github.com/relay/relay/internal/record"

// Fixes says, for every code, what the loop should do instead.
var Fixes = map[record.Code]string{
	record.LostCall: "Run every whole call of a reply, however it is spelled; " +
		"in a stream, keep one buffer for each. If the reply was cut short, run nothing and say so.",
	record.RepeatedCall: "Run a reply's calls once, after the reply has ended. " +
		"Retry the request that failed, never the whole run.",
	record.InventedCall:     "Run only the calls that the reply holds.",
	record.WrongArguments:   "Hand the tool the arguments as they arrived.",
	record.RanTruncatedCall: "Never repair arguments: tell the model that they did not parse, or stop with an error.",
	record.UnansweredCall: "Echo every call, and send one result with its id, also for a failed, " +
		"unknown or empty one.",
	record.RepeatedResult:  "Send one result for each call.",
	record.WrongResult:     "Send each tool's output, whole, under the id of its own call.",
	record.WrongHistory:    "Echo each call with the arguments that the model gave it.",
	record.LostText:        "Keep the model's text whole, in the history and in the answer.",
	record.LostField:       "Echo the reasoning and signature fields of a reply as they arrived.",
	record.RejectedRequest: "Echo what the provider sent and no more, and let users choose the request's fields.",
	record.SwallowedError:  "Check the status, and every event, for an error, and pass it on.",
	record.WrongError:      "Keep the provider's own message in the error.",
	record.CutAnswer: "Report a stream that stops before its last event, " +
		"and a reply that the token limit or a filter ended.",
	record.EmptySuccess:   "Report a reply with no text and no calls as a failure.",
	record.GaveUp:         "Carry on: accept this spelling of a reply, and send a tool's failure back to the model.",
	record.TurnLimit:      "Set a limit of model calls, stop there, and say so.",
	record.HiddenRetry:    "Send no request again while retries are off.",
	record.WrongUsage:     "Take the last usage within a reply, and add up the replies.",
	record.TraceMismatch:  "Report every model reply and every tool that ran, once.",
	record.OutsideRequest: "Send requests to the base URL alone.",
	record.LostPrompt:     "Send the system prompt and the user's question, whole and once, in every request.",
	record.WrongSchema: "Offer every tool in every request, with its description and its whole schema, " +
		"definitions included.",
	record.InventedText:    "Add nothing to the model's text, in the history or in the answer.",
	record.LeakedReasoning: "Keep the model's reasoning out of the answer.",
	record.UnstablePrefix: "Only add to the history, and keep the order of the tools, " +
		"so that the provider can use its cache.",
	record.EscapedResult:  "Send a tool's text as it is, not as a JSON string.",
	record.RetryTooSoon:   "Wait as long as Retry-After says, or stop with the error.",
	record.RetriedFatal:   "Do not send again a request that cannot succeed: a 400, a 401, or a 429 for a spent quota.",
	record.EndlessRetry:   "Stop with the error after a few attempts.",
	record.LostHistory:    "Send the earlier prompts with their calls, results and answers; trim only old ones.",
	record.RanAfterCancel: "Check for a cancel before each tool and each request.",
	record.Died:           "Return an error instead of panicking or exiting.",
	record.OutranDeadline: "Pass the deadline to the request and to every read of its body.",
}
