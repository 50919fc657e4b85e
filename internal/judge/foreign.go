package judge

import (
	"fmt"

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

// Unfit says why a scenario cannot be judged on someone's own agent, or returns "".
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
