package gemini

import (
	"encoding/json"
	"regexp"
	"strconv"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A partialArg is one value of a call whose arguments are streamed, or a piece of a text among them.
type partialArg struct {
	Path   string       `json:"jsonPath"`
	Text   *string      `json:"stringValue"`
	Number *json.Number `json:"numberValue"`
	Bool   *bool        `json:"boolValue"`
}

// A callReader collects a reply's calls. Vertex streams their arguments to a client that asks for that.
type callReader struct {
	calls []spec.Call
	// open is true while the last call's arguments are arriving, and args holds them so far.
	open bool
	args any
}

func (r *callReader) add(call *function) {
	if call.Name != "" || !r.open {
		r.close(true)
		r.calls = append(r.calls, spec.Call{ID: call.ID, Name: call.Name, Arguments: wire.OrEmpty(string(call.Args))})
		r.open, r.args = call.WillContinue || call.PartialArgs != nil, map[string]any{}
	}
	for _, arg := range call.PartialArgs {
		r.args = arg.into(r.args, pathStep.FindAllStringSubmatch(arg.Path, deepestPath))
	}
	if !call.WillContinue {
		r.close(true)
	}
}

// close gives the open call its arguments. Those of one that did not end lack their last brace.
func (r *callReader) close(ended bool) {
	if !r.open {
		return
	}
	text, _ := json.Marshal(r.args) // it came from JSON
	if !ended {
		text = text[:len(text)-1]
	}
	r.open, r.calls[len(r.calls)-1].Arguments = false, string(text)
}

func (r *callReader) all() []spec.Call {
	r.close(false)
	return r.calls
}

// pathStep matches a step of a JSON path: a plain key, an index, or a key in quotes.
var pathStep = regexp.MustCompile(`\.([^.\[]+)|\[(\d+)\]|\['([^']*)'\]`)

const deepestPath = 100

// into returns holder with the value in its place. A piece of text is added to what is there.
func (a partialArg) into(holder any, path [][]string) any {
	switch {
	case len(path) > 0 && path[0][2] != "":
		items, _ := holder.([]any)
		at, _ := strconv.Atoi(path[0][2]) // one too large is past the end too
		if at >= len(items) {
			return append(items, a.into(nil, path[1:]))
		}
		items[at] = a.into(items[at], path[1:])
		return items
	case len(path) > 0:
		members, ok := holder.(map[string]any)
		if !ok {
			members = map[string]any{}
		}
		key := path[0][1] + path[0][3]
		members[key] = a.into(members[key], path[1:])
		return members
	case a.Text != nil:
		before, _ := holder.(string)
		return before + *a.Text
	case a.Number != nil:
		return *a.Number
	case a.Bool != nil:
		return *a.Bool
	}
	return nil
}
