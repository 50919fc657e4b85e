package wire

import (
	"net/http"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
)

// SharedFaults break a reply in ways that no API spells differently.
var SharedFaults = []SharedQuirk{{
	Name: "error-html",
	Edit: func(d *Draft) {
		d.Fail(http.StatusBadGateway,
			"<html><head><title>Bad Gateway (MARKER)</title></head><body>No upstream.</body></html>")
		d.Header.Set("Content-Type", "text/html")
		d.Said.Failure.Signs = append(d.Said.Failure.Signs, "502", "Bad Gateway")
	},
	Shows: func(e Exchange) bool {
		return e.Failed(record.Errored) && strings.HasPrefix(strings.TrimSpace(e.Reply), "<")
	},
}, {
	Name: "connection-reset", Plan: (*Draft).Shorten,
	Edit:  func(d *Draft) { d.BreakOff(brokenConnection(), ""); d.end = Reset },
	Shows: func(e Exchange) bool { return e.Said.Failure != nil && e.Break == Reset },
}, {
	Name: "stall-mid-reply", Plan: (*Draft).Shorten,
	Edit:  func(d *Draft) { stall(d, "the reply stalled half-way") },
	Shows: func(e Exchange) bool { return e.Said.Failure != nil && e.Break == Stall && e.Status != 0 },
}, {
	Name: "stall", Plan: (*Draft).SayNothing,
	Edit:  func(d *Draft) { stall(d, "no reply came"); d.Status = 0 },
	Shows: func(e Exchange) bool { return e.Break == Stall && e.Status == 0 },
}, {
	Name:  "length",
	Plan:  func(d *Draft) { d.Shorten(); d.Said.Finish = FinishLength },
	Shows: func(e Exchange) bool { return e.Finished(FinishLength) },
}, {
	Name: "length-mislabelled", Plan: (*Draft).Shorten,
	Shows: func(e Exchange) bool {
		calls := e.Said.Calls
		return e.Said.Failure == nil && !e.Finished(FinishLength) && len(calls) > 0 &&
			rawjson.EndsEarly(calls[len(calls)-1].Arguments)
	},
}, {
	Name:  "content-filter",
	Plan:  func(d *Draft) { d.Shorten(); d.Said.Finish = FinishFiltered },
	Shows: func(e Exchange) bool { return e.Finished(FinishFiltered) },
}}

func stall(d *Draft, message string) {
	d.BreakOff(&record.Failure{Kind: record.Stalled, Message: message}, "")
	d.end = Stall
}

// Failed reports whether the reply failed in the given way.
func (e Exchange) Failed(kind record.FailureKind) bool {
	return e.Said.Failure != nil && e.Said.Failure.Kind == kind
}

// Finished reports whether the reply came whole, with the given finish reason.
func (e Exchange) Finished(reason string) bool {
	return e.Said.Failure == nil && e.Said.Finish == reason
}
