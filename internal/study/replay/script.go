package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

const (
	// mostReplies bounds a conversation, since each request repeats all before it.
	mostReplies = 500
	// msPerReply is added to the time limit, and stallMS replaces it where a reply never ends.
	msPerReply = 500
	stallMS    = 3000
)

// A script is a conversation made ready to play.
type script struct {
	trial    lab.Trial
	turns    []recording.Turn
	standIns *standIns
	notes    []string
}

func newScript(c *recording.Conversation, summary Summary) (*script, error) {
	if len(c.Turns) > mostReplies {
		return nil, fmt.Errorf("%s has %d replies, and relay plays at most %d", summary.Task, len(c.Turns), mostReplies)
	}
	s := &script{turns: c.Turns}
	first := c.Turns[0]
	if at := slices.IndexFunc(c.Turns, func(turn recording.Turn) bool { return turn.Streamed() != first.Streamed() }); at > 0 {
		s.turns = c.Turns[:at]
		s.notef("from reply %d on, the recording changes between streams and plain JSON; a path keeps one mode, so those replies are left out", at+1)
	}
	if len(c.Retried) > 0 {
		s.notef("failed attempts that the recorded client sent again are left out, since paths run with retries off: %d, such as %s",
			len(c.Retried), c.Retried[0].Said.Failure.Message)
	}
	last := s.turns[len(s.turns)-1].Said
	if last.Failure == nil && len(last.Calls) > 0 {
		s.notef("the recording ends before an answer, so the stub supplies one")
	}
	if last.Failure != nil && last.Failure.Kind == record.Cut && first.Asked != nil {
		s.notef("reply %d is broken in the recording, and is played so: %s", len(s.turns), last.Failure.Message)
	}
	s.standIns = newStandIns(c.Turns, len(s.turns), s.notef)

	settings := spec.Defaults()
	settings.MaxModelCalls = max(settings.MaxModelCalls, len(s.turns)+2)
	if last.Failure != nil && last.Failure.Kind == record.Stalled {
		settings.TimeoutMS = stallMS
	}
	settings.TimeoutMS += msPerReply * len(s.turns)
	s.trial = lab.Trial{Task: summary.Task, Prompt: cmp.Or(summary.Prompt, "Use the tools, then answer."), Stream: summary.Stream, Settings: settings}
	// The model's name stays the stub's: some frameworks choose another API by it.
	if first.Asked != nil {
		s.trial.Settings.System = first.Asked.TextOf("system", "developer")
		if earlier := countHistory(first.Asked) - 1; earlier > 0 {
			s.notef("a path starts from one prompt, so the %d other messages of the first request are not sent", earlier)
		}
	}
	return s, nil
}

func (s *script) notef(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// promptOf returns the last thing that the user said.
func promptOf(request *chat.Request) string {
	if request == nil {
		return ""
	}
	for _, message := range slices.Backward(request.Messages) {
		if message.Role == "user" && strings.TrimSpace(string(message.Content)) != "" {
			return string(message.Content)
		}
	}
	return ""
}

func countHistory(request *chat.Request) (count int) {
	for _, message := range request.Messages {
		if message.Role != "system" && message.Role != "developer" {
			count++
		}
	}
	return count
}
