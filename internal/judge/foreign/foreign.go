// Package foreign says which scenarios can be played to someone's own agent, and how far.
package foreign

import (
	"fmt"
	"math"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// MostRequests is where relay stops waiting for an agent's own turn limit.
const MostRequests = 64

// NotStopped is the reason for skipping a run that reached MostRequests.
var NotStopped = fmt.Sprintf("the agent was still asking after %d requests; its own limit, if it has one, is higher", MostRequests)

// StillWaiting is the reason for skipping a run whose time was up after a failed reply.
const StillWaiting = "the agent was still waiting or retrying when its time was up"

var unseen = map[record.Code]string{
	record.WrongUsage:     "the agent's own count of tokens cannot be seen",
	record.TraceMismatch:  "the agent's own trace cannot be seen",
	record.OutsideRequest: "requests to other addresses cannot be seen",
}

// Unfit says why a scenario cannot be judged on such an agent, or returns "".
func Unfit(s *scenario.Scenario) string {
	for _, code := range s.Focus {
		if reason, ok := unseen[code]; ok {
			return reason
		}
	}
	if len(s.Settings) > 0 {
		return "it needs request settings that relay cannot impose on your agent"
	}
	return ""
}

// Endless reports whether the model never stops asking for tools.
func Endless(s *scenario.Scenario) bool { return s.Play.Replies() == math.MaxInt }

// Gates reports whether a verdict fails a gate whose mildest failure is failOn.
func Gates(verdict, failOn record.Verdict) bool { return record.Worse(verdict, failOn) == verdict }

// Skipped is the run of a scenario that is not played.
func Skipped(reason string) record.Run { return record.Run{Verdict: record.Skip, Reason: reason} }
