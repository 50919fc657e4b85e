package gemini

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

// A partialArg is one value of a call's arguments, or a piece of a string. With none of its values set, it is null.
type partialArg struct {
	JSONPath               string
	StringValue            *string
	NumberValue, BoolValue json.RawMessage
	WillContinue           bool
}

// assemble builds arguments from their streamed values, and reports whether they all fit together.
func assemble(pieces []partialArg) (text string, ok bool) {
	var root any = map[string]any{}
	var begun strings.Builder
	for i, piece := range pieces {
		var value any
		switch {
		case piece.StringValue != nil || begun.Len() > 0:
			begun.WriteString(*cmp.Or(piece.StringValue, new("")))
			if piece.WillContinue && i+1 < len(pieces) && pieces[i+1].JSONPath == piece.JSONPath {
				continue
			}
			value = begun.String()
			begun.Reset()
		case piece.NumberValue != nil:
			value = piece.NumberValue
		case piece.BoolValue != nil:
			value = piece.BoolValue
		}
		if root, ok = put(root, strings.TrimPrefix(piece.JSONPath, "$"), value); !ok {
			return "", false
		}
	}
	data, err := json.Marshal(root)
	return string(data), err == nil
}

// pathStep matches the start of a JSON path: .key, ['key'], ["key"] or [index].
var pathStep = regexp.MustCompile(`^(?:\.([^.[]+)|\['((?:[^'\\]|\\.)*)'\]|\[("(?:[^"\\]|\\.)*")\]|\[(\d+)\])`)

var requote = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `"`, `\"`)

// put returns node with the value at the path. It overwrites nothing, and leaves no gap in a list.
func put(node any, path string, value any) (_ any, ok bool) {
	step := pathStep.FindStringSubmatch(path)
	if step == nil {
		return value, path == "" && node == nil
	}
	rest := path[len(step[0]):]
	if index, err := strconv.Atoi(step[4]); err == nil {
		list, isList := node.([]any)
		if node != nil && !isList || index > len(list) {
			return nil, false
		} else if index == len(list) {
			list = append(list, nil)
		}
		list[index], ok = put(list[index], rest, value)
		return list, ok
	}
	key := step[1]
	if key == "" && json.Unmarshal([]byte(cmp.Or(step[3], `"`+requote.Replace(step[2])+`"`)), &key) != nil {
		return nil, false
	}
	if node == nil {
		node = map[string]any{}
	}
	object, isObject := node.(map[string]any)
	if isObject {
		object[key], ok = put(object[key], rest, value)
	}
	return object, ok
}
