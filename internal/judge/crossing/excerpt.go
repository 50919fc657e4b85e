package crossing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/wire"
)

const (
	// A value of up to short bytes is always shown, and no excerpt is longer than longest.
	short, longest = 140, 1100
	// anchorLength is how much of an anchor is looked for. A stream's pieces are as long as that.
	anchorLength = 8
	// ends is how many events are shown from a stream's end, and also how many of those with an anchor.
	ends = 3
	gap  = "…"
)

// excerpt returns a body as it was sent, with … in place of each long value that holds none of the anchors.
func excerpt(body string, anchors []string) string {
	if !gjson.Valid(body) {
		return safe.Brief(body, longest)
	}
	return safe.Clip(prune(gjson.Parse(body), anchors), longest)
}

func prune(value gjson.Result, anchors []string) string {
	if value.Type != gjson.JSON || len(value.Raw) <= short {
		return safe.Brief(value.Raw, 2*short)
	}
	var parts []string
	value.ForEach(func(key, inner gjson.Result) bool {
		part := gap
		if holdsAny(inner.Raw, anchors) || len(inner.Raw) <= short && value.IsObject() || len(value.Array()) == 1 &&
			value.IsArray() {
			part = prune(inner, anchors)
		}
		if value.IsObject() {
			part = key.Raw + ":" + part
		}
		parts = append(parts, part)
		return true
	})
	if value.IsArray() {
		return "[" + strings.Join(slices.Compact(parts), ",") + "]"
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func holdsAny(raw string, anchors []string) bool {
	return slices.ContainsFunc(anchors, func(anchor string) bool {
		start := []rune(anchor)
		quoted := rawjson.Encoder{}.String(nil, string(start[:min(len(start), anchorLength)]))
		return anchor != "" && strings.Contains(raw, string(quoted[1:len(quoted)-1]))
	})
}

// replyExcerpt adds the status and the wait. Of a stream, it shows the events with an anchor, and the last ones.
func replyExcerpt(e wire.Exchange, anchors []string) string {
	head := fmt.Sprint("HTTP ", e.Status)
	if e.Status == 0 {
		head = "no reply"
	}
	if e.RetryAfterMS > 0 {
		head += fmt.Sprintf(", wait %d ms", e.RetryAfterMS)
	}
	lines := []string{head}
	if wire.IsStream([]byte(e.Reply)) {
		lines = append(lines, events(e.Reply, anchors)...)
	} else if e.Said.Failure != nil {
		lines[0] += " " + safe.Brief(e.Reply, longest/2)
	} else {
		// Of a whole reply, what the model said and why it stopped always matter.
		lines[0] += " " + excerpt(e.Reply, slices.Concat(anchors, namesOf(e.Said.Calls), []string{e.Said.Text}))
	}
	if e.Break != "" {
		lines = append(lines, "(the connection was "+string(e.Break)+")")
	}
	return strings.Join(lines, "\n")
}

func events(stream string, anchors []string) (shown []string) {
	all := slices.DeleteFunc(strings.FieldsFunc(stream, func(r rune) bool { return r == '\n' || r == '\r' }),
		func(line string) bool { return strings.HasPrefix(line, ":") })
	// An event's name and its data are shown as one.
	for i := len(all) - 2; i >= 0; i-- {
		if strings.HasPrefix(all[i], "event:") {
			all = slices.Replace(all, i, i+2, all[i]+" "+all[i+1])
		}
	}
	anchored, envelope := 0, envelopeOf(all)
	for i, event := range all {
		switch field, data, _ := strings.Cut(event, "{"); {
		case i < len(all)-ends && (anchored == ends || !holdsAny(event, anchors)):
			if len(shown) == 0 || shown[len(shown)-1] != gap {
				shown = append(shown, gap)
			}
		case data == "":
			shown = append(shown, safe.Brief(event, short))
		default:
			anchored++
			if data = "{" + data; len(data) > longest/2 {
				data = excerpt(data, anchors)
			}
			if envelope != "" {
				data = strings.Replace(data, envelope, "{"+gap+",", 1)
			}
			shown = append(shown, field+safe.Clip(data, longest/2))
		}
	}
	return shown
}

// envelopeOf returns the plain fields that open the first two events alike, such as an id and a model, or "".
func envelopeOf(events []string) (envelope string) {
	if len(events) < 2 {
		return ""
	}
	_, first, _ := strings.Cut(events[0], "{")
	for field := range strings.SplitAfterSeq(first, ",") {
		if strings.ContainsAny(field, "{[}") || !strings.Contains(events[1], "{"+envelope+field) {
			break
		}
		envelope += field
	}
	return strings.TrimSuffix("{"+envelope, "{")
}
