package chat

import "github.com/relay/relay/spec"

// An Echo is a call in a request's history, with the tool messages that answer it.
type Echo struct {
	spec.Call
	Results []string
}

// Echoes pairs the history's calls with their results, and returns apart the
// results that answer no call. Ids are scoped to the calls sent since the last
// result, because some providers reuse them; equal ids pair in order.
func (r *Request) Echoes() (echoes []Echo, orphans []string) {
	waiting := map[string][]int{}
	answering := false
	for _, message := range r.Messages {
		if message.Role == "tool" {
			answering = true
			queue := waiting[message.ToolCallID]
			if len(queue) == 0 {
				orphans = append(orphans, string(message.Content))
				continue
			}
			echoes[queue[0]].Results = append(echoes[queue[0]].Results, string(message.Content))
			if len(queue) > 1 {
				waiting[message.ToolCallID] = queue[1:]
			}
			continue
		}
		for _, call := range message.Calls() {
			if queue := waiting[call.ID]; answering || len(queue) > 0 && len(echoes[queue[0]].Results) > 0 {
				delete(waiting, call.ID)
			}
			answering = false
			waiting[call.ID] = append(waiting[call.ID], len(echoes))
			echoes = append(echoes, Echo{Call: call})
		}
	}
	return echoes, orphans
}

// Repeats reports whether r holds the same history as earlier: a retry.
func (r *Request) Repeats(earlier *Request) bool {
	if earlier == nil || len(r.Messages) != len(earlier.Messages) {
		return false
	}
	for i, message := range r.Messages {
		other := earlier.Messages[i]
		if message.Role != other.Role || message.Content != other.Content || len(message.ToolCalls) != len(other.ToolCalls) {
			return false
		}
	}
	return true
}
