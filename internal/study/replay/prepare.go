package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

const (
	// mostReplies bounds a conversation, since each request repeats all before it.
	mostReplies = 500
	// msPerReply is added to the time limit, and stallMS replaces it where a reply never ends.
	msPerReply = 500
	stallMS    = 3000
)

// A prepared is a conversation made ready to play.
type prepared struct {
	scenario  *scenario.Scenario
	setup     lab.Setup
	exchanges []wire.Exchange
	standIns  *standIns
	notes     []string
	// hasBytes is as in [Result].
	hasBytes bool
}

func prepare(c *recording.Conversation, summary Summary, hasBytes bool) (*prepared, error) {
	if len(c.Exchanges) > mostReplies {
		return nil, fmt.Errorf("%s has %d replies, and relay plays at most %d",
			summary.Task, len(c.Exchanges), mostReplies)
	}
	s := &prepared{exchanges: c.Exchanges, hasBytes: hasBytes}
	first := c.Exchanges[0]
	if !hasBytes {
		s.notef("the file has no bytes of replies, so paths get them in the plain dialect of %s: "+
			"a fault that came of the provider's spelling will not show", first.API)
		if last := len(c.Exchanges) - 1; c.Exchanges[last].Status == 0 && last > 0 {
			s.exchanges = c.Exchanges[:last]
		} else if c.Exchanges[last].Status == 0 {
			return nil, fmt.Errorf("%s has no reply in the file, so there is nothing to play", summary.Task)
		}
	}
	if at := slices.IndexFunc(c.Exchanges,
		func(e wire.Exchange) bool { return e.Streamed() != first.Streamed() }); at > 0 {
		s.exchanges = c.Exchanges[:at]
		s.notef("from reply %d on, the recording changes between streams and plain JSON; "+
			"a path keeps one mode, so those replies are left out", at+1)
	}
	if len(c.Retried) > 0 {
		failure := cmp.Or(c.Retried[0].Said.Failure, &record.Failure{Message: "a whole reply that it dropped"})
		s.notef("failed attempts that the recorded client sent again are left out, since paths run with retries off: "+
			"%d, such as %s", len(c.Retried), failure.Message)
	}
	last := s.exchanges[len(s.exchanges)-1].Said
	if last.Failure == nil && wire.GoesOn(last) {
		s.notef("the recording ends before an answer, so the stub supplies one")
	}
	if last.Failure != nil && last.Failure.Kind == record.Cut && first.Asked.Err == nil {
		s.notef("reply %d is broken in the recording, and is played so: %s", len(s.exchanges), last.Failure.Message)
	}
	if at := slices.IndexFunc(s.exchanges, func(e wire.Exchange) bool { return len(e.Asked.Unresolved) > 0 }); at >= 0 {
		s.notef("request %d refers to %.80q, which relay did not find in the recording, "+
			"so that part of its history is unknown", at+1, s.exchanges[at].Asked.Unresolved[0])
	}
	s.standIns = newStandIns(c.Exchanges, len(s.exchanges), s.notef)

	settings := spec.Defaults()
	settings.MaxModelCalls = max(settings.MaxModelCalls, len(s.exchanges)+2)
	if last.Failure != nil && last.Failure.Kind == record.Stalled {
		settings.TimeoutMS = stallMS
	}
	settings.TimeoutMS += msPerReply * len(s.exchanges)
	s.scenario = &scenario.Scenario{Name: summary.Task, Prompt: cmp.Or(summary.Prompt, "Use the tools, then answer.")}
	// The model's name stays the stub's: some frameworks choose another API by it.
	s.setup = lab.Setup{API: first.Asked.API, Stream: summary.Stream, Settings: settings}
	if first.Asked.Err == nil {
		s.setup.Settings.System = first.Asked.TextOf(wire.System)
		if earlier := first.Asked.Messages - len(first.Asked.Texts(wire.System)) - 1; earlier > 0 {
			s.notef("a path starts from one prompt, so the %d other messages of the first request are not sent",
				earlier)
		}
	}
	return s, nil
}

func (s *prepared) notef(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// promptOf returns the last thing that the user said.
func promptOf(request *wire.Request) string {
	for _, text := range slices.Backward(request.Texts(wire.User)) {
		if strings.TrimSpace(text) != "" {
			return text
		}
	}
	return ""
}
