package eventlog

import (
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// AddRuns adds, to a log of traffic, the tools that are known to have run for the calls of each reply.
func (l *Log) AddRuns(runs [][]record.ToolCall) {
	var events []Event
	for i, e := range l.Events {
		events = append(events, e)
		for _, ran := range runs[i] {
			events = append(events, Event{Tool: &ToolRun{ToolCall: ran, Traced: true}})
		}
	}
	l.Events = events
}

// OfTraffic returns the log of requests that were only listened to. Each one's Parent counts among those given.
func OfTraffic(exchanges []wire.Exchange) *Log {
	l := &Log{Terms: Terms{OwnTools: true}}
	for _, fact := range []Fact{Prompts, Runs, Answer, Claims} {
		l.Hide(fact, "traffic does not show that", "")
	}
	for _, e := range exchanges {
		if wire.IsRefusal(e.Status) {
			e.Said.Failure = &record.Failure{Kind: record.Rejected}
		}
		l.Events = append(l.Events, Event{Request: &e})
	}
	return l
}
