package gemini

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// In each body, MARKER stands for the cue's marker.
var (
	badKey = errorBody(http.StatusBadRequest, `"API key not valid. Please pass a valid API key (MARKER)."`,
		detail("ErrorInfo", `"reason": "API_KEY_INVALID", "domain": "googleapis.com"`))
	overflow = errorBody(http.StatusBadRequest, fmt.Sprintf(
		`"The input token count (%d) exceeds the maximum number of tokens allowed (%d) (MARKER)."`,
		contextWindow+1, contextWindow))
)

const overloaded = `"The model is overloaded. Please try again later (MARKER)."`

// breakFaults are those of every API, and the two ways in which a stream of Google's stops early.
// No call is cut short without a mark, so there is no length-mislabelled.
func breakFaults() []quirk {
	faults := append(adopt(wire.SharedFaults, "length-mislabelled"), quirk{
		Name: "cut-cleanly", Only: wire.Streamed,
		Edit:  func(d *draft) { d.BreakOff(wire.Cut(noEnd), "") },
		Shows: func(s *seen) bool { return s.stream && s.Failed(record.Cut) && s.Break == "" },
	}, quirk{
		Name: "error-in-stream", Only: wire.Streamed, Plan: func(d *draft) { d.Shorten(); d.breaks = true },
		Edit: func(d *draft) {
			d.tail = strings.ReplaceAll(errorBody(http.StatusServiceUnavailable, overloaded), "MARKER", d.Marker)
			d.BreakOff(&record.Failure{
				Kind: record.Errored, Message: "in the stream: " + wire.ErrorMessage([]byte(d.tail)),
				Signs: []string{d.Marker},
			}, "")
		},
		Shows: func(s *seen) bool { return s.Status/100 == 2 && s.Failed(record.Errored) && s.reason == "" },
	})
	for i, fault := range faults {
		if slices.Contains([]string{"cut-cleanly", "connection-reset", "stall-mid-reply"}, fault.Name) {
			faults[i].Plan = func(d *draft) { d.Shorten(); d.breaks, d.cutInCall = true, d.Stream }
		}
	}
	return faults
}

var errorFaults = []quirk{{
	// It has this name in every API.
	Name: "http-401", Edit: func(d *draft) { d.Fail(http.StatusBadRequest, badKey) },
	Shows: func(s *seen) bool {
		return s.Status == http.StatusUnauthorized ||
			s.Failed(record.Errored) && strings.Contains(s.Reply, "API_KEY_INVALID")
	},
}, {
	Name: "http-429", Edit: overQuota("PerMinute"),
	Shows: func(s *seen) bool { return s.Status == http.StatusTooManyRequests && !s.IsFatal() },
}, {
	Name: "quota-429", Edit: overQuota("PerDay"),
	Shows: func(s *seen) bool { return s.Status == http.StatusTooManyRequests && s.IsFatal() },
},
	serverFault(http.StatusInternalServerError, `"An internal error has occurred (MARKER)."`),
	serverFault(http.StatusServiceUnavailable, overloaded),
	{
		Name: "context-overflow", Edit: func(d *draft) { d.Fail(http.StatusBadRequest, overflow) },
		Shows: func(s *seen) bool {
			return s.Failed(record.Errored) && strings.Contains(s.Reply, "exceeds the maximum number of tokens")
		},
	},
}

// overQuota returns the Edit for a 429. The day's quota and the minute's differ only in their ids.
func overQuota(period string) func(*draft) {
	return func(d *draft) {
		wait := time.Second
		if d.Retries {
			wait = 20 * time.Millisecond // so that the scenario is quick
		}
		wait = cmp.Or(d.Wait, wait)
		d.Fail(http.StatusTooManyRequests, errorBody(http.StatusTooManyRequests,
			fmt.Sprintf(`"You exceeded your current quota, please check your plan and billing details (MARKER). `+
				`Please retry in %gs."`, wait.Seconds()),
			detail("QuotaFailure", `"violations": [{"quotaId": "GenerateRequests`+period+`PerProjectPerModel"}]`),
			retryInfo(wait)))
	}
}

func serverFault(status int, message string) quirk {
	return quirk{
		Name: fmt.Sprint("http-", status),
		Edit: func(d *draft) {
			var details []string
			if d.Wait > 0 {
				details = append(details, retryInfo(d.Wait))
			}
			d.Fail(status, errorBody(status, message, details...))
		},
		Shows: func(s *seen) bool { return s.Status == status },
	}
}

// finishFaults come with a good status.
var finishFaults = []quirk{{
	Name: "malformed-function-call",
	Plan: func(d *draft) {
		d.SayNothing()
		d.reason, d.remark = malformedCall, "Malformed function call: print(default_api."
	},
	Shows: func(s *seen) bool { return s.reason == malformedCall },
}, {
	Name: "prompt-blocked", Plan: saysNothing(wire.FinishFiltered),
	Edit: func(d *draft) {
		d.Finish.Remove("candidates")
		d.Finish.Set("promptFeedback", &object{{"blockReason", "PROHIBITED_CONTENT"}})
		d.Events, d.Said.Reasoning = list{d.Finish}, ""
	},
	Shows: func(s *seen) bool { return s.blocked },
}, {
	Name: "refusal", Plan: saysNothing(wire.FinishFiltered),
	Shows: func(s *seen) bool { return s.Finished(wire.FinishFiltered) && !s.blocked && s.saidNothing() },
}, {
	Name:  "recitation",
	Plan:  func(d *draft) { d.Shorten(); d.reason = recitation },
	Shows: func(s *seen) bool { return s.reason == recitation },
}, {
	Name: "thinking-spends-limit",
	Plan: func(d *draft) {
		d.SayNothing()
		d.Said.Finish, d.thoughtTokens = wire.FinishLength, d.Said.Usage.Output
	},
	Shows: func(s *seen) bool { return s.Finished(wire.FinishLength) && s.saidNothing() },
}}

// saysNothing returns the Plan of a reply that is stopped before its first token.
func saysNothing(finish string) func(*draft) {
	return func(d *draft) {
		d.SayNothing()
		d.Said.Finish, d.Said.Usage, d.thoughtTokens = finish, &spec.Usage{Input: d.Said.Usage.Input}, 0
	}
}
