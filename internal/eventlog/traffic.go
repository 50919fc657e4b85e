package eventlog

import (
	"net/http"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// OfTraffic returns the log of requests that were only listened to. Each one's Parent counts among those given.
func OfTraffic(exchanges []wire.Exchange) *Log {
	l := &Log{Terms: Terms{OwnTools: true}}
	for _, fact := range []Fact{Prompts, Runs, Answer, Claims} {
		l.Hide(fact, "traffic does not show that", "")
	}
	for _, e := range exchanges {
		if refused := e.Status == http.StatusBadRequest || e.Status == http.StatusUnprocessableEntity; refused {
			e.Said.Failure = &record.Failure{Kind: record.Rejected}
		}
		l.Events = append(l.Events, Event{Request: &e})
	}
	return l
}
