package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/wire"
)

// Locate returns the number of the reply that is due, from a request alone, for a stub that
// remembers nothing. It follows the calls, since some frameworks split one message of
// the model into several, and a lost call must not hold the script back.
func (s *Script) Locate(request *wire.Request) int {
	answered := 0
	var unseen []Call
	for _, item := range sincePrompt(request) {
		if item.Kind != wire.Call {
			continue
		}
		if n, ok := replyOfID(item.Call.ID); ok {
			answered = max(n-s.before, 0)
			continue
		}
		sameName := func(scripted Call) bool { return s.spelled(scripted, request.Tools).Name == item.Call.Name }
		if s.before > 0 && !slices.ContainsFunc(s.AllCalls(), sameName) {
			continue // another agent made it
		}
		if !slices.ContainsFunc(unseen, sameName) {
			answered++
			unseen = slices.Clone(s.reply(answered).Calls)
		}
		if i := slices.IndexFunc(unseen, sameName); i >= 0 {
			unseen = slices.Delete(unseen, i, i+1)
		}
	}
	// A paused reply has no call to show that it was sent back.
	if items := request.Items; s.reply(answered+1).Finish == wire.FinishPaused && len(items) > 0 &&
		slices.Contains([]wire.Kind{wire.Text, wire.Served}, items[len(items)-1].Kind) {
		answered++
	}
	return answered + 1
}

func sincePrompt(request *wire.Request) []wire.Item {
	for i, item := range slices.Backward(request.Items) {
		if item.Kind == wire.User {
			return request.Items[i:]
		}
	}
	return request.Items
}

// callID carries the reply's number, so that a request shows where its conversation stands.
func callID(reply, call int) string { return "call_t" + strconv.Itoa(reply) + "n" + strconv.Itoa(call) }

func replyOfID(id string) (reply int, ok bool) {
	rest, ours := strings.CutPrefix(id, "call_t")
	digits, _, _ := strings.Cut(rest, "n")
	reply, err := strconv.Atoi(digits)
	return reply, ours && err == nil && reply > 0
}
