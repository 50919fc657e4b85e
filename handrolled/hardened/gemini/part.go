package gemini

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

// A part is one piece of a reply. It keeps its fields as they came, so that all of it can go back.
type part struct {
	Text         string
	Thought      bool
	FunctionCall *functionCall
	fields       map[string]json.RawMessage
}

func (p *part) UnmarshalJSON(data []byte) error {
	type known part
	return errors.Join(json.Unmarshal(data, (*known)(p)), json.Unmarshal(data, &p.fields))
}

func (p part) isBareText() bool {
	for name := range p.fields {
		if name != "text" && name != "thought" {
			return false
		}
	}
	return true
}

func (p part) echo() map[string]any {
	echo := map[string]any{}
	for name, value := range p.fields {
		echo[name] = value
	}
	if call := p.FunctionCall; call != nil {
		arguments, ok := call.arguments()
		if !ok {
			arguments = "{}" // The history takes only an object.
		}
		echo["functionCall"] = functionCall{ID: call.ID, Name: call.Name, Args: json.RawMessage(arguments)}
	}
	return echo
}

// A functionCall is a whole call, or a piece of one whose arguments are streamed.
type functionCall struct {
	ID           string          `json:"id,omitempty"`
	Name         string          `json:"name"`
	Args         json.RawMessage `json:"args"`
	PartialArgs  []partialArg    `json:"partialArgs,omitempty"`
	WillContinue bool            `json:"willContinue,omitempty"`
}

// addCall starts a call at each name. Calls have no index and often no id, so nothing else tells them apart.
func (r *reply) addCall(p part) error {
	piece := p.FunctionCall
	switch {
	case piece.Name != "":
		if r.calls++; r.calls > maxCalls {
			return fmt.Errorf("it asks for more than %d calls", maxCalls)
		}
		r.parts, r.open = append(r.parts, p), &p
	case r.open != nil:
		call := r.open.FunctionCall
		call.ID, call.WillContinue = cmp.Or(call.ID, piece.ID), piece.WillContinue
		call.PartialArgs = append(call.PartialArgs, piece.PartialArgs...)
		if signature, signed := p.fields["thoughtSignature"]; signed {
			r.open.fields["thoughtSignature"] = signature
		}
	case piece.PartialArgs != nil || piece.Args != nil:
		return errors.New("it has arguments that belong to no call")
	}
	if !piece.WillContinue && piece.PartialArgs == nil {
		r.open = nil
	}
	return nil
}

// arguments never repairs: a repaired value would parse, and be wrong.
func (c *functionCall) arguments() (text string, ok bool) {
	if c.PartialArgs != nil {
		text, ok = assemble(c.PartialArgs)
	} else if text, ok = string(c.Args), true; text == "" || text == "null" {
		text = "{}"
	}
	return text, ok && !c.WillContinue && text[0] == '{'
}
