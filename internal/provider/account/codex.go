package account

import (
	"cmp"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire/logged"
)

func isCodex(keys outline) bool {
	return keys["payload"] && (keys["type=session_meta"] || keys["type=response_item"]) || keys["record_type"]
}

// readCodex reads a rollout. Its first versions have bare items, and later ones wrap each as a payload.
func readCodex(a *Account, s *stream) error {
	var t transcript
	var p point
	var model string
	err := eachLine(a, s, func(l rawjson.Fields, line int) {
		payload := l.Child("payload")
		switch kind := l.Text("type"); {
		case kind == "session_meta", kind == "compacted", payload.Text("type") == "thread_rolled_back":
			p = point{} // what the next request holds of the earlier history is not stored in its order
		case kind == "turn_context":
			model = cmp.Or(payload.Text("model"), model)
		case kind == "event_msg":
			message := payload.Child("error").Text("message")
			if payload.Text("type") == "error" {
				message = payload.Text("message")
			}
			if message != "" && (p.failed == nil || p.failed.failure != message) {
				p = t.withFailure(p, message, line)
			}
		case kind == "response_item":
			p = t.withItem(p, payload, model, line)
		case payload == nil && kind != "":
			p = t.withItem(p, l, model, line)
		}
	})
	t.tell(a)
	return err
}

// withItem returns the point after an item. The model's items are one reply until the client adds something.
func (t *transcript) withItem(p point, item map[string]any, model string, line int) point {
	items := logged.Entry(item).Items
	if len(items) == 0 || !items[0].Kind.FromModel() {
		return t.withClients(p, items)
	}
	if p.reply == nil || p != (point{reply: p.reply}) {
		p = point{reply: t.begin(p, line)}
	}
	p.reply.model = model
	t.extend(p.reply, items)
	return p
}
