// Package rawjson compares JSON by its value, reads it loosely, and writes it in a chosen spelling.
package rawjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"reflect"
	"strconv"
	"strings"
)

// IsObject reports whether text is one JSON object.
func IsObject(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), "{") && json.Valid([]byte(text))
}

// Canonical spells JSON one way, whatever its spacing, key order, escapes and
// form of numbers, and loses no digit. Other text comes back unchanged.
func Canonical(text string) string {
	value, ok := Decode(text)
	if !ok {
		return text
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(plainNumbers(value)) != nil {
		return text
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// Decode reads JSON text, with its numbers as json.Number.
func Decode(text string) (value any, ok bool) {
	if !json.Valid([]byte(text)) {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return value, decoder.Decode(&value) == nil
}

func plainNumbers(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			value[key] = plainNumbers(item)
		}
	case []any:
		for i, item := range value {
			value[i] = plainNumbers(item)
		}
	case json.Number:
		return plainNumber(value)
	}
	return value
}

func plainNumber(number json.Number) json.Number {
	if !strings.ContainsAny(string(number), ".eE-") {
		return number
	}
	// Writing out a huge exponent would take all memory.
	const longest = 400
	_, exponent, scientific := strings.Cut(strings.ToLower(string(number)), "e")
	if power, err := strconv.Atoi(exponent); len(number) > longest ||
		scientific && (err != nil || power > longest || power < -longest) {
		return number
	}
	exact, ok := new(big.Rat).SetString(string(number))
	if !ok {
		return number
	}
	digits, _ := exact.FloatPrec()
	return json.Number(exact.FloatString(digits))
}

// Unquote undoes the JSON quoting that some frameworks put around a result.
func Unquote(result string) string {
	var inner string
	if strings.HasPrefix(result, `"`) && json.Unmarshal([]byte(result), &inner) == nil {
		return inner
	}
	return result
}

// EndsEarly reports whether text is the start of a JSON value, and stops before its end.
func EndsEarly(text string) bool {
	return errors.Is(json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// Depth returns how deep the objects and arrays in text are nested. The text need not be valid.
func Depth(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"' || quoted && c == '\n':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth--
		}
	}
	return deepest
}

// Mismatch words a value of the wrong type as JSON names types, not as Go does.
func Mismatch(wrong *json.UnmarshalTypeError) string {
	wanted := cmp.Or(map[reflect.Kind]string{
		reflect.String: "text", reflect.Bool: "true or false", reflect.Float64: "a number",
		reflect.Slice: "a list", reflect.Map: "an object", reflect.Struct: "an object",
	}[wrong.Type.Kind()], "a whole number")
	kind, _, _ := strings.Cut(wrong.Value, " ") // the value itself may follow, and may be a key
	given := cmp.Or(map[string]string{
		"string": "text", "bool": "true or false", "array": "a list", "object": "an object",
	}[kind], "this "+kind)
	return fmt.Sprintf("%s takes %s, not %s", wrong.Field, wanted, given)
}
