package chat

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
)

// IsObject reports whether text is one JSON object.
func IsObject(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), "{") && json.Valid([]byte(text))
}

// OrEmpty reads absent arguments as {}, which is what a model means by them.
func OrEmpty(arguments string) string {
	if trimmed := strings.TrimSpace(arguments); trimmed == "" || trimmed == "null" {
		return "{}"
	}
	return arguments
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
	// Writing out a huge exponent would take all memory.
	const longest = 400
	_, exponent, scientific := strings.Cut(strings.ToLower(string(number)), "e")
	if power, err := strconv.Atoi(exponent); len(number) > longest || scientific && (err != nil || power > longest || power < -longest) {
		return number
	}
	exact, ok := new(big.Rat).SetString(string(number))
	if !ok {
		return number
	}
	digits, _ := exact.FloatPrec()
	return json.Number(exact.FloatString(digits))
}

// Key identifies a call by its name and the value of its arguments.
func Key(name, arguments string) string {
	return name + " " + Canonical(OrEmpty(arguments))
}

// Unquote undoes the JSON quoting that some frameworks put around a result.
func Unquote(result string) string {
	var inner string
	if strings.HasPrefix(result, `"`) && json.Unmarshal([]byte(result), &inner) == nil {
		return inner
	}
	return result
}
