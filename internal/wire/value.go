package wire

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/relay/relay/internal/base/rawjson"
)

// Carries reports whether a message holds a tool's output, bare or in any wrapping.
// It compares values: a number's sign and scale count, and so does which key has which value.
func Carries(message, output string) bool {
	output = strings.TrimSpace(output)
	if indexWhole(message, output) >= 0 || indexWhole(rawjson.Canonical(message), rawjson.Canonical(output)) >= 0 {
		return true
	}
	if value, isJSON := rawjson.Decode(message); isJSON {
		return slices.ContainsFunc(rawjson.Strings(value), func(inner string) bool { return Carries(inner, output) })
	}
	value, isJSON := rawjson.Decode(output)
	if _, isText := value.(string); !isJSON || isText {
		return false
	}
	// A value may be written as a language prints it, such as {'ok': True}, and inside a wrapper with the same keys.
	const mostWrappers = 8
	text := escapes.Replace(strings.ToLower(message))
	for range mostWrappers {
		if _, found := spelled(text, value); found {
			return true
		}
		inner := strings.IndexAny(text[min(1, len(text)):], "{[(")
		if inner < 0 {
			break
		}
		text = text[1+inner:]
	}
	return false
}

var (
	escapes   = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\'`, "'", `\"`, `"`, `\\`, `\`)
	aNumber   = regexp.MustCompile(`-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?`)
	aNull     = regexp.MustCompile(`null|none|nil|undefined`)
	emptyList = regexp.MustCompile(`\[\s*\]|\(\s*\)`)
	emptyMap  = regexp.MustCompile(`\{\s*\}|\(\s*\)|map\[\]`)
	// binder stands between a key and its value: in a literal, a call, YAML, Markdown or XML.
	binder = regexp.MustCompile("^['\"`*]*[ \t]*(=>|[:=>])[\\s*]*")
)

// spelled finds decoded JSON in a text in lower case, and returns the text that follows it.
func spelled(text string, value any) (rest string, found bool) {
	switch value := value.(type) {
	case []any:
		if len(value) == 0 {
			return after(text, emptyList)
		}
		for _, item := range value {
			if text, found = spelled(text, item); !found {
				return "", false
			}
		}
		return text, true
	case map[string]any:
		if len(value) == 0 {
			return after(text, emptyMap)
		}
		rest = text
		for _, key := range slices.Sorted(maps.Keys(value)) {
			left, found := spelledField(text, strings.ToLower(key), value[key], timesKeyed(value, key))
			if !found {
				return "", false
			} else if len(left) < len(rest) {
				rest = left
			}
		}
		return rest, true
	}
	_, end := scalarIn(text, value)
	return text[max(end, 0):], end >= 0
}

// spelledField finds a key with its value, among the first so many bindings of that key.
// In a text that binds nothing to the key, such as a table, both need only be there.
func spelledField(text, key string, value any, bindings int) (rest string, found bool) {
	var bound []string
	for from := 0; key != "" && len(bound) < bindings; from += len(key) {
		at := strings.Index(text[from:], key)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		isWhole := !unicode.IsLetter(before) && !unicode.IsDigit(before) && before != '_' && before != '/'
		if link := binder.FindString(text[from+len(key):]); isWhole && link != "" {
			bound = append(bound, text[from+len(key)+len(link):])
		}
	}
	if len(bound) == 0 {
		_, found = spelled(text, value)
		return text, value == nil || found && strings.Contains(text, key)
	}
	for _, held := range bound {
		switch value.(type) {
		case []any, map[string]any:
			rest, found = spelled(held, value)
		default:
			start, end := scalarIn(held, value)
			// A quote may come first, or the name of a type, as in Decimal('1.5').
			found = end >= 0 && opening.MatchString(held[:start])
			rest = held[max(end, 0):]
		}
		if found {
			return rest, true
		}
	}
	return "", false
}

var opening = regexp.MustCompile("^(<?[\\w.]+(\\(|: ))?['\"`]*\\s*$")

// timesKeyed counts the fields that have the key, at any depth.
func timesKeyed(value any, key string) (times int) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			times += timesKeyed(item, key)
		}
	case map[string]any:
		for name, item := range value {
			if times += timesKeyed(item, key); name == key {
				times++
			}
		}
	}
	return times
}

func after(text string, pattern *regexp.Regexp) (rest string, found bool) {
	at := pattern.FindStringIndex(text)
	if at == nil {
		return "", false
	}
	return text[at[1]:], true
}

// scalarIn returns where a number, a text, a truth value or null first stands, or -1 twice.
func scalarIn(text string, value any) (start, end int) {
	switch value := value.(type) {
	case nil:
		if at := aNull.FindStringIndex(text); at != nil {
			return at[0], at[1]
		}
	case json.Number:
		for from := 0; ; from = end {
			at := aNumber.FindStringIndex(text[from:])
			if at == nil {
				break
			}
			start, end = from+at[0], from+at[1]
			if rawjson.Canonical(text[start:end]) == rawjson.Canonical(string(value)) {
				return start, end
			}
		}
	default:
		spelling := escapes.Replace(strings.ToLower(strings.TrimSpace(fmt.Sprint(value))))
		if start = indexWhole(text, spelling); start >= 0 {
			return start, start + len(spelling)
		}
	}
	return -1, -1
}

// What makes another number of one that stands next to it.
var (
	signOrScale = regexp.MustCompile(`(\d|\d\.|(^|[^\pL\d-])[-−]|(^|[^\pL.])\.)$`)
	moreDigits  = regexp.MustCompile(`^(\d|\.0*[1-9]|[eE][-+]?\d)`)
)

// indexWhole is strings.Index, except that 78 is not found in 178, -78, 0.78 or 78.5.
func indexWhole(text, part string) int {
	if part == "" {
		return 0
	}
	isDigit := func(b byte) bool { return b >= '0' && b <= '9' }
	for from := 0; ; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return -1
		}
		from += at
		const context = 8
		changed := isDigit(part[0]) && signOrScale.MatchString(text[max(0, from-context):from]) ||
			isDigit(part[len(part)-1]) && moreDigits.MatchString(text[from+len(part):])
		if !changed {
			return from
		}
	}
}
