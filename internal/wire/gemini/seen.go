package gemini

import (
	"slices"

	"github.com/relay/relay/internal/wire"
)

// A seen is a reply taken apart, for each quirk to look for itself in.
type seen struct {
	wire.Exchange
	reading
}

// Shows implements [wire.API].
func (API) Shows(reply wire.Exchange, _ []wire.Exchange) []string {
	s := &seen{Exchange: reply}
	if reply.Status/100 == 2 {
		s.reading = *read([]byte(reply.Reply))
	}
	return table.Shows(s)
}

func (s *seen) saidNothing() bool { return s.Said.Text == "" && s.Said.Calls == nil }

func anyPart(matches func(part) bool) func(*seen) bool {
	return func(s *seen) bool {
		return slices.ContainsFunc(s.chunks, func(c chunk) bool { return c.candidate().Content.has(matches) })
	}
}
