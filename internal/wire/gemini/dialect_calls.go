package gemini

import (
	"encoding/json"
	"slices"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var callDialects = []quirk{{
	Name: "call-ids", Plan: func(d *draft) { d.withIDs = true },
	Shows: anyPart(func(p part) bool { return p.isCall() && p.call.ID != "" }),
}, {
	Name: "calls-in-one-chunk", Only: wire.Streamed,
	Plan: func(d *draft) { d.callsTogether = true },
	Shows: func(s *seen) bool {
		return s.stream && slices.ContainsFunc(s.chunks, func(c chunk) bool {
			return c.candidate().Content.count(part.isCall) > 1
		})
	},
}, {
	Name: "args-missing",
	Plan: reshape(func(d *draft) {
		for _, p := range d.parts {
			if call := p.Child("functionCall"); call != nil && string(call.Get("args").(json.RawMessage)) == "{}" {
				call.Remove("args")
			}
		}
	}),
	Shows: anyPart(func(p part) bool {
		return p.isCall() && p.call.Name != "" && p.call.Args == nil && !p.call.WillContinue
	}),
}, {
	Name: "unexpected-tool-call",
	Plan: reshape(func(d *draft) {
		offered := wire.ToolNames(d.request.Tools)
		unknown := func(call spec.Call) bool { return !slices.Contains(offered, call.Name) }
		if d.reason == stop && slices.ContainsFunc(d.Said.Calls, unknown) {
			d.reason = unexpectedCall
		}
	}),
	Shows: func(s *seen) bool { return s.reason == unexpectedCall },
}}
