package account

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/logged"
)

// A claudeLine is one line of a transcript of Claude Code's, or of what it prints as stream-json.
type claudeLine struct {
	Type, UUID, RequestID string
	// ParentUUID is null at the start of a session, of a sidechain and after a compaction. A stream has none.
	ParentUUID json.RawMessage
	// Caller names, in a stream, the call of the second agent whose line it is.
	Caller            string `json:"parent_tool_use_id"`
	IsMeta            bool
	IsAPIErrorMessage bool
	Message           any
}

func isClaudeCode(keys outline) bool {
	return keys["parentUuid"] && keys["type"] ||
		keys["session_id"] && (keys["parent_tool_use_id"] || keys["mcp_servers"]) ||
		keys["type=summary"] && keys["leafUuid"] || keys["type=file-history-snapshot"]
}

// ownModel is that of the messages which Claude Code writes itself, in the model's name.
const ownModel = "<synthetic>"

type claudeReader struct {
	transcript
	// points holds the point after each line, and byID each reply.
	points map[string]point
	byID   map[replyID]*reply
}

// A replyID tells replies apart also where a gateway reuses their ids.
type replyID struct {
	id    string
	after *reply
}

func readClaudeCode(a *Account, s *stream) error {
	c := claudeReader{points: map[string]point{}, byID: map[replyID]*reply{}}
	err := eachLine(a, s, func(l claudeLine, line int) {
		own, parent := l.UUID, rawjson.Unquote(string(l.ParentUUID))
		if _, again := c.points[own]; again && l.ParentUUID != nil {
			return // a resumed session stores its earlier lines again
		} else if l.ParentUUID == nil {
			own = "stream " + l.Caller
			parent = own
		}
		c.points[own] = c.after(c.points[parent], l, line)
	})
	c.tell(a)
	return err
}

// after returns the point after a line. Each block of a reply has a line of its own, and results may stand between.
func (c *claudeReader) after(p point, l claudeLine, line int) point {
	object, _ := l.Message.(map[string]any)
	message := rawjson.Fields(object)
	switch {
	case l.Type == "user" && l.IsMeta && p.prompt != "":
		return p
	case l.Type == "user":
		return c.withClients(p, logged.Input(l.Message).Items)
	case l.Type != "assistant":
		return p
	}
	said := logged.Output(l.Message)
	if l.IsAPIErrorMessage {
		return c.withFailure(p, (&wire.Request{Items: said.Items}).TextOf(wire.Text), line)
	} else if message.Text("model") == ownModel {
		return p
	}
	id := replyID{cmp.Or(message.Text("id")+l.RequestID, fmt.Sprint("line ", line)), p.reply}
	if p.reply == nil || p.reply.id != id.id {
		if c.byID[id] == nil {
			c.byID[id] = c.begin(p, line)
		}
		p = point{reply: c.byID[id]}
	}
	p.reply.id, p.reply.model = id.id, message.Text("model")
	p.reply.finish = cmp.Or(slice.First(said.Finishes), p.reply.finish)
	c.extend(p.reply, said.Items)
	return p
}
