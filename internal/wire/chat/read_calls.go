package chat

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/spec"
)

// A fragment is one entry of a tool_calls array: a whole call, or in a stream a piece of one.
type fragment struct {
	callEntry
	Index *float64 `json:"index"`
}

type partialCall struct {
	id              string
	name, arguments strings.Builder
	// starts holds where each piece of the arguments begins.
	starts  []int
	nesting nesting
}

// An assembly puts calls together from their fragments.
type assembly struct {
	all     []*partialCall
	byIndex map[float64]*partialCall
}

// add returns the call that piece opens or continues.
func (a *assembly) add(piece fragment, streamed bool) *partialCall {
	var call *partialCall
	if streamed {
		call = a.continued(piece)
	}
	if call == nil {
		call = &partialCall{}
		a.all = append(a.all, call)
	}
	if piece.Index != nil {
		if a.byIndex == nil {
			a.byIndex = map[float64]*partialCall{}
		}
		a.byIndex[*piece.Index] = call
	}
	call.id = cmp.Or(call.id, piece.ID)
	if piece.Function.Name != call.name.String() {
		call.name.WriteString(piece.Function.Name)
	}
	if text := string(piece.Function.Arguments); text != "" {
		call.starts = append(call.starts, call.arguments.Len())
		call.arguments.WriteString(text)
		call.nesting.add(text)
	}
	return call
}

// continued returns the call that piece belongs to, or nil if it opens one.
func (a *assembly) continued(piece fragment) *partialCall {
	if len(a.all) == 0 {
		return nil
	}
	call, named := a.all[len(a.all)-1], piece.Function.Name != ""
	if piece.Index != nil {
		known, ok := a.byIndex[*piece.Index]
		if ok {
			call = known
		} else if named || piece.ID != "" {
			return nil
		}
	}
	switch {
	case !named || call.name.Len() == 0:
		return call
	case piece.ID != "" && piece.ID != call.id:
		return nil
	case piece.ID == "" && (piece.Function.Name != call.name.String() ||
		strings.TrimSpace(string(piece.Function.Arguments)) != "") && call.nesting.closed():
		// With neither an id nor an index to go by, a name after whole arguments opens a call.
		return nil
	}
	return call
}

func (a *assembly) finished() []spec.Call {
	var calls []spec.Call
	for _, call := range a.all {
		calls = append(calls, spec.Call{ID: call.id, Name: call.name.String(), Arguments: call.joinedArguments()})
	}
	return calls
}

// joinedArguments joins the pieces, unless the last is a whole object that only restates
// the others, as some gateways do: once at the end, or in every piece.
func (c *partialCall) joinedArguments() string {
	joined := c.arguments.String()
	if len(c.starts) < 2 || rawjson.IsObject(joined) {
		return joined
	}
	last := joined[c.starts[len(c.starts)-1]:]
	snapshots := true
	for i, end := range c.starts[1:] {
		snapshots = snapshots && strings.HasPrefix(last, joined[c.starts[i]:end])
	}
	restated := rawjson.Canonical(strings.TrimSuffix(joined, last)) == rawjson.Canonical(last)
	if (snapshots || restated) && rawjson.IsObject(last) {
		return last
	}
	return joined
}

// ambiguity says why the calls could be read in another way, or returns "".
func (a *assembly) ambiguity() string {
	for _, call := range a.all {
		joined := call.arguments.String()
		if rawjson.IsObject(joined) || len(call.starts) == 0 {
			continue
		}
		decoder := json.NewDecoder(strings.NewReader(joined))
		first, second := decoder.Decode(new(fields)), decoder.Decode(new(fields))
		if call.joinedArguments() != joined || first == nil && second == nil {
			return "the arguments of " + safe.Clip(call.name.String(), 80) + " are stated more than once"
		}
	}
	return ""
}

// A nesting follows JSON text piece by piece, so that no piece makes the reader go over the earlier ones again.
type nesting struct {
	depth                     int
	opened, inString, escaped bool
}

func (n *nesting) add(text string) {
	for _, b := range []byte(text) {
		switch {
		case n.escaped:
			n.escaped = false
		case n.inString:
			n.escaped, n.inString = b == '\\', b != '"'
		case b == '"':
			n.inString = true
		case b == '{':
			n.depth, n.opened = n.depth+1, true
		case b == '}':
			n.depth--
		}
	}
}

func (n *nesting) closed() bool { return n.opened && n.depth == 0 }
