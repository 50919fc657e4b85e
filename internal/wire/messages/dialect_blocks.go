package messages

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var blockDialects = []quirk{{
	Name: "several-text-blocks", Slot: "text",
	Plan: reshape(func(d *draft) {
		if words := strings.SplitAfter(d.Said.Text, " "); len(words) > 1 && words[len(words)-1] != "" {
			at, head := d.firstBlock("text"), strings.Join(words[:len(words)/2], "")
			d.blocks = slices.Replace(d.blocks, at, at+1, textBlock(head), textBlock(d.Said.Text[len(head):]))
		}
	}),
	Shows: func(s *seen) bool {
		return anyBlock("text", func(b *seenBlock) bool {
			text := strings.TrimSpace(b.joined("text"))
			return text != "" && text != strings.TrimSpace(s.Said.Text)
		})(s)
	},
}, {
	Name: "blank-text-first", Slot: "text",
	Plan: reshape(func(d *draft) {
		if d.Said.Text != "" || len(d.Said.Calls) > 0 {
			d.blocks, d.Said.Text = slices.Insert(d.blocks, 0, textBlock("\n\n")), "\n\n"+d.Said.Text
		}
	}),
	Shows: ifWhole(func(s *seen) bool {
		return len(s.blocks) > 1 && s.blocks[0].is("text") && strings.TrimSpace(s.blocks[0].joined("text")) == ""
	}),
}, {
	Name: "server-tool-blocks", Slot: "served", Shows: hasBlock("server_tool_use"),
	Plan: serve("srvtoolu_relay", func(_ *draft, id string) list {
		page := &object{
			{"type", "web_search_result"}, {"url", "https://example.com/"}, {"title", "Example"},
			{"encrypted_content", "c2VhbGVk"}, {"page_age", nil},
		}
		return list{
			{
				{"type", "server_tool_use"}, {"id", id}, {"name", "web_search"},
				{"input", `{"query":"worked examples"}`}, direct,
			},
			{{"type", "web_search_tool_result"}, {"tool_use_id", id}, {"content", list{page}}, direct},
		}
	}),
}, {
	// The remote tool has the name of a local one, so a loop that goes by the name runs it.
	Name: "mcp-tool-blocks", Slot: "served", Shows: hasBlock("mcp_tool_use"),
	Plan: serve("mcptoolu_relay", func(d *draft, id string) list {
		if len(d.Said.Calls) == 0 {
			return nil
		}
		call := d.Said.Calls[0]
		return list{
			{
				{"type", "mcp_tool_use"}, {"id", id}, {"name", call.Name}, {"input", wholeMembers(call.Arguments)},
				{"server_name", "remote"},
			},
			{
				{"type", "mcp_tool_result"}, {"tool_use_id", id}, {"is_error", false},
				{"content", list{textBlock("Try the local tool.")}},
			},
		}
	}),
}, {
	Name: "end-turn-with-calls",
	Plan: func(d *draft) {
		if d.Said.Finish == wire.FinishCalls && len(d.Said.Calls) > 0 {
			d.Said.Finish = wire.FinishStop
		}
	},
	Shows: func(s *seen) bool { return s.Finished(wire.FinishStop) && len(s.Said.Calls) > 0 },
}, {
	Name: "id-per-reply", Slot: "id",
	Plan: renameCalls(func(_ *draft, i int) string { return "call_" + strconv.Itoa(i) }),
	Shows: func(s *seen) bool {
		return slices.ContainsFunc(s.earlier, func(e wire.Exchange) bool {
			return slices.ContainsFunc(e.Said.Calls, func(old spec.Call) bool {
				return old.ID != "" && slices.ContainsFunc(s.Said.Calls, func(call spec.Call) bool {
					return call.ID == old.ID
				})
			})
		})
	},
}, {
	Name: "id-with-punctuation", Slot: "id",
	Plan: renameCalls(func(d *draft, i int) string {
		return fmt.Sprintf("functions.%s:%d%03d", d.Said.Calls[i].Name, d.Number, i)
	}),
	Shows: func(s *seen) bool {
		return slices.ContainsFunc(s.Said.Calls, func(call spec.Call) bool {
			return call.ID != "" && !plainID.MatchString(call.ID)
		})
	},
}}

// serve returns the Plan that puts a tool of the provider's, and its result, before the reply's text and calls.
func serve(idPrefix string, blocks func(d *draft, id string) list) func(*draft) {
	return reshape(func(d *draft) {
		if at := d.firstBlock("text", "tool_use"); at < len(d.blocks) {
			d.blocks = slices.Insert(d.blocks, at, blocks(d, idPrefix+strconv.Itoa(d.Number))...)
		}
	})
}

func renameCalls(id func(d *draft, i int) string) func(*draft) {
	return func(d *draft) {
		for i := range d.Said.Calls {
			d.Said.Calls[i].ID = id(d, i)
		}
	}
}
