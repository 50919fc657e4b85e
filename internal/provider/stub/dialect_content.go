package stub

// What the model thinks and signs. Demands ask for these back.
const (
	thought   = "Let me work out what is being asked."
	signature = "c2lnbmVkIGJ5IHJlbGF5"
)

var contentDialects = map[string]quirk{
	"reasoning-content": {edit: reasonIn("reasoning_content")},
	"reasoning-field":   {edit: reasonIn("reasoning")},
	"reasoning-details": {edit: func(d *draft) {
		if len(d.said.Calls) > 0 {
			d.addUpFront("reasoning_details", list{{
				{"type", "reasoning.encrypted"}, {"data", signature}, {"format", "google-gemini-v1"},
				{"id", d.said.Calls[0].ID}, {"index", 0},
			}})
		}
	}},
	"thought-signature": {edit: func(d *draft) {
		if len(d.fragments) > 0 {
			d.fragments[0].entry.set("extra_content", &object{{"google", &object{{"thought_signature", signature}}}})
		}
	}},
	"think-tags-inline": {plan: func(d *draft) {
		if len(d.said.Calls) == 0 {
			d.said.Text = "<think>" + thought + "</think>" + d.said.Text
		}
	}},
	"content-empty-with-calls": {edit: func(d *draft) {
		if part := content(d.events[0]); part != nil && part.get("content") == nil {
			part.set("content", "")
		}
	}},
	"content-parts-array": {edit: contentAsParts},
	"refusal-field": {edit: func(d *draft) {
		for _, event := range d.events {
			if part := content(event); part != nil && len(d.said.Calls) == 0 && part.get("content") != nil {
				part.set("refusal", part.get("content"))
				part.set("content", nil)
			}
		}
		if len(d.said.Calls) == 0 {
			d.said.Finish = "refusal"
		}
	}},
	"chunk-id-changes": {only: Streamed, edit: func(d *draft) { d.events[0].set("id", d.id+"-opening") }},
	"azure-filter-preamble": {only: Streamed, edit: func(d *draft) {
		preamble := filterEvent(list{})
		preamble.set("prompt_filter_results", list{{{"prompt_index", 0}, {"content_filter_results", filterResults()}}})
		d.insertBefore(d.events[0], preamble)
	}},
	"azure-async-filter": {only: Streamed, edit: func(d *draft) {
		d.insertBefore(d.finish, filterEvent(list{{{"index", 0}, {"finish_reason", nil}, {"content_filter_results", filterResults()}}}))
	}},
}

func reasonIn(key string) func(*draft) {
	return func(d *draft) {
		d.said.Reasoning = thought
		if half := len(thought) / 2; d.streamed() {
			d.addUpFront(key, thought[half:])
			d.addUpFront(key, thought[:half])
		} else {
			d.addUpFront(key, thought)
		}
	}
}

// contentAsParts follows Mistral's reasoning models: a stream has thinking
// parts, then the first of the text as a part, then plain strings.
func contentAsParts(d *draft) {
	thinking := &object{{"type", "thinking"}, {"thinking", list{{{"type", "text"}, {"text", thought}}}}}
	for _, event := range d.events {
		part := content(event)
		if part == nil {
			continue
		}
		if text, _ := part.get("content").(string); text != "" {
			part.set("content", list{thinking, {{"type", "text"}, {"text", text}}})
			return
		}
	}
}

func filterEvent(choices list) *object {
	return &object{{"id", ""}, {"object", ""}, {"created", 0}, {"model", ""}, {"choices", choices}}
}

func filterResults() *object {
	return &object{{"violence", &object{{"filtered", false}, {"severity", "safe"}}}}
}
