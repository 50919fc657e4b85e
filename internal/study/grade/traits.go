package grade

import (
	"encoding/json"
	"math/big"
	"strings"
	"unicode"

	"github.com/relay/relay/internal/base/rawjson"
)

// Traits are the features of a call's arguments that a scenario may be about.
type traits uint

const (
	hasArguments traits = 1 << iota
	noArguments
	bigInteger
	nonASCII
	nested
	huge

	unusual = bigInteger | nonASCII | nested | huge
)

// hugeArguments is the size of the line buffer in many readers.
const hugeArguments = 64 << 10

// describe words the rarest of the traits, and gives arguments that have it.
func (t traits) describe() (what, example string) {
	switch {
	case t&huge != 0:
		return "a call with more than 64 KiB of arguments", `{"text":"…"}`
	case t&bigInteger != 0:
		return "a call with an integer above 2^53", `{"id":9007199254740993}`
	case t&nonASCII != 0:
		return "a call with non-ASCII text", `{"text":"Grüße 東京"}`
	case t&nested != 0:
		return "a call with an object or list among its arguments", `{"tags":["a","b"]}`
	case t&noArguments != 0:
		return "a call with no arguments", `{}`
	case t&hasArguments != 0:
		return "a call with arguments", `{"name":"value"}`
	}
	return "a call", `{…}`
}

func traitsOf(arguments string) traits {
	canonical := rawjson.Canonical(arguments)
	if canonical == "{}" {
		return noArguments
	}
	found := hasArguments
	if len(arguments) > hugeArguments {
		found |= huge
	}
	if strings.ContainsFunc(canonical, func(r rune) bool { return r > unicode.MaxASCII }) {
		found |= nonASCII
	}
	value, _ := rawjson.Decode(arguments)
	fields, _ := value.(map[string]any)
	for _, field := range fields {
		found |= traitsOfValue(field)
	}
	return found
}

func traitsOfValue(value any) (found traits) {
	switch value := value.(type) {
	case map[string]any:
		for _, item := range value {
			found |= nested | traitsOfValue(item)
		}
	case []any:
		for _, item := range value {
			found |= nested | traitsOfValue(item)
		}
	case json.Number:
		if whole, ok := new(big.Int).SetString(string(value), 10); ok && whole.BitLen() > 53 {
			found = bigInteger
		}
	}
	return found
}
