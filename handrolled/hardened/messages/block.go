package messages

import (
	"cmp"
	"encoding/json"
	"strings"
)

// fields holds a block as it came, so that all of it can go back.
type fields map[string]json.RawMessage

type delta struct {
	Text        string          `json:"text"`
	Citation    json.RawMessage `json:"citation"`
	Thinking    string          `json:"thinking"`
	Signature   string          `json:"signature"`
	PartialJSON string          `json:"partial_json"`
}

// A block is one part of a reply: what it started with, and what its deltas have added.
type block struct {
	fields                                       fields
	moreText, moreThinking, signature, inputJSON strings.Builder
	citations                                    []json.RawMessage
	open                                         bool
}

// add goes by what the delta holds, since some bridges put it into a block of another type.
func (b *block) add(d delta) {
	b.moreText.WriteString(d.Text)
	b.moreThinking.WriteString(d.Thinking)
	b.signature.WriteString(d.Signature)
	b.inputJSON.WriteString(d.PartialJSON)
	if d.Citation != nil {
		b.citations = append(b.citations, d.Citation)
	}
}

func (b *block) field(name string) (value string) {
	_ = json.Unmarshal(b.fields[name], &value) // What is absent is empty.
	return value
}

func (b *block) text() string { return b.field("text") + b.moreText.String() }

// input returns a call's deltas, or without any what it started with. It never repairs: a repaired value would parse, and be wrong.
func (b *block) input() (text string, ok bool) {
	text = cmp.Or(strings.TrimSpace(b.inputJSON.String()), string(b.fields["input"]))
	if text == "" || text == "null" {
		return "{}", true
	}
	return text, text[0] == '{' && json.Valid([]byte(text))
}

func (b *block) echoText(text string) map[string]any {
	echo := map[string]any{"type": "text", "text": text}
	var citations []json.RawMessage
	_ = json.Unmarshal(b.fields["citations"], &citations) // What is absent is empty.
	if citations = append(citations, b.citations...); len(citations) > 0 {
		echo["citations"] = citations
	}
	return echo
}

// echo returns any block but text as a JSON reply would have held it.
func (b *block) echo() map[string]any {
	echo := map[string]any{}
	for name, value := range b.fields {
		echo[name] = value
	}
	switch kind := b.field("type"); {
	case kind == "thinking":
		echo["thinking"], echo["signature"] = b.field("thinking")+b.moreThinking.String(), cmp.Or(b.signature.String(), b.field("signature"))
	case strings.HasSuffix(kind, "tool_use"):
		input, ok := b.input()
		if !ok {
			input = "{}" // The history takes only an object.
		}
		echo["input"] = json.RawMessage(input)
	}
	return echo
}
